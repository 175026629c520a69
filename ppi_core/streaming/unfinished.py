"""An output that is still being written, kept in a hidden folder beside it so that a later run can finish it.

Each chunk is appended to one file and flushed to the disk. Only then is the checkpoint replaced, which says how long
that file is. Whatever lies beyond that length after a crash is cut off, and judged again.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from ppi_core.errors import InputError
from ppi_core.formats.writing import write
from ppi_core.output import whole_file, writing_to
from ppi_core.streaming.chunks import Chunk
from ppi_core.streaming.progress import Progress

_PIECES, _CHECKPOINT, _JOINED, _LOCK = "pieces", "checkpoint.json", "joined", "lock"
_LENGTH_BYTES = 8


@dataclass
class _Checkpoint:
    settings: dict[str, str]
    length: int = 0
    progress: Progress = field(default_factory=Progress)


_AS_JSON = TypeAdapter(_Checkpoint)


class Unfinished:
    """Use `Unfinished.open`. `progress` is that of the earlier runs, and whoever reads the chunks keeps it up."""

    def __init__(self, output: Path, format: str, settings: Mapping[str, str]) -> None:
        self._output = output
        self._format = format
        self._folder = output.resolve().with_name(f".{output.resolve().name}.unfinished")
        self._checkpoint = _Checkpoint({"format": format, **settings})

    @property
    def progress(self) -> Progress:
        return self._checkpoint.progress

    @classmethod
    @contextmanager
    def open(cls, output: Path, format: str, settings: Mapping[str, str], *, restart: bool) -> Iterator["Unfinished"]:
        """One run at a time has an output. A run that fails before its first checkpoint leaves nothing behind."""
        self = cls(output, format, settings)
        with writing_to(output):
            self._folder.mkdir(exist_ok=True)
            try:
                lock = FileLock(self._folder / _LOCK).acquire(blocking=False)
            except Timeout as error:
                raise InputError(f"Another run is writing {output}. Wait for it, or choose another file.") from error
        try:
            with lock, writing_to(output):
                if restart or not self._is_begun():
                    self._remove(_CHECKPOINT, _PIECES)
                else:
                    self._checkpoint = self._saved()
                yield self
        finally:
            with suppress(OSError):
                if not self._is_begun():
                    self._remove(_CHECKPOINT, _PIECES, _JOINED, _LOCK)
                    self._folder.rmdir()

    def refusal(self, cause: str) -> InputError:
        return InputError(
            f"{self._output} has an unfinished run in {self._folder}, and {cause}. Repeat that run's command to "
            "finish it, give --output another file, or discard it with --restart."
        )

    def finish(self, judged: Iterable[Chunk]) -> None:
        """Write the remaining chunks, then put the output in its place."""
        with (self._folder / _PIECES).open("ab") as pieces:
            pieces.truncate(self._checkpoint.length)
            for chunk in judged:
                self._append(pieces, chunk)
        if self._format == "jsonl":
            (self._folder / _PIECES).replace(self._output.resolve())
        else:
            from ppi_core.formats.parquet import join_parquet

            with whole_file(self._folder / _JOINED) as out:
                join_parquet(self._pieces(), out)
            (self._folder / _JOINED).replace(self._output.resolve())
        self._remove(_CHECKPOINT)

    def _append(self, pieces: BinaryIO, chunk: Chunk) -> None:
        """Lines need no frame. A piece of Parquet is a small file of its own, with its length before it."""
        write(chunk.documents, self._format, piece := BytesIO(), predictions=True)
        frame = b"" if self._format == "jsonl" else piece.tell().to_bytes(_LENGTH_BYTES)
        self._checkpoint.length += pieces.write(frame + piece.getvalue())
        pieces.flush()
        os.fsync(pieces.fileno())
        if chunk.end:
            with whole_file(self._folder / _CHECKPOINT) as out:
                out.write(_AS_JSON.dump_json(self._checkpoint))

    def _pieces(self) -> Iterator[bytes]:
        with (self._folder / _PIECES).open("rb") as pieces:
            while frame := pieces.read(_LENGTH_BYTES):
                yield pieces.read(int.from_bytes(frame))

    def _is_begun(self) -> bool:
        return (self._folder / _CHECKPOINT).exists() and (self._folder / _PIECES).exists()

    def _saved(self) -> _Checkpoint:
        try:
            saved = _AS_JSON.validate_json((self._folder / _CHECKPOINT).read_bytes())
        except ValueError as error:
            raise self.refusal("its checkpoint is damaged") from error
        if others := [name for name, value in self._checkpoint.settings.items() if saved.settings.get(name) != value]:
            raise self.refusal(f"this one differs in its {' and '.join(others)}")
        if (self._folder / _PIECES).stat().st_size < saved.length:
            raise self.refusal("its results are cut short")
        self._remove(_JOINED)
        return saved

    def _remove(self, *names: str) -> None:
        """These files, and what a killed `whole_file` left of them."""
        for name in names:
            for path in [self._folder / name, *self._folder.glob(f".{name}.*.partial")]:
                path.unlink(missing_ok=True)
