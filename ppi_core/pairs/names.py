"""The six tree models, and the trees that each one reads."""

from typing import Literal

TreeKind = Literal["dependency", "constituency"]

VOTE = "winner-takes-all"
VOTERS = ("dep-tree-lstm", "const-tree-lstm", "dep-tree-transformer", "const-tree-transformer")
DUAL = "dual-transformer"
TREE_MODELS = (*VOTERS, VOTE, DUAL)
NETWORKS = (*VOTERS, DUAL)
"""The models with weights of their own."""
READERS = ("first-path-reader", "second-path-reader")
"""Networks that only the verdict reads."""


def networks_of(models: tuple[str, ...]) -> set[str]:
    return {*NETWORKS} & {*models, *(VOTERS if VOTE in models else ())}
