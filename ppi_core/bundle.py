"""A bundle: one folder of safetensors and JSON that holds all that is needed to predict, the encoder aside."""

import json
from dataclasses import dataclass, replace
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from ppi_core.encoder_spec import EncoderSpec
from ppi_core.errors import BundleError

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("shipped")
MANIFEST = "manifest.json"
TUNED_ENCODER = "pairs-encoder.safetensors"
ENCODER_RANGES = "tagger-encoder-ranges.safetensors"
Part = Literal["tagger", "parser", "pairs", "hvs"]
"""Each part's files are named after it."""


@dataclass(frozen=True)
class StanzaSpec:
    """A package of Stanza's English models, in `folder` or else in Stanza's own download folder."""

    package: str = "craft"
    folder: str | None = None

    @classmethod
    def of(cls, package: str, folder: Path | None) -> "StanzaSpec":
        return cls(package, str(folder.resolve()) if folder else None)


@dataclass(frozen=True)
class Training:
    """How a part was made. `scores` were measured before any held-out paper was trained on."""

    command: str
    seed: int
    data: dict[str, int]  # sentences by corpus
    papers: tuple[str, ...]
    scores: dict[str, Any]


@dataclass(frozen=True)
class Manifest:
    """`encoder` feeds the tagger and the built-in parser, and `pair_encoder` the tree models.

    A bundle that was retrained names its `parent`, and the row numbers of the `decisions` that it was trained on.
    """

    encoder: EncoderSpec
    pair_encoder: EncoderSpec
    parser: Literal["builtin"] | StanzaSpec
    parts: dict[Part, Training]
    files: dict[str, str]  # SHA-256 by name
    parent: str | None = None
    decisions: tuple[int, ...] = ()
    format_version: int = FORMAT_VERSION

    @property
    def papers(self) -> set[str]:
        """The public papers that any part was trained on."""
        return {paper for training in self.parts.values() for paper in training.papers}


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    @property
    def id(self) -> str:
        """The same for bundles with the same weights."""
        return sha256(json.dumps(sorted(self.manifest.files.items())).encode()).hexdigest()[:12]

    @classmethod
    def open(cls, folder: str | Path | None = None) -> "Bundle":
        """Read the manifest, and check every file against it."""
        folder = SHIPPED if folder is None else Path(folder)
        if not (folder / MANIFEST).is_file():
            raise BundleError(f"{folder} is not a bundle: it has no {MANIFEST}. Give a folder that `ppi train` wrote.")
        name = MANIFEST
        try:
            written = json.loads((folder / MANIFEST).read_bytes())
            if written["format_version"] not in range(1, FORMAT_VERSION + 1):
                raise BundleError(
                    f"The bundle in {folder} has format {written['format_version']!r}, and this version reads "
                    f"up to {FORMAT_VERSION}. Upgrade PPI Curator."
                )
            manifest = TypeAdapter(Manifest).validate_python(written)
            for name, checksum in manifest.files.items():
                if _checksum(folder / name) != checksum:
                    raise ValueError(name)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise damaged(folder, name) from error
        return cls(folder, manifest)


def damaged(folder: Path, name: str) -> BundleError:
    remedy = "Reinstall PPI Curator" if folder == SHIPPED else "Copy it again, or rebuild it with `ppi train`"
    return BundleError(f"The bundle in {folder} is damaged: {name} is missing or changed. {remedy}.")


def checksums(folder: Path) -> dict[str, str]:
    return {path.name: _checksum(path) for path in sorted(folder.iterdir()) if path.name != MANIFEST}


def write_manifest(folder: Path, manifest: Manifest) -> None:
    current = replace(manifest, format_version=FORMAT_VERSION)
    (folder / MANIFEST).write_bytes(TypeAdapter(Manifest).dump_json(current, indent=1) + b"\n")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
