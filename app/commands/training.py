"""`ppi train`: a bundle from data files."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, cast

import typer

from app.commands.terminal import Device, Engine, StanzaFolder, StanzaPackage, say, show_progress

Data = Annotated[Path, typer.Argument(metavar="DATA", help="The folder of corpora; its archives need no unpacking.")]
Recipe = Annotated[Literal["default", "paper"], typer.Option(help="paper trains the tree models as published.")]
Epochs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Instead of each part's own number.")]
Encoder = Annotated[str | None, typer.Option(metavar="ID|DIR", help="Any Hugging Face model, for the tree models.")]
FineTune = Annotated[bool, typer.Option("--fine-tune", help="Let the tree models' encoder learn too.")]


class PartName(StrEnum):
    parser = "parser"
    tagger = "tagger"
    pairs = "pairs"
    hvs = "hvs"


def train(
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The new bundle's folder.")],
    part: Annotated[list[PartName] | None, typer.Option(help="Rebuild only this part. It can be repeated.")] = None,
    base: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="The other parts' bundle. [default: the shipped one]")
    ] = None,
    parser: Annotated[Literal["builtin", "stanza"] | None, typer.Option(help="The new bundle's parser.")] = None,
    stanza_package: StanzaPackage = "craft",
    stanza_folder: StanzaFolder = None,
    recipe: Recipe = "default",
    encoder: Encoder = None,
    fine_tune: FineTune = False,
    teacher: Annotated[
        str | None, typer.Option(metavar="ID|DIR", help="A Hugging Face model to fine-tune, and then distil.")
    ] = None,
    hold_out: Annotated[bool, typer.Option("--hold-out", help="Never train on the held-out papers.")] = False,
    epochs: Epochs = None,
    seed: int = 0,
    device: Device = "auto",
    engine: Engine = "torch",
) -> None:
    """Train a bundle, or some of its parts, and score each on held-out papers."""
    from ppi_core.bundle import Bundle, StanzaSpec
    from ppi_core.networks.runtime import Runtime
    from trainers.bundle import train_bundle
    from trainers.descent import Run
    from trainers.parts.job import Options

    # A bundle is passed around, so it names no folder of the machine that trained it.
    places = {str(data): "DATA", str(output): "DIR", str(base): "BUNDLE"}
    if teacher and Path(teacher).is_dir():
        places[str(Path(teacher))] = "TEACHER"
    command = " ".join(["ppi", *(places.get(str(Path(word)), word) for word in sys.argv[1:])])
    bundle = train_bundle(
        data,
        output,
        options=Options(command, recipe, hold_out, epochs, fine_tune, teacher),
        run=Run(Runtime.choose(device), seed, show_progress),
        parts=cast(Any, [name.value for name in part or PartName]),
        base=Bundle.open(base) if part or base else None,
        syntax=StanzaSpec.of(stanza_package, stanza_folder) if parser == "stanza" else parser,
        pair_encoder=encoder,
        engine=engine,
    )
    for name, training in bundle.manifest.parts.items():
        for subject, scores in training.scores.items():
            figures = ", ".join(f"{measure} {value}" for measure, value in scores.get("pooled", scores).items())
            say(f"{name}, {subject}: {figures}")
    say(f"Wrote bundle {bundle.id} to {output}.")
