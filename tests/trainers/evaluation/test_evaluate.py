from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from ppi_core.errors import InputError
from ppi_core.extractor import Extractor
from tests.made_up import NOVEL, TEMPLATES, corpus_xml, pmids
from trainers.bootstrap import measures, tallies
from trainers.corpora.interactions import read_ppi_corpora
from trainers.descent import Run
from trainers.evaluation.end_to_end import end_to_end
from trainers.evaluation.evaluate import evaluate
from trainers.evaluation.report import report_of
from trainers.evaluation.results import Settings
from trainers.evaluation.splits import splits
from trainers.pairs.lessons import chosen
from trainers.parts.job import Job, Options
from trainers.parts.pairs import prepare


@pytest.fixture(scope="module")
def lessons(extractor, made_up_data):
    job = Job(made_up_data, extractor.stages, Options(), Run(extractor.stages.runtime))
    return prepare(job, job.labelled_pairs())[1]


@pytest.mark.parametrize("protocol", ["documents", "pairs", "cross-corpus"])
def test_every_pair_is_scored_once_and_never_where_it_trains_or_calibrates(lessons, protocol):
    folds = list(splits(lessons, Settings(protocol)))
    assert (sum(fold.scored for fold in folds) == 1).all()
    for fold in folds:
        sides = (fold.training, fold.calibrating, fold.scored)
        assert (sum(sides) == 1).all()
        training, calibrating, scored = ({lesson.paper for lesson in chosen(lessons, side)} for side in sides)
        assert bool(scored & (training | calibrating)) == (protocol == "pairs")


def test_the_measures_equal_scikit_learns():
    labels, answers = np.random.default_rng(0).random((2, 200)) > 0.6
    ours = measures(tallies(labels, answers, list("abcd") * 50).sum(0))
    theirs = [*metrics.precision_recall_fscore_support(labels, answers, average="binary")[:3]]
    theirs.append(metrics.f1_score(labels, answers, average="macro"))
    assert list(ours.values()) == pytest.approx([100 * value for value in theirs])


def test_an_interrupted_evaluation_resumes_at_its_next_fold(extractor, made_up_data):
    stages, settings, trained = extractor.stages, Settings(folds=2, epochs=2), []

    def track(steps, description):
        if "Tree models" in description:
            trained.append(description[:6])
            if len(trained) == 2:
                raise KeyboardInterrupt
        return steps

    with pytest.raises(KeyboardInterrupt):
        evaluate(stages, made_up_data, settings, Run(stages.runtime, track=track))
    report = report_of(evaluate(stages, made_up_data, settings, Run(stages.runtime, track=track)), settings)
    assert trained == ["Fold 1", "Fold 2", "Fold 2"]
    assert (report.pairs, list(report.scores["verdict"])) == (400, ["pooled", "One", "Two"])
    f1, low, high = report.scores["verdict"]["pooled"]["f1"]
    assert 80 < low <= f1 <= high
    assert report.curves["verdict"].roc[0] == (0, 0)
    assert report.curves["verdict"].roc[-1] == (1, 1)
    assert set(report.attention["dep-tree-lstm"]) == {"local", "product", "random"}


def test_end_to_end_counts_a_missed_mention_as_a_miss_and_skips_known_papers(extractor, tmp_path):
    xml = corpus_xml(pmids(3), templates=(TEMPLATES[0], *NOVEL))
    (tmp_path / "Made-test.xml").write_bytes(xml)
    labelled = read_ppi_corpora(tmp_path, "test")
    sentence = labelled[0].sentence
    widened = replace(sentence.mentions[0], spans=((0, sentence.text.index(" binds") + 6),))
    labelled[0] = replace(labelled[0], sentence=replace(sentence, mentions=(widened, sentence.mentions[1])))
    fold = end_to_end(extractor, labelled)
    first = list(zip(fold.labels, fold.answers["verdict"], strict=True))[:2]
    assert sorted(first) == [(False, True), (True, False)]
    assert ("dep-tree-lstm", "dependency") in fold.mistakes[0].trees.explanation().attention

    known = min(extractor.bundle.manifest.papers)
    with pytest.raises(InputError, match="trained on every one"):
        end_to_end(Extractor(extractor.stages), [replace(item, paper=known) for item in labelled])
