"""What only an administrator may do. Pages do it through here, so a disabled button is never the only guard."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from io import BytesIO
from typing import ParamSpec, TypeVar

import streamlit as st

from app.access import AccessError
from app.resources import store
from app.web import session
from app.web.signing_in import is_administrator
from db import backup, bundles, gene_names, jobs, projects
from ppi_core.errors import InputError
from trainers.evaluation.results import PROTOCOLS, Settings
from trainers.retraining.material import require_enough, stored_material

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _restricted(action: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(action)
    def checked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        if not is_administrator():
            raise AccessError("Only an administrator can do that, so nothing was changed.")
        return action(*arguments, **options)

    return checked


def locked(what: str) -> bool:
    """Whether this curator's controls for `what` are to be disabled. If so, the page says why."""
    if not (allowed := is_administrator()):
        st.caption(f"Only an administrator can {what}.")
    return not allowed


@_restricted
def archive_paper(paper_id: int) -> None:
    projects.archive_paper(store(), session.viewer().project_id, paper_id)


@_restricted
def archive_project(project_id: int) -> None:
    if len(projects.projects(store())) == 1:
        raise InputError("This is the only project. Create another first.")
    projects.archive_project(store(), project_id)


@_restricted
def back_up() -> bytes:
    backup.backup(store(), out := BytesIO())
    return out.getvalue()


@_restricted
def load_gene_names(fetch: Callable[[], bytes]) -> None:
    gene_names.save_gene_names(store(), fetch())
    jobs.queue_job(store(), "regroup", "Grounding the stored papers")


@_restricted
def download_corpora() -> None:
    jobs.queue_job(store(), "download", "Downloading the corpora")


@_restricted
def retrain() -> None:
    if not is_retraining():
        require_enough(stored_material(store()))
        jobs.queue_job(store(), "retrain", "Retraining")


@_restricted
def promote(number: int | None) -> None:
    bundles.promote(store(), session.curator(), number)


@_restricted
def evaluate(settings: Settings) -> None:
    name = f"{PROTOCOLS[settings.protocol]}: {', '.join(settings.corpora) or 'all corpora'}"
    jobs.queue_job(store(), "evaluate", name, asdict(settings))


@_restricted
def cancel_job(job_id: int) -> None:
    jobs.cancel_job(store(), job_id)


def is_retraining() -> bool:
    return any(job.state in jobs.UNFINISHED for job in jobs.recent_jobs(store(), ["retrain"], 1))
