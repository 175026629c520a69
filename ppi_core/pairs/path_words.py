"""The words that a path reader reads for each pair, in the order of the text."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.pair_trees import Place, distance_marks, places
from ppi_core.pairs.skeleton import Indices, Skeleton
from ppi_core.text.keywords import STEMS, keyword_category

WORD_MARKS = 6
_MOST_WORDS = 30
_NEAR = 2
_CATEGORIES = {category: number for number, category in enumerate((None, *STEMS))}


@dataclass(frozen=True)
class PathWords:
    """The words of several pairs, one pair after another."""

    lengths: Indices  # (pairs,)
    word: Indices
    labels: Indices  # (words, 2): the relation and the tag
    marks: Indices  # (words, WORD_MARKS): role, place, the head's place, keyword, and the distances to the two proteins


def path_words(skeleton: Skeleton, candidates: Candidates, labels: Mapping[str, int]) -> PathWords:
    """The dependency path, its ancestors and children, the keywords, and the names' neighbours; the nearest first."""
    parse, place = candidates.parse, places(skeleton, candidates)
    head_place = place[:, skeleton.parent] * (skeleton.parent >= 0)
    keywords = np.array([_CATEGORIES[keyword_category(word.lower())] for word in parse.words])
    offsets = skeleton.word[:, None] - candidates.heads[candidates.ends][:, None]
    distance = abs(offsets).min(-1) * (place == Place.OFF)
    kept = (distance <= _NEAR) | (keywords > 0) | ((head_place != Place.OFF) & (head_place != Place.ABOVE))
    if kept.sum(1).max() > _MOST_WORDS:
        kept &= np.where(kept, distance, len(keywords)).argsort(kind="stable").argsort() < _MOST_WORDS
    word = kept.nonzero()[1]
    numbered = np.array([[labels.get(label, 0) for label in column] for column in (parse.relations, parse.tags)])
    marks = [candidates.roles[kept], place[kept], head_place[kept], keywords[word], distance_marks(offsets[kept])]
    return PathWords(kept.sum(1), word, numbered.T[word], np.column_stack(marks))
