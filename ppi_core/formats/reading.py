"""Documents from files of any format that is read. A file is read when its turn comes, and may fail part way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.formats.archives import Archive, is_archive
from ppi_core.formats.detection import reader_for
from ppi_core.formats.inputs import files_read, in_memory, loaded, on_disk, paired, reading_from
from ppi_core.formats.report import Report
from ppi_core.formats.source import Source

__all__ = ["InputFile", "Report", "input_files", "read_files", "read_paths", "text_of"]


class InputFile(NamedTuple):
    """`stamp` changes when the file does. A file `in_folder` raises an error only after some of its documents."""

    stamp: str
    documents: Iterator[Document]
    in_folder: bool = False


def text_of(name: str, data: bytes) -> str:
    """A text file's characters, exactly. A binary file is refused."""
    return Source.of(name, data).text


def read_files(files: Mapping[str, bytes], report: Report) -> Iterator[Document]:
    """The documents of uploaded files, given by name."""
    return chain.from_iterable(map(_read, paired(in_memory(name, data, report) for name, data in files.items())))


def read_paths(paths: Sequence[str | Path], report: Report) -> Iterator[Document]:
    """The documents of files, folders and `-`, standard input. Every path is checked before any is read."""
    return _documents(input_files(paths, report))


def input_files(paths: Sequence[str | Path], report: Report) -> Iterator[InputFile]:
    """The same, a file at a time. A file whose documents are not asked for is never opened."""
    groups: list[Iterable[InputFile]] = []
    seen: set[Path] = set()
    for written in paths:
        path, sources = Path(written), []
        with reading_from(written):
            if written != "-" and path.is_dir():
                members = [on_disk(file, report) for file in files_read(path)]
                groups.append(_collection(Source.of(str(written), b""), members))
            elif written == "-" or not path.is_file():
                sources = [loaded(written, report)]
            elif path not in seen:
                files = files_read(path)
                seen.update(files if len(files) > 1 else ())
                sources = paired(on_disk(file, report) for file in files)
        groups.append([InputFile(_stamp(source), _read(source)) for source in sources])
    return chain.from_iterable(groups)


def _documents(files: Iterable[InputFile]) -> Iterator[Document]:
    return chain.from_iterable(file.documents for file in files)


def _stamp(source: Source) -> str:
    return "".join(each.stamp for each in (source, *source.companions.values()))


def _read(source: Source) -> Iterator[Document]:
    documents = _read_archive(source) if is_archive(source) else reader_for(source)(source)
    first = next(documents, None)
    if first is not None:
        yield first
        yield from documents
    elif source.first_rejection or not source.noted:
        raise source.first_rejection or source.error("It holds no text. Check that it was saved or exported whole.")


def _read_archive(source: Source) -> Iterator[Document]:
    archive = Archive(source)
    if archive.is_workbook:
        from ppi_core.formats.table_reading import read_workbook

        return read_workbook(source)
    if source.unpacked:
        raise source.error("It is an archive within an archive. Unpack it first.")
    return _documents(_collection(source, archive.sources()))


def _collection(whole: Source, members: list[Source]) -> Iterator[InputFile]:
    """The files of a folder or a zip. One that is refused outright is a bad record, as long as another is good."""
    pending = paired(members)[::-1]
    members.clear()  # A source keeps its text, so none is held once it is read.
    hopeful, refusal = len(pending), None

    def documents(source: Source) -> Iterator[Document]:
        nonlocal hopeful, refusal
        started = False
        try:
            if source.path.stem.upper() in ("README", "LICENSE") and not source.companions:
                source.note("README and LICENSE files, left out")
            else:
                for document in _read(source):
                    started = True
                    yield document
        except InputError as error:
            if started or (source.unpacked and error is source.unpacked.refusal):
                raise
            refusal = refusal or error
            source.report.add("Unreadable files in a folder or archive, left out", str(error))
        hopeful -= not started

    while pending:
        yield InputFile(_stamp(pending[-1]), documents(pending.pop()), in_folder=True)
    if not hopeful:
        raise refusal or whole.error("It holds no documents. Check that it is the right folder or archive.")
