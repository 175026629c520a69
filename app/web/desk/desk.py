"""The desk, top to bottom."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from app.web import markup, problems, session
from app.web.components.text import marked_text
from app.web.desk import decisions, dialogs, edits, explanations
from app.web.desk.comparison import comparison
from app.web.desk.looking import look_at
from app.web.desk.pair_list import pair_list
from app.web.desk.routes import Route, ThroughQueue, go
from app.web.desk.standing import standing
from app.web.desk.undoing import undo_button
from app.web.markup import tag
from app.web.next_step import next_step
from db.paper_view import PaperView

_HEIGHT = 290


@dataclass(frozen=True)
class Manner:
    """`listed` is which pairs come beside the text at first. With `ruling`, a decision settles a conflict."""

    route: Route
    listed: str
    nothing_left: str = ""
    next_page: str = "import_papers"
    ruling: bool = False


@st.fragment
def desk(manner: Manner) -> None:
    with st.container(key="desk"), problems.showing():
        session.viewer(afresh=True)
        after_problem = problems.show_kept()
        if session.number_in_url("paper") is None:
            manner.route.start()
        if (paper_id := session.number_in_url("paper")) is None:
            _finished(manner, after_problem=after_problem)
            return
        paper, pair, prediction = look_at(paper_id)
        go(paper.id, pair.id if pair else None)

        ruling = manner.ruling and pair is not None and pair.contested

        left, right = st.columns([3, 2])
        with left:
            _heading(paper)
            marked_text(paper, pair, _HEIGHT, partial(edits.apply, paper))
        if pair is None:
            with right:
                markup.notice(
                    "There is no pair to judge: no sentence here names two proteins. If a protein was missed, select "
                    "its name in the text. For an interaction across sentences, click one of the two names."
                )
                undo_button(after_problem=after_problem)
        else:
            with right:
                listed = pair_list(paper, pair, manner.listed, _HEIGHT)
            standing(pair)
            decisions.buttons(paper, pair, listed, manner.route, ruling=ruling, after_problem=after_problem)
            if prediction:
                comparison(prediction)
                explanations.tabs(paper, pair, manner.route)
        dialogs.open_requested(paper, manner.route, ruling=ruling)


def _heading(paper: PaperView) -> None:
    document = paper.document
    links = [
        tag("a", f"{label} {id}", href=f"{site}/{id}/", target="_blank", rel="noreferrer")
        for label, id, site in (
            ("PubMed", document.pmid, "https://pubmed.ncbi.nlm.nih.gov"),
            ("PubMed Central", document.pmcid, "https://pmc.ncbi.nlm.nih.gov/articles"),
        )
        if id
    ]
    outside = [] if paper.in_project else [tag("span", "archived, or in another project", kind="chip no")]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(tag("div", tag("b", document.title, title=document.title), *links[:1], *outside, kind="heading"))
        flag = f" ({len(paper.left_behind)} earlier)" if paper.left_behind else ""
        st.button(f"Paper…{flag}", key="about", size="small", on_click=dialogs.request, args=("paper", paper.id))
        st.button("Help", key="guide", size="small", on_click=dialogs.request, args=("guide", paper.id))


def _finished(manner: Manner, *, after_problem: bool) -> None:
    next_step(manner.nothing_left, manner.next_page)
    with st.container(horizontal=True):
        if isinstance(manner.route, ThroughQueue) and (passed := manner.route.passed):
            st.button(f"Return to the {len(passed):,} that you passed", on_click=passed.clear)
        undo_button(after_problem=after_problem)
