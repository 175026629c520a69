"""The review queue: a project's pairs in a chosen order, one paper and protein pair at a time."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, or_, select
from sqlalchemy.orm import InstrumentedAttribute, aliased

from db import tables
from db.searching import has_words
from db.standing import OPEN
from db.store import Store
from db.tables import Entry, Paper, Stance
from db.unindexed import Unindexed
from db.viewer import Viewer, in_project
from ppi_core.identity import name_key

ORDERS = {"informative": "Most informative", "likely": "Most likely", "document": "Document order"}
STATUSES = {
    "todo": "To do",
    "second": "Awaiting my second opinion",
    "yes": "Interacts",
    "no": "No interaction",
    "unsure": "Unsure",
    "disputed": "Disputed",
    "all": "Everything",
}
BLIND_STATUSES = ("todo", "yes", "no", "unsure", "all")
_OTHER = aliased(Entry)
_GROUP = exists().where(_OTHER.paper_id == Entry.paper_id, _OTHER.first == Entry.first, _OTHER.second == Entry.second)


@dataclass(frozen=True)
class Filters:
    """`protein` is a name or an id, `paper` a PMID or part of a title, and `text` words of a sentence, in order."""

    order: str = "informative"
    status: str = "todo"
    protein: str = ""
    paper: str = ""
    section: str = ""
    curator: str = ""
    text: str = ""


def upcoming(store: Store, viewer: Viewer, filters: Filters, most: int = 200) -> list[int]:
    """The first pairs of the queue. A group's pairs come together, best evidence first."""
    order: list[Any] = [Entry.paper_id, Entry.opening]
    if not viewer.blind:
        scores = {"informative": [Entry.doubt.desc()], "likely": [Entry.best.desc()]}
        order = [*scores.get(filters.order, []), *order, Entry.probability.desc().nulls_last()]
    inside = in_project(Entry.paper_id, viewer.project_id)
    query = select(Entry.pair_id).where(*_conditions(viewer, filters), inside, *_status(viewer, filters.status))
    with store.read() as session:
        return list(session.scalars(query.order_by(*order, Entry.position).limit(most)))


def curators(store: Store) -> list[str]:
    with store.read() as session:
        return sorted(session.scalars(select(Stance.curator).distinct()))


def involves(protein: str) -> ColumnElement[bool]:
    """One of the pair is the protein that is shown under this name, or that has this NCBI Gene id."""
    protein = protein.strip()
    keys = [f"gene:{protein}", f"uniprot:{protein.upper()}", name_key(protein)]
    return or_(*(column.in_(keys) for column in (Entry.first, Entry.second, Entry.first_alias, Entry.second_alias)))


def undecided() -> ColumnElement[bool]:
    return Unindexed(Entry.status) == OPEN  # Most pairs are, so the index on the status is no help.


def _conditions(viewer: Viewer, filters: Filters) -> list[ColumnElement[bool]]:
    conditions = []
    if filters.protein.strip():
        conditions.append(involves(filters.protein))
    if paper := filters.paper.strip():
        named = (Paper.pmid == paper) | has_words(Paper.title, [paper])
        conditions.append(_among(Entry.paper_id, select(Paper.id).where(named)))
    if section := filters.section.strip():
        conditions.append(Entry.section.contains(section.lower(), autoescape=True))
    if filters.curator and not viewer.blind:
        conditions.append(Entry.pair_id.in_(select(Stance.pair_id).where(Stance.curator == filters.curator)))
    if words := filters.text.split():
        found = select(tables.Sentence.id).where(has_words(tables.Sentence.text, words))
        conditions.append(_among(Entry.sentence_id, found))
    return conditions


def _among(column: InstrumentedAttribute[int], found: Select[int]) -> ColumnElement[bool]:
    """A test of each row in the queue's order. As a join, it is planned for a search that finds next to nothing."""
    return column.in_(found).is_(True)


def _status(viewer: Viewer, status: str) -> list[ColumnElement[bool]]:
    """Accepting one sentence retires the rest of its group from "To do", without labelling them."""
    mine = select(Stance.pair_id).where(Stance.curator == viewer.name)
    if status == "all":
        return []
    if viewer.blind:
        if status in ("yes", "no", "unsure"):
            return [Entry.pair_id.in_(mine.where(Stance.answer == status))]
        return [Entry.pair_id.not_in(mine), ~_GROUP.where(Unindexed(_OTHER.pair_id).in_(mine.where(Stance.accepted)))]
    if status == "second":
        return [Entry.pair_id.in_(select(Stance.pair_id)), Entry.pair_id.not_in(mine)]
    if status == "todo":
        return [undecided(), ~_GROUP.where(_OTHER.accepted)]
    return [Entry.status == status]
