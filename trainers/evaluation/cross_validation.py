"""The protocols that train the tree models afresh for each fold."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from ppi_core.pairs.attention import explain
from ppi_core.pairs.verdicts import BLEND, verdicts
from trainers.corpora.interactions import LabelledSentence
from trainers.evaluation.attention_check import attention_check
from trainers.evaluation.results import Fold, Mistake, Settings, Trees
from trainers.evaluation.splits import Split, splits
from trainers.pairs.fit import Learner
from trainers.pairs.lessons import Lesson, chosen, targets_of
from trainers.parts.job import Job
from trainers.parts.pairs import prepare, require_both_answers

MISTAKES_A_FOLD = 12
_PAIRS_CHECKED = 100


def folds(job: Job, labelled: Sequence[LabelledSentence], settings: Settings) -> Iterator[Callable[[], Fold]]:
    """A function for each fold, so that finished ones can be skipped."""
    learner, lessons = prepare(job, labelled)
    ids = [f"{a.id} {b.id}" for item in labelled for a, b in item.sentence.candidates()]
    return (partial(_fold, learner, lessons, ids, split) for split in splits(lessons, settings))


def _fold(learner: Learner, lessons: Sequence[Lesson], ids: Sequence[str], split: Split) -> Fold:
    training, calibrating, scored = (
        chosen(lessons, flags) for flags in (split.training, split.calibrating, split.scored)
    )
    require_both_answers(training, calibrating)
    fitted = learner.fit(training).calibrated_on(calibrating)
    panel, examples, labels = fitted.panel, fitted.examples(scored), targets_of(scored) > 0
    results = verdicts(panel.log_odds(examples), panel.config.calibrations)
    owners = [lesson for lesson in scored for _ in lesson.targets]
    pairs = [
        replace(example, candidates=example.candidates.only(slice(index, index + 1)))
        for example in examples
        for index in range(len(example.candidates))
    ]

    probabilities, answers = results[BLEND]
    wrong = sorted(np.flatnonzero(answers != labels), key=lambda index: abs(probabilities[index] - labels[index]))
    worst_of_each_sentence = {pairs[index].candidates.parse.words: index for index in wrong}.values()
    worst = sorted(worst_of_each_sentence, key=wrong.index)[-MISTAKES_A_FOLD:]
    checked = random.Random(learner.run.seed).sample(pairs, min(len(pairs), _PAIRS_CHECKED))
    return Fold(
        pairs=list(compress(ids, split.scored)),
        corpora=[lesson.corpus for lesson in owners],
        papers=[lesson.paper for lesson in owners],
        labels=labels.tolist(),
        probabilities={name: values.tolist() for name, (values, _) in results.items()},
        answers={name: values.tolist() for name, (_, values) in results.items()},
        mistakes=[
            Mistake(
                owners[i].corpus, owners[i].paper, bool(labels[i]), probabilities[i], Trees.of(explain(panel, pairs[i]))
            )
            for i in worst
        ],
        attention=attention_check(panel, checked, learner.run.seed),
    )
