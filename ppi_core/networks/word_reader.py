"""The trunk of the tagger and of the parser: encoder features and spelling, read in both directions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ppi_core.networks.both_ways import both_ways
from ppi_core.networks.dropout import CheapDropout
from ppi_core.networks.standardise import Standardise
from ppi_core.text.words import plain_spelling

_SPELLING_BYTES = 14
_SPELLING_WIDTH = 64


@dataclass(frozen=True)
class WordBatch:
    """Padded sentences."""

    features: Tensor  # (sentences, words, encoder width)
    spellings: Tensor  # (distinct words, bytes)
    spelling_of: Tensor  # (sentences, words), rows of `spellings`
    lengths: Tensor  # (sentences,)

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]], features: Sequence[Tensor], device: torch.device) -> "WordBatch":
        rows: dict[str, int] = {}
        spelling_of = [torch.tensor([rows.setdefault(word, len(rows)) for word in words]) for words in sentences]
        spellings = np.frombuffer(b"".join(map(_spelling, rows)), np.uint8).reshape(len(rows), _SPELLING_BYTES)
        return cls(
            pad_sequence(list(features), batch_first=True).to(device),
            torch.tensor(spellings, dtype=torch.long, device=device),
            pad_sequence(spelling_of, batch_first=True).to(device),
            torch.tensor([len(words) for words in sentences], device=device),
        )

    @property
    def mask(self) -> Tensor:
        return torch.arange(self.features.shape[1], device=self.lengths.device) < self.lengths[:, None]


@lru_cache(maxsize=1 << 16)
def _spelling(word: str) -> bytes:
    """The word between two markers, less its middle if it is long. The encoder is uncased, so case enters here."""
    marked = b"\x01" + plain_spelling(word).encode(errors="replace") + b"\x02"
    half = _SPELLING_BYTES // 2
    return marked[:half] + marked[-half:] if len(marked) > _SPELLING_BYTES else marked.ljust(_SPELLING_BYTES, b"\0")


class WordReader(nn.Module):
    """Maps a batch to states of shape (sentences, words, 2 * hidden_width), forward half first."""

    def __init__(
        self, *, feature_width: int, hidden_width: int, depth: int, dropout: float, hint_width: int = 0
    ) -> None:
        super().__init__()
        self.standardise = Standardise(feature_width)
        self.project = nn.Linear(feature_width, 256)
        self.characters = nn.Embedding(256, 24)
        self.trigrams = nn.Linear(3 * 24, _SPELLING_WIDTH)
        widths = [256 + _SPELLING_WIDTH + hint_width] + [2 * hidden_width] * (depth - 1)
        self.forwards = nn.ModuleList(nn.LSTM(width, hidden_width, batch_first=True) for width in widths)
        self.backwards = nn.ModuleList(nn.LSTM(width, hidden_width, batch_first=True) for width in widths)
        self.feature_dropout = CheapDropout(dropout / 2)
        self.dropout = CheapDropout(dropout)

    def forward(self, batch: WordBatch, hints: Tensor | None = None) -> Tensor:
        projected = self.project(self.feature_dropout(self.standardise(batch.features)))
        spelled = self.trigrams(self.characters(batch.spellings).unfold(1, 3, 1).flatten(2)).amax(1).relu()
        parts = [projected, spelled[batch.spelling_of], *([] if hints is None else [hints.to(projected.dtype)])]
        states = torch.cat(parts, -1)
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            states = both_ways(forwards, backwards, self.dropout(states), batch.mask)
        return self.dropout(states)
