"""The commands that fill, empty and copy the database."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.terminal import Device, Output, destination, say, show_progress
from ppi_core.errors import InputError

if TYPE_CHECKING:
    from db.store import Store


def import_(
    inputs: Annotated[
        list[str] | None, typer.Argument(metavar="INPUT...", help="Files or folders, or - for standard input.")
    ] = None,
    pmids: Annotated[str, typer.Option(metavar="ID,...", help="Fetch these abstracts from PubMed.")] = "",
    project: Annotated[str | None, typer.Option(metavar="NAME", help="Made if it is new. [default: the first]")] = None,
    tag_rest: Annotated[
        bool, typer.Option("--tag-rest", help="In annotated files, also tag the proteins that they missed.")
    ] = False,
    device: Device = "auto",
) -> None:
    """Add papers to a project, with their proteins and every model's verdicts."""
    from app.active_bundle import ActiveExtractor
    from app.ingest import ingest, read_sources, summary
    from db.projects import open_project
    from db.store import Store
    from ppi_core.formats.reading import Report, read_paths
    from ppi_core.pubmed import parse_pmids

    if not inputs and not pmids:
        raise InputError("There is nothing to import. Give files, or --pmids.")
    report = Report()
    wanted = parse_pmids(pmids) if pmids else []
    sources = read_sources(inputs or [], lambda paths: read_paths(paths, report), wanted, report)
    store = Store()
    project_id = _first_project(store) if project is None else open_project(store, project)
    models = ActiveExtractor(store, device)
    stored = ingest(store, project_id, sources, models, report, tag_rest=tag_rest, track=show_progress)
    say(summary(stored, report))


def export(
    format: Annotated[
        str,
        typer.Option(
            metavar="F",
            help="jsonl, csv, xlsx, mitab25, mitab27, bioc-xml, bioc-json, pubtator, brat, corpus-xml or graphml.",
        ),
    ] = "jsonl",
    output: Output = None,
    project: Annotated[str | None, typer.Option(metavar="NAME", help="Only this project.")] = None,
    predictions: Annotated[bool, typer.Option("--predictions", help="Add unreviewed predictions, marked.")] = False,
    negatives: Annotated[bool, typer.Option("--negatives", help="Add records of negated statements.")] = False,
) -> None:
    """Write what was curated."""
    from app.exporting import export_to
    from db.projects import projects
    from db.store import Store
    from ppi_core.formats.writing import format_named

    store = Store()
    ids = {name: id for id, name in projects(store).items()}
    if project is not None and project not in ids:
        raise InputError(f"There is no project {project!r}. Choose from: {', '.join(ids) or 'none yet'}.")
    with destination(output, [], binary=format_named(format).binary) as out:
        lines = export_to(out, store, ids.get(project or ""), format, predictions=predictions, negatives=negatives)
    say(lines)


def backup(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The zip to write.")] = None,
    output: Output = None,
) -> None:
    """Copy the whole database, with its history and bundles. Curators can go on working meanwhile."""
    from db import backup as archives
    from db.store import Store

    store = Store.as_found() or Store()  # Not migrated, so that the version that wrote it can restore it.
    with destination(file or output, [], binary=True) as out:
        rows = archives.backup(store, out)
    say(f"Backed up {rows:,} rows of {store.place}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A zip that `ppi backup` wrote.")],
    force: Annotated[bool, typer.Option("--force", help="Back up and replace a database that is not empty.")] = False,
) -> None:
    """Replace the database with a backup."""
    from db import backup as archives
    from db.store import Store

    store = Store()
    saved = archives.restore(store, file, force=force)
    say(f"Restored {store.place}." + (f" What it held is backed up in {saved}." if saved else ""))


def _first_project(store: "Store") -> int:
    from db.projects import DEFAULT_PROJECT, open_project, projects

    return next(iter(projects(store)), None) or open_project(store, DEFAULT_PROJECT)
