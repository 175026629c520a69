"""One input file: its bytes, its text, and the way to say what is wrong with it."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import IO

from bs4 import UnicodeDammit

from ppi_core.errors import InputError
from ppi_core.formats import limits
from ppi_core.formats.report import Report, one_line

Opener = Callable[[], IO[bytes]]

_CHUNK_BYTES = 1 << 16
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_SIGNATURES = {
    b"%PDF-": "It is a PDF. Copy its text into a plain text file, or fetch the paper by its PMID.",
    b"\xd0\xcf\x11\xe0": "It is an old or protected Word or Excel file. Save it as plain text, or as .xlsx.",
    b"{\\rtf": "It is rich text (RTF). Save it as plain text.",
    b"PAR1\x15": "It is Parquet, which is written but not read. Export it as JSON Lines.",
    b"PK\x03\x04": "It is a Word file or another zip archive. Save it as plain text, or unpack it.",
}


@dataclass
class Unpacked:
    """How much the files of one zip have unpacked to."""

    refusal: InputError
    total: int = 0

    def add(self, size: int) -> None:
        self.total += size
        if self.total > limits.FILE_BYTES:
            raise self.refusal


@dataclass
class Source:
    """A file, gzipped or not. `companions` are the annotation files beside a brat text, by suffix.

    Only a file within a zip has `unpacked`.
    """

    name: str
    open: Opener
    report: Report = field(default_factory=Report)
    companions: Mapping[str, "Source"] = field(default_factory=dict)
    stamp: str = ""
    unpacked: Unpacked | None = None
    size: int = 0  # As far as it has been read.
    characters: int = 0  # In its documents so far.
    noted: bool = False
    first_rejection: InputError | None = None

    def __post_init__(self) -> None:
        self.name = os.fsencode(self.name).decode(errors="replace")

    @classmethod
    def of(cls, name: str, data: bytes, report: Report | None = None) -> "Source":
        return cls(name, lambda: io.BytesIO(data), report or Report())

    @property
    def path(self) -> PurePath:
        """The name without any `.gz`."""
        return PurePath(re.sub(r"(?i)\.gz$", "", self.name))

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def chunks(self, limit: int) -> Iterator[bytes]:
        try:
            with self.open() as raw:
                gzipped = raw.read(2) == b"\x1f\x8b"
                raw.seek(0)
                stream = gzip.GzipFile(fileobj=raw) if gzipped else raw
                while chunk := stream.read(_CHUNK_BYTES):
                    if stream.tell() > limit:
                        raise self.error(limits.too_large(limit))
                    if self.unpacked:
                        self.unpacked.add(max(stream.tell() - self.size, 0))
                    self.size = max(stream.tell(), self.size)
                    yield chunk
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
            raise self.error("The compressed data is damaged or cut short. Download it again.") from error
        except RuntimeError as error:
            raise self.error("It is encrypted or packed in an unusual way. Unpack it first.") from error
        except OSError as error:
            raise self.error(f"It cannot be read ({error.strerror or error}). Check its permissions.") from error

    @cached_property
    def first_bytes(self) -> bytes:
        return next(self.chunks(limits.FILE_BYTES), b"")

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell the format by. A file that is not text is refused."""
        for signature, cause in _SIGNATURES.items():
            if self.first_bytes.startswith(signature):
                raise self.error(cause)
        head, _ = _decode(self.first_bytes)
        if len(_CONTROL.findall(head)) > 2 + len(head) // 50:
            raise self.error("It is a binary file, not text. Unpack it, or save its text as UTF-8 plain text.")
        return head

    @cached_property
    def data(self) -> bytes:
        return b"".join(self.chunks(limits.LOADED_BYTES))

    @cached_property
    def text(self) -> str:
        if not self.head:
            return ""
        text, encoding = _decode(self.data)
        if not encoding.startswith("utf"):
            self.report.add(f"Files read as {encoding}, not UTF-8, so check their accents and Greek letters", self.name)
        return text

    def lines(self) -> Iterator[tuple[str, str]]:
        """The place and text of each line that is not blank."""
        lines = enumerate(_LINE.finditer(self.text), 1)
        return ((f"line {number}", line[1]) for number, line in lines if line[1].strip())

    def error(self, cause: str, place: str = "") -> InputError:
        return InputError(one_line(f"{self._at(place)}: {cause}"))

    def note(self, kind: str, place: str = "") -> None:
        self.noted = True
        self.report.add(kind, self._at(place))

    def reject(self, cause: str, place: str) -> None:
        """Leave a bad record out. If no record is good, the first cause is the file's error."""
        self.first_rejection = self.first_rejection or self.error(cause, place)
        self.note("Bad records, left out", f"{place}: {cause}")

    def _at(self, place: str) -> str:
        return f"{self.name}, {place}" if place else self.name


def _decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    if not data:  # The library logs a warning for no bytes.
        return "", "utf-8"
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
