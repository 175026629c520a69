"""The two proteins on the desk, and what has been decided about them."""

import streamlit as st

from app.web.components.text import identity_text
from app.web.desk.pair_list import STATUS_WORDS
from app.web.markup import tag
from app.web.wording import one_line
from db.paper_view import PairView
from ppi_core import psi_mi
from ppi_core.labels import Label


def standing(pair: PairView) -> None:
    first, second = (
        (tag("span", mention.text, kind=f"name {side}"), tag("small", identity_text(mention)))
        for side, mention in (("a", pair.a), ("b", pair.b))
    )
    labels = [(", ".join(label.by), label) for label in pair.others] + ([("You", pair.mine)] if pair.mine else [])
    chips = [tag("span", f"{who}: {described(label, pair)}", kind=f"chip {label.answer}") for who, label in labels]
    if pair.contested:
        outcome = "Disputed" if pair.status == "disputed" else f"Ruled: {STATUS_WORDS[pair.status]}"
        chips.append(tag("span", outcome, kind=f"chip {pair.status}"))
    st.html(tag("div", *first, "–", *second, tag("span", *chips, kind="standing"), kind="pair"))


def described(label: Label, pair: PairView) -> str:
    details = label.details
    actor = {"a": pair.a, "b": pair.b}.get(details.direction or "")
    parts = [
        STATUS_WORDS[label.answer],
        psi_mi.TYPES.get(details.type or "", details.type),
        f"by {actor.text}" if actor else None,
        psi_mi.METHODS.get(details.method or "", details.method),
        *(flag for flag in ("negated", "speculated", "mutant") if getattr(details, flag)),
        details.note and f"“{one_line(details.note)}”",
    ]
    return ", ".join(filter(None, parts))
