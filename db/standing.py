"""Where a pair stands, given its decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, cast

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from db.documents import in_force
from db.tables import Decision, Entry, Pair, Stance
from ppi_core.labels import Details, Label, merged

OPEN = "open"


def decisions_by_pair(session: Session, which: ColumnElement[bool]) -> dict[int, list[Decision]]:
    """The decisions in force on the pairs that meet `which`, oldest first."""
    found = defaultdict(list)
    query = select(Decision).join(Pair).where(which, in_force(Decision.action_id)).order_by(Decision.id)
    for decision in session.scalars(query):
        found[decision.pair_id].append(decision)
    return found


def latest_by_curator(decisions: Iterable[Decision]) -> dict[str, Decision]:
    return {decision.curator: decision for decision in decisions}


def label_of(decisions: Sequence[Decision], a: str = "", b: str = "") -> Label:
    """A pair is settled when its curators' latest decisions all say yes, or all say no, or an adjudicator has ruled.

    A ruling stands until another ruling, or until its adjudicator decides otherwise. Curators who disagree on whether
    the statement is negated disagree on the pair.
    """
    latest = sorted(latest_by_curator(decisions).values(), key=lambda decision: decision.id)
    counted = [decision for decision in latest if decision.kind == "ruling"][-1:] or latest
    answers = set(map(_accepts, counted))
    agreed = len(answers) == 1 and len({decision.answer for decision in counted}) == 1
    return Label(
        a,
        b,
        cast(Any, counted[0].answer) if agreed else "disputed",
        tuple(decision.curator for decision in counted),
        merged(Details(**decision.details) for decision in counted),
    )


def settle(session: Session, which: ColumnElement[bool]) -> None:
    """Derive the stances and the status of the pairs that meet `which` afresh."""
    pairs = select(Pair.id).where(which)
    decided = decisions_by_pair(session, which)
    connection = session.connection()
    connection.execute(delete(Stance).where(Stance.pair_id.in_(pairs)))
    connection.execute(
        update(Entry).where(Entry.pair_id.in_(pairs), Entry.status != OPEN).values(status=OPEN, accepted=False)
    )
    if decided:
        opinions = {(d.pair_id, d.curator): d.answer for some in decided.values() for d in some if d.kind != "ruling"}
        stances = [
            {
                "pair_id": pair_id,
                "curator": curator,
                "decision_id": decision.id,
                "answer": decision.answer,
                "accepted": _accepts(decision),
                "opinion": opinions.get((pair_id, curator)),
            }
            for pair_id, decisions in decided.items()
            for curator, decision in latest_by_curator(decisions).items()
        ]
        connection.execute(insert(Stance), stances)
        labels = {pair_id: label_of(decisions) for pair_id, decisions in decided.items()}
        statuses = [
            {"pair": pair_id, "status": label.answer, "accepted": label.answer == "yes" and not label.details.negated}
            for pair_id, label in labels.items()
        ]
        connection.execute(update(Entry).where(Entry.pair_id == bindparam("pair")), statuses)


def _accepts(decision: Decision) -> bool:
    return decision.answer == "yes" and not decision.details.get("negated")
