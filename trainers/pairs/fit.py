"""Lessons to a whole panel, by either recipe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch

from ppi_core.encoder import Encoder
from ppi_core.pairs.batch import Example
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.verdicts import Values
from trainers.descent import Run
from trainers.pairs.calibration import calibrate
from trainers.pairs.conventions import fit_corpora, with_shares
from trainers.pairs.cues import fit_cues, with_cues
from trainers.pairs.lessons import Lesson, encoded_afresh, targets_of
from trainers.pairs.networks import EPOCHS, RATE, fit_networks, schedule
from trainers.pairs.paper_recipe import MOST_EPOCHS, fit_as_published


@dataclass(frozen=True)
class Fitted:
    """`tuned` is the encoder, if it was fine-tuned with the panel."""

    panel: Panel
    tuned: Encoder | None = None

    def examples(self, lessons: Sequence[Lesson]) -> list[Example]:
        if self.tuned is None:
            return [lesson.example for lesson in lessons]
        return encoded_afresh(lessons, self.tuned.encode)

    def log_odds(self, lessons: Sequence[Lesson]) -> dict[str, Values]:
        return self.panel.log_odds(self.examples(lessons))

    def calibrated_on(self, lessons: Sequence[Lesson]) -> "Fitted":
        self.panel.config = replace(
            self.panel.config, calibrations=calibrate(self.log_odds(lessons), targets_of(lessons))
        )
        return self


@dataclass(frozen=True)
class Learner:
    """The architecture of the `untrained` panel decides the recipe. `tunable` is an encoder to fine-tune, if any."""

    untrained: Panel
    run: Run
    epochs: int | None = None
    tunable: Encoder | None = None

    def fit(self, lessons: Sequence[Lesson]) -> Fitted:
        """A new panel with a convention for each corpus, not yet calibrated."""
        config, tuned = self.untrained.config, self.tunable.trainable() if self.tunable else None
        main = [lesson for lesson in lessons if not lesson.auxiliary]
        corpora = () if config.architecture.published else tuple(sorted({lesson.corpus for lesson in main}))
        torch.manual_seed(self.run.seed)
        panel = Panel(replace(config, corpora=corpora))
        panel.engine = self.untrained.engine
        panel.standardise.fit([lesson.example.features for lesson in main])
        fit_corpora(panel.conventions, main)
        lessons = with_shares(panel.conventions, lessons)
        fit_cues(panel, [lesson for lesson in lessons if lesson.labelled], self.run.seed)
        if panel.config.architecture.published:
            fit_as_published(panel, lessons, epochs=self.epochs or MOST_EPOCHS, run=self.run)
        else:
            main, others = ([x for x in lessons if x.auxiliary == wanted] for wanted in (False, True))
            epochs = schedule(main + with_cues(panel, others), self.epochs or EPOCHS, self.run.seed)
            fit_networks(panel, epochs, rate=RATE, run=self.run, tuned=tuned)
        return Fitted(panel.eval(), tuned)
