"""What was done, with a way to correct it."""

import streamlit as st

from app.resources import store
from app.web import markup, problems, session
from app.web.components.mounting import Event
from app.web.components.rows import Row, button, chip, rows
from app.web.desk.undoing import reverse
from app.web.next_step import next_step
from app.web.screens.navigation import open_paper
from db.history import history
from db.queue import curators

_A_PAGE = 25

viewer = session.begin_page("History")
st.caption("Click a row to see its pair and decide it again. Nothing is ever erased.")
names = [viewer.name] if viewer.blind else curators(store())
curator = st.selectbox("By", names, None, placeholder="Anyone", width=260, on_change=st.query_params.clear)
before = session.number_in_url("before")
events = {e.id: e for e in history(store(), viewer, curator=curator or "", before=before, most=_A_PAGE)}


@problems.callback
def _undo(event: Event) -> None:
    if event["button"] and (done := events.get(event["id"])):
        reverse(done.id, done.paper_id, decided=done.pair_id is not None)


body = [
    Row(
        e.id,
        [
            e.summary,
            e.curator,
            markup.when(e.made_at),
            e.bundle or "",
            chip("undone", "unsure") if e.undone else button("Undo") if e.curator == viewer.name else "",
        ],
        e.paper,
    )
    for e in events.values()
]
if body:
    picked = rows("history", ["Action", "By", "When", "Bundle seen", ""], body, on_pick=_undo)
    if picked and not picked["button"] and (opened := events.get(picked["id"])):
        open_paper(opened.paper_id, opened.pair_id)
else:
    next_step("There is nothing here. Decisions and corrections appear as they are made.", "review")
if before or len(events) == _A_PAGE:
    with st.container(horizontal=True):
        st.button("Newest", disabled=before is None, on_click=st.query_params.clear)
        older = {"before": str(min(events, default=0))}
        st.button("Older", disabled=len(events) < _A_PAGE, on_click=st.query_params.update, args=(older,))
