"""A project's interactions as edges between proteins."""

from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, select

from db import tables
from db.queue import involves, undecided
from db.standing import OPEN
from db.store import Store
from db.tables import Entry, Paper, Stance
from db.viewer import Viewer, in_project

_MOST_ROWS = 5000


@dataclass(frozen=True)
class Edge:
    """`proteins` are keys and `names` what to show. A predicted edge has its best evidence's `probability`."""

    proteins: tuple[str, str]
    names: tuple[str, str]
    curated: bool
    probability: float | None


@dataclass(frozen=True)
class Evidence:
    pair_id: int
    sentence: str
    paper: str
    pmid: str | None
    status: str
    probability: float | None


def edges(store: Store, viewer: Viewer, threshold: float, protein: str = "", *, most: int = 150) -> list[Edge]:
    """Curated edges, newest first, then predicted ones from the most likely; each kind up to `most`."""
    columns = select(Entry.first, Entry.second, Entry.first_name, Entry.second_name, Entry.probability)
    columns = columns.where(in_project(Entry.paper_id, viewer.project_id)).limit(_MOST_ROWS)
    if protein.strip():
        columns = columns.where(involves(protein))
    curated: dict[tuple[str, str], Edge] = {}
    predicted: dict[tuple[str, str], Edge] = {}
    with store.read() as session:
        accepted = columns.where(_accepted(viewer)).order_by(Entry.pair_id.desc())
        for first, second, a, b, _ in session.execute(accepted):
            curated.setdefault((first, second), Edge((first, second), (a, b), True, None))
        if not viewer.blind:
            likely = columns.where(_predicted(threshold), Entry.best >= threshold, Entry.first != Entry.second)
            rows = session.execute(likely.order_by(Entry.best.desc(), Entry.pair_id))
            for first, second, a, b, probability in sorted(rows, key=attrgetter("probability"), reverse=True):
                if (first, second) not in curated:
                    predicted.setdefault((first, second), Edge((first, second), (a, b), False, probability))
    return [*islice(curated.values(), most), *islice(predicted.values(), most)]


def evidence(
    store: Store, viewer: Viewer, proteins: tuple[str, str], threshold: float, *, most: int = 20
) -> list[Evidence]:
    """The sentences behind an edge: accepted ones first, then the most likely."""
    accepted = _accepted(viewer)
    order: list[Any] = [] if viewer.blind else [accepted.desc(), Entry.probability.desc().nulls_last()]
    query = (
        select(Entry.pair_id, tables.Sentence.text, Paper.title, Paper.pmid, accepted, Entry.probability)
        .join(tables.Sentence, tables.Sentence.id == Entry.sentence_id)
        .join(Paper, Paper.id == Entry.paper_id)
        .where(Entry.first == proteins[0], Entry.second == proteins[1], in_project(Entry.paper_id, viewer.project_id))
        .where(accepted if viewer.blind else accepted | _predicted(threshold))
        .order_by(*order, Entry.pair_id)
    )
    with store.read() as session:
        return [
            Evidence(pair_id, text, title, pmid, "yes" if curated else OPEN, None if viewer.blind else probability)
            for pair_id, text, title, pmid, curated, probability in session.execute(query.limit(most))
        ]


def _accepted(viewer: Viewer) -> ColumnElement[bool]:
    """Said to interact, and not in a negated statement."""
    if viewer.blind:
        return Entry.pair_id.in_(select(Stance.pair_id).where(Stance.curator == viewer.name, Stance.accepted))
    return (Entry.status == "yes") & Entry.accepted


def _predicted(threshold: float) -> ColumnElement[bool]:
    return undecided() & (Entry.probability >= threshold)
