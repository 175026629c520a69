"""The desk, top to bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from app.ingest import rescore
from app.resources import models, store
from app.web import markup, problems, session
from app.web.components.text import marked_text
from app.web.desk import decisions, dialogs, edits, explanations
from app.web.desk.comparison import comparison
from app.web.desk.pair_list import pair_list
from app.web.desk.routes import Route, ThroughQueue, go
from app.web.desk.undoing import undo_button
from app.web.markup import tag
from db.bundles import active_id
from db.paper_view import PairView, PaperView, prediction_of, view_paper
from db.standing import OPEN
from ppi_core.document import Mention, Pair

_HEIGHT = 290


@dataclass(frozen=True)
class Manner:
    """`listed` is which pairs are listed at first. With `ruling`, a decision settles a conflict."""

    route: Route
    listed: str
    nothing_left: str = ""
    ruling: bool = False


@st.fragment
def desk(manner: Manner) -> None:
    with st.container(key="desk"), problems.showing():
        after_problem = problems.show_kept()
        session.viewer(afresh=True)
        if session.number_in_url("paper") is None:
            manner.route.start()
        if (paper_id := session.number_in_url("paper")) is None:
            _finished(manner, after_problem=after_problem)
            return
        paper, pair, prediction = _look_at(paper_id)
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
            decisions.standing(pair)
            decisions.buttons(paper, pair, listed, manner.route, ruling=ruling, after_problem=after_problem)
            if prediction:
                comparison(prediction)
                explanations.tabs(paper, pair, manner.route)
        dialogs.open_requested(paper, manner.route, ruling=ruling)


def _look_at(paper_id: int) -> tuple[PaperView, PairView | None, Pair | None]:
    """A pair whose prediction is missing or from another bundle is scored first, so that its attention matches."""

    def look() -> tuple[PaperView, PairView | None, tuple[Pair, str] | None]:
        paper = view_paper(store(), session.viewer(), paper_id)
        edit = st.session_state.pop("before the edit", (None, ()))
        pair = paper.pairs.get(session.number_in_url("pair") or 0) or _nearest(paper, *edit)
        return paper, pair, prediction_of(store(), pair) if pair else None

    paper, pair, scored = look()
    if pair and not pair.added and not session.viewer().blind and (not scored or scored[1] != active_id(store())):
        go(paper_id, pair.id)
        rescore(store(), paper_id, models())
        paper, pair, scored = look()
    return paper, pair, scored[0] if scored else None


def _nearest(paper: PaperView, sentence: str | None, ends: Sequence[Mention]) -> PairView | None:
    """The best undecided pair. After an edit, the one that replaced the pair on the desk, or else a neighbour."""

    def distance(pair: PairView) -> tuple[bool, int, bool]:
        moved = sum(not new.overlaps(old.spans) for new, old in zip((pair.a, pair.b), ends, strict=False))
        return pair.sentence.id != sentence, moved, pair.status != OPEN

    return min(paper.pairs.values(), key=distance, default=None)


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


def _finished(manner: Manner, *, after_problem: bool) -> None:
    markup.notice(manner.nothing_left)
    with st.container(horizontal=True):
        if isinstance(manner.route, ThroughQueue) and (passed := manner.route.passed):
            st.button(f"Return to the {len(passed):,} that you passed", on_click=passed.clear)
        undo_button(after_problem=after_problem)
