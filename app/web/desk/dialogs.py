"""A callback cannot draw, so it asks for a dialog, which the desk then opens."""

import streamlit as st

from app.web.desk.about_paper import about_paper
from app.web.desk.details import details_dialog
from app.web.desk.guide import guide
from app.web.desk.mention_dialogs import identify_dialog, link_dialog
from app.web.desk.routes import Route
from db.paper_view import PaperView


def request(dialog: str, subject: int | str) -> None:
    st.session_state["dialog"] = dialog, subject


def open_requested(paper: PaperView, route: Route, *, ruling: bool) -> None:
    dialog, subject = st.session_state.pop("dialog", (None, None))
    if dialog == "guide":
        guide()
    elif dialog == "paper" and subject == paper.id:
        about_paper(paper)
    elif dialog == "details" and subject in paper.pairs:
        details_dialog(paper, paper.pairs[subject], route, ruling)
    elif dialog in ("identify", "link"):
        for mention in (mention for sentence in paper.document.sentences for mention in sentence.mentions):
            if mention.id == subject:
                (identify_dialog if dialog == "identify" else link_dialog)(paper, mention)
