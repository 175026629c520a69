"""A decision with its type, direction, method, flags and note."""

from collections.abc import Mapping
from typing import Literal

import streamlit as st

from app.web import markup, problems
from app.web.desk.routes import Route
from app.web.desk.saving import save
from db.paper_view import PairView, PaperView
from ppi_core import psi_mi
from ppi_core.labels import ANSWERS, Details, merged


@st.dialog("Details of the decision", width="medium")
def details_dialog(paper: PaperView, pair: PairView, route: Route, ruling: bool) -> None:
    was = merged(label.details for label in pair.labels if ruling or label is pair.mine)
    markup.notice(pair.sentence.text, "quiet")
    directions: dict[Literal["a", "b"] | None, str] = {
        None: "Not stated",
        "a": f"{pair.a.text} acts on {pair.b.text}",
        "b": f"{pair.b.text} acts on {pair.a.text}",
    }
    with st.form(f"details of {pair.id}", border=False, enter_to_submit=False):
        left, right = st.columns(2)
        with left:
            kind = _term("Type", psi_mi.TYPES, was.type)
            start = list(directions).index(was.direction)
            direction = st.selectbox("Direction", list(directions), start, directions.__getitem__)
            method = _term("Experimental method", psi_mi.METHODS, was.method)
        with right:
            negated = st.checkbox("Negated: the text says that they do not interact", was.negated)
            speculated = st.checkbox("Speculated", was.speculated)
            mutant = st.checkbox("About a mutant", was.mutant)
            note = st.text_area("Note", was.note, max_chars=2000)
        with st.container(horizontal=True):
            pressed = [answer for answer, words in ANSWERS.items() if st.form_submit_button(f"Save as {words}")]
    if pressed:
        details = Details(kind, direction, method, negated, speculated, mutant, note.strip())
        save(route, paper, pair, [pair], pressed[0], details, ruling)
        if not problems.is_kept():
            st.rerun()
        problems.show_kept()


def _term(label: str, terms: Mapping[str, str], was: str | None) -> str | None:
    ids = list(dict.fromkeys([None, *terms, was]))
    return st.selectbox(label, ids, ids.index(was), lambda id: f"{terms.get(id, '')} ({id})" if id else "Not stated")
