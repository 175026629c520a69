"""What a page says when it has nothing to show."""

import streamlit as st

from app.resources import store
from app.web import markup, session
from app.web.screens.navigation import link
from db.projects import find_papers


def next_step(message: str, *pages: str) -> None:
    """With links to those pages. A project without papers needs some first, whatever page this is."""
    if not find_papers(store(), session.viewer(), most=1):
        message, pages = "This project has no papers yet. Paste some text, or import files.", ("paste", "import_papers")
    markup.notice(message)
    with st.container(horizontal=True):
        for page in pages:
            link(page)
