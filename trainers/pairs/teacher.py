"""A whole transformer, fine-tuned to read one pair at a time with the names hidden.

It is far too slow to ship and no better than the verdict, but its mistakes are other ones.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ppi_core.encoding.pretrained import Pretrained, pinned_spec
from ppi_core.networks.batching import batches_by_length
from ppi_core.pairs.candidates import Role
from ppi_core.pairs.verdicts import Values
from trainers.descent import Run, descend, shuffled_batches
from trainers.pairs.lessons import Lesson, pair_shares, targets_of

_PLACEHOLDERS = {
    Role.PROT1: "@ protein A @",
    Role.PROT2: "# protein B #",
    Role.BOTH: "@ # protein A B # @",
    Role.PROT0: "protein",
    Role.NAMED_AS_PROT1: "protein A",
    Role.NAMED_AS_PROT2: "protein B",
}
_BEFORE, _AFTER = 24, 29
"""The subwords that are read on each side of the pair."""
_FROZEN = ("embeddings.", ".layer.0.", ".layer.1.")
_FIRST, _LATER = (5, 4e-3), (3, 2.5e-3)
"""Epochs and rate."""
_HEAD_SCALE = 0.075  # It slows the head, whose rate is a hundred times the transformer's.
_SUBWORDS_A_STEP, _SUBWORDS_A_BATCH = 950, 1500


class _Row(NamedTuple):
    subwords: list[int]
    proteins: list[int]


class Teacher:
    def __init__(self, name: str, corpora: Sequence[str], run: Run) -> None:
        """Like the panel, it has a shared score and a correction for each of the `corpora`."""
        spec = pinned_spec(name)
        self.transformer = Pretrained.load(
            replace(spec, layers=((spec.depth,),)), replace(run.runtime, dtype=torch.float32)
        )
        for place, weights in self.transformer.model.named_parameters():
            weights.requires_grad_(not any(part in place for part in _FROZEN))
        torch.manual_seed(run.seed)
        self.head = nn.Linear(2 * self.transformer.width, 1 + len(corpora))
        self.papers: set[str] = set()
        self._corpora = list(corpora)
        self._run = run
        self._subwords = cache(lambda word: self.transformer.pieces([word])[0])

    def learn(self, lessons: Sequence[Lesson]) -> None:
        """Those of papers that it does not know yet, with as many of the others again."""
        run, device, rng = self._run, self._run.runtime.device, random.Random(self._run.seed)
        rows, targets = self._rows(lessons), targets_of(lessons)
        sizes, weights = [len(x.targets) for x in lessons], np.concatenate([x.weights for x in lessons])
        columns = np.repeat([1 + self._corpora.index(lesson.corpus) for lesson in lessons], sizes)
        new = np.repeat([lesson.paper not in self.papers for lesson in lessons], sizes)
        # Drawing pairs by their weights halves the work.
        chances = np.minimum(1, weights * (1 + targets / 2))
        drawn = chances * np.where(new, 1, new.sum() / max(1, (~new).sum()))
        epochs, rate = _LATER if self.papers else _FIRST
        batches = []
        for epoch in range(epochs):
            pairs = np.flatnonzero([rng.random() < chance for chance in drawn])
            lengths = [len(rows[pair].subwords) for pair in pairs]
            steps = shuffled_batches(lengths, budget=_SUBWORDS_A_STEP, epochs=1, seed=run.seed + epoch)
            batches += [pairs[step] for step in steps]

        def loss_of(pairs: np.ndarray) -> Tensor:
            scores = self._scores([rows[pair] for pair in pairs])
            own = scores[:, 0] + scores[np.arange(len(pairs)), columns[pairs]]
            wanted, counted = (torch.from_numpy(x[pairs]).float().to(device) for x in (targets, weights / chances))
            return nn.functional.binary_cross_entropy_with_logits(own, wanted, counted)

        model = self.transformer.model
        descend(self.head, batches, loss_of, rate=rate, run=run, description="Teacher", pretrained=model)
        self.papers |= {lesson.paper for lesson in lessons}

    @torch.no_grad()
    def log_odds(self, lessons: Sequence[Lesson], corpora: Sequence[str]) -> Values:
        """The lessons' shares are of these `corpora`."""
        rows = self._rows(lessons)
        scores = np.empty((len(rows), self.head.out_features))
        batches = batches_by_length([len(row.subwords) for row in rows], _SUBWORDS_A_BATCH)
        with self._run.runtime.autocast():
            for batch in self._run.track(batches, "Asking the teacher"):
                scores[batch] = self._scores([rows[row] for row in batch]).cpu().numpy()
        corrections = scores[:, [1 + self._corpora.index(corpus) for corpus in corpora]]
        return scores[:, 0] + (corrections * pair_shares(lessons)[:, 1:]).sum(1)

    def _scores(self, rows: Sequence[_Row]) -> Tensor:
        states = self.transformer.run([row.subwords for row in rows])
        proteins = states[np.arange(len(rows))[:, None], np.array([row.proteins for row in rows])]
        return _HEAD_SCALE * self.head(proteins.flatten(1)).float()

    def _rows(self, lessons: Sequence[Lesson]) -> list[_Row]:
        sentences = (lesson.example.candidates for lesson in lessons)
        return [self._row(pairs.parse.words, roles) for pairs in sentences for roles in pairs.roles.tolist()]

    def _row(self, words: Sequence[str], roles: list[Role]) -> _Row:
        subwords: list[int] = []
        starts: dict[Role, int] = {}
        for role, group in groupby(zip(roles, words, strict=True), lambda item: item[0]):
            starts.setdefault(role, len(subwords))
            for word in [_PLACEHOLDERS[role]] if role else [word for _, word in group]:
                subwords += self._subwords(word)
        proteins = [min(starts[r] for r in (role, Role.BOTH) if r in starts) for role in (Role.PROT1, Role.PROT2)]
        first = max(0, min(proteins) - _BEFORE)
        read = subwords[first : max(proteins) + _AFTER][: self.transformer.positions - 2]
        return _Row(read, [min(place - first, len(read) - 1) for place in proteins])
