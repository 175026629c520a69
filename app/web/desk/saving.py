"""A decision goes to the database, and only then does the desk move on."""

from collections.abc import Sequence

from app.resources import store
from app.web import problems, session
from app.web.desk.routes import Route
from db.decisions import decide
from db.paper_view import PairView, PaperView
from ppi_core.errors import InputError
from ppi_core.labels import Answer, Details


@problems.callback
def save(
    route: Route | None,
    paper: PaperView,
    on_desk: PairView,
    pairs: Sequence[PairView],
    answer: Answer,
    details: Details,
    ruling: bool,
) -> None:
    if session.number_in_url("pair") != on_desk.id:
        raise InputError(f"The desk had just left {on_desk.a.name} – {on_desk.b.name}, so your last key was ignored.")
    seen = {pair.id: pair.prediction_id for pair in pairs}
    decide(store(), session.curator(), seen, answer, details, ruling=ruling, blind=on_desk.blind)
    if route:
        route.leave(paper, on_desk.id, seen)
