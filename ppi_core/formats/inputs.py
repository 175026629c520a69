"""Which files a path stands for, and the sources that they become."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path, PurePath

from ppi_core.errors import InputError
from ppi_core.formats import limits
from ppi_core.formats.detection import COMPANION_SUFFIXES
from ppi_core.formats.report import Report
from ppi_core.formats.source import Source

_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini", "annotation.conf", "visual.conf", "tools.conf")
_CHECKSUM_SUFFIX = ".md5"  # One lies beside each of PubMed's baseline files.


def files_read(path: Path) -> list[Path]:
    """The files that are read for a path: a folder's, or a file with the rest of its brat document."""
    if path.is_dir():
        return sorted(file for file in path.rglob("*") if file.is_file() and is_wanted(file.relative_to(path)))
    suffixes = [".txt", *COMPANION_SUFFIXES]
    if path.suffix.lower() not in suffixes:
        return [path]
    siblings = (
        next(filter(Path.is_file, (path.with_suffix(suffix), path.with_suffix(suffix.upper()))), None)
        for suffix in suffixes
        if suffix != path.suffix.lower()
    )
    return [path, *filter(None, siblings)]


def is_wanted(member: PurePath) -> bool:
    """Whether a file of a folder or a zip may hold documents."""
    hidden = any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in member.parts)
    return not hidden and member.suffix.lower() != _CHECKSUM_SUFFIX


def check_not_an_input(output: Path, inputs: Iterable[str | Path]) -> None:
    """Under any name: a link, another case or standard input."""
    if not output.is_file():
        return
    for written in inputs:
        with reading_from(written):
            files = [] if written == "-" else files_read(Path(written))
            statuses = [os.fstat(0)] if written == "-" else [file.stat() for file in files if file.exists()]
        if any(os.path.samestat(status, output.stat()) for status in statuses):
            raise InputError(f"{output} is an input, so it was left alone. Give --output another file.")


@contextmanager
def reading_from(written: str | Path) -> Iterator[None]:
    """Turns the system's errors into one that names the path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{written}: {error.strerror}. Check the path.") from error


def on_disk(path: Path, report: Report) -> Source:
    status = path.stat()
    stamp = repr((str(path.resolve()), status.st_size, status.st_mtime_ns))
    source = Source(str(path), lambda: path.open("rb"), report, stamp=stamp)
    if status.st_size > limits.FILE_BYTES:
        raise source.error(limits.too_large(limits.FILE_BYTES))
    return source


def loaded(written: str | Path, report: Report) -> Source:
    """A file that is read at once, as `-` and a pipe must be."""
    with reading_from(written), nullcontext(sys.stdin.buffer) if written == "-" else Path(written).open("rb") as file:
        data = file.read(limits.LOADED_BYTES + 1)
    source = in_memory("stdin" if written == "-" else str(written), data, report)
    source.stamp = sha256(data).hexdigest()
    return source


def in_memory(name: str, data: bytes, report: Report) -> Source:
    source = Source.of(name, data, report)
    if len(data) > limits.LOADED_BYTES:
        raise source.error(limits.too_large(limits.LOADED_BYTES))
    return source


def paired(sources: Iterable[Source]) -> list[Source]:
    """The sources, with brat's annotation files folded into their texts."""
    sources = list(sources)
    texts = {source.path.with_suffix(""): source for source in sources if source.suffix == ".txt"}
    alone = []
    for source in sources:
        if source.suffix in COMPANION_SUFFIXES and (text := texts.get(source.path.with_suffix(""))):
            text.companions = {**text.companions, source.suffix: source}
        else:
            alone.append(source)
    return alone
