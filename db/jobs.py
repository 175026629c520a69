"""Work that waits for a worker. Its settings and files are in the database, so a restart loses none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from db.store import Store
from db.tables import Job, Upload
from db.values import storable

UNFINISHED = ("waiting", "running")
SILENCE = timedelta(seconds=20)
"""A running job whose worker has not reported for this long is taken up again."""
_MOST_ATTEMPTS = 3
_GAVE_UP = "It was interrupted three times. Check the worker's log and its free memory, and try again."


@dataclass
class Progress:
    """`curves` are each stage's losses so far. `result` is what a finished job leaves for its page."""

    stage: str = ""
    done: int = 0
    total: int = 0
    curves: dict[str, list[float]] = field(default_factory=dict)
    result: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Claim:
    """A worker's hold on a job. It lapses when the job is cancelled or its `attempt` is superseded."""

    id: int
    attempt: int
    kind: str
    settings: Mapping[str, Any]
    files: Mapping[str, bytes]

    @property
    def is_last(self) -> bool:
        return self.attempt == _MOST_ATTEMPTS


@dataclass(frozen=True)
class JobStatus:
    id: int
    name: str
    state: str
    attempts: int
    progress: Progress
    report: Sequence[str]
    added_at: datetime


def queue_job(
    store: Store,
    kind: str,
    name: str,
    settings: Mapping[str, Any] | None = None,
    files: Sequence[tuple[str, bytes]] = (),
) -> int:
    with ZipFile(upload := BytesIO(), "w") as archive:
        taken = set()
        for given_name, data in files:
            file_name = storable(given_name)
            while file_name in taken:
                file_name = f"another {file_name}"
            taken.add(file_name)
            archive.writestr(file_name, data)
    with store.write() as session:
        job_id = add_job(session, kind, name, settings)
        session.add_all([Upload(job_id=job_id, data=upload.getvalue())] if files else [])
        return job_id


def add_job(session: Session, kind: str, name: str, settings: Mapping[str, Any] | None = None) -> int:
    session.add(job := Job(kind=kind, name=name, settings=dict(settings or {})))
    session.flush()
    return job.id


def claim_job(store: Store, kinds: Sequence[str]) -> Claim | None:
    """The oldest that waits, or whose worker has gone silent."""
    abandoned = (Job.state == "running") & (Job.heard_at < datetime.now(UTC) - SILENCE)
    due = select(Job).where(Job.kind.in_(kinds), (Job.state == "waiting") | abandoned).order_by(Job.id)
    with store.read() as session:  # Idle workers ask often, and should take no lock for it.
        if session.scalar(due) is None:
            return None
    with store.write() as session:
        for job in session.scalars(due).all():
            if job.attempts == _MOST_ATTEMPTS:
                _end(session, job, "failed", [_GAVE_UP])
                continue
            job.state, job.heard_at, job.attempts = "running", datetime.now(UTC), job.attempts + 1
            files = {}
            if upload := session.get(Upload, job.id):
                with ZipFile(BytesIO(upload.data)) as archive:
                    files = {name: archive.read(name) for name in archive.namelist()}
            return Claim(job.id, job.attempts, job.kind, job.settings, files)
    return None


def keep_alive(store: Store, claim: Claim, progress: Progress) -> bool:
    """Record progress. Returns whether the claim still holds."""
    with store.write() as session:
        if job := held(session, claim):
            job.heard_at, job.progress = datetime.now(UTC), _shown(progress)
        return job is not None


def finish_job(store: Store, claim: Claim, state: str, report: Sequence[str], progress: Progress) -> None:
    with store.write() as session:
        if job := held(session, claim):
            job.progress, job.result = _shown(progress), progress.result
            _end(session, job, state, report)


def cancel_job(store: Store, job_id: int) -> None:
    with store.write() as session:
        if (job := session.get_one(Job, job_id)).state in UNFINISHED:
            _end(session, job, "cancelled", [])


def recent_jobs(store: Store, kinds: Sequence[str], most: int) -> list[JobStatus]:
    with store.read() as session:
        return list(
            map(_status, session.scalars(select(Job).where(Job.kind.in_(kinds)).order_by(Job.id.desc()).limit(most)))
        )


def job_status(store: Store, job_id: int) -> JobStatus:
    with store.read() as session:
        return _status(session.get_one(Job, job_id))


def job_result(store: Store, job_id: int) -> dict[str, Any] | None:
    with store.read() as session:
        return session.get_one(Job, job_id).result


def _status(job: Job) -> JobStatus:
    """A job whose worker has gone silent is waiting again."""
    state = "waiting" if job.state == "running" and job.heard_at < datetime.now(UTC) - SILENCE else job.state
    return JobStatus(job.id, job.name, state, job.attempts, Progress(**job.progress), job.report, job.added_at)


def held(session: Session, claim: Claim) -> Job | None:
    return session.scalar(select(Job).where(Job.id == claim.id, Job.state == "running", Job.attempts == claim.attempt))


def _shown(progress: Progress) -> dict[str, Any]:
    return vars(progress) | {"result": {}}


def _end(session: Session, job: Job, state: str, report: Sequence[str]) -> None:
    job.state, job.report = state, list(report)
    session.execute(delete(Upload).where(Upload.job_id == job.id))
