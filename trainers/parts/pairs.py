"""The tree models: calibrated on one fold, scored on the held-out one, then fitted on all five.

That last fit is calibrated on the answers that the first two gave on the folds that they had not seen.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ppi_core.bundle import TUNED_ENCODER, Training
from ppi_core.document import without_mentions
from ppi_core.encoding.pretrained import pinned_spec
from ppi_core.errors import InputError
from ppi_core.networks.weights import save_network, save_weights
from ppi_core.pairs.network import Architecture
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.verdicts import BLEND, verdicts
from ppi_core.stages import Stages
from ppi_core.syntax.parse import Parse
from trainers.corpora.events import MOST_MENTIONS, read_event_corpora
from trainers.corpora.interactions import LabelledSentence
from trainers.corpora.unlabelled import read_abstracts
from trainers.feature_cache import cached_features
from trainers.folds import HELD_OUT, VALIDATION, fold_of
from trainers.metrics import calibration_error, scores_by_corpus
from trainers.pairs.calibration import calibrate
from trainers.pairs.distilling import distil
from trainers.pairs.fit import Fitted, Learner
from trainers.pairs.lessons import Lesson, lessons_of, targets_of
from trainers.pairs.networks import new_panel
from trainers.pairs.paper_recipe import PUBLISHED
from trainers.pairs.teacher import Teacher
from trainers.parts.job import Job
from trainers.progress import Track

_VIEWS_READ = 2
_ASKED = "bc6pm/*TrainingSet.xml with pairs of proteins, which --teacher is asked about"


def train(job: Job) -> Training:
    learner, lessons = prepare(job, job.labelled_pairs())
    name = job.options.teacher
    teacher = Teacher(name, sorted({lesson.corpus for lesson in lessons}), job.run) if name else None
    if job.options.recipe != "paper":
        lessons += further_lessons(job, learner.untrained)

    def fit(seen: list[Lesson]) -> Fitted:
        fitted = learner.fit(seen)
        if teacher:
            distil(fitted.panel, seen, teacher, job.run)
        return fitted

    def without(*folds: int) -> list[Lesson]:
        return [lesson for lesson in lessons if fold_of(lesson.paper) not in folds]

    def of(fold: int) -> list[Lesson]:
        return [lesson for lesson in lessons if fold_of(lesson.paper) == fold and not lesson.auxiliary]

    inner, validation, held_out = without(HELD_OUT, VALIDATION), of(VALIDATION), of(HELD_OUT)
    require_both_answers(inner, validation, held_out)
    if teacher and all(lesson.labelled for lesson in inner):
        raise job.missing(_ASKED)
    unseen = [fit(inner).log_odds(validation)]

    fitted = fit(seen := without(HELD_OUT))
    unseen.append(fitted.log_odds(held_out))
    calibrations = calibrate(unseen[0], targets_of(validation))
    corpora = [lesson.corpus for lesson in held_out for _ in lesson.targets]
    results = verdicts(unseen[1], calibrations)
    scores = {name: scores_by_corpus(targets_of(held_out), answers, corpora) for name, (_, answers) in results.items()}
    scores[BLEND]["pooled"]["calibration_error"] = round(calibration_error(targets_of(held_out), results[BLEND][0]), 3)
    if not job.options.hold_out:
        fitted = fit(seen := lessons)
        both = {name: np.concatenate([fold[name] for fold in unseen]) for name in calibrations}
        calibrations = calibrate(both, targets_of(validation + held_out))
    save_network(fitted.panel, replace(fitted.panel.config, calibrations=calibrations), job.folder, "pairs")
    if fitted.tuned:
        save_weights(fitted.tuned.model, job.folder / TUNED_ENCODER)
    sentences = {id(lesson.example.candidates.parse): (lesson.corpus, lesson.paper) for lesson in seen}
    return job.record(sentences.values(), scores)


def check_teacher(name: str, data: Path) -> None:
    """Before any part is trained."""
    pinned_spec(name)
    if not read_abstracts(data):
        raise Job.missing(_ASKED)


def prepare(job: Job, labelled: Sequence[LabelledSentence]) -> tuple[Learner, list[Lesson]]:
    """A learner of untrained models, and the sentences' lessons as the bundle's parser reads them."""
    options, stages = job.options, job.stages
    parses = parsed(stages, labelled, job.run.track)
    encoder = stages.pair_encoder
    views = len(encoder.spec.layers)
    width = encoder.width // views * min(views, _VIEWS_READ)
    panel = new_panel(PUBLISHED if options.recipe == "paper" else Architecture(), width, parses, job.run.seed)
    panel.engine = stages.engine
    lessons = lessons_of(panel, labelled, parses, partial(job.features, encoder))
    return Learner(panel, job.run, options.epochs, encoder if options.fine_tune else None), lessons


def further_lessons(job: Job, panel: Panel) -> list[Lesson]:
    """The event corpora's, and those of unlabelled abstracts as the bundle's tagger marks them."""
    events = lessons_in(job.stages, list(read_event_corpora(job.data)), job.run.track, panel)
    abstracts = [without_mentions(document) for document in read_abstracts(job.data)]
    words = [sentence.words for document in abstracts for sentence in document.sentences]
    tagged = job.stages.tagger.tag(abstracts, job.features(job.stages.encoder, words)) if abstracts else []
    sentences = [
        LabelledSentence(sentence, "BC6PM, unlabelled", document.id)
        for document in tagged
        for sentence in document.sentences
        if 2 <= len(sentence.mentions) <= MOST_MENTIONS
    ]
    unlabelled = lessons_in(job.stages, sentences, job.run.track, panel)
    return [
        *(replace(lesson, auxiliary=True) for lesson in events),
        *(replace(lesson, auxiliary=True, labelled=False) for lesson in unlabelled),
    ]


def lessons_in(
    stages: Stages, labelled: Sequence[LabelledSentence], track: Track, panel: Panel | None = None
) -> list[Lesson]:
    """For the bundle's own panel, or for another."""
    encode = partial(cached_features, stages.pair_encoder, track=track)
    return lessons_of(panel or stages.panel, labelled, parsed(stages, labelled, track), encode)


def parsed(stages: Stages, labelled: Sequence[LabelledSentence], track: Track) -> list[Parse]:
    words = [item.sentence.words for item in labelled]
    return stages.parser.parse(words, cached_features(stages.encoder, words, track))


def require_both_answers(*shares: Sequence[Lesson]) -> None:
    if any(len(set(targets_of(share))) < 2 for share in shares):
        raise InputError("There are too few papers: each fold needs pairs that interact and pairs that do not.")
