"""Background jobs, with their progress and their reports."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial

import streamlit as st

from app.resources import store
from app.web import administration, markup, problems
from app.web.markup import tag
from app.web.signing_in import is_administrator
from db.jobs import UNFINISHED, JobStatus, cancel_job, recent_jobs

_TONES = {"done": "yes", "failed": "no"}
_PATIENCE = timedelta(seconds=15)


def job_list(kind: str, *, most: int = 1, more: Callable[[JobStatus], None] = lambda job: None) -> None:
    """It refreshes itself while a job is unfinished, and the whole page when one ends. `more` draws under each."""

    def unfinished(jobs: Sequence[JobStatus]) -> list[int]:
        return [job.id for job in jobs if job.state in UNFINISHED]

    watched = unfinished(recent_jobs(store(), [kind], most))

    @st.fragment(run_every=1 if watched else None)
    def draw() -> None:
        with problems.showing():
            jobs = recent_jobs(store(), [kind], most)
            if unfinished(jobs) != watched or problems.is_kept():
                st.rerun()
            for job in jobs:
                with st.container(border=True, gap="xsmall", key=f"job-{job.id}"):
                    _job(job, anyones=kind == "import")
                    more(job)

    draw()


def _job(job: JobStatus, *, anyones: bool) -> None:
    """Unless it is `anyones`, only an administrator can cancel it."""
    state = tag("span", job.state, kind=f"chip {_TONES.get(job.state, '')}")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(tag("div", tag("b", job.name), markup.when(job.added_at), state, kind="heading"))
        if job.state in UNFINISHED and (anyones or is_administrator()):
            cancel = problems.callback(partial(cancel_job, store()) if anyones else administration.cancel_job)
            st.button("Cancel", key=f"cancel-{job.id}", size="small", on_click=cancel, args=(job.id,))
    if job.state == "running":
        resumed = " (resumed after an interruption)" if job.attempts > 1 else ""
        st.progress(
            min(1, job.progress.done / max(job.progress.total, 1)), (job.progress.stage or "Starting") + resumed
        )
    elif job.state == "waiting" and datetime.now(UTC) - job.added_at > _PATIENCE:
        st.caption("It starts when a worker is free. If the app runs without one, start `ppi worker`.")
    if job.report:
        markup.notice(job.report, "problem" if job.state == "failed" else "quiet")
