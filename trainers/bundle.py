"""Builds a bundle from data files, taking the parts that are not rebuilt from another bundle."""

import shutil
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ppi_core.bundle import Bundle, Manifest, Part, StanzaSpec, Training, checksums, write_manifest
from ppi_core.encoder_spec import EncoderSpec
from ppi_core.encoding.pretrained import pinned_spec
from ppi_core.errors import InputError
from ppi_core.pairs.engine import engine_named
from ppi_core.stages import Stages
from trainers.corpora.archives import unpacked
from trainers.descent import Run
from trainers.parts import hvs, pairs, parser, tagger
from trainers.parts.job import Job, Options

# Eight of its twelve layers: the other four add half a point of average precision, and half as much time again.
ENCODER = EncoderSpec(
    "intfloat/e5-small-v2", "ffb93f3bd4047442299a41ebb6fa998a38507c52", ((1, 2, 3), (4, 5, 6), (7, 8))
)
TRAINERS: dict[Part, Callable[[Job], Training]] = {
    "parser": parser.train,
    "tagger": tagger.train,
    "pairs": pairs.train,
    "hvs": hvs.train,
}


def train_bundle(
    data: Path,
    output: Path,
    *,
    options: Options,
    run: Run,
    parts: Collection[Part] = tuple(TRAINERS),
    base: Bundle | None = None,
    syntax: Literal["builtin"] | StanzaSpec | None = None,
    pair_encoder: str | None = None,
    engine: str = "torch",
) -> Bundle:
    """The folder appears only when it is whole. Another parser or pair encoder means new tree models too."""
    if output.exists() and not (output.is_dir() and next(output.iterdir(), None) is None):
        raise InputError(f"{output} already exists. Give --output a new or empty folder.")
    before = base.manifest if base else Manifest(ENCODER, ENCODER, "builtin", {}, {})
    manifest = replace(
        before,
        parser=syntax or before.parser,
        pair_encoder=pinned_spec(pair_encoder) if pair_encoder else before.pair_encoder,
    )
    wanted, builtin = set(parts), manifest.parser == "builtin"
    if builtin and "parser" not in before.parts:
        wanted.add("parser")
    other_recipe = options.recipe == "paper" or options.fine_tune or options.teacher
    if base and (manifest != before or "parser" in wanted or other_recipe):
        wanted.add("pairs")
    present = [part for part in TRAINERS if part in {*wanted, *before.parts} and (builtin or part != "parser")]

    with unpacked(data) as files, _beside(output) as temporary:
        if options.teacher:
            pairs.check_teacher(options.teacher, files)
        folder = Path(temporary) / "bundle"
        folder.mkdir()
        kept = tuple(part for part in present if part not in wanted)
        inherited = {name: checksum for name, checksum in before.files.items() if name.startswith(kept)}
        if base:
            for name in inherited:
                shutil.copyfile(base.folder / name, folder / name)
        stages = Stages(Bundle(folder, replace(manifest, files=inherited)), run.runtime, engine_named(engine))
        job = Job(files, stages, options, run)
        records = {part: before.parts[part] if part in kept else TRAINERS[part](job) for part in present}
        write_manifest(folder, replace(manifest, parts=records, files=checksums(folder)))
        if output.exists():
            output.rmdir()
        folder.rename(output)
    return Bundle.open(output)


def _beside(output: Path) -> TemporaryDirectory[str]:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        return TemporaryDirectory(prefix=f".{output.name}.", dir=output.parent)
    except OSError as error:
        raise InputError(f"{output} could not be written ({error.strerror}). Choose another place.") from error
