"""Grouping sequences of like length, so that little of a batch is padding."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

Result = TypeVar("Result")
Mapper = Callable[[Callable[[list[int]], Any], list[list[int]]], Iterable[Any]]


def batches_by_length(lengths: Sequence[float], budget: int) -> list[list[int]]:
    """Indices in batches whose padded size is within `budget`. A sequence that is longer still is a batch alone."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batches and (len(batches[-1]) + 1) * lengths[index] <= budget:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def map_by_length(
    run: Callable[[list[int]], Iterable[Result]], lengths: Sequence[int], budget: int, mapper: Mapper = map
) -> list[Result]:
    """Call `run` on each batch of indices, through `mapper`, and return its results in the original order."""
    batches = batches_by_length(lengths, budget)
    results: dict[int, Result] = {}
    for batch, outputs in zip(batches, mapper(run, batches), strict=True):
        results.update(zip(batch, outputs, strict=True))
    return [results[index] for index in range(len(lengths))]
