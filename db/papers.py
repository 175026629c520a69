"""Storing documents. Storing one twice adds nothing, and other text for a known paper is a new version of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from db import tables
from db.documents import paper_row
from db.file_annotations import add_labels, add_mentions
from db.index import reindex
from db.predictions import add_predictions
from db.store import Store
from db.tables import Action, Membership, Pair, Paper, Placement, Version
from db.versions import add_version, holds_text, sentence_rows, text_checksum, touched_sentences
from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.paper_ids import pmid_of

_LONGEST_TITLE = 120


@dataclass(frozen=True)
class Incoming:
    """A document with its mentions, and with the predictions that `bundle` made.

    `from_file` are the ids of the mentions that came with it; the others are the tagger's.
    """

    document: Document
    source: str
    bundle: str
    from_file: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Stored:
    """`outcome` is "new", "new version" or "already stored"."""

    paper_id: int
    outcome: str


def store_documents(store: Store, project_id: int, documents: Iterable[Incoming]) -> list[Stored]:
    """All of them or none."""
    with store.write() as session:
        return [_store(session, project_id, incoming) for incoming in documents]


def claim_known(store: Store, project_id: int, documents: Sequence[Document]) -> list[Stored | None]:
    """For documents that bring nothing but text that is already stored, add their papers to the project."""
    with store.write() as session:
        claimed: list[Stored | None] = []
        for document in documents:
            paper = None if document.tagged else _find(session, document)
            if paper and holds_text(session, paper, document):
                _adopt(session, paper, document, project_id)
                claimed.append(Stored(paper.id, "already stored"))
            else:
                claimed.append(None)
        return claimed


def give_pmid(store: Store, paper_id: int, pmid: str) -> int:
    """Name a paper by PMID. If that paper is already stored, this text joins it as a version. Returns its id."""
    number = pmid_of(pmid)
    if number is None:
        raise InputError(f"{pmid!r} is not a PMID. Type the number that PubMed shows.")
    with store.write() as session:
        paper = paper_row(session, paper_id)
        other = session.scalar(select(Paper).where(Paper.pmid == number, Paper.id != paper_id))
        if other is None:
            paper.pmid = number
            return paper_id
        if paper.pmid:
            raise InputError(f"PMID {number} belongs to another stored paper. Check the number.")
        _merge(session, paper, other)
        return other.id


def use_version(store: Store, paper_id: int, version_id: int) -> None:
    """Review and export another of the paper's texts."""
    with store.write() as session:
        if session.get_one(Version, version_id).paper_id == paper_id:
            paper_row(session, paper_id).version_id = version_id
            reindex(session, paper_id)


def _store(session: Session, project_id: int, incoming: Incoming) -> Stored:
    document = incoming.document
    paper = _find(session, document)
    outcome = "already stored" if paper else "new"
    if paper is None:
        paper = Paper(title=document.title or _opening(document.text))
        session.add(paper)
        session.flush()
    _adopt(session, paper, document, project_id)

    touched = touched_sentences(session, paper.id) if outcome != "new" else set()
    rows = sentence_rows(session, paper, [sentence.text for sentence in document.sentences], touched)
    known = select(Version.id).where(Version.paper_id == paper.id, Version.checksum == text_checksum(document.text))
    if None in rows or session.scalar(known) is None:
        outcome = "new" if outcome == "new" else "new version"
        new = [
            tables.Sentence(paper_id=paper.id, text=s.text)
            for s, row in zip(document.sentences, rows, strict=True)
            if not row
        ]
        session.add_all(new)
        session.flush()
        fresh = iter(new)
        rows = [row or next(fresh).id for row in rows]
        places = [(s.offset, row or 0, s.section) for s, row in zip(document.sentences, rows, strict=True)]
        current = set(session.scalars(select(Placement.sentence_id).where(Placement.version_id == paper.version_id)))
        version_id = add_version(session, paper.id, document.text, incoming.source, places)
        if paper.version_id is None or not current.issuperset(rows):  # An abstract never displaces its full text.
            paper.version_id = version_id

    sentences = [replace(sentence, id=str(row)) for sentence, row in zip(document.sentences, rows, strict=True)]
    ids, scored = add_mentions(session, paper.id, sentences, incoming.from_file, touched, document.labels)
    add_predictions(session, paper.id, incoming.bundle, scored)
    add_labels(session, paper.id, document.labels, ids, incoming.source)
    reindex(session, paper.id)
    return Stored(paper.id, outcome)


def _opening(text: str) -> str:
    """A title for a text that has none."""
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TITLE else text[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"


def _find(session: Session, document: Document) -> Paper | None:
    """By PMID, then PMCID, DOI or text. A paper with another PMID, PMCID or DOI is another paper."""
    names = [(Paper.pmid, document.pmid), (Paper.pmcid, document.pmcid), (Paper.doi, (document.doi or "").lower())]
    same_text = Paper.id.in_(select(Version.paper_id).where(Version.checksum == text_checksum(document.text)))
    no_conflict: list[ColumnElement[bool]] = []
    for column, value in names:
        if value:
            named = select(Paper).where(column == value, *no_conflict).order_by(Paper.id)
            if paper := session.scalars(named).first():
                return paper
            no_conflict.append(column.is_(None))
    return session.scalar(select(Paper).where(same_text, *no_conflict).order_by(Paper.id))


def _adopt(session: Session, paper: Paper, document: Document, project_id: int) -> None:
    """Learn the paper's other names, and put it in the project."""
    paper.pmid = paper.pmid or document.pmid
    paper.pmcid = paper.pmcid or document.pmcid
    paper.doi = paper.doi or (document.doi.lower() if document.doi else None)
    session.merge(Membership(project_id=project_id, paper_id=paper.id, archived=False))


def _merge(session: Session, paper: Paper, into: Paper) -> None:
    """`into` keeps its text, and takes the other's sentences wherever they are the same and were worked on."""
    for table in (Version, tables.Sentence, Pair, Action, tables.Entry):
        session.execute(update(table).where(table.paper_id == paper.id).values(paper_id=into.id))
    for membership in session.scalars(select(Membership).where(Membership.paper_id == paper.id)).all():
        if not membership.archived:
            session.merge(Membership(project_id=membership.project_id, paper_id=into.id, archived=False))
        session.delete(membership)
    session.flush()
    into.pmcid, into.doi = into.pmcid or paper.pmcid, into.doi or paper.doi
    session.delete(paper)

    current = session.get_one(Version, into.version_id)
    query = select(Placement, tables.Sentence.text).join(tables.Sentence).where(Placement.version_id == current.id)
    placed = session.execute(query.order_by(Placement.offset)).all()
    touched = touched_sentences(session, into.id)
    rows = sentence_rows(session, into, [text for _, text in placed], touched)
    places = [
        (
            place.offset,
            row if row and row in touched and place.sentence_id not in touched else place.sentence_id,
            place.section,
        )
        for (place, _), row in zip(placed, rows, strict=True)
    ]
    if [row for _, row, _ in places] != [place.sentence_id for place, _ in placed]:
        into.version_id = add_version(session, into.id, current.text, current.source, places)
    reindex(session, into.id)
