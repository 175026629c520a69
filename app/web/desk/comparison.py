"""Every model's verdict on the pair, side by side."""

import streamlit as st

from app.web.markup import Html, tag
from ppi_core.document import Pair, Verdict


def comparison(pair: Pair) -> None:
    verdict = Verdict(pair.probability, pair.interacts)
    dissent = [name for name, model in pair.models.items() if model.interacts != pair.interacts]
    cards = [_card(name, model, "dissent" if name in dissent else "") for name, model in pair.models.items()]
    line = "Dashed models disagree with the verdict." if dissent else "Every model agrees."
    if any(one.interacts and one.probability < 0.5 for one in (verdict, *pair.models.values())):
        line += " Each has its own threshold, so a yes can be under 0.5."
    own = _card("Verdict", verdict, "own")
    st.html(tag("div", tag("div", own, *cards, kind="models"), tag("div", line, kind="notice quiet")))


def _card(name: str, verdict: Verdict, kind: str) -> Html:
    answer = "yes" if verdict.interacts else "no"
    parts = tag("span", name), tag("b", f"{verdict.probability:.2f}"), answer
    gauge = tag("i", style=f"--share: {verdict.probability:.0%}")
    return tag("div", *parts, gauge, kind=f"model {answer} {kind}")
