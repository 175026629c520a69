"""What one browser tab remembers. Its position is in the URL, and all that matters is in the database."""

import streamlit as st

from app.access import AccessError
from app.resources import store
from app.web import problems
from app.web.signing_in import signed_in_name
from db.viewer import Viewer, curator_name, viewer_named


def curator() -> str:
    """Read afresh each time, since a callback runs before the sidebar does."""
    if "project" not in st.session_state:
        raise AccessError("This page does not run on its own. Start the app with `ppi serve`.")
    return signed_in_name() or curator_name(st.session_state["curator"])


def viewer(*, afresh: bool = False) -> Viewer:
    """Another tab may switch blind mode, so whatever starts a run asks `afresh`, and the rest reuse its answer."""
    name, project_id, known = curator(), st.session_state["project"], st.session_state.get("viewer")
    if afresh or known is None or (known.name, known.project_id) != (name, project_id):
        known = st.session_state["viewer"] = viewer_named(store(), name, project_id)
    return known


def begin_page(title: str) -> Viewer:
    """The heading, and any error of the click that led here."""
    looking = viewer()
    st.header(title, anchor=False)
    problems.show_kept()
    return looking


def number_in_url(name: str) -> int | None:
    written = st.query_params.get(name, "")
    return int(written) if written.isascii() and written.isdigit() and len(written) < 10 else None
