"""Curators who all decide at once, while a worker process imports and retrains.

    python -m benchmarks.team [--database sqlite|postgresql] [--curators 20] [--decisions 10000] [--pause 1]

As in the app, the curators are threads that share one store. A click saves a decision, and reads the paper and the
queue for the next screen. Their pairs are drawn from one pool, so they overlap, and one click in ten is sent twice.
A job that ends is replaced by another of its kind.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles

from benchmarks.labs import (
    DATABASES,
    PAIRS_A_PAPER,
    PROJECT,
    Click,
    Lab,
    lab,
    label_for_retraining,
    lost_and_doubled,
    queue_import,
)
from db.jobs import UNFINISHED, job_status, queue_job
from db.paper_view import view_paper
from db.queue import Filters, upcoming
from db.store import Store
from db.viewer import Viewer
from ppi_core.errors import PPIError


@dataclass
class Outcome:
    """`saves` and `clicks` are seconds. `busy` says for each decision whether both kinds of job were running."""

    acknowledged: list[Click] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    clicks: list[float] = field(default_factory=list)
    busy: list[bool] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    jobs_done: Counter[str] = field(default_factory=Counter)
    lost: int = 0
    doubled: int = 0


class Jobs:
    """Keeps an import and a retraining going. One that fails, or has to start again, is an error."""

    def __init__(self, store: Store, place: Lab, outcome: Outcome) -> None:
        self.both_running = False
        self._store, self._outcome = store, outcome
        self._papers = self._upload = place.papers
        self._current = {kind: self._queue(kind) for kind in ("import", "retrain")}

    def tend(self) -> None:
        time.sleep(0.2)
        statuses = {kind: job_status(self._store, job_id) for kind, job_id in self._current.items()}
        self.both_running = all(status.state == "running" for status in statuses.values())
        for kind, status in statuses.items():
            if status.state == "failed" or status.attempts > 1:
                raise RuntimeError(f"The {kind} job is {status.state} at attempt {status.attempts}. {status.report}")
            if status.state not in UNFINISHED:
                self._outcome.jobs_done[kind] += 1
                self._current[kind] = self._queue(kind)

    def _queue(self, kind: str) -> int:
        if kind == "retrain":
            return queue_job(self._store, kind, "Retraining")
        self._papers += self._upload
        return queue_import(self._store, self._papers - self._upload, self._upload)


def run(place: Lab, *, curators: int, decisions: int, pause: float) -> Outcome:
    """`pause` is a curator's mean time between clicks. It ends once a job of each kind has finished too."""
    outcome = Outcome()

    def curate(number: int) -> None:
        random, viewer = Random(number), Viewer(f"Curator {number}", PROJECT)
        pairs = range(12 * PAIRS_A_PAPER, place.papers * PAIRS_A_PAPER)  # Those before are what retraining needs.
        for pair in random.sample(pairs, len(range(number, decisions, curators))):
            time.sleep(random.uniform(0, 2 * pause))
            click, start = Click(viewer.name, pair + 1, random.choice(("yes", "no", "unsure"))), time.perf_counter()
            try:
                click.save(store)
                outcome.saves.append(time.perf_counter() - start)
                outcome.acknowledged.append(click)
                outcome.busy.append(jobs.both_running)
                view_paper(store, viewer, pair // PAIRS_A_PAPER + 1)
                upcoming(store, viewer, Filters())
                outcome.clicks.append(time.perf_counter() - start)
                if random.random() < 0.1:
                    click.save(store)
            except PPIError as error:
                outcome.errors.append(str(error))

    command = [sys.executable, "-m", "app", "worker", "--attached", "--device", "cpu"]
    with closing(Store(place.url)) as store, subprocess.Popen(command, stdin=subprocess.PIPE) as worker:
        earlier, jobs = label_for_retraining(store), Jobs(store, place, outcome)
        while not jobs.both_running and worker.poll() is None:
            jobs.tend()
        with ThreadPoolExecutor(curators) as pool:
            working = [pool.submit(curate, number) for number in range(curators)]
            while not all(one.done() for one in working) or len(outcome.jobs_done) < 2:
                if worker.poll() is not None:
                    raise RuntimeError("The worker stopped.")
                jobs.tend()
        for one in working:
            one.result()
        outcome.lost, outcome.doubled = lost_and_doubled(store, earlier + outcome.acknowledged)
    return outcome


def _spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return f"median {cuts[49] * 1000:,.0f} ms, 95th percentile {cuts[94] * 1000:,.0f} ms, slowest {max(seconds):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--curators", type=int, default=20)
    parser.add_argument("--decisions", type=int, default=10_000)
    parser.add_argument("--pause", type=float, default=1, help="a curator's mean seconds between clicks")
    options = parser.parse_args()
    with lab(options.database, 100, tiny=False) as place:
        outcome = run(place, curators=options.curators, decisions=options.decisions, pause=options.pause)
    print(f"{len(outcome.acknowledged):,} decisions, {sum(outcome.busy):,} while both kinds of job were running")
    print(f"Lost: {outcome.lost}. Doubled: {outcome.doubled}. Errors: {len(outcome.errors)}.", *set(outcome.errors))
    print(f"Saving: {_spread(outcome.saves)}\nWhole click: {_spread(outcome.clicks)}")
    print(f"Jobs finished: {dict(outcome.jobs_done)}")
    sys.exit(bool(outcome.lost or outcome.doubled or outcome.errors))


if __name__ == "__main__":
    main()
