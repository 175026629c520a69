"""Reads a pair's attention out of the tree models."""

import numpy as np
import torch

from ppi_core.pairs.batch import Example
from ppi_core.pairs.candidates import Role
from ppi_core.pairs.classifier import SHAPES
from ppi_core.pairs.explanation import Attention, Explanation
from ppi_core.pairs.names import TreeKind
from ppi_core.pairs.pair_trees import PairTrees, Place, places
from ppi_core.pairs.panel import Panel
from ppi_core.pairs.skeleton import Skeleton


@torch.no_grad()
def explain(panel: Panel, example: Example) -> Explanation:
    """`example` holds one pair."""
    parse, roles = example.candidates.parse, example.candidates.roles[0]
    batch = panel.batch([example])
    attention: dict[tuple[str, TreeKind], dict[int, Attention]] = {}
    for name, shapes in SHAPES.items():
        for shape, received in zip(shapes, panel.networks[name](batch, panel.engine)[1], strict=True):
            weights = received[batch.forest(shape).source_order].tolist()
            kind: TreeKind = "dependency" if shape == "dependency" else "constituency"
            attention[name, kind] = _by_node(example.trees(shape), weights, len(parse.words) + len(parse.phrases))

    def path(kind: TreeKind) -> frozenset[int]:
        place = places(Skeleton.of(parse, kind), example.candidates)[0]
        return frozenset(np.flatnonzero((place != Place.OFF) & (place != Place.ABOVE)).tolist())

    def words(role: Role) -> frozenset[int]:
        return frozenset(np.flatnonzero((roles == role) | (roles == Role.BOTH)).tolist())

    paths: dict[TreeKind, frozenset[int]] = {"dependency": path("dependency"), "constituency": path("constituency")}
    return Explanation(parse, words(Role.PROT1), words(Role.PROT2), paths, attention)


def _by_node(trees: PairTrees, weights: list[float], original_nodes: int) -> dict[int, Attention]:
    """Binarisation nodes are left out, and a child's weight becomes the product through them."""
    local, product = list(weights), list(weights)
    for row in trees.depth.argsort():
        if (parent := trees.parent[row]) >= 0:
            product[row] *= product[parent]
            if trees.node[parent] >= original_nodes:
                local[row] *= local[parent]
    return {
        node: Attention(local[row], product[row], word)
        for row, (node, word) in enumerate(zip(trees.node.tolist(), trees.word.tolist(), strict=True))
        if node < original_nodes
    }
