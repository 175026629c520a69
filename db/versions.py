"""A paper's texts, and which stored sentences another text of it can share."""

from collections import Counter, defaultdict
from hashlib import sha256

from sqlalchemy import Exists, exists, insert, select, union
from sqlalchemy.orm import Session

from db import tables
from db.documents import in_force
from db.tables import Confirmation, Decision, Identification, Pair, Paper, Placement, Removal, Version
from db.values import storable
from ppi_core.document import Document


def text_checksum(text: str) -> str:
    return sha256(_squeezed(text).encode()).hexdigest()


def holds_text(session: Session, paper: Paper, document: Document) -> bool:
    """White space aside. An abstract is held by the full text that contains it."""
    wanted = _squeezed(document.text)
    texts = session.scalars(select(Version.text).where(Version.paper_id == paper.id))
    return any(wanted in _squeezed(text) for text in texts)


def touched_sentences(session: Session, paper_id: int) -> set[int]:
    """The sentences in which someone has decided a pair, edited a mention or confirmed the mentions."""
    mention = tables.Mention
    own = select(mention.sentence_id).join(tables.Sentence).where(tables.Sentence.paper_id == paper_id)
    decided = select(Pair).join(Decision).where(Pair.paper_id == paper_id, in_force(Decision.action_id)).subquery()

    def by_curator(edit: type[Removal | Identification]) -> Exists:
        return exists().where(edit.mention_id == mention.id, edit.action_id.is_not(None), in_force(edit.action_id))

    confirmed = select(Confirmation.sentence_id).join(tables.Sentence).where(tables.Sentence.paper_id == paper_id)
    return set(
        session.scalars(
            union(
                own.where(mention.id.in_(select(decided.c.a_id)) | mention.id.in_(select(decided.c.b_id))),
                own.where(mention.action_id.is_not(None), in_force(mention.action_id)),
                own.where(by_curator(Identification)),
                own.where(by_curator(Removal)),
                confirmed.where(in_force(Confirmation.action_id)),
            )
        )
    )


def sentence_rows(session: Session, paper: Paper, texts: list[str], touched: set[int]) -> list[int | None]:
    """The paper's stored sentence for each text, if it has one. A repeated text takes the stored ones in turn."""
    texts, stored = list(map(storable, texts)), defaultdict(list)
    query = select(tables.Sentence.id, tables.Sentence.text).where(tables.Sentence.paper_id == paper.id)
    for id, text in session.execute(query.order_by(tables.Sentence.id)):
        stored[storable(text)].append(id)
    wanted = Counter(texts)
    for text, ids in stored.items():
        stored[text] = sorted(sorted(ids, key=lambda id: id not in touched)[: wanted[text]], reverse=True)
    return [stored[text].pop() if stored[text] else None for text in texts]


def add_version(session: Session, paper_id: int, text: str, source: str, places: list[tuple[int, int, str]]) -> int:
    version = Version(paper_id=paper_id, checksum=text_checksum(text), source=source, text=text)
    session.add(version)
    session.flush()
    if places:
        rows = [{"version_id": version.id, "offset": o, "sentence_id": s, "section": name} for o, s, name in places]
        session.connection().execute(insert(Placement), rows)
    return version.id


def _squeezed(text: str) -> str:
    return "".join(storable(text).split())
