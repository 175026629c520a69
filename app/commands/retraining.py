"""`ppi retrain`, `ppi promote` and `ppi corpora download`."""

import getpass
import time
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.terminal import say, show_progress
from ppi_core.errors import InputError, PPIError

if TYPE_CHECKING:
    from db.jobs import JobStatus
    from db.store import Store

_SECONDS_FOR_A_WORKER = 3


def retrain(
    wait: Annotated[bool, typer.Option(help="Follow the job, starting a worker for it if none is free.")] = True,
    device: Annotated[
        str | None, typer.Option(metavar="D", help="auto, cpu, cuda or mps. [default: the worker's]")
    ] = None,
    seed: int = 0,
) -> None:
    """Retrain the active bundle on the settled decisions, and compare the two."""
    from db.jobs import queue_job
    from db.store import Store
    from trainers.retraining.material import require_enough, stored_material

    store = Store()
    require_enough(stored_material(store))
    job_id = queue_job(store, "retrain", "Retraining", {"device": device, "seed": seed})
    if not wait:
        say("The job is queued. A worker will run it, and the Train page shows it.")
        return
    job = _follow(store, job_id)
    if job.state != "done":
        raise PPIError(" ".join(job.report) or "The job was cancelled.")
    say(job.report)


def _follow(store: "Store", job_id: int) -> "JobStatus":
    from rich.console import Console
    from rich.progress import Progress

    from app.worker import keep_working
    from db.jobs import UNFINISHED, cancel_job, job_status

    worker, busy_at = None, time.monotonic()
    try:
        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Waiting for a worker")
            while (job := job_status(store, job_id)).state in UNFINISHED:
                if job.state == "running":
                    busy_at, progress = time.monotonic(), job.progress
                    bar.update(task, description=progress.stage, completed=progress.done, total=progress.total or None)
                elif time.monotonic() - busy_at > _SECONDS_FOR_A_WORKER and worker is None:
                    worker = Thread(target=keep_working, args=("auto", "retrain"), daemon=True)
                    worker.start()
                time.sleep(0.2)
    except KeyboardInterrupt:
        cancel_job(store, job_id)
        raise
    return job


def promote(
    version: Annotated[
        str, typer.Argument(metavar="VERSION", help="A number, shipped, previous, or a folder that `ppi train` wrote.")
    ],
) -> None:
    """Make a bundle the active one. A worker then rescores the queue."""
    from db import bundles
    from db.store import Store
    from ppi_core.bundle import Bundle

    store = Store()
    named = {"shipped": None, "previous": bundles.promoted(store)[1]}
    if version in named:
        number = named[version]
    elif version.isdecimal() and len(version) < 10:
        number = int(version)
    elif Path(version).is_dir():
        number = bundles.adopt_bundle(store, Bundle.open(version))
    else:
        raise InputError(f"There is no version {version!r}. Give a number, shipped, previous or a bundle's folder.")
    bundles.promote(store, getpass.getuser(), number)
    say(f"The active bundle is {bundles.version_name(number)}.")


def download() -> None:
    """Fetch AIMed, BioInfer, HPRD50, IEPA and LLL, for replay in retraining and for evaluation."""
    from app.corpora import download_corpora
    from db.store import Store

    say(f"The corpora are in {download_corpora(Store(), show_progress)}.")
