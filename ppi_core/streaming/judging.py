"""Judging chunks, by the same code in this process and in a cluster's workers."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import ppi_core
from ppi_core.batches import BATCHES_AT_ONCE, batches_of
from ppi_core.bundle import MANIFEST, Bundle
from ppi_core.document import Document
from ppi_core.errors import InputError
from ppi_core.streaming.chunks import Chunk


@dataclass(frozen=True)
class Settings:
    """Whatever decides the results, the input aside. `bundle` is the checksum of its manifest."""

    bundle: str
    models: tuple[str, ...]
    retag: bool
    device: str
    precision: str
    engine: str
    version: str

    @classmethod
    def of(
        cls, bundle: Bundle, *, models: tuple[str, ...], retag: bool, device: str, precision: str, engine: str
    ) -> "Settings":
        checksum = sha256((bundle.folder / MANIFEST).read_bytes()).hexdigest()
        return cls(checksum, models, retag, device, precision, engine, installed_version())

    def described(self) -> dict[str, str]:
        return {name: str(value) for name, value in asdict(self).items()}


def installed_version() -> str:
    return version("ppi-curator")


class Judge:
    def __init__(self, bundle: Path, settings: Settings) -> None:
        self._settings = settings
        self._extractor = ppi_core.load(
            bundle, device=settings.device, precision=settings.precision, engine=settings.engine
        )
        _ = self._extractor.stages.encoder  # On this thread, where Ctrl-C can stop its download.

    def __call__(self, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """The judged chunks, in order. The cores go on to the next one while the last is finished and written."""
        documents: list[Document] = []
        refusals: list[str] = []
        for piece, ended in self._extractor.stages.runtime.map(self._judged, _pieces(chunks), BATCHES_AT_ONCE):
            documents += piece.documents
            refusals += piece.refusals
            if ended:
                yield Chunk(documents, ended.end, (*ended.refusals, *refusals))
                documents, refusals = [], []

    def _judged(self, piece: tuple[list[Document], Chunk | None]) -> tuple[Chunk, Chunk | None]:
        (batch, ended), settings = piece, self._settings
        refusals: list[InputError] = []
        judged = self._extractor.extract(
            batch, models=settings.models, retag=settings.retag, on_refusal=refusals.append
        )
        documents = list(map(_without_parses, judged))
        return Chunk(documents, None, tuple(map(str, refusals))), ended


def _pieces(chunks: Iterable[Chunk]) -> Iterator[tuple[list[Document], Chunk | None]]:
    """Each batch, with the chunk that it ends, if any."""
    for chunk in chunks:
        *earlier, last = list(batches_of(chunk.documents)) or [[]]
        yield from ((batch, None) for batch in earlier)
        yield last, chunk


def _without_parses(document: Document) -> Document:
    """No format holds them, and they would be most of what a worker sends back."""
    return replace(document, sentences=tuple(replace(sentence, parse=None) for sentence in document.sentences))
