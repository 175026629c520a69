"""Sentences made ready for the tree models, singly and in batches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from ppi_core.networks.batching import batches_by_length
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.forest import Forest
from ppi_core.pairs.pair_trees import PairTrees, pair_trees
from ppi_core.pairs.path_words import PathWords, path_words
from ppi_core.pairs.skeleton import Shape, Skeleton
from ppi_core.pairs.verdicts import Values

_PATH_WORDS_A_GROUP = 4000


@dataclass
class Example:
    """Pairs that share their word features: a whole sentence's, or one pair when names are replaced."""

    candidates: Candidates
    features: Tensor
    labels: Mapping[str, int]
    reach: int | None
    _trees: dict[Shape, PairTrees] = field(default_factory=dict, init=False)

    def move_to(self, device: torch.device) -> None:
        """Keep the features there, so that no later batch copies them."""
        self.features = self.features.to(device)

    def trees(self, shape: Shape) -> PairTrees:
        if shape not in self._trees:
            skeleton = self._dependencies if shape == "dependency" else Skeleton.of(self.candidates.parse, shape)
            self._trees[shape] = pair_trees(skeleton, self.candidates, self.labels, self.reach)
        return self._trees[shape]

    @cached_property
    def path(self) -> PathWords:
        return path_words(self._dependencies, self.candidates, self.labels)

    @cached_property
    def _dependencies(self) -> Skeleton:
        return Skeleton.of(self.candidates.parse, "dependency")


@dataclass(frozen=True)
class PathBatch:
    """The `PathWords` of several examples, and their pairs in groups of like length.

    A group lays the words' rows out as (pairs, words), padded where its mask is false. `order` puts the pairs back.
    """

    word: Tensor
    labels: Tensor
    marks: Tensor
    groups: list[tuple[Tensor, Tensor]]
    order: Tensor


class PairBatch:
    """Several examples, on the device of their words' `features`. Models that read one shape share its forest.

    `shares` has each example's shares of the conventions.
    """

    def __init__(self, examples: Sequence[Example], features: Tensor, shares: Values) -> None:
        self._examples = examples
        self._forests: dict[Shape, Forest] = {}
        self.features = features
        pairs = [example.candidates for example in examples]
        self.traits = self._tensor(np.concatenate([group.traits for group in pairs]))
        self.shares = self._tensor(shares.astype(np.float32).repeat(list(map(len, pairs)), 0))
        self.named = self._tensor(np.concatenate([group.roles[0] > 0 for group in pairs]))

    def forest(self, shape: Shape) -> Forest:
        if shape not in self._forests:
            trees = [example.trees(shape) for example in self._examples]
            lengths = [len(example.features) for example in self._examples]
            self._forests[shape] = Forest.of(trees, lengths, self.features.device)
        return self._forests[shape]

    @cached_property
    def path(self) -> PathBatch:
        paths = [example.path for example in self._examples]
        firsts = np.cumsum([0, *(len(example.features) for example in self._examples)])
        word = np.concatenate([path.word + first for path, first in zip(paths, firsts, strict=False)])
        lengths, labels, marks = (
            np.concatenate([getattr(path, name) for path in paths]) for name in ("lengths", "labels", "marks")
        )
        batches = batches_by_length(lengths.tolist(), _PATH_WORDS_A_GROUP)
        starts, groups = lengths.cumsum() - lengths, []
        for pairs in batches:
            mask = (steps := np.arange(lengths[pairs].max())) < lengths[pairs, None]
            groups.append((self._tensor(starts[pairs, None] + steps * mask), self._tensor(mask)))
        order = self._tensor(np.concatenate(batches).argsort())
        return PathBatch(self._tensor(word), self._tensor(labels), self._tensor(marks), groups, order)

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.features.device)
