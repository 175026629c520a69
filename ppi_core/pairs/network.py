"""What every network that scores pairs has: its settings, and an MLP over one vector a pair."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from ppi_core.networks.dropout import CheapDropout
from ppi_core.pairs.batch import PairBatch
from ppi_core.pairs.candidates import TRAIT_VALUES, TRAITS


@dataclass(frozen=True)
class Architecture:
    """`published` is the paper's reading: names replaced before encoding, words as the only inputs, the root as output.

    `reach` is how many ancestors above the path between the proteins are read, or None for the whole tree.
    Hiding whole words in training, names above all, and scaling words down make a model lean on the tree instead of
    memorising proteins, which is worth about a point of F1.
    """

    published: bool = False
    reach: int | None = 0
    lstm_width: int = 80
    transformer_width: int = 96
    reader_width: int = 64
    branches: int = 3
    inner_width: int = 96
    mlp_width: int = 128
    dropout: float = 0.12
    feature_dropout: float = 0.2
    word_dropout: float = 0.1
    name_dropout: float = 0.4
    word_scale: float = 0.25


@dataclass(frozen=True)
class Sizes:
    """What a panel's networks read: the width of the features, and how many labels and conventions there are."""

    features: int
    labels: int
    conventions: int


class Marks(nn.Module):
    """The sum of one embedding for each column of small integers."""

    def __init__(self, columns: int, values: int, width: int) -> None:
        super().__init__()
        self.values = values
        self.table = nn.Parameter(0.3 * torch.randn(columns * values, width))

    def forward(self, marks: Tensor) -> Tensor:
        rows = marks + self.values * torch.arange(marks.shape[1], device=marks.device)
        return nn.functional.embedding_bag(rows, self.table, mode="sum")


class Words(nn.Linear):
    """Projects the words' features, and hides some words in training."""

    def __init__(self, architecture: Architecture, feature_width: int, width: int) -> None:
        super().__init__(feature_width, width)
        self.architecture = architecture

    def of(self, features: Tensor, named: Tensor) -> Tensor:
        settings = self.architecture
        words = self(features).float() * settings.word_scale
        if not self.training:
            return words
        rates = torch.where(named, settings.name_dropout, settings.word_dropout)
        return words * (torch.rand_like(rates) >= rates)[:, None]


class PairNetwork(nn.Module):
    def __init__(self, architecture: Architecture, sizes: Sizes, vector_width: int) -> None:
        super().__init__()
        self.published = architecture.published
        self.feature_dropout = CheapDropout(architecture.feature_dropout)
        self.hidden = nn.Linear(vector_width, architecture.mlp_width)
        self.traits = Marks(TRAITS, TRAIT_VALUES, architecture.mlp_width)
        self.dropout = CheapDropout(architecture.dropout)
        self.output = nn.Linear(architecture.mlp_width, 2)
        self.conventions = nn.Parameter(torch.zeros(sizes.conventions, architecture.mlp_width))

    def scores(self, vectors: Tensor, batch: PairBatch) -> Tensor:
        """Of shape (pairs, 2). The first is the log-odds of interacting, by the batch's shares of the conventions.

        Only training reads the second, a correction to the first for the auxiliary corpora.
        """
        hidden = self.hidden(self.dropout(vectors)).float()
        if not self.published:
            hidden = hidden + self.traits(batch.traits)
        hidden = self.dropout(hidden.relu())
        own, auxiliary = self.output(hidden).float().unbind(-1)
        return torch.stack([own + (hidden * (batch.shares @ self.conventions)).sum(-1), auxiliary], -1)
