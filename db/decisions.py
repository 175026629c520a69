"""Deciding pairs."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from db.actions import record
from db.documents import load_document
from db.index import pair_ids, reindex
from db.standing import decisions_by_pair, latest_by_curator, settle
from db.store import Store
from db.tables import Curator, Decision, Entry, Mention, Pair, Prediction
from db.values import storable
from ppi_core.errors import InputError
from ppi_core.labels import ANSWERS, Answer, Details

NO_DETAILS = Details()


def decide(
    store: Store,
    curator: str,
    seen: Mapping[int, int | None],
    answer: Answer,
    details: Details = NO_DETAILS,
    *,
    ruling: bool = False,
    blind: bool | None = None,
) -> None:
    """Give one answer, as one action, on pairs of one paper. `seen` maps each to the prediction that was shown.

    Repeating a decision that already stands adds nothing. `blind` is whether the screen was; by default, whether the
    curator is now.
    """
    with store.write() as session:
        entries = session.scalars(select(Entry).where(Entry.pair_id.in_(seen))).all()
        if len(entries) < len(seen):
            raise InputError("Nothing was saved: a mention of this pair has just been changed. Look at it again.")
        if len({entry.paper_id for entry in entries}) > 1:
            raise InputError("Nothing was saved: these pairs are in several papers. Decide one paper at a time.")
        if entries:
            _add(session, curator, entries[0].paper_id, seen, answer, details, "ruling" if ruling else "curator", blind)
            settle(session, Pair.id.in_(seen))


def add_interaction(store: Store, curator: str, paper_id: int, a: str, b: str) -> int:
    """Say that two mentions interact where there is no pair to click: across sentences, or one with itself."""
    with store.write() as session:
        order = [mention.id for s in load_document(session, paper_id).sentences for mention in s.mentions]
        if a not in order or b not in order:
            raise InputError("Nothing was saved: one of these mentions has just been changed. Choose them again.")
        first, second = map(int, sorted((a, b), key=order.index))
        pair_id = pair_ids(session, paper_id, [(first, second)])[first, second]
        prediction = select(Prediction.id).where(Prediction.pair_id == pair_id).order_by(Prediction.id.desc())
        _add(session, curator, paper_id, {pair_id: session.scalar(prediction)}, "yes", NO_DETAILS, "curator")
        reindex(session, paper_id)
        return pair_id


def written_details(details: Details) -> dict[str, Any]:
    """Only what was set, so that colleagues' details add up."""
    return {name: value for name, value in asdict(replace(details, note=storable(details.note))).items() if value}


def _add(
    session: Session,
    curator: str,
    paper_id: int,
    seen: Mapping[int, int | None],
    answer: Answer,
    details: Details,
    kind: str,
    blind: bool | None = None,
) -> None:
    if answer not in ANSWERS:
        raise InputError(f"There is no answer {answer!r}. Use yes, no or unsure.")
    written = written_details(details)
    earlier = decisions_by_pair(session, Pair.id.in_(seen))

    def stands(pair_id: int) -> bool:
        mine = latest_by_curator(earlier[pair_id]).get(curator)
        overruled = kind == "ruling" and mine is not None and mine is not earlier[pair_id][-1]
        return mine is not None and (mine.answer, mine.details, mine.kind) == (answer, written, kind) and not overruled

    if not (new := [pair_id for pair_id in seen if not stands(pair_id)]):
        return
    pair = session.get_one(Pair, new[0])
    names = " – ".join(" ".join(session.get_one(Mention, id).text.split()) for id in (pair.a_id, pair.b_id))
    action_id = record(
        session, curator, paper_id, f"{names if len(new) == 1 else f'{len(new)} pairs'}: {ANSWERS[answer]}"
    )
    if blind is None:
        blind = bool(session.scalar(select(Curator.blind).where(Curator.name == curator)))
    session.add_all(
        Decision(
            action_id=action_id,
            pair_id=pair_id,
            curator=curator,
            kind=kind,
            answer=answer,
            details=written,
            prediction_id=seen[pair_id],
            blind=blind,
        )
        for pair_id in new
    )
    session.flush()
