"""Logistic regression on the path cues."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ppi_core.pairs.conventions import Conventions
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.path_cues import path_cues
from ppi_core.pairs.verdicts import Values
from trainers.pairs.lessons import Lesson, answers_of, by_lesson, pair_shares

_COPY, _BIAS = 0.6, 2.0
"""The scale of a convention's own copy of each cue, and of its bias. A larger scale is penalised less."""


def fit_cues(panel: Panel, lessons: Sequence[Lesson], seed: int) -> None:
    """The auxiliary corpora count as one more convention, whose weights are dropped."""
    cues = path_cues([lesson.example.candidates for lesson in lessons])
    targets, weights, auxiliary = answers_of(lessons).numpy()[:3]
    copy, shares = own_copy(cues), [*pair_shares(lessons).T, auxiliary]
    table = sparse.hstack([cues, *(sparse.diags_array(share) @ copy for share in shares)], "csr")
    used = np.unique(table.indices)
    model = LogisticRegression(C=1.7, solver="liblinear", dual=True, max_iter=1000, random_state=seed)
    learned = np.zeros(table.shape[1])
    learned[used] = model.fit(table[:, used], targets, weights).coef_[0]
    shared, copies = np.split(learned, [cues.shape[1]])
    panel.cue_weights.copy_(torch.from_numpy(shared))
    panel.cue_bias.fill_(model.intercept_[0])
    for convention, own in enumerate(np.split(copies, len(shares))[:-1]):
        add_copy(panel.conventions, convention, own)


def own_copy(cues: sparse.csr_array) -> sparse.csr_array:
    """The columns that one convention has to itself: the cues again, and a bias."""
    return sparse.hstack([_COPY * cues, sparse.csr_array(np.full((cues.shape[0], 1), _BIAS))], "csr")


def add_copy(conventions: Conventions, convention: int, learned: Values) -> None:
    """Take the weights that were learned for those columns."""
    own = torch.from_numpy(learned).to(conventions.cue_weights)
    conventions.cue_weights[:, convention] += _COPY * own[:-1]
    conventions.cue_bias[convention] += _BIAS * own[-1]


def with_cues(panel: Panel, lessons: Sequence[Lesson]) -> list[Lesson]:
    if not lessons:
        return []
    log_odds = panel.cue_log_odds(path_cues([lesson.example.candidates for lesson in lessons]), pair_shares(lessons))
    return [replace(lesson, cues=cues) for lesson, cues in by_lesson(lessons, log_odds)]
