"""What the encoder needs of a transformer."""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor


class Transformer(Protocol):
    width: int
    """Of one layer."""
    positions: int
    """The most subwords in a row, its two special tokens included."""
    variant: str
    """Tells apart the transformers of one `EncoderSpec` that give different features."""

    def pieces(self, words: list[str]) -> list[list[int]]:
        """Each word's subwords, at least one."""

    def run(self, rows: Sequence[list[int]]) -> Tensor:
        """The mean of each group of layers, side by side, for each subword of each row. Rows are padded at the end."""
