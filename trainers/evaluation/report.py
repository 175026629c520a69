"""The folds of an evaluation, pooled into scores and curves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppi_core.models import MODELS
from ppi_core.pairs.verdicts import BLEND
from trainers.bootstrap import interval, measures, resampled, tallies
from trainers.evaluation.results import POOLED, Fold, Mistake, Settings
from trainers.metrics import calibration_bins, calibration_error

Curve = list[tuple[float, float]]
_POINTS = 120


@dataclass(frozen=True)
class Curves:
    roc: Curve
    precision_recall: Curve
    calibration: Curve
    roc_area: float
    average_precision: float
    calibration_error: float


@dataclass(frozen=True)
class Report:
    """`scores[model][corpus][measure]` is a value in percent, then the two ends of its 95% interval.

    `attention[model][way]` is the mean move of the probability when words are hidden, then the ends of its interval.
    """

    settings: Settings
    pairs: int
    scores: dict[str, dict[str, dict[str, list[float]]]]
    curves: dict[str, Curves]
    attention: dict[str, dict[str, list[float]]]
    mistakes: list[Mistake]


def report_of(folds: Sequence[Fold], settings: Settings) -> Report:
    labels, papers, corpora = (
        np.concatenate([getattr(f, name) for f in folds]) for name in ("labels", "papers", "corpora")
    )
    shares = {POOLED: np.ones(len(corpora), bool)} | {str(name): corpora == name for name in np.unique(corpora)}
    scores, curves = {}, {}
    for model in (name for name in (BLEND, *MODELS) if name in folds[0].answers):
        answers = np.concatenate([fold.answers[model] for fold in folds])
        scores[model] = {name: _scores(tallies(labels[s], answers[s], papers[s])) for name, s in shares.items()}
        curves[model] = _curves(labels, np.concatenate([fold.probabilities[model] for fold in folds]))
    attention = {
        model: {
            way: _mean(moves) for way in ways if (moves := [m for fold in folds for m in fold.attention[model][way]])
        }
        for model, ways in folds[0].attention.items()
    }
    mistakes = sorted((m for fold in folds for m in fold.mistakes), key=lambda m: -abs(m.probability - m.interacts))
    return Report(settings, len(labels), scores, curves, attention, mistakes)


def _scores(counts: np.ndarray) -> dict[str, list[float]]:
    samples = measures(resampled(counts))
    return {name: [float(value), *interval(samples[name])] for name, value in measures(counts.sum(0)).items()}


def _mean(values: list[float]) -> list[float]:
    means = np.random.default_rng(0).choice(values, (1000, len(values))).mean(1)
    return [float(np.mean(values)), *interval(means)]


def _curves(labels: np.ndarray, probabilities: np.ndarray) -> Curves:
    from sklearn import metrics

    def thinned(x: np.ndarray, y: np.ndarray) -> Curve:
        travelled = np.concatenate([[0], (abs(np.diff(x)) + abs(np.diff(y))).cumsum()])
        kept = np.unique(np.searchsorted(travelled, np.linspace(0, travelled[-1], _POINTS)))
        return list(zip(x[kept].tolist(), y[kept].tolist(), strict=True))

    false, true, _ = metrics.roc_curve(labels, probabilities)
    precision, recall, _ = metrics.precision_recall_curve(labels, probabilities)
    sizes, stated, found = calibration_bins(labels, probabilities)
    return Curves(
        roc=thinned(false, true),
        precision_recall=thinned(recall[::-1], precision[::-1]),
        calibration=[(float(p / n), float(y / n)) for n, p, y in zip(sizes, stated, found, strict=True) if n],
        roc_area=float(metrics.auc(false, true)),
        average_precision=float(metrics.average_precision_score(labels, probabilities)),
        calibration_error=calibration_error(labels, probabilities),
    )
