"""What the commands share: their common options, their output, and progress on standard error."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

import typer

from ppi_core.errors import InputError, is_full_disk
from ppi_core.output import whole_file

Step = TypeVar("Step")

Inputs = Annotated[list[str], typer.Argument(metavar="INPUT...", help="Files or folders, or - for standard input.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output.")]
BundleFolder = Annotated[Path | None, typer.Option("--bundle", metavar="DIR", help="Instead of the active bundle.")]
Device = Annotated[str, typer.Option(metavar="D", help="auto, cpu, cuda, cuda:N or mps.")]
Engine = Annotated[str, typer.Option(metavar="E", help="torch, or dgl for the reference engine.")]
StanzaPackage = Annotated[str, typer.Option(metavar="NAME", help="Stanza's package, with --parser stanza.")]
StanzaFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Stanza's models, instead of a download.")]


def say(lines: str | Iterable[str]) -> None:
    for line in [lines] if isinstance(lines, str) else lines:
        print(line, file=sys.stderr)


def show_progress(steps: Sequence[Step], description: str, /) -> Iterable[Step]:
    from rich.console import Console
    from rich.progress import track

    return track(steps, description, console=Console(stderr=True))


@contextmanager
def destination(output: Path | None, inputs: Iterable[str | Path], *, binary: bool = False) -> Iterator[BinaryIO]:
    """Standard output, or a file that is none of the inputs and is in none of their folders."""
    if output is None:
        if binary and sys.stdout.isatty():
            raise InputError("This format is not text. Give --output a file for it.")
        try:
            yield sys.stdout.buffer
            sys.stdout.flush()
        except OSError as error:
            if not is_full_disk(error):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python would otherwise try again as it exits.
            raise InputError("The output could not be written, because the disk is full. Free some space.") from error
        return
    from ppi_core.formats.inputs import check_not_an_input

    check_not_the_database(output)
    check_not_an_input(output, inputs)
    with whole_file(output) as out:
        yield out


def check_not_the_database(output: Path) -> None:
    if not output.is_file():
        return
    from db.store import sqlite_files

    if any(file.exists() and file.samefile(output) for file in sqlite_files()):
        raise InputError(f"{output} is the database, so it was left alone. Give --output another file.")
