"""A project's progress, and how far its curators and the models agree."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from db.documents import in_force
from db.standing import OPEN
from db.store import Store
from db.tables import Decision, Entry, Prediction, Stance
from db.viewer import Viewer, in_project, papers_of

VERDICT = "verdict"
LATEST_SETTLED = 5000


@dataclass(frozen=True)
class Progress:
    """`pairs` are counted by status, and `curators` by pairs decided. In blind mode both are the curator's own."""

    papers: int
    pairs: Counter[str]
    curators: dict[str, int]


@dataclass(frozen=True)
class Agreement:
    """Cohen's kappa over the pairs to which both said yes or no. It is undefined if both only ever gave one answer."""

    first: str
    second: str
    pairs: int
    same: int
    kappa: float | None


@dataclass(frozen=True)
class ModelRecord:
    name: str
    pairs: int
    agreed: int


def progress(store: Store, viewer: Viewer) -> Progress:
    papers = papers_of(viewer.project_id)
    decided = Entry.pair_id.in_(select(Stance.pair_id)) & in_project(Entry.paper_id, viewer.project_id)
    stances = select(Stance.curator, Stance.answer, func.count()).join(Entry, Entry.pair_id == Stance.pair_id)
    stances = stances.where(in_project(Entry.paper_id, viewer.project_id)).group_by(Stance.curator, Stance.answer)
    with store.read() as session:
        members = session.scalars(select(func.count()).select_from(papers.subquery())).one()
        total = session.scalars(select(func.count()).where(Entry.paper_id.in_(papers))).one()
        if viewer.blind:
            answers = session.execute(stances.where(Stance.curator == viewer.name)).all()
            pairs = Counter({answer: count for _, answer, count in answers})
        else:
            answers = session.execute(stances).all()
            statuses = select(Entry.status, func.count()).where(decided).group_by(Entry.status)
            pairs = Counter(dict(session.execute(statuses).all()))
    pairs += Counter({OPEN: total - pairs.total()})
    curators: Counter[str] = Counter()
    for curator, _, count in sorted(answers):
        curators[curator] += count
    return Progress(members, pairs, dict(curators.most_common()))


def agreement(store: Store, viewer: Viewer) -> list[Agreement]:
    """For every two curators, on their own latest answers, rulings aside. A blind curator is shown none."""
    if viewer.blind:
        return []
    one, other = aliased(Stance), aliased(Stance)
    query = (
        select(one.curator, one.opinion, other.curator, other.opinion, func.count())
        .join_from(one, other, (one.pair_id == other.pair_id) & (one.curator < other.curator))
        .join(Entry, Entry.pair_id == one.pair_id)
        .where(in_project(Entry.paper_id, viewer.project_id), *(s.opinion.in_(("yes", "no")) for s in (one, other)))
        .group_by(one.curator, one.opinion, other.curator, other.opinion)
    )
    tables: defaultdict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    with store.read() as session:
        for *columns, count in session.execute(query):
            answers = list(map(str, columns))
            (first, mine), (second, theirs) = sorted((answers[:2], answers[2:]))  # Not by the server's collation.
            tables[first, second][mine, theirs] = count
    return [_agreement(*names, table) for names, table in sorted(tables.items())]


def model_records(store: Store, viewer: Viewer) -> list[ModelRecord]:
    """On the latest settled pairs, by the prediction that stood when each was first decided. None in blind mode."""
    if viewer.blind:
        return []
    first = select(func.min(Decision.id)).where(
        Decision.pair_id == Entry.pair_id, Decision.prediction_id.is_not(None), in_force(Decision.action_id)
    )
    latest = (
        select(Entry.accepted, Decision.prediction_id)
        .join(Decision, Decision.id == first.correlate(Entry).scalar_subquery())
        .where(Entry.status.in_(("yes", "no")), in_project(Entry.paper_id, viewer.project_id))
        .order_by(Decision.id.desc())
        .limit(LATEST_SETTLED)
        .subquery()
    )
    query = (
        select(latest.c.accepted, Prediction.interacts, Prediction.models)
        .join(latest, latest.c.prediction_id == Prediction.id)
        .order_by(Prediction.id)
    )
    seen: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    with store.read() as session:
        for accepted, verdict, models in session.execute(query):
            for name, (_, interacts) in {VERDICT: (None, verdict), **models}.items():
                seen[name] += 1
                agreed[name] += interacts == accepted
    return [ModelRecord(name, count, agreed[name]) for name, count in seen.items()]


def _agreement(first: str, second: str, table: Counter[tuple[str, str]]) -> Agreement:
    total, same = table.total(), table["yes", "yes"] + table["no", "no"]
    mine, theirs = table["yes", "yes"] + table["yes", "no"], table["yes", "yes"] + table["no", "yes"]
    chance = mine * theirs + (total - mine) * (total - theirs)
    kappa = (same * total - chance) / (total**2 - chance) if chance < total**2 else None
    return Agreement(first, second, total, same, kappa)
