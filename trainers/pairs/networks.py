"""The default recipe for the tree models."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

import torch
from torch import Tensor

from ppi_core.encoder import Encoder
from ppi_core.networks.runtime import Runtime
from ppi_core.pairs.names import NETWORKS, READERS
from ppi_core.pairs.network import Architecture
from ppi_core.pairs.panel import Panel, PanelConfig
from ppi_core.pairs.skeleton import BINARISATION_LABEL
from ppi_core.syntax.parse import Parse
from trainers.descent import Run, descend
from trainers.pairs.lessons import Lesson, answers_of, encoded_afresh, pair_loss, shares_of

EPOCHS = 6
RATE = 3e-3
_OTHERS = 4
"""Other lessons for each main one. Learning from the path cues on many of them lifts each network towards the blend."""
_LESSONS_A_BATCH = 24
_BLENDED = ("dep-tree-lstm", *READERS)
"""With the path cues these are nearly as accurate as all the networks, at a fraction of the cost."""


def new_panel(architecture: Architecture, feature_width: int, parses: Sequence[Parse], seed: int) -> Panel:
    """Untrained models that know the labels of these parses."""
    torch.manual_seed(seed)
    labels = {BINARISATION_LABEL}
    for parse in parses:
        labels.update(parse.tags, parse.relations, (phrase.label for phrase in parse.phrases))
    blended = NETWORKS if architecture.published else _BLENDED
    return Panel(PanelConfig(feature_width, tuple(sorted(labels)), architecture, {}, blended))


def fit_networks(
    panel: Panel,
    epochs: Sequence[Sequence[Lesson]],
    *,
    rate: float,
    run: Run,
    tuned: Encoder | None = None,
    frozen: Collection[str] = (),
) -> None:
    """The networks share their batches, so each forest is built once, and share no weights.

    `tuned` is an encoder that learns with them.
    """
    device = run.runtime.device
    for lesson in {id(lesson): lesson for epoch in epochs for lesson in epoch}.values():
        lesson.example.move_to(device)

    def loss_of(chosen: Sequence[Lesson]) -> Tensor:
        examples = encoded_afresh(chosen, tuned.features) if tuned else [item.example for item in chosen]
        batch = panel.batch(examples, shares_of(chosen))
        answers = answers_of(chosen).to(device, non_blocking=True)
        scores = [network(batch, panel.engine)[0] for name, network in panel.networks.items() if name not in frozen]
        return pair_loss(scores, answers) / (2 * _LESSONS_A_BATCH)

    run = replace(run, runtime=for_tree_models(run.runtime))
    batches = [e[first : first + _LESSONS_A_BATCH] for e in epochs for first in range(0, len(e), _LESSONS_A_BATCH)]
    pretrained = tuned.model if tuned else None
    descend(panel, batches, loss_of, rate=rate, run=run, description="Tree models", pretrained=pretrained)


def for_tree_models(runtime: Runtime) -> Runtime:
    """Mixed precision only on a GPU: see `Panel`."""
    return replace(runtime, dtype=torch.float32) if runtime.device.type == "cpu" else runtime


def schedule(lessons: Sequence[Lesson], epochs: int, seed: int) -> list[list[Lesson]]:
    """Every epoch has all the main lessons, auxiliary ones until the last, and unlabelled ones to make up `_OTHERS`."""
    rng = random.Random(seed)
    main = [lesson for lesson in lessons if not lesson.auxiliary]
    auxiliary, unlabelled = ([x for x in lessons if x.auxiliary and x.labelled == wanted] for wanted in (True, False))
    shuffled = []
    for left in reversed(range(epochs)):
        share = len(main) * left // epochs
        others = (
            rng.sample(pool, min(len(pool), n))
            for pool, n in ((auxiliary, share), (unlabelled, _OTHERS * len(main) - share))
        )
        shuffled.append([*main, *chain.from_iterable(others)])
        rng.shuffle(shuffled[-1])
    return shuffled
