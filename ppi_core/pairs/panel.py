"""The tree models together: they read the same examples and answer side by side."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from ppi_core.networks.batching import map_by_length
from ppi_core.networks.standardise import Standardise
from ppi_core.pairs.batch import Example, PairBatch
from ppi_core.pairs.candidates import Candidates, Role
from ppi_core.pairs.classifier import TreeClassifier
from ppi_core.pairs.conventions import Conventions
from ppi_core.pairs.denials import capped, denied_pairs
from ppi_core.pairs.engine import Engine, run_by_level
from ppi_core.pairs.names import NETWORKS, READERS
from ppi_core.pairs.network import Architecture, PairNetwork, Sizes
from ppi_core.pairs.path_cues import BUCKET_BITS, path_cues
from ppi_core.pairs.path_reader import PathReader
from ppi_core.pairs.verdicts import BLEND, CUES, Calibration, Values

Encode = Callable[[Sequence[Sequence[str]]], list[Tensor]]

_PAIR_WORDS_A_BATCH = 30_000
_PLACEHOLDERS = {Role.PROT1: "PROT1", Role.PROT2: "PROT2", Role.BOTH: "PROT1 PROT2"}


@dataclass(frozen=True)
class PanelConfig:
    """`labels` are the tags, relations and phrase labels of the parser that the models were trained with.

    The models read the last `feature_width` of the encoder's features, which are those of its upper layers.
    The verdict reads the `blended` networks. Each of the `corpora` has a convention.
    """

    feature_width: int
    labels: tuple[str, ...]
    architecture: Architecture
    calibrations: dict[str, Calibration]
    blended: tuple[str, ...] = NETWORKS
    corpora: tuple[str, ...] = ()


class Panel(nn.Module):
    """It runs in float32 on a CPU, where bfloat16 is twice as slow on small and ever-changing shapes."""

    cue_weights: Tensor
    cue_bias: Tensor

    def __init__(self, config: PanelConfig) -> None:
        super().__init__()
        self.config = config
        self.engine: Engine = run_by_level
        self.standardise = Standardise(config.feature_width)
        self.register_buffer("cue_weights", torch.zeros(1 << BUCKET_BITS))
        self.register_buffer("cue_bias", torch.zeros(()))
        self.conventions = Conventions(config.corpora)
        architecture, sizes = (
            config.architecture,
            Sizes(config.feature_width, len(config.labels) + 1, self.conventions.count),
        )
        self.networks: dict[str, PairNetwork] = {name: TreeClassifier(name, architecture, sizes) for name in NETWORKS}
        self.networks |= {name: PathReader(architecture, sizes) for name in READERS if name in config.blended}
        self.models = nn.ModuleDict(self.networks)
        self.register_load_state_dict_pre_hook(_from_format_1)

    @cached_property
    def _labels(self) -> dict[str, int]:
        return {label: number for number, label in enumerate(self.config.labels, 1)}

    def examples(
        self, sentences: Sequence[Candidates], encode: Encode, features: Sequence[Tensor] | None = None
    ) -> list[list[Example]]:
        """Each sentence's pairs, in order. `features` are the sentences' own from `encode`, if already at hand."""
        if self.config.architecture.published:
            pairs = [_split(sentence, 1) for sentence in sentences]
            replaced = [list(_replaced(pair)) for group in pairs for pair in group]
            encoded = (
                rows.repeat_interleave(torch.tensor([size for _, size in words], device=rows.device), 0)
                for words, rows in zip(replaced, encode([[word for word, _ in row] for row in replaced]), strict=True)
            )
            return [[self._example(pair, next(encoded)) for pair in group] for group in pairs]
        features = features or encode([sentence.parse.words for sentence in sentences])
        return [
            [self._example(part, rows) for part in _split(sentence, max(1, _PAIR_WORDS_A_BATCH // len(rows)))]
            for sentence, rows in zip(sentences, features, strict=True)
        ]

    def _example(self, candidates: Candidates, features: Tensor) -> Example:
        return Example(
            candidates, features[:, -self.config.feature_width :], self._labels, self.config.architecture.reach
        )

    def batch(self, examples: Sequence[Example], shares: Values | None = None) -> PairBatch:
        """Training gives each example's `shares` of the conventions. Otherwise its words decide them."""
        features = torch.cat([example.features.to(self.cue_bias.device) for example in examples])
        if shares is None:
            shares = self.conventions.shares([example.candidates for example in examples])
        return PairBatch(examples, self.standardise(features.float()), shares)

    def cue_log_odds(self, cues: csr_array, shares: Values) -> Values:
        """Both have a row for each pair."""
        shared = cues @ self.cue_weights.cpu().numpy() + self.cue_bias.item()
        return shared + self.conventions.cue_corrections(cues, shares)

    @torch.no_grad()
    def log_odds(
        self, examples: Sequence[Example], wanted: Collection[str] = NETWORKS, shares: Values | None = None
    ) -> dict[str, Values]:
        """The log-odds of the verdict, the path cues and the `wanted` networks, for the examples' pairs in order."""
        names = [name for name in self.networks if name in {*wanted, *self.config.blended}]

        def run(indices: list[int]) -> list[np.ndarray]:
            chosen = [examples[index].candidates for index in indices]
            batch = self.batch([examples[index] for index in indices], None if shares is None else shares[indices])
            scores = torch.stack([self.networks[name](batch, self.engine)[0][:, 0] for name in names], 1)
            cues = self.cue_log_odds(path_cues(chosen), batch.shares.cpu().numpy())
            return np.split(np.column_stack([scores.cpu().numpy(), cues]), np.cumsum(list(map(len, chosen)))[:-1])

        sizes = [example.candidates.roles.size for example in examples]
        table = np.concatenate([np.empty((0, len(names) + 1)), *map_by_length(run, sizes, _PAIR_WORDS_A_BATCH)])
        columns = dict(zip((*names, CUES), table.T, strict=True))
        blend = np.mean([columns[name] for name in self.config.blended], 0) + columns[CUES]
        denied = np.concatenate([np.empty(0, bool), *(denied_pairs(example.candidates) for example in examples)])
        return {name: columns[name] for name in columns if name in (*wanted, CUES)} | {BLEND: capped(blend, denied)}


def _from_format_1(panel: Panel, weights: dict[str, Tensor], *_: object) -> None:
    """It has no conventions, which is the same as corrections of zero."""
    weights |= {name: zeros for name, zeros in panel.state_dict().items() if "conventions" in name} | weights


def _split(candidates: Candidates, size: int) -> list[Candidates]:
    return [candidates.only(slice(first, first + size)) for first in range(0, len(candidates), size)]


def _replaced(pair: Candidates) -> Iterator[tuple[str, int]]:
    """The words with each name as one placeholder, and how many original words each stands for."""
    tagged = zip(pair.parse.words, pair.roles[0].tolist(), strict=True)
    for role, group in groupby(tagged, lambda item: item[1]):
        if role == Role.PLAIN:
            yield from ((word, 1) for word, _ in group)
        else:
            yield _PLACEHOLDERS.get(role, "PROT0"), len(list(group))
