"""A BiLSTM over a pair's path words. It sees their order, which the tree models do not, at half their cost."""

import torch
from torch import Tensor, nn

from ppi_core.networks.both_ways import both_ways
from ppi_core.pairs.batch import PairBatch
from ppi_core.pairs.engine import Engine, run_by_level
from ppi_core.pairs.network import Architecture, Marks, PairNetwork, Sizes, Words
from ppi_core.pairs.pair_trees import MARK_VALUES
from ppi_core.pairs.path_words import WORD_MARKS


class PathReader(PairNetwork):
    def __init__(self, architecture: Architecture, sizes: Sizes) -> None:
        width = architecture.reader_width
        super().__init__(architecture, sizes, 2 * width)
        self.project = Words(architecture, sizes.features, width)
        self.labels = nn.EmbeddingBag(sizes.labels, width, mode="sum")
        nn.init.normal_(self.labels.weight, std=0.3)
        self.marks = Marks(WORD_MARKS, MARK_VALUES, width)
        self.forwards = nn.LSTM(width, width, batch_first=True)
        self.backwards = nn.LSTM(width, width, batch_first=True)

    def forward(self, batch: PairBatch, engine: Engine = run_by_level) -> tuple[Tensor, list[Tensor]]:
        """As a tree model's, with no attention."""
        path = batch.path
        words = self.project.of(self.feature_dropout(batch.features), batch.named)
        inputs = self.dropout(words.index_select(0, path.word) + self.labels(path.labels) + self.marks(path.marks))
        peaks = torch.cat([self._peaks(inputs, rows, mask) for rows, mask in path.groups])
        return self.scores(peaks.index_select(0, path.order), batch), []

    def _peaks(self, inputs: Tensor, rows: Tensor, mask: Tensor) -> Tensor:
        padded = inputs.index_select(0, rows.flatten()).unflatten(0, rows.shape)
        return torch.where(mask[..., None], both_ways(self.forwards, self.backwards, padded, mask).float(), -1).amax(1)
