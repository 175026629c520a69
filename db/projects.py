"""Named projects and their papers. Deleting only archives."""

from dataclasses import dataclass

from sqlalchemy import func, select, update

from db.searching import has_words
from db.standing import OPEN
from db.store import Store
from db.tables import Entry, Membership, Paper, Project, Stance
from db.viewer import Viewer
from ppi_core.errors import InputError

DEFAULT_PROJECT = "Main"


@dataclass(frozen=True)
class PaperSummary:
    id: int
    pmid: str | None
    title: str
    pairs: int
    decided: int


def projects(store: Store, *, archived: bool = False) -> dict[int, str]:
    with store.read() as session:
        rows = session.execute(
            select(Project.id, Project.name).where(Project.archived == archived).order_by(Project.id)
        )
        return dict(rows.all())


def open_project(store: Store, name: str) -> int:
    """The project of that name, made or brought back from the archive if need be."""
    if not (name := " ".join(name.split())):
        raise InputError("A project needs a name. Type one.")
    with store.write() as session:
        project = session.scalar(select(Project).where(Project.name == name)) or Project(name=name)
        project.archived = False
        session.add(project)
        session.flush()
        return project.id


def archive_project(store: Store, project_id: int) -> None:
    with store.write() as session:
        session.get_one(Project, project_id).archived = True


def archive_paper(store: Store, project_id: int, paper_id: int, *, archived: bool = True) -> None:
    """Take a paper out of a project's queue and exports, or put it back. Its decisions are kept."""
    mine = (Membership.project_id == project_id, Membership.paper_id == paper_id)
    with store.write() as session:
        session.execute(update(Membership).where(*mine).values(archived=archived))


def find_papers(
    store: Store, viewer: Viewer, search: str = "", *, archived: bool = False, most: int = 50
) -> list[PaperSummary]:
    """The project's newest papers whose title or PMID matches."""
    entries = select(func.count()).select_from(Entry).where(Entry.paper_id == Paper.id)
    if viewer.blind:
        decided = entries.join(Stance, Stance.pair_id == Entry.pair_id).where(Stance.curator == viewer.name)
    else:
        decided = entries.where(Entry.status != OPEN)
    query = (
        select(Paper.id, Paper.pmid, Paper.title, entries.scalar_subquery(), decided.scalar_subquery())
        .join(Membership)
        .where(Membership.project_id == viewer.project_id, Membership.archived == archived)
        .where(has_words(Paper.title, [search.strip()]) | (Paper.pmid == search.strip()))
        .order_by(Membership.paper_id.desc())
        .limit(most)
    )
    with store.read() as session:
        return [PaperSummary(*row) for row in session.execute(query)]
