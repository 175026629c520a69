"""Logistic regression on the path cues."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from ppi_core.pairs.panel import Panel
from ppi_core.pairs.path_cues import path_cues
from ppi_core.pairs.verdicts import Values
from trainers.pairs.lessons import Lesson, answers_of, by_lesson, pair_shares

COPY, BIAS = 0.6, 2.0
"""The scale of a convention's own copy of each cue, and of its bias. A larger scale is penalised less."""


def fit_cues(panel: Panel, lessons: Sequence[Lesson], seed: int) -> None:
    """The auxiliary corpora count as one more convention, whose weights are dropped."""
    cues = path_cues([lesson.example.candidates for lesson in lessons])
    targets, weights, auxiliary = answers_of(lessons).numpy()[:3]
    shares = np.column_stack([pair_shares(lessons), auxiliary])
    table = sparse.hstack([cues, copies(cues, shares)], "csr")
    used = np.unique(table.indices)
    model = LogisticRegression(C=1.7, solver="liblinear", dual=True, max_iter=1000, random_state=seed)
    learned = np.zeros(table.shape[1])
    learned[used] = model.fit(table[:, used], targets, weights).coef_[0]
    add_weights(panel, learned, panel.conventions.count)
    panel.cue_bias.fill_(model.intercept_[0])


def copies(cues: sparse.csr_array, shares: Values) -> sparse.csr_array:
    """For each column of `shares`, the cues and a bias in proportion to it."""
    block = sparse.hstack([COPY * cues, np.full((len(shares), 1), BIAS)], "csr")
    return sparse.hstack([sparse.diags_array(column) @ block for column in shares.T], "csr")


def add_weights(panel: Panel, learned: Values, conventions: int) -> None:
    """Those of a table of the cues and their `copies`, for the first so many conventions."""
    buckets = len(panel.cue_weights)
    shared, rest = torch.from_numpy(learned).to(panel.cue_weights).tensor_split([buckets])
    own = rest.view(-1, buckets + 1)[:conventions].T
    panel.cue_weights += shared
    panel.conventions.cue_weights[:, :conventions] += COPY * own[:-1]
    panel.conventions.cue_bias[:conventions] += BIAS * own[-1]


def with_cues(panel: Panel, lessons: Sequence[Lesson]) -> list[Lesson]:
    if not lessons:
        return []
    log_odds = panel.cue_log_odds(path_cues([lesson.example.candidates for lesson in lessons]), pair_shares(lessons))
    return [replace(lesson, cues=cues) for lesson, cues in by_lesson(lessons, log_odds)]
