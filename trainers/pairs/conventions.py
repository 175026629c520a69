"""Learning from a sentence's words whose convention applies to it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from ppi_core.pairs.conventions import Conventions, topic_table, topics
from trainers.pairs.lessons import Lesson

_C = 30
_DRAWN = 2000
_LEANING = -0.5
"""Added to the curators' log-odds. A point less halves the share of other text that is taken for theirs, and gives up
a quarter of the gain on their unseen papers."""
_SHARPNESS = 3
"""Multiplies those log-odds. A share of even a tenth would move every other text's answers towards theirs."""


def fit_corpora(conventions: Conventions, lessons: Sequence[Lesson]) -> None:
    table = topic_table([topics(lesson.example.candidates) for lesson in lessons])
    conventions.frequencies.copy_(torch.from_numpy((table > 0).mean(0)))
    if len(conventions.corpora) > 1:
        used = np.unique(table.indices)
        model = LogisticRegression(C=_C, max_iter=300)
        model.fit(table[:, used], [conventions.corpora.index(lesson.corpus) for lesson in lessons])
        scored = slice(-len(model.coef_), None)  # Of two classes, only the second has weights.
        conventions.topic_weights[used, scored] = torch.from_numpy(model.coef_.T).float()
        conventions.topic_bias[scored] = torch.from_numpy(model.intercept_)


def fit_curators(conventions: Conventions, theirs: Sequence[Lesson], public: Sequence[Lesson], seed: int) -> None:
    """Without `public` sentences, bags of words are drawn at the corpora's frequencies to stand for them."""
    ours, others = ([topics(lesson.example.candidates) for lesson in side] for side in (theirs, public))
    if not others:
        rng, frequencies = np.random.default_rng(seed), conventions.frequencies.cpu().numpy()
        others = [np.flatnonzero(rng.random(len(frequencies)) < frequencies).tolist() for _ in range(_DRAWN)]
    model = LogisticRegression(C=_C, solver="liblinear", class_weight="balanced", random_state=seed)
    model.fit(topic_table(ours + others), [True] * len(ours) + [False] * len(others))
    conventions.topic_weights[:, 0] = _SHARPNESS * torch.from_numpy(model.coef_[0])
    conventions.topic_bias[0] = _SHARPNESS * (model.intercept_[0] + _LEANING)


def with_shares(conventions: Conventions, lessons: Sequence[Lesson], *, curators: bool = False) -> list[Lesson]:
    """A corpus's lessons follow its convention alone, and auxiliary ones none. The words decide for the rest."""
    rows = conventions.shares([lesson.example.candidates for lesson in lessons])
    rows[:, 0] = curators
    for row, lesson in zip(rows, lessons, strict=True):
        if lesson.corpus in conventions.corpora or (lesson.auxiliary and lesson.labelled):
            row[1:] = [corpus == lesson.corpus for corpus in conventions.corpora]
    return [replace(lesson, shares=row) for lesson, row in zip(lessons, rows, strict=True)]
