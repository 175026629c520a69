import numpy as np
import pytest

from ppi_core import Document, Mention, Sentence
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.denials import capped, denied_pairs

NAMES = ("Grb2", "STAT3", "Sos1")


def judged(extractor, text):
    spans = [(text.index(name), text.index(name) + len(name)) for name in NAMES if name in text]
    mentions = tuple(Mention.at(text, [span], text[slice(*span)]) for span in spans)
    (document,) = extractor.extract([Document("", (Sentence(text, mentions=mentions),), tagged=True)])
    (sentence,) = document.sentences
    denied = denied_pairs(Candidates.of(sentence, sentence.parse))
    return {frozenset((p.a, p.b)): (bool(flag), p.interacts) for p, flag in zip(sentence.pairs, denied, strict=True)}


@pytest.mark.parametrize(
    "text",
    [
        "Grb2 does not interact with STAT3.",
        "No interaction between Grb2 and STAT3 was detected.",
        "We were unable to detect binding of Grb2 to STAT3.",
        "Binding of Grb2 to STAT3 was undetectable.",
        "Grb2 no longer binds STAT3.",
        "Grb2 was expressed but did not bind STAT3.",
        "Grb2 failed to bind STAT3.",
        "Grb2 binds Sos1 but not STAT3.",
        "Grb2 interacts with Sos1, but not with STAT3.",
        "Grb2 binds Shc and not Sos1 or STAT3.",
        "Sos1, but not Grb2, binds STAT3.",
        "Grb2 binds neither Sos1 nor STAT3.",
        "We tested whether Grb2 binds STAT3.",
        "It is unclear if Grb2 interacts with STAT3.",
    ],
)
def test_a_denied_or_questioned_pair_is_rejected(extractor, text):
    assert judged(extractor, text)[frozenset(NAMES[:2])] == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "Grb2 binds STAT3 but not Sos1.",
        "Grb2, but not Sos1, binds STAT3.",
        "Grb2 binds but does not phosphorylate STAT3.",
        "The SH2 domain but not the SH3 domain of Grb2 binds STAT3.",
        "It is not known how Grb2 binds STAT3.",
        "It has not previously been shown that Grb2 binds STAT3.",
        "Lack of Grb2 activates STAT3.",
        "Grb2 not only binds STAT3 but also activates it.",
        "The drug did not disrupt the binding of Grb2 to STAT3.",
        "Grb2 binds STAT3 in the absence of Sos1.",
        "Grb2, which does not bind Sos1, interacts with STAT3.",
        "Grb2 binds STAT3 if the cells are starved.",
        "These data suggest that Grb2 may interact with STAT3.",
    ],
)
def test_a_denial_of_something_else_leaves_a_pair_accepted(extractor, text):
    assert judged(extractor, text)[frozenset(NAMES[:2])] == (False, True)


def test_capping_keeps_the_order_and_leaves_other_pairs_alone():
    log_odds = np.array([-20.0, -2, 0, 9, 9])
    result = capped(log_odds, np.array([True, True, True, True, False]))
    assert (np.diff(result) > 0).all()
    assert result[3] < -3
    assert result[[0, 4]] == pytest.approx([-20, 9])
