"""A tree model: node inputs, a cell run over each tree that it reads, and an MLP over the result."""

import torch
from torch import Tensor, nn

from ppi_core.networks.dropout import CheapDropout
from ppi_core.pairs.batch import PairBatch
from ppi_core.pairs.cell import Cell
from ppi_core.pairs.engine import Engine, run_by_level
from ppi_core.pairs.network import Architecture, Marks, PairNetwork, Sizes, Words
from ppi_core.pairs.pair_trees import MARK_VALUES, MARKS
from ppi_core.pairs.skeleton import Shape
from ppi_core.pairs.tree_lstm import TreeLstm
from ppi_core.pairs.tree_transformer import TreeTransformer

SHAPES: dict[str, tuple[Shape, ...]] = {
    "dep-tree-lstm": ("dependency",),
    "const-tree-lstm": ("binary",),
    "dep-tree-transformer": ("dependency",),
    "const-tree-transformer": ("constituency",),
    "dual-transformer": ("dependency", "constituency"),
}


class _Branch(nn.Module):
    """Reads one shape of tree into one vector a pair."""

    def __init__(self, cell: Cell, shape: Shape, architecture: Architecture, sizes: Sizes) -> None:
        super().__init__()
        self.cell = cell
        self.shape: Shape = shape
        self.architecture = architecture
        self.output_width = cell.width * (1 if architecture.published else 4)
        self.project = Words(architecture, sizes.features, cell.width)
        self.labels = nn.Embedding(sizes.labels, cell.width)
        self.marks = Marks(MARKS, MARK_VALUES, cell.width)
        nn.init.normal_(self.labels.weight, std=0.3)
        self.dropout = CheapDropout(architecture.dropout)

    def forward(self, batch: PairBatch, features: Tensor, engine: Engine) -> tuple[Tensor, Tensor]:
        forest, settings = batch.forest(self.shape), self.architecture
        inputs = self.project.of(features, batch.named).index_select(0, forest.word)
        if not settings.published:
            inputs = inputs + self.labels(forest.label) + self.marks(forest.marks)
        states, attention = engine(self.cell, forest, self.dropout(inputs))
        hidden = states[:, : self.cell.width]
        root = hidden.index_select(0, forest.roots)
        if settings.published:
            return root, attention
        peak = root.scatter_reduce(0, forest.pair[:, None].expand_as(hidden), hidden, "amax", include_self=False)
        proteins = hidden.index_select(0, forest.proteins.flatten()).view(len(root), -1)
        return torch.cat([root, peak, proteins], -1), attention


class TreeClassifier(PairNetwork):
    def __init__(self, name: str, architecture: Architecture, sizes: Sizes) -> None:
        branches = [_Branch(_cell(name, shape, architecture), shape, architecture, sizes) for shape in SHAPES[name]]
        super().__init__(architecture, sizes, sum(branch.output_width for branch in branches))
        self.branches = nn.ModuleList(branches)

    def forward(self, batch: PairBatch, engine: Engine = run_by_level) -> tuple[Tensor, list[Tensor]]:
        """The pairs' `scores`, and for each of the model's `SHAPES` the attention on every node of its forest."""
        features = self.feature_dropout(batch.features)
        vectors, attention = zip(*(branch(batch, features, engine) for branch in self.branches), strict=True)
        return self.scores(torch.cat(vectors, -1), batch), list(attention)


def _cell(name: str, shape: Shape, architecture: Architecture) -> Cell:
    if name.endswith("lstm"):
        return TreeLstm(width=architecture.lstm_width, binary=shape == "binary")
    return TreeTransformer(
        width=architecture.transformer_width,
        branches=architecture.branches,
        inner_width=architecture.inner_width,
        dropout=0.1,
        own_word=shape == "dependency",
    )
