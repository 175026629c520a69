"""Files in, one file of predictions out: what `ppi extract` does."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ppi_core.bundle import Bundle
from ppi_core.formats.inputs import check_not_an_input
from ppi_core.formats.reading import input_files
from ppi_core.formats.report import Report
from ppi_core.formats.writing import format_named, write
from ppi_core.models import model_names
from ppi_core.output import whole_file
from ppi_core.streaming.chunks import Chunk, OtherInputsError, read_chunks
from ppi_core.streaming.cluster import connected
from ppi_core.streaming.judging import Judge, Settings
from ppi_core.streaming.options import SENTENCES_A_CHUNK, default_format, is_resumable
from ppi_core.streaming.progress import Progress
from ppi_core.streaming.unfinished import Unfinished


@dataclass(frozen=True)
class Summary:
    """The whole run, the part before any interruption included.

    `refused` counts the documents past a limit and the files that broke off, and `refusals` names the first 1,000.
    `notes` has a line for each kind of thing that the readers or the writer left out.
    """

    documents: int
    pairs: int
    refused: int
    refusals: list[str]
    notes: list[str]


def extract_files(
    inputs: str | Path | Sequence[str | Path],
    output: str | Path | BinaryIO,
    *,
    format: str | None = None,
    bundle: str | Path | None = None,
    models: str | Iterable[str] = (),
    retag: bool = False,
    device: str = "auto",
    precision: str = "auto",
    engine: str = "torch",
    ray: str | None = None,
    chunk: int = SENTENCES_A_CHUNK,
    restart: bool = False,
    on_progress: Callable[[Progress], None] = lambda _: None,
) -> Summary:
    """Judge the documents of files and folders, and write them to a path or an open file.

    An interrupted call that writes JSON Lines or Parquet to a path resumes when it is repeated. `on_progress` is
    called at the start and after each chunk. The other options are those of `ppi extract`.
    """
    inputs = [inputs] if isinstance(inputs, str | Path) else inputs
    output = Path(output) if isinstance(output, str) else output
    path = output if isinstance(output, Path) else None
    format_named(format := format or default_format(path))
    names, report = model_names(models), Report()
    files, opened = input_files(inputs, report), Bundle.open(bundle)
    settings = Settings.of(opened, models=names, retag=retag, device=device, precision=precision, engine=engine)
    if path:
        check_not_an_input(path, inputs)

    def judged(progress: Progress) -> Generator[Chunk, None, None]:
        chunks = read_chunks(files, report, chunk, progress.place)
        on_progress(progress)
        with closing(_judge(chunks, opened.folder, settings, ray)) as results:
            for result in results:
                progress.add(result)
                yield result
                on_progress(progress)

    omitted: Mapping[str, int] = {}
    if path and is_resumable(path, format):
        with Unfinished.open(path, format, {**settings.described(), "chunk": str(chunk)}, restart=restart) as run:
            try:
                with closing(judged(progress := run.progress)) as chunks:
                    run.finish(chunks)
            except OtherInputsError as error:
                raise run.refusal("the inputs that it has read are not these, or have changed") from error
    else:
        file = whole_file(output) if isinstance(output, Path) else nullcontext(output)
        with file as out, closing(judged(progress := Progress())) as chunks:
            omitted = write(
                (each for result in chunks for each in result.documents), format, out, predictions=True
            ).omitted
    notes = [*report.lines(), *(f"Left out, {reason}: {count:,}" for reason, count in omitted.items())]
    return Summary(progress.documents, progress.pairs, progress.refused, progress.refusals, notes)


def _judge(chunks: Iterator[Chunk], bundle: Path, settings: Settings, ray: str | None) -> Generator[Chunk, None, None]:
    """The judged chunks, in order. Closing the generator leaves the cluster."""
    if (first := next(chunks, None)) is None:  # So a bad file is refused before any model or cluster starts.
        return
    chunks = chain([first], chunks)
    if ray is None:
        yield from Judge(bundle, settings)(chunks)
        return
    with connected(ray, bundle):
        from ppi_core.streaming.ray_data import judge_on_ray

        yield from judge_on_ray(chunks, settings)
