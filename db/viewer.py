"""Who is looking, at which project, and whether they work blind."""

import unicodedata
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.orm import InstrumentedAttribute

from db.actions import FILE
from db.store import Store
from db.tables import Curator, Membership, Project
from db.unindexed import Unindexed
from db.values import as_key
from ppi_core.errors import InputError


@dataclass(frozen=True)
class Viewer:
    """A `blind` curator is shown no prediction, no order by score and no colleague's decision."""

    name: str
    project_id: int
    blind: bool = False


def curator_name(typed: str) -> str:
    """Without stray spaces, so that one person is one curator."""
    name = as_key(" ".join(unicodedata.normalize("NFC", typed).split()))
    if not name or name.startswith(FILE):
        raise InputError("Type your name in the sidebar. Each decision is saved with it.")
    return name


def viewer_named(store: Store, name: str, project_id: int) -> Viewer:
    with store.read() as session:
        return Viewer(name, project_id, bool(session.scalar(select(Curator.blind).where(Curator.name == name))))


def set_blind(store: Store, name: str, blind: bool) -> None:
    with store.write() as session:
        session.merge(Curator(name=name, blind=blind))


def papers_of(project_id: int | None) -> Select[int]:
    """The papers that are in that project, or with None in any, and not archived there."""
    projects = select(Project.id).where(~Project.archived) if project_id is None else [project_id]
    return select(Membership.paper_id).where(Membership.project_id.in_(projects), ~Membership.archived)


def in_project(paper_id: InstrumentedAttribute[int], project_id: int | None) -> ColumnElement[bool]:
    return Unindexed(paper_id).in_(papers_of(project_id))
