"""Scores, in percent."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from ppi_core.syntax.parse import Parse

Scores = dict[str, float]


def overlap(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Scores:
    """Precision, recall and F1 of one multiset against another."""
    wanted, found = Counter(gold), Counter(predicted)
    right = (wanted & found).total()
    return {
        "precision": _percent(right, found.total()),
        "recall": _percent(right, wanted.total()),
        "f1": _percent(2 * right, found.total() + wanted.total()),
    }


def scores_by_corpus(labels: Iterable[float], answers: Iterable[float], corpora: Sequence[str]) -> dict[str, Scores]:
    """The positive class's scores on all the pairs, as "pooled", and on each corpus's."""
    sides = [[index for index, positive in enumerate(side) if positive] for side in (labels, answers)]
    return {
        name: overlap(*([index for index in side if name in ("pooled", corpora[index])] for side in sides))
        for name in ("pooled", *sorted(set(corpora)))
    }


def calibration_bins(labels: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """For each tenth of the scale: how many pairs it has, the sum of their probabilities, and how many interact."""
    bins = np.minimum(10 * probabilities, 9).astype(int)
    return np.stack([np.bincount(bins, weights, 10) for weights in (None, probabilities, labels)])


def calibration_error(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean gap between probability and outcome, over ten bins weighted by their sizes. It is not in percent."""
    _, stated, found = calibration_bins(labels, probabilities)
    return float(abs(stated - found).sum() / len(labels))


def parse_scores(gold: Sequence[Parse], predicted: Sequence[Parse]) -> Scores:
    """Every word counts, punctuation included, and so does every phrase of a unary chain."""

    def agreement(*columns: str) -> float:
        wanted, found = (
            [
                (number, position, row)
                for number, parse in enumerate(parses)
                for position, row in enumerate(zip(*(getattr(parse, column) for column in columns), strict=True))
            ]
            for parses in (gold, predicted)
        )
        return overlap(wanted, found)["f1"]

    brackets = [[(n, phrase) for n, parse in enumerate(side) for phrase in parse.phrases] for side in (gold, predicted)]
    return {
        "tags": agreement("tags"),
        "uas": agreement("heads"),
        "las": agreement("heads", "relations"),
        "bracket_f1": overlap(*brackets)["f1"],
    }


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1) if whole else 0.0
