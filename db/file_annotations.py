"""Storing the mentions and labels that a document arrives with, without disturbing curators' work."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from db import tables
from db.actions import FILE, record
from db.decisions import written_details
from db.documents import spans_of, standing_mentions
from db.index import pair_ids
from db.tables import Decision, Identification, Pair, Removal
from db.values import as_key
from ppi_core.document import Mention, Sentence
from ppi_core.labels import Label


def add_mentions(
    session: Session,
    paper_id: int,
    sentences: Sequence[Sentence],
    from_file: frozenset[str],
    touched: set[int],
    labels: Sequence[Label],
) -> tuple[dict[str, int], list[Sentence]]:
    """Returns each mention's row, in reading order, and the sentences that are now stored just as they were scored.

    In a sentence that nobody touched, a file's mention replaces those of the tagger that it overlaps. One that was
    touched gains only the mentions that the file's labels need. A mention that was removed never comes back.
    """
    standing = {row.id for row in session.scalars(standing_mentions(paper_id))}
    stored = defaultdict(list)
    everything = select(tables.Mention).join(tables.Sentence).where(tables.Sentence.paper_id == paper_id)
    for row in session.scalars(everything.order_by(tables.Mention.id)):
        stored[row.sentence_id].append(row)
    labelled = {id for label in labels for id in (label.a, label.b)}

    rows: dict[str, tables.Mention] = {}
    for sentence in sentences:
        sentence_id = int(sentence.id or 0)
        unclaimed = sorted(stored[sentence_id], key=lambda row: row.id not in standing)
        added = []
        for mention in sorted(sentence.mentions, key=lambda mention: mention.spans):
            if same := next((row for row in unclaimed if spans_of(row) == mention.spans), None):
                unclaimed.remove(same)
                rows[mention.id] = same
                _identify(session, same, mention)
            elif mention.id in labelled or (
                sentence_id not in touched
                and (mention.id in from_file or not any(mention.overlaps(spans_of(row)) for row in stored[sentence_id]))
            ):
                rows[mention.id] = tables.Mention(
                    sentence_id=sentence_id,
                    spans=mention.spans,
                    text=mention.text,
                    origin="file" if mention.id in from_file else "tagger",
                    identity=asdict(mention.identity) if mention.identity else None,
                )
                session.add(rows[mention.id])
                added.append(mention)
        for row in unclaimed if sentence_id not in touched else ():
            if (
                row.origin == "tagger"
                and row.id in standing
                and any(mention.overlaps(spans_of(row)) for mention in added)
            ):
                session.add(Removal(mention_id=row.id))
    session.flush()

    ids = {id: row.id for id, row in rows.items()}
    now = defaultdict(set)
    for row in session.scalars(standing_mentions(paper_id)):
        now[row.sentence_id].add(row.id)
    unchanged = [s for s in sentences if {ids.get(mention.id) for mention in s.mentions} == now[int(s.id or 0)]]
    return ids, [_renumbered(sentence, ids) for sentence in unchanged]


def add_labels(session: Session, paper_id: int, labels: Sequence[Label], ids: Mapping[str, int], source: str) -> None:
    """Labels are kept under their source's name, so that they are never mistaken for a curator's here.

    A label that the pair has already had from that source is skipped, as is one that came from this database.
    """
    order = {id: position for position, id in enumerate(ids)}
    ends = [(ids[a], ids[b]) for a, b in (sorted((label.a, label.b), key=order.__getitem__) for label in labels)]
    if not ends:
        return
    pairs = pair_ids(session, paper_id, ends)
    query = select(Decision.pair_id, Decision.curator, Decision.answer).join(Pair).where(Pair.paper_id == paper_id)
    known = {(pair_id, curator.removeprefix(FILE), answer) for pair_id, curator, answer in session.execute(query)}
    new = defaultdict(list)
    for label, pair in zip(labels, ends, strict=True):
        details = label.details
        if details.direction and ids[label.a] != pair[0]:
            details = replace(details, direction="b" if details.direction == "a" else "a")
        answer = "unsure" if label.answer == "disputed" else label.answer
        for name in label.by or (source,):
            name = as_key(FILE + name.removeprefix(FILE)).removeprefix(FILE)
            said = {
                (pairs[pair], name, other)
                for other in (("yes", "no", "unsure") if label.answer == "disputed" else [answer])
            }
            if not said & known:
                known |= said
                new[FILE + name].append({"pair_id": pairs[pair], "answer": answer, "details": written_details(details)})
    for curator, decisions in new.items():
        action_id = record(session, curator, paper_id, f"{len(decisions)} labels imported from {source}")
        session.add_all(
            Decision(action_id=action_id, curator=curator, kind="file", blind=True, **row) for row in decisions
        )
    session.flush()


def _identify(session: Session, row: tables.Mention, mention: Mention) -> None:
    """An identifier that a file brings for a mention that had none."""
    if mention.identity and mention.identity.origin != "suggested" and not row.identity:
        known = select(Identification.id).where(Identification.mention_id == row.id)
        if session.scalar(known) is None:
            session.add(Identification(mention_id=row.id, identity=asdict(mention.identity)))


def _renumbered(sentence: Sentence, ids: Mapping[str, int]) -> Sentence:
    return replace(
        sentence,
        mentions=tuple(replace(mention, id=str(ids[mention.id])) for mention in sentence.mentions),
        pairs=tuple(replace(pair, a=str(ids[pair.a]), b=str(ids[pair.b])) for pair in sentence.pairs),
    )
