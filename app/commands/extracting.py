"""`ppi extract` and `ppi parse`: files in, predictions or trees out, and nothing stored."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.commands.terminal import (
    BundleFolder,
    Device,
    Engine,
    Inputs,
    Output,
    StanzaFolder,
    StanzaPackage,
    check_not_the_database,
    destination,
    say,
)
from ppi_core.errors import InputError
from ppi_core.streaming.options import SENTENCES_A_CHUNK, default_format, is_resumable

if TYPE_CHECKING:
    from ppi_core.streaming.progress import Progress

_SENTENCES_PARSED_AT_ONCE = 1000


def extract(
    inputs: Inputs,
    output: Output = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="F", help="jsonl, parquet, or any format of `ppi export`. [default: jsonl]"),
    ] = None,
    models: Annotated[str, typer.Option(metavar="all|NAME,...", help="Also give these models' own verdicts.")] = "",
    bundle: BundleFolder = None,
    device: Device = "auto",
    retag: Annotated[bool, typer.Option("--retag", help="Discard the input's mentions, and tag it afresh.")] = False,
    precision: Annotated[str, typer.Option(metavar="P", help="auto, bfloat16 or float32.")] = "auto",
    engine: Engine = "torch",
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Judge on a Ray cluster: HOST:PORT, auto, or local.")
    ] = None,
    chunk: Annotated[
        int, typer.Option(metavar="N", min=1, help="Sentences that are judged, and then saved, together.")
    ] = SENTENCES_A_CHUNK,
    restart: Annotated[bool, typer.Option("--restart", help="Discard the output's unfinished run.")] = False,
) -> None:
    """Find the proteins in text, and judge every pair of them.

    An interrupted run that writes JSON Lines or Parquet to --output resumes when its command is repeated.
    """
    from app.active_bundle import active_folder
    from ppi_core.formats.writing import format_named
    from ppi_core.streaming.extraction import extract_files

    format = format or default_format(output)
    if output:
        check_not_the_database(output)
    target = nullcontext(output) if output else destination(None, inputs, binary=format_named(format).binary)
    try:
        with target as out, _progress_shown() as show:
            summary = extract_files(
                inputs,
                out,
                format=format,
                bundle=bundle or active_folder(),
                models=models,
                retag=retag,
                device=device,
                precision=precision,
                engine=engine,
                ray=ray,
                chunk=chunk,
                restart=restart,
                on_progress=show,
            )
    except KeyboardInterrupt:
        if output and is_resumable(output, format):
            say("Stopped. Repeat the command to resume.")
        raise
    say(summary.notes)
    _fail_with(summary.refusals, summary.refused)
    if not summary.pairs:
        say("There is no pair to judge: no sentence names two proteins.")


@contextmanager
def _progress_shown() -> Iterator[Callable[["Progress"], None]]:
    from rich.console import Console

    started = False

    def show(progress: "Progress") -> None:
        nonlocal started
        if started:
            status.update(f"{progress.documents:,} documents, {progress.pairs:,} pairs, {progress.refused:,} refusals")
        elif progress.place.documents:
            say(f"Resuming after {progress.documents:,} documents.")
        started = True

    with Console(stderr=True).status("Judging the first documents") as status:
        yield show


def _fail_with(refusals: Sequence[str], count: int) -> None:
    if count:
        say(refusals[:-1])
        raise InputError(f"{refusals[-1]} The rest was written. Refusals in all: {count:,}.")


def parse(
    input: Annotated[str, typer.Argument(metavar="INPUT", help="A file, or - for standard input.")],
    pretokenized: Annotated[
        bool, typer.Option("--pretokenized", help="One sentence a line, with spaces between its words.")
    ] = False,
    format: Literal["conllu", "ptb"] = "conllu",
    output: Output = None,
    parser: Annotated[Literal["bundle", "stanza"], typer.Option(help="The bundle's own parser, or Stanza.")] = "bundle",
    stanza_package: StanzaPackage = "craft",
    stanza_folder: StanzaFolder = None,
    bundle: BundleFolder = None,
    device: Device = "auto",
) -> None:
    """Write each sentence's dependency tree as CoNLL-U, or its constituency tree in Penn brackets."""
    import ppi_core
    from app.active_bundle import active_folder
    from ppi_core.bundle import StanzaSpec
    from ppi_core.formats.inputs import loaded
    from ppi_core.formats.reading import Report, read_paths
    from ppi_core.formats.trees import conllu, ptb
    from ppi_core.formats.word_lists import read_pretokenized, split_sentences

    report = Report()
    refusals: list[InputError] = []
    if pretokenized:
        sentences = read_pretokenized(loaded(input, report), refusals.append)
    else:
        sentences = split_sentences(read_paths([input], report), refusals.append)
    with destination(output, [input]) as out:
        extractor = ppi_core.load(bundle or active_folder(), device=device)
        if parser == "stanza":
            extractor = extractor.with_parser(StanzaSpec.of(stanza_package, stanza_folder))
        while chunk := list(islice(sentences, _SENTENCES_PARSED_AT_ONCE)):
            for (text, _), tree in zip(chunk, extractor.parse([words for _, words in chunk]), strict=True):
                out.write((conllu(tree, text) if format == "conllu" else ptb(tree) + "\n").encode())
    say(report.lines())
    _fail_with(list(map(str, refusals)), len(refusals))
