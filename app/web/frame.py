"""What Streamlit runs for every page."""

import streamlit as st

from app.web import markup, problems
from app.web.screens.navigation import pages
from app.web.sidebar import sidebar
from app.web.signing_in import is_admitted, sign_in_page


def frame() -> None:
    st.set_page_config("PPI Curator", "🧬", "wide", 230)
    admitted = is_admitted()
    page = st.navigation(list(pages().values()), position="sidebar" if admitted else "hidden", expanded=True)
    markup.stylesheet()
    if not admitted:
        sign_in_page()
        return
    with problems.showing():
        sidebar()
        page.run()
