"""Measures the range of each channel that enters the encoder's linear layers, from which it is made 8-bit."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from ppi_core.encoder import Encoder

_SENTENCES = 1000


def save_ranges(encoder: Encoder, sentences: Sequence[Sequence[str]], path: Path) -> None:
    """The lowest and the highest value of each, on an even sample of the sentences."""
    ranges: dict[str, Tensor] = {}

    def widen(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2).float().cpu()
        ranges[name] = torch.stack(torch.cat([rows, ranges.get(name, rows[:1])]).aminmax(dim=0))

    hooks = [
        layer.register_forward_pre_hook(partial(widen, name))
        for name, layer in encoder.model.named_modules()
        if name.endswith(("query", "dense"))
    ]
    encoder.features(sentences[:: max(1, len(sentences) // _SENTENCES)])  # On one thread, as the hooks need.
    for hook in hooks:
        hook.remove()
    save_file(ranges, path)
