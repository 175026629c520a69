"""The frozen transformer: one pass a sentence gives the word features that every head reads."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor, nn

from ppi_core.encoder_spec import EncoderSpec
from ppi_core.encoding.pretrained import Pretrained
from ppi_core.encoding.transformer import Transformer
from ppi_core.networks.batching import Mapper, map_by_length
from ppi_core.networks.runtime import Runtime
from ppi_core.text.words import plain_spelling

_REMEMBERED_WORDS = 100_000


class Encoder:
    def __init__(self, spec: EncoderSpec, transformer: Transformer, runtime: Runtime) -> None:
        self.spec = spec
        self.runtime = runtime
        self.transformer = transformer
        self.width = transformer.width * len(spec.layers)
        self._window = transformer.positions - 2
        self._subwords_a_batch = 256 if runtime.device.type == "cpu" else 2048  # A core's cache holds no more.
        self._subwords: dict[str, list[int]] = {}

    @classmethod
    def load(cls, spec: EncoderSpec, runtime: Runtime) -> "Encoder":
        return cls(spec, Pretrained.load(spec, runtime), runtime)

    @property
    def fingerprint(self) -> list[object]:
        """Equal for encoders that give the same features. A folder has no revision, so its files' times stand in."""
        times = [file.stat().st_mtime_ns for file in sorted(Path(self.spec.name).glob("*"))]
        return [asdict(self.spec), str(self.runtime.dtype), self.transformer.variant, times]

    @property
    def model(self) -> nn.Module:
        assert isinstance(self.transformer, Pretrained), "An 8-bit transformer has no torch module."
        return self.transformer.model

    def trainable(self) -> "Encoder":
        """The model as it was published, in float32 and with gradients."""
        fresh = Encoder.load(self.spec, replace(self.runtime, dtype=torch.float32))
        fresh.model.requires_grad_(True)
        return fresh

    def use_weights(self, weights: dict[str, Tensor], checksum: str) -> None:
        """Take fine-tuned weights."""
        self.model.load_state_dict(weights)
        self.transformer.variant = checksum

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """A (words, width) tensor for each sentence: the mean of each word's first and last subword."""
        return self._features(sentences, torch.no_grad()(self.transformer.run), self.runtime.map)

    def features(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """The same, with gradients if the encoder is trainable."""
        return self._features(sentences, self.transformer.run, map)

    def _features(
        self, sentences: Sequence[Sequence[str]], run: Callable[[Sequence[list[int]]], Tensor], mapper: Mapper
    ) -> list[Tensor]:
        subwords = self._split(sentences)
        flat = [[piece for word in words for piece in word] for words in subwords]
        windows = [(index, *window) for index, ids in enumerate(flat) for window in self._windows(len(ids))]
        rows = [flat[index][read] for index, read, _ in windows]
        by_row = map_by_length(
            lambda batch: run([rows[row] for row in batch]).unbind(),
            list(map(len, rows)),
            self._subwords_a_batch,
            mapper,
        )
        states: list[list[Tensor]] = [[] for _ in sentences]
        for row, (index, _, kept) in enumerate(windows):
            states[index].append(by_row[row][kept])
        return list(map(self._by_word, subwords, states))

    def _by_word(self, subwords: list[list[int]], parts: list[Tensor]) -> Tensor:
        whole = parts[0] if len(parts) == 1 else torch.cat(parts)
        edges = torch.tensor(list(accumulate(map(len, subwords), initial=0)), device=whole.device)
        return whole.index_select(0, edges[:-1]).lerp_(whole.index_select(0, edges[1:] - 1), 0.5).to(self.runtime.dtype)

    def _split(self, sentences: Sequence[Sequence[str]]) -> list[list[list[int]]]:
        if len(self._subwords) > _REMEMBERED_WORDS:
            self._subwords = {}
        known = self._subwords
        if new := list({word for words in sentences for word in words if word not in known}):
            known.update(zip(new, self.transformer.pieces(list(map(plain_spelling, new))), strict=True))
        return [[known[word] for word in words] for words in sentences]

    def _windows(self, length: int) -> list[tuple[slice, slice]]:
        """The subwords that each window reads, and which of its states are kept. Windows overlap by half."""
        if length <= self._window:
            return [(slice(length), slice(length))]
        step, margin = self._window // 2, self._window // 4
        windows = []
        for first in range(0, length, step):
            start = min(max(first - margin, 0), length - self._window)
            windows.append(
                (slice(start, start + self._window), slice(first - start, min(first + step, length) - start))
            )
        return windows
