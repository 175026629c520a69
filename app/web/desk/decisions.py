"""Deciding the pair on the desk. Each button's key and arguments name the pair that was on the screen."""

from collections.abc import Sequence

import streamlit as st

from app.web import markup, problems
from app.web.desk import dialogs, edits
from app.web.desk.routes import Route, go_back, trail
from app.web.desk.saving import save
from app.web.desk.standing import described
from app.web.desk.undoing import undo_button
from db.paper_view import PairView, PaperView
from db.standing import OPEN
from ppi_core.labels import ANSWERS, Answer, Details, merged


def buttons(
    paper: PaperView, pair: PairView, listed: Sequence[PairView], route: Route, *, ruling: bool, after_problem: bool
) -> None:
    undecided = [other for other in listed if other.status == OPEN]
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        for (answer, words), key in zip(ANSWERS.items(), "YNU", strict=True):
            st.button(
                words.capitalize(),
                key=f"{answer}-{pair.id}",
                shortcut=key,
                type="primary" if answer == "yes" else "secondary",
                on_click=_answer,
                args=(route, paper, pair, answer, ruling),
            )
        st.button(
            "Details…", key=f"details-{pair.id}", shortcut="D", on_click=dialogs.request, args=("details", pair.id)
        )
        st.button(
            f"Reject {len(undecided)} listed",
            key=f"reject-{pair.id}",
            shortcut="X",
            disabled=not undecided,
            on_click=save,
            args=(route, paper, pair, undecided, "no", Details(), False),
        )
        st.button(
            "Proteins complete",
            key=f"confirm-{pair.sentence.id}",
            shortcut="M",
            disabled=pair.sentence.id in paper.confirmed,
            on_click=edits.apply,
            args=(paper, {"action": "confirm", "paper": paper.id, "sentence": pair.sentence.id}),
        )
        st.button("Back", key="back", shortcut="K", type="tertiary", disabled=not trail(), on_click=go_back)
        skip = problems.callback(route.leave)
        st.button("Skip", key=f"skip-{pair.id}", shortcut="J", type="tertiary", on_click=skip, args=(paper, pair.id))
        undo_button(after_problem=after_problem)
    with st.empty():
        _offer_earlier(paper, pair, route)


def _answer(route: Route, paper: PaperView, pair: PairView, answer: Answer, ruling: bool) -> None:
    """A ruling takes over the details of those whom it sides with, and asks if they differ on what matters."""
    sided = [label.details for label in pair.labels if label.answer == answer] if ruling else []
    if len({(details.negated, details.mutant) for details in sided}) > 1:
        dialogs.request("details", pair.id)
    else:
        own = pair.mine.details if pair.mine else Details()
        save(route, paper, pair, [pair], answer, merged(sided) if ruling else own, ruling)


def _offer_earlier(paper: PaperView, pair: PairView, route: Route) -> None:
    if (earlier := pair.earlier) and earlier.label.answer != "disputed":
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notice(f"Before a name was edited, you said of {earlier.names}: {described(earlier.label, pair)}.")
            arguments = (route, paper, pair, [pair], earlier.label.answer, earlier.label.details, False)
            st.button("It still holds", key=f"earlier-{pair.id}", shortcut="E", on_click=save, args=arguments)
