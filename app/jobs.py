"""What each kind of background job does. Each returns its report, and is safe to run again from its start."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, SupportsFloat

from pydantic import TypeAdapter

import ppi_core
from app.active_bundle import ActiveExtractor
from app.corpora import corpora_folder, download_corpora
from app.ingest import ingest, read_sources, rescore, summary
from db.bundles import active_folder, origin_of, save_bundle
from db.index import regroup, stored_papers
from db.jobs import Claim, Progress
from db.store import Store
from ppi_core.document import Document
from ppi_core.formats.reading import Report, read_files
from trainers.evaluation.results import Settings
from trainers.progress import Track

if TYPE_CHECKING:  # These import torch, which an idle worker does without.
    from ppi_core.stages import Stages
    from trainers.descent import Run


@dataclass(frozen=True)
class Context:
    store: Store
    job: Claim
    models: ActiveExtractor
    device: str
    track: Track
    progress: Progress


def _import(context: Context) -> list[str]:
    job, report = context.job, Report()

    def read(names: list[str]) -> Iterable[Document]:
        return read_files({name: job.files[name] for name in names}, report)

    sources = read_sources(job.files, read, job.settings["pmids"], report, context.track)
    project_id, tag_rest = job.settings["project"], job.settings["tag_rest"]
    stored = ingest(context.store, project_id, sources, context.models, report, tag_rest=tag_rest, track=context.track)
    return summary(stored, report)


def _regroup(context: Context) -> list[str]:
    papers = stored_papers(context.store)
    for paper_id in context.track(papers, "Grounding the stored papers"):
        regroup(context.store, paper_id)
    return [f"Papers grounded: {len(papers):,}"]


def _rescore(context: Context) -> list[str]:
    papers = stored_papers(context.store)
    for paper_id in context.track(papers, "Rescoring the queue"):
        rescore(context.store, paper_id, context.models)
    return [f"Papers rescored: {len(papers):,}"]


def _download(context: Context) -> list[str]:
    download_corpora(context.store, context.track)
    return ["The five corpora are ready."]


def _retrain(context: Context) -> list[str]:
    from trainers.corpora.interactions import read_ppi_corpora
    from trainers.retraining.material import stored_material
    from trainers.retraining.retrain import retrain

    store, (stages, run) = context.store, _trainer(context)
    origin, corpora = origin_of(store, stages.bundle.id), read_ppi_corpora(corpora_folder(store) / "ppi")
    with TemporaryDirectory() as folder:
        bundle, outcome = retrain(stages, origin, stored_material(store), corpora, Path(folder), run)
        number = save_bundle(store, context.job, bundle, outcome)
    return [f"Version {number} is ready, and not active until it is promoted.", comparison_line(outcome["comparison"])]


def _evaluate(context: Context) -> list[str]:
    from trainers.evaluation.evaluate import evaluate
    from trainers.evaluation.report import report_of

    settings, (stages, run) = TypeAdapter(Settings).validate_python(context.job.settings), _trainer(context)
    report = report_of(evaluate(stages, corpora_folder(context.store), settings, run), settings)
    context.progress.result = TypeAdapter(type(report)).dump_python(report, mode="json")
    return [f"Pairs scored: {report.pairs:,}"]


def _trainer(context: Context) -> tuple["Stages", "Run"]:
    """The active bundle, loaded afresh so that an import running beside the job shares no network with it."""
    from trainers.descent import Run

    stages = ppi_core.load(
        active_folder(context.store), device=context.job.settings.get("device") or context.device
    ).stages

    def on_loss(stage: str, loss: SupportsFloat) -> None:
        context.progress.curves = (known := context.progress.curves) | {stage: [*known.get(stage, []), float(loss)]}

    return stages, Run(stages.runtime, context.job.settings.get("seed", 0), context.track, on_loss)


def comparison_line(comparison: Mapping[str, Any]) -> str:
    verdict = comparison["models"]["verdict"]
    low, high = verdict["interval"]
    return (
        f"F1 went from {verdict['before']:.1f} to {verdict['after']:.1f} on {comparison['pairs']:,} pairs in "
        f"{comparison['papers']:,} kept-back papers. The change's 95% interval is {low:+.1f} to {high:+.1f}."
    )


HANDLERS: dict[str, Callable[[Context], list[str]]] = {
    "import": _import,
    "regroup": _regroup,
    "rescore": _rescore,
    "download": _download,
    "retrain": _retrain,
    "evaluate": _evaluate,
}
LANES = (("import",), ("regroup", "rescore"), ("download", "retrain", "evaluate"))
"""A worker runs one job of each lane at a time."""
