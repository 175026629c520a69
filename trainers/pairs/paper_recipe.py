"""The tree models as published: the paper's sizes, optimisers and schedule.

"Reduced by 80%" is read as multiplying the rate by 0.2. The paper gives no number of epochs, so training stops when
the rate has fallen three times, and the epoch with the best validation accuracy is kept.
"""

import random
from collections.abc import Sequence
from copy import deepcopy

import torch

from ppi_core.pairs.network import Architecture
from ppi_core.pairs.panel import Panel
from trainers.descent import Run, step
from trainers.pairs.lessons import Lesson, answers_of, pair_loss
from trainers.pairs.networks import for_tree_models

PUBLISHED = Architecture(
    published=True,
    reach=None,
    lstm_width=150,
    transformer_width=300,
    branches=6,
    inner_width=341,
    mlp_width=300,
    dropout=0.1,
    feature_dropout=0.0,
    word_dropout=0.0,
    name_dropout=0.0,
    word_scale=1.0,
)
MOST_EPOCHS = 10
_RATE, _DECAY, _MOST_DECAYS = 0.1, 0.2, 3
_PAIRS_A_BATCH = 10


def fit_as_published(panel: Panel, lessons: Sequence[Lesson], *, epochs: int, run: Run) -> None:
    """A tenth of the papers is set aside to drive the schedule. Every pair counts equally."""
    rng = random.Random(run.seed)
    papers = sorted({lesson.paper for lesson in lessons})
    aside = set(rng.sample(papers, max(1, len(papers) // 10)))
    training, validation = ([item for item in lessons if (item.paper in aside) == wanted] for wanted in (False, True))
    panel.to(run.runtime.device)
    for lesson in lessons:
        lesson.example.move_to(run.runtime.device)

    def scores(name: str, chosen: Sequence[Lesson]) -> tuple[torch.Tensor, torch.Tensor]:
        answers = answers_of(chosen).to(run.runtime.device)
        answers[1] = 1 / len(chosen)
        with for_tree_models(run.runtime).autocast():
            return panel.networks[name](panel.batch([lesson.example for lesson in chosen]), panel.engine)[0], answers

    @torch.no_grad()
    def right_answers(name: str) -> int:
        results = (scores(name, chosen) for chosen in _batches(validation))
        return sum(int(((given[:, 0] > 0) == answers[0]).sum()) for given, answers in results)

    for name, network in panel.networks.items():
        optimiser = (torch.optim.SGD if name.endswith("lstm") else torch.optim.Adagrad)(network.parameters(), _RATE)
        history, best, decays = [-1], network.state_dict(), 0
        for epoch in range(epochs):
            network.train()
            for chosen in run.track(_batches(rng.sample(training, len(training))), f"{name}, epoch {epoch + 1}"):
                given, answers = scores(name, chosen)
                step(optimiser, pair_loss([given], answers))
            network.eval()
            right = right_answers(name)
            if right > max(history):
                best = deepcopy(network.state_dict())
            decays += right < history[-1]
            history.append(right)
            if decays == _MOST_DECAYS:
                break
            optimiser.param_groups[0]["lr"] = _RATE * _DECAY**decays
        network.load_state_dict(best)


def _batches(lessons: Sequence[Lesson]) -> list[Sequence[Lesson]]:
    return [lessons[first : first + _PAIRS_A_BATCH] for first in range(0, len(lessons), _PAIRS_A_BATCH)]
