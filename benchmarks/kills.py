"""Kills a process with SIGKILL at random moments of its work, and checks the lab after each.

    python -m benchmarks.kills [--database sqlite|postgresql] [--kills 100] [--during labelling import promotion]

`--during retraining` kills a worker's retraining job. On PostgreSQL, the server crashes too after every fifth kill.
The models are the tests' tiny ones, so that much of the time is spent in the database.
"""

import argparse
import multiprocessing
import os
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from ctypes import c_bool
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from itertools import count, cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import NamedTuple
from unittest.mock import patch

from sqlalchemy import func, select, text
from sqlalchemy.orm import Session

from app.active_bundle import ActiveExtractor
from app.worker import run_next
from benchmarks.labs import (
    DATABASES,
    PAIRS_A_PAPER,
    Click,
    Lab,
    lab,
    label_for_retraining,
    lost_and_doubled,
    queue_import,
)
from db import bundles, jobs
from db.index import reindex, stored_papers
from db.store import Store
from db.tables import Entry, Job, Paper, Promotion, Retrained, Stance
from ppi_core.bundle import Bundle, checksums, write_manifest

PAPERS = 12
_UPLOAD = 5
_PRELOADED = ["app.worker", "benchmarks.labs", "trainers.retraining.retrain", "transformers.models.bert.modeling_bert"]
Saved = Click | int | None
"""A decision, a promoted version, or the end of a job."""


def _labelling(store: Store, place: Lab, turn: int) -> Iterator[Saved]:
    yield None
    for number in count():
        curator, pair = divmod(number, place.papers * PAIRS_A_PAPER)
        (click := Click(f"Curator {turn}.{curator}", pair + 1, "yes" if pair % 5 == 1 else "no")).save(store)
        yield click


def _promotion(store: Store, place: Lab, turn: int) -> Iterator[Saved]:
    """Each bundle differs from the last by one file, so it is stored, unpacked and promoted anew."""
    active = Bundle.open(bundles.active_folder(store))
    folder = Path(shutil.copytree(active.folder, mkdtemp(dir=place.home), dirs_exist_ok=True))
    yield None
    for number in count():
        (folder / "note.json").write_text(f"[{turn}, {number}]")
        write_manifest(folder, replace(active.manifest, files=checksums(folder)))
        bundles.promote(store, "Ada", version := bundles.adopt_bundle(store, Bundle.open(folder)))
        yield version


def _working(kind: str, store: Store, place: Lab, turn: int) -> Iterator[Saved]:
    """A job that was cut off comes first."""
    models = ActiveExtractor(store, "cpu")
    list(models().extract("RAB7 binds CDK12.", models="all"))
    while True:
        yield None
        if not _resume(store, models, kind):
            if kind == "import":
                queue_import(store, len(stored_papers(store)), _UPLOAD)
            else:
                jobs.queue_job(store, kind, "Retraining")
            _resume(store, models, kind)


def _resume(store: Store, models: ActiveExtractor, kind: str) -> bool:
    with patch.object(jobs, "SILENCE", timedelta(0)):  # No other worker is alive, so there is no need to wait.
        return run_next(store, models, "cpu", [kind])


ACTIVITIES: dict[str, Callable[[Store, Lab, int], Iterator[Saved]]] = {
    "labelling": _labelling,
    "import": partial(_working, "import"),
    "promotion": _promotion,
    "retraining": partial(_working, "retrain"),
}
"""Each yields once when it is ready, and then whatever it has just been told is saved."""


@dataclass
class Outcome:
    """`moments` counts the kills by activity, or by the stage that a job last reported."""

    in_a_write: int = 0
    clicks: list[Click] = field(default_factory=list)
    promotions: int = 0
    moments: Counter[str] = field(default_factory=Counter)
    jobs: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


class _Killed(NamedTuple):
    acknowledged: list[Saved]
    seconds: float
    in_a_write: bool


def _victim(activity: str, place: Lab, turn: int, parent: Connection, writing: c_bool) -> None:
    class Watched(Store):
        @contextmanager
        def write(self) -> Iterator[Session]:
            with super().write() as session:
                writing.value = True
                yield session
            writing.value = False

    os.environ["PPI_HOME"] = str(place.home)
    for saved in ACTIVITIES[activity](Watched(place.url), place, turn):
        parent.send(saved)


def _kill(activity: str, place: Lab, turn: int, after: float | None) -> _Killed:
    """After that many seconds, or else after its first piece of work."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    (ours, theirs), writing = context.Pipe(duplex=False), context.RawValue(c_bool)
    victim = context.Process(target=_victim, args=(activity, replace(place, server=None), turn, theirs, writing))
    victim.start()
    theirs.close()
    ours.recv()
    start = time.monotonic()
    if after is None:
        ours.poll(None)
    else:
        time.sleep(after)
    victim.kill()
    seconds, acknowledged = time.monotonic() - start, []
    victim.join()
    if victim.exitcode != -signal.SIGKILL:
        raise RuntimeError(f"The {activity} process stopped by itself.")
    with suppress(EOFError):
        while True:
            acknowledged.append(ours.recv())
    return _Killed(acknowledged, seconds, writing.value)


def _faults(store: Store, clicks: list[Click], allowed: set[int | None]) -> Iterator[str]:
    """`allowed` are the versions that may be the active one."""
    if any(counts := lost_and_doubled(store, clicks)):
        yield "{} decisions are lost and {} doubled".format(*counts)
    if (active := bundles.promoted(store)[0]) not in allowed:
        yield f"version {active} is active"
    for version in {active, bundles.versions(store)[0].number}:
        Bundle.open(bundles.folder_of(store, version))
    with store.read() as session:
        counted = (Paper.id, Entry.prediction_id, Promotion.id)
        papers, scored, promotions = (session.scalars(select(func.count(column))).one() for column in counted)
        if scored != papers * PAIRS_A_PAPER:
            yield "a paper is stored in part"
        if promotions != session.scalar(select(func.count()).where(Job.kind == "rescore")):
            yield "a promotion has no rescoring job"
        if session.connection().dialect.name == "sqlite":
            yield from set(session.scalars(text("PRAGMA integrity_check"))) - {"ok"}
            yield from session.scalars(text("PRAGMA foreign_key_check"))


def _final_faults(store: Store) -> Iterator[str]:
    with store.write() as session:
        queries = [select(table.__table__).order_by(*table.__table__.primary_key) for table in (Entry, Stance)]
        before = [session.execute(query).all() for query in queries]
        for paper_id in session.scalars(select(Paper.id)).all():
            reindex(session, paper_id)
        if before != [session.execute(query).all() for query in queries]:
            yield "the queue is out of step with the decisions"
        made = select(Retrained.job_id).where(Retrained.job_id.is_not(None))
        if session.scalar(select(Job.id).where(Job.kind == "retrain", Job.state == "done", Job.id.not_in(made))):
            yield "a finished retraining left no bundle"
    for job in jobs.recent_jobs(store, ["import", "retrain"], sys.maxsize):
        if job.state != "done" and not (job.state == "failed" and "interrupted" in job.report[0]):
            yield f"job {job.id} is {job.state}: {job.report}"


def run(place: Lab, activities: Sequence[str], kills: int) -> Outcome:
    """Each activity is first timed over one piece of work. Kills then fall anywhere in 1.5 times that, or 0.5 s."""
    random, outcome = Random(0), Outcome()
    windows: dict[str, float] = {}
    with closing(Store(place.url)) as store:
        outcome.clicks, active = label_for_retraining(store), bundles.promoted(store)[0]
    for turn, activity in enumerate(islice(cycle(activities), len(activities) + kills)):
        after = random.uniform(0, windows[activity]) if activity in windows else None
        acknowledged, seconds, in_a_write = _kill(activity, place, turn, after)
        windows.setdefault(activity, max(1.5 * seconds, 0.5))
        if place.server and turn % 5 == 4:
            place.server.crash()
            place.server.start()
        outcome.clicks += (saved for saved in acknowledged if isinstance(saved, Click))
        promoted = [saved for saved in acknowledged if isinstance(saved, int)]
        outcome.promotions += len(promoted)
        with closing(Store(place.url)) as store:
            allowed = {promoted[-1] if promoted else active}
            if activity == "promotion":  # The one that was under way may have been committed.
                allowed.add(bundles.versions(store)[0].number)
            outcome.faults += (f"After kill {turn}, {fault}" for fault in _faults(store, outcome.clicks, allowed))
            active = bundles.promoted(store)[0]
            if after is not None:
                outcome.in_a_write += in_a_write
                cut = jobs.recent_jobs(store, ["retrain"] if activity == "retraining" else [], 1)
                outcome.moments[next((job.progress.stage for job in cut), "") or activity] += 1
    with closing(Store(place.url)) as store:
        for kind in ("import", "retrain"):
            _resume(store, ActiveExtractor(store, "cpu"), kind)
        outcome.faults += _final_faults(store)
        for job in jobs.recent_jobs(store, ["import", "retrain"], sys.maxsize):
            outcome.jobs["resumed and done" if job.state == "done" and job.attempts > 1 else job.state] += 1
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--during", nargs="+", choices=ACTIVITIES, default=["labelling", "import", "promotion"])
    options = parser.parse_args()
    with lab(options.database, PAPERS, tiny=True) as place:
        outcome = run(place, options.during, options.kills)
    print(f"Kills: {dict(outcome.moments)}, {outcome.in_a_write} inside a write\nJobs: {dict(outcome.jobs)}")
    print(f"Acknowledged: {len(outcome.clicks):,} decisions and {outcome.promotions:,} promotions")
    print(f"Faults: {len(outcome.faults)}", *outcome.faults, sep="\n")
    sys.exit(bool(outcome.faults))


if __name__ == "__main__":
    main()
