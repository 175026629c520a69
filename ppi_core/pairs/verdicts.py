"""From the networks' log-odds to the six models' verdicts and the product's own."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ppi_core.pairs.names import VOTE, VOTERS

Values = NDArray[np.float64]
CUES = "path-cues"
BLEND = "verdict"
"""The product's verdict: the mean of the blended networks' log-odds plus those of the path cues, calibrated."""


@dataclass(frozen=True)
class Calibration:
    """probability = sigmoid(slope * log-odds + intercept). A pair interacts from `threshold` up."""

    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.5

    def probabilities(self, log_odds: Values) -> Values:
        return (1 + np.tanh((self.slope * log_odds + self.intercept) / 2)) / 2


def verdicts(
    log_odds: Mapping[str, Values], calibrations: Mapping[str, Calibration]
) -> dict[str, tuple[Values, NDArray[np.bool_]]]:
    """Probabilities and answers by model. The vote's probability is its voters' mean, which also breaks a tie."""
    results = {}
    for name, values in log_odds.items():
        probabilities = calibrations[name].probabilities(values)
        results[name] = (probabilities, probabilities >= calibrations[name].threshold)
    if not results.keys() >= {*VOTERS}:
        return results
    mean = np.mean([results[name][0] for name in VOTERS], 0)
    lead = np.sum([2 * results[name][1] - 1 for name in VOTERS], 0)
    tie_break = mean >= np.mean([calibrations[name].threshold for name in VOTERS])
    return results | {VOTE: (mean, np.where(lead == 0, tie_break, lead > 0))}
