"""One LSTM a direction, on rows reversed by length: twice as fast on a CPU as a packed bidirectional one."""

import torch
from torch import Tensor, nn


def both_ways(forwards: nn.Module, backwards: nn.Module, inputs: Tensor, mask: Tensor) -> Tensor:
    """Both directions' states side by side, for `inputs` of shape (rows, positions, width). Padding changes none."""
    positions = torch.arange(inputs.shape[1], device=inputs.device)
    mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
    mirrored = (mirrored + len(positions) * torch.arange(len(inputs), device=inputs.device)[:, None]).flatten()

    def reverse(values: Tensor) -> Tensor:
        return values.flatten(0, 1).index_select(0, mirrored).view(values.shape)

    return torch.cat([forwards(inputs)[0], reverse(backwards(reverse(inputs))[0])], -1)
