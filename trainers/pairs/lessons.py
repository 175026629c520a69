"""Examples for the tree models, with their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ppi_core.pairs.batch import Example
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.panel import Encode, Panel
from ppi_core.pairs.skeleton import Indices
from ppi_core.pairs.verdicts import Values
from ppi_core.syntax.parse import Parse
from trainers.corpora.interactions import LabelledSentence

# The many pairs of one sentence are nearly one example, so each counts as (pairs in its sentence) to this power.
_CROWDING = -0.4
# The networks and the cues share much of their evidence, so the sum of their log-odds is too confident.
_SOFTENING = 0.75


@dataclass(frozen=True)
class Lesson:
    """A target and a weight for each of the example's pairs. An `auxiliary` corpus defines interaction differently.

    A lesson that is not `labelled` has no targets of any meaning. With `cues`, the path cues' log-odds, the networks
    also learn what they and the cues say together. `shares` are those of the conventions that it is learned under.
    """

    example: Example
    targets: Values
    weights: Values
    corpus: str
    paper: str
    auxiliary: bool = False
    labelled: bool = True
    cues: Values | None = None
    shares: Values | None = None

    def only(self, pairs: Indices) -> "Lesson":
        example = replace(self.example, candidates=self.example.candidates.only(pairs))
        return replace(self, example=example, targets=self.targets[pairs], weights=_weights(len(pairs), len(pairs)))


def lessons_of(
    panel: Panel,
    labelled: Sequence[LabelledSentence],
    parses: Sequence[Parse],
    encode: Encode,
) -> list[Lesson]:
    """The lessons of sentences that have a labelled pair, in the order of their pairs."""
    candidates = [
        Candidates.of(item.sentence, parse).only(np.flatnonzero(item.known))
        for item, parse in zip(labelled, parses, strict=True)
    ]
    lessons = []
    for item, examples in zip(labelled, panel.examples(candidates, encode), strict=True):
        labels = np.array(item.labels, float)[item.known]
        ends = np.cumsum([len(example.candidates) for example in examples])
        for example, targets in zip(examples, np.split(labels, ends[:-1]), strict=True):
            weights = _weights(len(targets), len(labels))
            lessons.append(Lesson(example, targets, weights, item.corpus, item.paper))
    return lessons


def _weights(count: int, in_sentence: int) -> Values:
    return np.full(count, in_sentence**_CROWDING)


def encoded_afresh(lessons: Sequence[Lesson], encode: Encode) -> list[Example]:
    examples = [lesson.example for lesson in lessons]
    features = encode([example.candidates.parse.words for example in examples])
    return [
        replace(example, features=rows[:, -example.features.shape[1] :])
        for example, rows in zip(examples, features, strict=True)
    ]


def by_lesson(lessons: Sequence[Lesson], values: np.ndarray) -> Iterator[tuple[Lesson, np.ndarray]]:
    """Each lesson with its share of `values`, which has one for each pair."""
    return zip(
        lessons, np.split(values, np.cumsum([len(lesson.targets) for lesson in lessons], dtype=int)), strict=False
    )


def chosen(lessons: Sequence[Lesson], flags: np.ndarray) -> list[Lesson]:
    """The lessons with only the pairs that are flagged."""
    return [
        lesson if part.all() else lesson.only(np.flatnonzero(part))
        for lesson, part in by_lesson(lessons, flags)
        if part.any()
    ]


def targets_of(lessons: Sequence[Lesson]) -> Values:
    return np.concatenate([np.empty(0), *(lesson.targets for lesson in lessons)])


def shares_of(lessons: Sequence[Lesson]) -> Values:
    return np.array([lesson.shares for lesson in lessons])


def pair_shares(lessons: Sequence[Lesson]) -> Values:
    return shares_of(lessons).repeat([len(lesson.targets) for lesson in lessons], 0)


def answers_of(lessons: Sequence[Lesson]) -> Tensor:
    """A column for each pair: its target and weight, whether it is auxiliary, and its cues' log-odds and weight."""

    def columns(lesson: Lesson) -> Values:
        cues = (0, 0) if lesson.cues is None else (lesson.cues, lesson.weights)
        return np.stack(np.broadcast_arrays(lesson.targets, lesson.weights * lesson.labelled, lesson.auxiliary, *cues))

    return torch.from_numpy(np.concatenate(list(map(columns, lessons)), 1)).float()


def pair_loss(scores: Sequence[Tensor], answers: Tensor) -> Tensor:
    """The weighted sum of cross-entropies, from the scores of one or more `PairNetwork`s."""
    targets, weights, auxiliary, cues, cue_weights = answers[:, None].expand(-1, len(scores), -1)
    own, corrections = torch.stack(list(scores)).unbind(-1)
    together = (_SOFTENING * (own.detach().mean(0) + cues)).sigmoid()
    entropy = partial(functional.binary_cross_entropy_with_logits, reduction="sum")
    return entropy(own + auxiliary * corrections, targets, weights) + entropy(own, together, cue_weights)
