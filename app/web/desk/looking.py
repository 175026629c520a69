"""Reading the paper and the pair that the address names."""

from collections.abc import Sequence

import streamlit as st

from app.ingest import rescore
from app.resources import models, store
from app.web import session
from app.web.desk.routes import go
from db.bundles import active_id
from db.paper_view import PairView, PaperView, prediction_of, view_paper
from db.standing import OPEN
from ppi_core.document import Mention, Pair


def look_at(paper_id: int) -> tuple[PaperView, PairView | None, Pair | None]:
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
