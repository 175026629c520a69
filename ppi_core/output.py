"""Writing a file so that a failure leaves what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ppi_core.errors import InputError, is_full_disk


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's errors into one that names the file."""
    try:
        yield
    except OSError as error:
        remedy = "Free some space" if is_full_disk(error) else "Choose another place"
        raise InputError(f"{path} could not be written ({error.strerror or error}). {remedy}.") from error


def is_stream(path: Path) -> bool:
    """A device or a pipe is written to, never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def whole_file(path: Path, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """The file appears under its name only once the block has ended without an error."""
    partial = path.resolve().with_name(f".{path.name}.{os.getpid()}.partial")
    with writing_to(path):
        if is_stream(path):
            with path.open("wb") as out:
                yield out
            return
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as out:
                yield out
                out.flush()
                os.fsync(out.fileno())
            partial.replace(path.resolve())
        finally:
            partial.unlink(missing_ok=True)
