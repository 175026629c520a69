"""Passing a teacher's judgement on to a fitted panel, through the unlabelled pairs that the panel doubts most."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy.special import expit

from ppi_core.pairs.denials import denied_pairs
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.path_cues import path_cues
from ppi_core.pairs.verdicts import BLEND, Values
from trainers.descent import Run
from trainers.logistic import corrections
from trainers.pairs.conventions import with_shares
from trainers.pairs.lessons import Lesson, by_lesson, chosen, shares_of
from trainers.pairs.networks import fit_networks
from trainers.pairs.teacher import Teacher

_DOUBTED = 0.25
_EPOCHS, _RATE, _CUE_C = 4, 2e-3, 0.5
# Each one's log-odds are too confident, and so is their sum.
_TEACHER_SLOPE, _VERDICT_SLOPE, _SUM_SLOPE = 0.8, 0.6, 0.33


def distil(panel: Panel, lessons: Sequence[Lesson], teacher: Teacher, run: Run) -> None:
    """The verdict's networks learn the teacher's answers, and the cues what it and the panel said together.

    The other networks gain nothing from them.
    """
    main = with_shares(panel.conventions, [lesson for lesson in lessons if not lesson.auxiliary])
    asked = _most_doubted(panel, with_shares(panel.conventions, [x for x in lessons if not x.labelled]))
    teacher.learn(main)
    answers = teacher.log_odds(asked, panel.config.corpora)
    together = expit(_SUM_SLOPE * (_verdict(panel, asked) + answers))

    targets = by_lesson(asked, expit(_TEACHER_SLOPE * answers))
    both = main + [replace(lesson, targets=part, labelled=True, auxiliary=False) for lesson, part in targets]
    rng = random.Random(run.seed)
    epochs = [rng.sample(both, len(both)) for _ in range(_EPOCHS)]
    fit_networks(panel, epochs, rate=_RATE, run=run, frozen=panel.networks.keys() - panel.config.blended)

    cues = _VERDICT_SLOPE * path_cues([lesson.example.candidates for lesson in asked])
    weights = np.concatenate([lesson.weights for lesson in asked])
    changes = corrections(cues, _VERDICT_SLOPE * _verdict(panel, asked), together, weights, _CUE_C)
    panel.cue_weights += torch.from_numpy(changes).to(panel.cue_weights)


def _most_doubted(panel: Panel, lessons: Sequence[Lesson]) -> list[Lesson]:
    denied = np.concatenate([denied_pairs(lesson.example.candidates) for lesson in lessons])
    certainty = np.where(denied, np.inf, abs(_verdict(panel, lessons)))
    return chosen(lessons, certainty <= np.quantile(certainty, _DOUBTED, method="lower"))


def _verdict(panel: Panel, lessons: Sequence[Lesson]) -> Values:
    return panel.log_odds([lesson.example for lesson in lessons], (), shares_of(lessons))[BLEND]
