"""Per-dimension standardisation. A few dimensions of a transformer's states dwarf the rest."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class Standardise(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def fit(self, features: Sequence[Tensor]) -> None:
        """Take the statistics from an even sample of the training sentences."""
        sample = torch.cat([rows.cpu() for rows in features[:: max(1, len(features) // 1000)]]).float()
        self.mean.copy_(sample.mean(0))
        self.spread.copy_(sample.std(0, correction=0).clamp_min(1e-3))

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean.to(features.dtype)).div_(self.spread.to(features.dtype))
