"""What the trainer of each part is given."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from torch import Tensor

from ppi_core.bundle import Training
from ppi_core.encoder import Encoder
from ppi_core.errors import InputError
from ppi_core.stages import Stages
from trainers.corpora.interactions import LabelledSentence, read_ppi_corpora
from trainers.descent import Run
from trainers.feature_cache import cached_features


@dataclass(frozen=True)
class Options:
    """With `hold_out`, the measured weights are kept, and are not fitted again on all the data.

    With `fine_tune`, the pair encoder learns with the tree models. `teacher` is a model to fine-tune and distil.
    """

    command: str = "ppi train"
    recipe: Literal["default", "paper"] = "default"
    hold_out: bool = False
    epochs: int | None = None
    fine_tune: bool = False
    teacher: str | None = None

    def __post_init__(self) -> None:
        if self.fine_tune and self.recipe == "paper":
            raise InputError("The paper's recipe keeps the encoder frozen. Leave out --fine-tune or --recipe.")
        if self.teacher and (self.fine_tune or self.recipe == "paper"):
            raise InputError("--teacher needs the default, frozen recipe. Leave out --fine-tune or --recipe.")


@dataclass(frozen=True)
class Job:
    """`stages` are those of the bundle being built, in which the earlier parts are already written."""

    data: Path
    stages: Stages
    options: Options
    run: Run

    @property
    def folder(self) -> Path:
        return self.stages.bundle.folder

    def features(self, encoder: Encoder, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        return cached_features(encoder, sentences, self.run.track)

    def labelled_pairs(self) -> list[LabelledSentence]:
        labelled = [item for item in read_ppi_corpora(self.data / "ppi") if len(item.sentence.mentions) > 1]
        if not labelled:
            raise self.missing("ppi/NAME-train.xml")
        return labelled

    @staticmethod
    def missing(what: str) -> InputError:
        return InputError(f"The training data has no {what}. docs/training.md lists the files that each part needs.")

    def record(self, sentences: Iterable[tuple[str, str | None]], scores: dict[str, Any]) -> Training:
        """The manifest's entry, from the corpus and the paper of each sentence that was trained on."""
        corpora, papers = zip(*sentences, strict=True)
        known = tuple(sorted(set(filter(None, papers))))
        return Training(self.options.command, self.run.seed, dict(Counter(corpora)), known, scores)
