"""The curator's last action, as the database has it, and undoing it."""

import streamlit as st

from app.ingest import rescore
from app.resources import models, store
from app.web import markup, problems, session
from app.web.desk.routes import go
from app.web.wording import one_line
from db.actions import last_action, undo


def undo_button(*, after_problem: bool) -> None:
    """Beside an error, the earlier action's "Saved" would be read as this one's."""
    viewer = session.viewer()
    done = last_action(store(), viewer.name, viewer.project_id)
    st.button("Undo", key="undo", shortcut="Z", type="tertiary", disabled=not done, on_click=_undo)
    saved = f"Saved: {one_line(done.summary)}" if done and not after_problem else ""
    st.html(markup.tag("div", saved, kind="notice quiet saved", role="status", title=saved))


def reverse(action_id: int, paper_id: int, *, decided: bool) -> None:
    undo(store(), session.curator(), action_id)
    if not decided:
        rescore(store(), paper_id, models())


@problems.callback
def _undo() -> None:
    """The action is looked up now, since the one to undo may be newer than the screen."""
    viewer = session.viewer()
    if done := last_action(store(), viewer.name, viewer.project_id):
        reverse(done.id, done.paper_id, decided=done.pair_id is not None)
        go(done.paper_id, done.pair_id or session.number_in_url("pair"))
