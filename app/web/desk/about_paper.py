"""A paper's PMID, its other texts, the decisions that edits left behind, and archiving."""

import streamlit as st

from app.resources import store
from app.web import administration, markup, problems, session
from app.web.components.rows import Row, chip, rows
from app.web.desk.pair_list import STATUS_WORDS
from app.web.desk.routes import go
from app.web.signing_in import is_administrator
from db.paper_view import PaperView
from db.papers import give_pmid, use_version
from ppi_core.errors import InputError
from ppi_core.pubmed import parse_pmids


@st.dialog("This paper", width="medium")
def about_paper(paper: PaperView) -> None:
    markup.notice(paper.document.title, "quiet")
    with st.form("pmid", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input("PMID", paper.document.pmid or "")
        named = st.form_submit_button("Save the PMID")
    if named:
        with problems.showing():
            pmid, *more = parse_pmids(typed)
            if more:
                raise InputError("A paper has one PMID. Type only that.")
            go(give_pmid(store(), paper.id, pmid), session.number_in_url("pair"))
            st.rerun()

    if len(paper.versions) > 1:
        labels = {id: f"{n}. {source}, {markup.when(at)}" for n, (id, source, at) in enumerate(paper.versions, 1)}
        start = list(labels).index(paper.version_id or 0)
        version = st.selectbox("The text to review and export", list(labels), start, labels.__getitem__)
        if version != paper.version_id:
            with problems.showing():
                use_version(store(), paper.id, version)
                st.rerun()

    if paper.left_behind:
        st.caption(
            "These decisions were made on names or text that have since changed. They are kept, but not exported."
        )
        body = [
            Row(None, [e.names, ", ".join(e.label.by), chip(STATUS_WORDS[e.label.answer], e.label.answer)], e.sentence)
            for e in paper.left_behind
        ]
        rows("earlier decisions", ["Pair", "By", "Decision"], body, height=260)

    effect = "It leaves this project's queue and exports. The Papers page brings it back."
    if paper.in_project and is_administrator() and st.button("Archive this paper", help=effect):
        with problems.showing():
            administration.archive_paper(paper.id)
            go(None, None)
            st.rerun()
