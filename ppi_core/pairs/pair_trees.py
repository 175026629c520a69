"""Each pair's own view of a sentence's tree: the nodes that it reads, marked with where they stand."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.skeleton import Indices, Skeleton

MARKS = 4
MARK_VALUES = 16


class Place(IntEnum):
    """A node's place on the path between the two proteins."""

    OFF = 0
    FIRST_SIDE = 1
    SECOND_SIDE = 2
    TOP = 3
    ABOVE = 4


@dataclass(frozen=True)
class PairTrees:
    """The trees of several pairs as one table of nodes. `parent` and `proteins` are rows of that table."""

    pair: Indices
    node: Indices
    parent: Indices
    depth: Indices
    slot: Indices
    word: Indices
    label: Indices
    marks: Indices  # (nodes, MARKS): role, place, and the distances to the two proteins
    proteins: Indices  # (pairs, 2)


def places(skeleton: Skeleton, candidates: Candidates) -> Indices:
    """The `Place` of every node for every pair. A binarisation node has that of its phrase."""
    lineages = skeleton.lineages(candidates.heads)[:, skeleton.owner]
    first, second = lineages[candidates.ends[:, 0]], lineages[candidates.ends[:, 1]]
    shared_depth = np.where(first & second, skeleton.depth[skeleton.owner], -1)
    above = (shared_depth >= 0) & (shared_depth < shared_depth.max(1, keepdims=True))
    return first * Place.FIRST_SIDE + second * Place.SECOND_SIDE + above


def distance_marks(offsets: Indices) -> Indices:
    """On a signed logarithmic scale, from 0 to 10."""
    return np.sign(offsets) * np.minimum(np.log2(1 + abs(offsets)).astype(np.int64), 5) + 5


def pair_trees(skeleton: Skeleton, candidates: Candidates, labels: Mapping[str, int], reach: int | None) -> PairTrees:
    """Keep the path, `reach` ancestors above it, and their children; or the whole tree if `reach` is None."""
    place = places(skeleton, candidates)
    if reach is None:
        kept = opened = np.ones(place.shape, bool)
    else:
        level = skeleton.depth[skeleton.owner]
        top = np.where(place == Place.TOP, level, 0).max(1, keepdims=True)
        opened = (place != Place.OFF) & (level >= top - reach)
        kept = opened | (opened[:, skeleton.parent] & (skeleton.parent >= 0))
    pair, node = kept.nonzero()
    row = np.where(kept, kept.cumsum().reshape(kept.shape) - 1, -1)
    depth = skeleton.depth[node] - np.where(kept, skeleton.depth, skeleton.depth.max()).min(1)[pair]
    word = skeleton.word[node]
    proteins = candidates.heads[candidates.ends]
    distances = distance_marks(word[:, None] - proteins[pair])
    return PairTrees(
        pair=pair,
        node=node,
        parent=np.where(depth > 0, row[pair, skeleton.parent[node]], -1),
        depth=depth,
        slot=skeleton.slot[node],
        word=word,
        label=np.array([labels.get(label, 0) for label in skeleton.labels])[node],
        marks=np.column_stack([candidates.roles[pair, word], place[pair, node], distances]),
        proteins=np.take_along_axis(row, proteins, 1),
    )
