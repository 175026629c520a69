"""Documents in the chunks that are judged together.

At reduced precision a result depends slightly on what shares its batch. A chunk's documents depend only on the input
and on where the previous chunk ended, so one process, a cluster and a resumed run all judge the same batches.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice

from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.reading import InputFile
from ppi_core.formats.report import Report

_CHARACTERS_A_SENTENCE = 1000  # A chunk of very long sentences ends early.


@dataclass(frozen=True)
class Place:
    """The point after `files` whole files and `documents` more. `report` is that of the whole files.

    `digest` covers the whole files' stamps, and the content of the documents since. So a file that broke off can be
    replaced by a sound copy.
    """

    files: int = 0
    documents: int = 0
    digest: str = ""
    report: Report = field(default_factory=Report, compare=False)


@dataclass(frozen=True)
class Chunk:
    """`end` is None for a short last chunk, which more input would lengthen. `refusals` say what was left out."""

    documents: list[Document]
    end: Place | None
    refusals: tuple[str, ...] = ()


class OtherInputsError(InputError):
    """The inputs do not lead to the place that was asked for."""


def read_chunks(files: Iterable[InputFile], report: Report, sentences: int, start: Place) -> Iterator[Chunk]:
    """The chunks after `start`, which is checked at once. The files before it are not opened."""
    report.include(start.report)
    breaks: list[str] = []
    placed = _placed(files, report, start.files, breaks)
    if start.documents:
        _, reached = next(islice(placed, start.documents - 1, None), (None, None))
        if reached != start:
            raise OtherInputsError("The inputs have changed.")
    return _chunks(placed, sentences, breaks)


def _placed(
    files: Iterable[InputFile], report: Report, skipped: int, breaks: list[str]
) -> Iterator[tuple[Document, Place]]:
    """A folder's file that breaks off is added to `breaks`, and does not stop the others."""
    stamps = sha256()
    for number, file in enumerate(files):
        if number >= skipped:
            digest, earlier, count = stamps.copy(), deepcopy(report), 0
            try:
                for count, document in enumerate(file.documents, 1):
                    digest.update(_content(document))
                    yield document, Place(number, count, digest.hexdigest(), earlier)
            except InputError as error:
                if not file.in_folder:
                    raise
                breaks.append(f"{error} What follows the file's document number {count:,} was left out.")
        stamps.update(file.stamp.encode())


def _content(document: Document) -> bytes:
    """All of it but its sets, whose order differs between processes."""
    sentences = [(each.offset, len(each.text), each.id, each.section, each.mentions) for each in document.sentences]
    return repr({**vars(document), "sentences": sentences}).encode()


def _chunks(placed: Iterable[tuple[Document, Place]], most: int, breaks: list[str]) -> Iterator[Chunk]:
    documents: list[Document] = []
    size = 0
    for document, place in placed:
        documents.append(document)
        size += max(len(document.sentences), len(document.text) // _CHARACTERS_A_SENTENCE)
        if size >= most:
            yield Chunk(documents, place, tuple(breaks))
            documents, size = [], 0
            breaks.clear()
    if documents or breaks:
        yield Chunk(documents, None, tuple(breaks))
