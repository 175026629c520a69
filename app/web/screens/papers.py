"""The project's papers, or one of them on the desk."""

import streamlit as st

from app.resources import store
from app.web import administration, markup, problems, session
from app.web.components.mounting import Event
from app.web.components.rows import Row, bar, button, rows
from app.web.desk.desk import Manner, desk
from app.web.desk.pair_list import PAPER
from app.web.desk.routes import ThroughPaper, go
from app.web.next_step import next_step
from app.web.signing_in import is_administrator
from db.projects import archive_paper, find_papers

_MOST = 50


@problems.callback
def _pick(event: Event) -> None:
    if event["button"] == "Archive":
        administration.archive_paper(event["id"])
    elif event["button"]:
        archive_paper(store(), session.viewer().project_id, event["id"], archived=False)
    else:
        go(event["id"], None)


def _list() -> None:
    viewer = session.begin_page("Papers")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Search by title or PMID")
        archived = st.toggle("Archived")
    papers = find_papers(store(), viewer, search, archived=archived, most=_MOST)
    if not papers:
        if archived:
            markup.notice("No archived paper matches." if search else "No paper is archived.")
        else:
            next_step("No paper matches. Try fewer words, or look among the archived ones.")
        return
    action = button("Bring back") if archived else button("Archive") if is_administrator() else ""
    body = [
        Row(p.id, [p.title, p.pmid or "", bar(p.decided / max(p.pairs, 1), f"{p.decided:,} of {p.pairs:,}"), action])
        for p in papers
    ]
    title = f"The newest {_MOST}; search for others" if len(papers) == _MOST else "Title"
    rows("papers", [title, "PMID", "Pairs decided", ""], body, on_pick=_pick)


if session.number_in_url("paper") is None:
    _list()
else:
    desk(Manner(ThroughPaper(), PAPER))
