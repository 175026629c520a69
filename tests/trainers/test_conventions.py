from copy import deepcopy
from dataclasses import replace

import pytest

from tests.ppi_core.pairs.examples import PLAIN
from tests.trainers.made_up_lessons import RUN, UNTRAINED, answers, lessons
from trainers.pairs.fit import Learner
from trainers.retraining.pairs import continued


@pytest.fixture(scope="module")
def public():
    return lessons("Strict", range(16), regulating=0) + lessons("Wide", range(16), regulating=1)


@pytest.fixture(scope="module")
def panel(public):
    return Learner(UNTRAINED, RUN, 4).fit(public).calibrated_on(public).panel


def test_a_sentence_is_judged_by_the_convention_of_the_corpus_that_it_is_like(panel):
    assert answers(panel, "Strict") == [True, False, False]
    assert answers(panel, "Wide") == [True, False, True]


def test_the_curators_have_no_share_until_they_have_taught(panel):
    ((curators, *corpora),) = panel.conventions.shares([PLAIN])
    assert (curators, sum(corpora)) == pytest.approx((0, 1), abs=1e-6)


def test_a_bundle_that_recorded_no_frequencies_still_tells_the_curators_text_from_other(panel):
    parent = deepcopy(panel)
    parent.conventions.frequencies.zero_()
    taught = continued(parent, lessons("curators", range(8), regulating=0), replayed=[], unreviewed=[], run=RUN)
    sentences = [lessons("curators", [99], regulating=0)[0].example.candidates, PLAIN]
    theirs, other = taught.conventions.shares(sentences)[:, 0]
    assert other < 0.5 < theirs


@pytest.mark.parametrize("replay", [True, False])
def test_what_curators_teach_applies_to_their_papers_and_spares_the_others(panel, public, replay):
    unreviewed = lessons("curators", range(20, 40), regulating=0)
    contrary = [replace(lesson, targets=1 - lesson.targets) for lesson in lessons("curators", range(16), regulating=0)]
    taught = continued(panel, contrary, replayed=public if replay else [], unreviewed=unreviewed, run=RUN)
    assert answers(taught, "curators") == [False, True, True]
    assert answers(taught, "Strict")[:2] == [True, False]
