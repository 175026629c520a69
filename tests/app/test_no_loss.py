"""The benchmarks of a team at work and of killed processes, at a small size."""

import sys
from types import ModuleType

import pytest

from benchmarks import kills, team
from benchmarks.labs import DATABASES, Click, lab, lost_and_doubled
from db.store import Store


@pytest.fixture(params=DATABASES)
def place(request):
    if request.param == "postgresql":
        request.getfixturevalue("postgres")  # Which skips where there is none.
    with lab(request.param, 14, tiny=True) as place:
        yield place


def test_curators_lose_and_double_nothing_during_an_import_and_a_retraining(place):
    outcome = team.run(place, curators=20, decisions=200, pause=0)
    assert (len(outcome.acknowledged), outcome.lost, outcome.doubled, outcome.errors) == (200, 0, 0, [])
    assert any(outcome.busy)


def test_kills_lose_nothing_that_was_acknowledged(place, monkeypatch):
    # Streamlit leaves the last page that a test ran as the main module, and a new process would run it again.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    outcome = kills.run(place, list(kills.ACTIVITIES), 8)
    assert (outcome.faults, outcome.moments.total()) == ([], 8)
    assert outcome.promotions > 0


def test_the_check_notices_a_lost_and_a_doubled_decision(place):
    store = Store(place.url)
    for answer in ("yes", "no", "yes"):
        Click("Ada", 1, answer).save(store)
    assert lost_and_doubled(store, [Click("Ada", 1, "no"), Click("Ada", 2, "no")]) == (1, 1)
    store.close()
