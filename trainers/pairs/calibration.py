"""Platt scaling, and the threshold that goes with it."""

from collections.abc import Mapping

import numpy as np
from sklearn.linear_model import LogisticRegression

from ppi_core.pairs.verdicts import Calibration, Values


def calibrate(log_odds: Mapping[str, Values], targets: Values) -> dict[str, Calibration]:
    """Each model's calibration, from pairs that it was not trained on."""
    return {name: _calibration(values, targets) for name, values in log_odds.items()}


def _calibration(log_odds: Values, targets: Values) -> Calibration:
    """For calibrated probabilities the best threshold is half the best F1, which is steadier than searching for it."""
    model = LogisticRegression().fit(log_odds[:, None], targets)
    found = targets[np.argsort(-log_odds)].cumsum()
    best_f1 = (2 * found / (np.arange(1, len(found) + 1) + found[-1])).max()
    return Calibration(float(model.coef_[0, 0]), float(model.intercept_[0]), float(best_f1 / 2))
