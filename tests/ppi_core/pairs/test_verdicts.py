import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit

from ppi_core.pairs.names import DUAL, NETWORKS, TREE_MODELS, VOTE, VOTERS
from ppi_core.pairs.verdicts import BLEND, Calibration, verdicts


def judged(voters, dual=0.5, threshold=0.5):
    given = zip((*VOTERS, DUAL, BLEND), (*voters, dual, 0.5), strict=True)
    calibrations = dict.fromkeys((*NETWORKS, BLEND), Calibration(threshold=threshold))
    results = verdicts({name: logit(np.array([probability])) for name, probability in given}, calibrations)
    return {name: (probabilities.item(), answers.item()) for name, (probabilities, answers) in results.items()}


def test_there_is_a_verdict_for_each_of_the_six_models_and_for_the_product():
    assert set(judged([0.5] * 4)) >= {*TREE_MODELS, BLEND}


@pytest.mark.parametrize(
    ("voters", "interacts"),
    [
        ((0.51, 0.51, 0.51, 0.01), True),
        ((0.49, 0.49, 0.49, 0.99), False),
        ((0.9, 0.9, 0.4, 0.4), True),
        ((0.6, 0.6, 0.1, 0.1), False),
    ],
)
def test_the_majority_wins_and_the_mean_probability_breaks_a_tie(voters, interacts):
    assert judged(voters, dual=0.01 if interacts else 0.99)[VOTE] == (approx(np.mean(voters)), interacts)


def test_a_tie_is_broken_at_the_voters_own_threshold():
    assert judged((0.5, 0.5, 0.2, 0.2), threshold=0.3)[VOTE] == (approx(0.35), True)


def test_there_is_no_vote_without_all_of_its_voters():
    log_odds = dict.fromkeys((*VOTERS[1:], BLEND), np.zeros(1))
    assert verdicts(log_odds, dict.fromkeys(log_odds, Calibration())).keys() == log_odds.keys()


@pytest.mark.filterwarnings("error")
def test_calibration_is_a_sigmoid_that_does_not_overflow():
    assert Calibration(2, -1).probabilities(np.array([-1e6, 1, 1e6])) == approx([0, expit(1), 1])
