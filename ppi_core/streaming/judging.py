"""Judging chunks, by the same code in this process and in a cluster's workers."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import ppi_core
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


def load_judge(bundle: Path, settings: Settings) -> Callable[[Chunk], Chunk]:
    extractor = ppi_core.load(bundle, device=settings.device, precision=settings.precision, engine=settings.engine)

    def judge(chunk: Chunk) -> Chunk:
        refusals: list[InputError] = []
        judged = extractor.extract(
            chunk.documents, models=settings.models, retag=settings.retag, on_refusal=refusals.append
        )
        documents = list(map(_without_parses, judged))
        return Chunk(documents, chunk.end, (*chunk.refusals, *map(str, refusals)))

    return judge


def _without_parses(document: Document) -> Document:
    """No format holds them, and they would be most of what a worker sends back."""
    return replace(document, sentences=tuple(replace(sentence, parse=None) for sentence in document.sentences))
