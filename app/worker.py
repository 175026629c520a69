"""Runs queued jobs outside the app's process, so that they outlive a tab and never slow a click."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread, main_thread
from typing import TypeVar

from app.active_bundle import ActiveExtractor
from app.jobs import HANDLERS, LANES, Context
from db.bundles import rescore_after_upgrade
from db.jobs import Claim, Progress, claim_job, finish_job, keep_alive
from db.store import Store, StoreError
from ppi_core.errors import PPIError, is_full_disk

Step = TypeVar("Step")
_PAUSE = 0.5


class Cancelled(Exception):
    """A curator cancelled the job, or another worker has taken it over."""


def keep_working(device: str, only: str | None = None) -> None:
    """Run a worker process, and another whenever it is killed, as the system does when memory runs out."""
    # -P keeps an `app.py` in the user's folder from being taken for this package.
    command = [sys.executable, "-P", "-m", "app", "worker", "--attached", "--device", device]
    folders = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    while main_thread().is_alive():
        worker = subprocess.Popen(command + (["--only", only] if only else []), stdin=subprocess.PIPE, env=environment)
        worker.wait()
        time.sleep(2)


def work(device: str, *, only: str | None = None, attached: bool = False) -> None:
    """Work until stopped. If `attached`, that is when standard input closes, as it does however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A job that is cut off is taken up again, so nothing needs tidying.
    if hasattr(os, "nice"):
        os.nice(10)
    store = Store()
    models = ActiveExtractor(store, device)
    rescore_after_upgrade(store)
    for kinds in [[only]] if only else LANES:
        Thread(target=_serve, args=(store, models, device, kinds), daemon=True).start()
    if attached:
        os.read(0, 1)
        os._exit(0)
    Event().wait()


def _serve(store: Store, models: ActiveExtractor, device: str, kinds: Sequence[str]) -> None:
    while True:
        try:
            while run_next(store, models, device, kinds):
                pass
        except StoreError as error:
            logging.warning("%s", error)
        time.sleep(_PAUSE)


def run_next(store: Store, models: ActiveExtractor, device: str, kinds: Sequence[str]) -> bool:
    """Run the oldest waiting job of these kinds. Returns whether there was one."""
    if (claim := claim_job(store, kinds)) is None:
        return False
    progress, stopped = Progress(), Event()

    def track(steps: Sequence[Step], description: str, /) -> Iterator[Step]:
        progress.stage, progress.total = description, len(steps)
        for progress.done, step in enumerate(steps):
            if stopped.is_set():
                raise Cancelled
            yield step

    Thread(target=_report, args=(store, claim, progress, stopped), daemon=True).start()
    try:
        state, report = "done", HANDLERS[claim.kind](Context(store, claim, models, device, track, progress))
    except Cancelled:
        state, report = "cancelled", []
    except Exception as error:
        if isinstance(error, StoreError) and not claim.is_last:
            raise  # The database may be back soon. The job falls silent, and is taken up again with its upload.
        state, report = "failed", [_explained(error, claim)]
    finally:
        stopped.set()
    finish_job(store, claim, state, report, progress)
    return True


def _explained(error: Exception, claim: Claim) -> str:
    if isinstance(error, PPIError):
        return str(error)
    if is_full_disk(error):
        return "The worker's disk is full, so nothing more was saved. Free some space there, and try again."
    logging.error("Job %s failed", claim.id, exc_info=error)
    return f"An unexpected {type(error).__name__} stopped it. The worker's log has the details."


def _report(store: Store, claim: Claim, progress: Progress, stopped: Event) -> None:
    while not stopped.wait(_PAUSE):
        with suppress(StoreError):
            if not keep_alive(store, claim, progress):
                stopped.set()
