"""Who is curating, and in which project."""

import getpass
from urllib.parse import unquote

import streamlit as st

from app.resources import store
from app.web import markup, problems, session
from app.web.components.shell import shell
from app.web.desk.routes import clear_desk
from app.web.signing_in import signed_in_name
from db.projects import DEFAULT_PROJECT, open_project, projects
from db.viewer import set_blind

_CURATOR, _PROJECT = "ppi-curator", "ppi-project"


def sidebar() -> None:
    state = st.session_state
    with st.sidebar:
        if email := signed_in_name():
            with st.container(gap=None):
                st.html(markup.tag("div", markup.tag("b", email, title=email), kind="heading"))
                st.button("Sign out", size="small", type="tertiary", on_click=st.logout)
        else:
            state.setdefault("curator", _cookie(_CURATOR) or getpass.getuser())
            st.text_input("Curator", key="curator", max_chars=80, persist_state="session")
        names = projects(store()) or {open_project(store(), DEFAULT_PROJECT): DEFAULT_PROJECT}
        if state.get("project") not in names:
            state["project"] = next((id for id in names if str(id) == _cookie(_PROJECT)), next(iter(names)))
        st.selectbox(
            "Project", list(names), 0, names.__getitem__, key="project", on_change=clear_desk, persist_state="session"
        )
        viewer = session.viewer(afresh=True)
        state["blind"] = viewer.blind
        st.toggle(
            "Blind mode",
            key="blind",
            help="Hides predictions, attention, order by score and your colleagues' decisions.",
            on_change=problems.callback(lambda: set_blind(store(), session.curator(), state["blind"])),
        )
        shell({_PROJECT: str(viewer.project_id)} | ({} if email else {_CURATOR: viewer.name}))


def _cookie(name: str) -> str:
    return unquote(st.context.cookies.get(name, ""))
