"""Continuing the tree models and the path cues."""

import random
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np
import torch
from scipy.special import expit

from ppi_core.bundle import SHIPPED
from ppi_core.networks.weights import load_network
from ppi_core.pairs.denials import denied_pairs
from ppi_core.pairs.names import READERS
from ppi_core.pairs.panel import Panel, PanelConfig
from ppi_core.pairs.path_cues import path_cues
from ppi_core.pairs.verdicts import BLEND
from trainers.descent import Run
from trainers.logistic import corrections
from trainers.pairs.conventions import fit_curators, with_shares
from trainers.pairs.cues import add_copy, own_copy
from trainers.pairs.lessons import Lesson, by_lesson, shares_of, targets_of
from trainers.pairs.networks import fit_networks

EPOCHS = 5
RATE = 1.5e-3
REHEARSED = 1.0
"""Rehearsed sentences for each new one."""
CUE_C = 8.0


def continued(
    parent: Panel, lessons: Sequence[Lesson], *, replayed: Sequence[Lesson], unreviewed: Sequence[Lesson], run: Run
) -> Panel:
    """A copy that has learned the lessons as the curators' convention, and rehearsed the corpora's.

    It rehearses the `replayed` corpora or, without them, the parent's answers on the curators' `unreviewed` sentences.
    The path readers stay as they are: on a few hundred labels they drift more than they learn.
    """
    panel, rng = deepcopy(parent), random.Random(run.seed)
    if not panel.conventions.frequencies.any():  # A bundle of format 1 has none.
        panel.conventions.frequencies.copy_(load_network(Panel, PanelConfig, SHIPPED, "pairs").conventions.frequencies)
    fit_curators(panel.conventions, [*lessons, *unreviewed], replayed, run.seed)
    lessons = with_shares(panel.conventions, lessons, curators=True)
    rehearsal = with_shares(panel.conventions, replayed or unreviewed)
    if not replayed:
        rehearsal = _distilled(parent, rehearsal)
    torch.manual_seed(run.seed)
    epochs = []
    for _ in range(EPOCHS):
        epochs.append([*lessons, *rng.sample(rehearsal, min(len(rehearsal), round(REHEARSED * len(lessons))))])
        rng.shuffle(epochs[-1])
    fit_networks(panel, epochs, rate=RATE, run=run, frozen=READERS)
    # With too little to rehearse, going back part of the way to the parent's weights keeps what they knew.
    kept = 0.5 * max(0, 1 - len(rehearsal) / len(lessons))
    with torch.no_grad():
        for new, old in zip(panel.parameters(), parent.parameters(), strict=True):
            new.lerp_(old.to(new.device), kept)
    _correct_cues(panel, lessons)
    return panel


def _distilled(parent: Panel, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lessons with the parent's own probabilities as their targets, so that they teach nothing new."""
    blended = parent.config.blended
    log_odds = parent.log_odds([lesson.example for lesson in lessons], blended, shares_of(lessons))
    targets = expit(np.mean([log_odds[name] for name in blended], 0))
    return [replace(lesson, targets=part) for lesson, part in by_lesson(lessons, targets)]


def _correct_cues(panel: Panel, lessons: Sequence[Lesson]) -> None:
    """The curators' own copy of the cues learns what the calibrated verdict still gets wrong."""
    examples, calibration = [lesson.example for lesson in lessons], panel.config.calibrations[BLEND]
    log_odds = calibration.slope * panel.log_odds(examples, (), shares_of(lessons))[BLEND] + calibration.intercept
    table = calibration.slope * own_copy(path_cues([example.candidates for example in examples]))
    # No weight can lift a denied pair, so its error would push the others further at every retraining.
    weights = np.concatenate([lesson.weights * ~denied_pairs(lesson.example.candidates) for lesson in lessons])
    add_copy(panel.conventions, 0, corrections(table, log_odds, targets_of(lessons), weights, CUE_C))
