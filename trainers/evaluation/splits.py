"""How each protocol divides the lessons into those that train, those that calibrate, and those that are scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ppi_core.errors import InputError
from trainers.evaluation.results import Settings
from trainers.folds import fold_of
from trainers.pairs.lessons import Lesson, targets_of

_CALIBRATING = 7
"""One in this many of the papers, or pairs, that are not scored."""


@dataclass(frozen=True)
class Split:
    """Flags, with one for each pair of the lessons."""

    training: np.ndarray
    calibrating: np.ndarray
    scored: np.ndarray


def splits(lessons: Sequence[Lesson], settings: Settings) -> Iterator[Split]:
    papers, corpora = (
        np.array([getattr(lesson, name) for lesson in lessons for _ in lesson.targets]) for name in ("paper", "corpus")
    )
    if settings.protocol == "pairs":
        folds = np.zeros(len(papers), int)
        dealt = StratifiedKFold(settings.folds, shuffle=True, random_state=settings.seed)
        for fold, (_, scored) in enumerate(dealt.split(papers, targets_of(lessons))):
            folds[scored] = fold
        units = np.arange(len(papers)).astype(str)
    elif settings.protocol == "cross-corpus":
        folds, units = corpora, papers
        if len(set(corpora)) < 2:
            raise InputError("Cross-corpus evaluation needs two corpora or more. Choose more.")
    else:
        folds, units = np.array([fold_of(paper, settings.folds) for paper in papers]), papers
    for fold in np.unique(folds):
        free = ~np.isin(units, units[folds == fold])  # A few papers are in two corpora.
        shuffled = sorted(set(units[free]), key=lambda unit: sha256(f"{settings.seed} {unit}".encode()).digest())
        calibrating = np.isin(units, shuffled[::_CALIBRATING])
        yield Split(free & ~calibrating, calibrating, folds == fold)
