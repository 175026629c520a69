"""Runs an evaluation. Each finished fold is kept in the data folder, so an interrupted one resumes."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from ppi_core.bundle import TUNED_ENCODER
from ppi_core.encoding.pretrained import pinned_spec
from ppi_core.errors import InputError
from ppi_core.extractor import Extractor
from ppi_core.home import data_folder
from ppi_core.output import whole_file
from ppi_core.stages import Stages
from trainers.corpora.interactions import read_ppi_corpora
from trainers.descent import Run
from trainers.evaluation import cross_validation
from trainers.evaluation.end_to_end import end_to_end
from trainers.evaluation.results import Fold, Settings
from trainers.parts.job import Job, Options

Step = TypeVar("Step")
RECIPES = 2
"""Raise it with any change to training, so that no fold from before the change is resumed."""
_FOLD = TypeAdapter(Fold)


def evaluate(stages: Stages, data: Path, settings: Settings, run: Run) -> list[Fold]:
    """`stages` lend their parser and encoder; only the end-to-end protocol scores their other weights."""
    labelled = read_ppi_corpora(data / "ppi", "*" if settings.protocol == "end-to-end" else "train")
    if not labelled:
        raise InputError(f"{data} has no ppi/NAME-train.xml. Run `ppi corpora download`, or give another folder.")
    names = {item.corpus for item in labelled}
    if unknown := sorted(set(settings.corpora) - names):
        raise InputError(f"There is no corpus {unknown[0]!r}. Choose from {', '.join(sorted(names))}.")
    labelled = [item for item in labelled if item.corpus in (settings.corpora or names)]

    stage = ""

    def track(steps: Sequence[Step], description: str, /) -> Iterable[Step]:
        return run.track(steps, stage + description)

    manifest = stages.bundle.manifest
    if settings.protocol == "end-to-end":
        folds: list[Callable[[], Fold]] = [partial(end_to_end, Extractor(stages), labelled)]
        weights = manifest.files
    else:
        # A fine-tuned encoder has seen the labels of every fold, so the folds start from the original.
        files = {name: checksum for name, checksum in manifest.files.items() if name != TUNED_ENCODER}
        encoder = pinned_spec(settings.encoder) if settings.encoder else manifest.pair_encoder
        manifest = replace(manifest, files=files, pair_encoder=encoder)
        weights = {name: checksum for name, checksum in files.items() if name.startswith("parser")}
        options = Options(recipe=settings.recipe, epochs=settings.epochs, fine_tune=settings.fine_tune)
        lent = replace(stages, bundle=replace(stages.bundle, manifest=manifest))
        job = Job(data, lent, options, replace(run, track=track))
        folds = list(cross_validation.folds(job, [item for item in labelled if item.labels], settings))

    contents = [(item.paper, item.sentence.text, item.sentence.mentions, item.labels) for item in labelled]
    key = json.dumps(
        [RECIPES, asdict(settings), weights, manifest.parser, manifest.pair_encoder, contents], default=repr
    )
    folder = data_folder() / "evaluations" / sha256(key.encode()).hexdigest()[:16]
    results = []
    for number, fold in enumerate(folds, 1):
        stage, path = f"Fold {number} of {len(folds)}: ", folder / f"fold-{number}.json"
        if not path.exists():
            written = _FOLD.dump_json(fold())
            with whole_file(path, make_folder=True) as out:
                out.write(written)
        results.append(_FOLD.validate_json(path.read_bytes()))
    return results
