"""A document whose features would not fit in memory is judged in parts, which are then joined."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from ppi_core.document import Document, free_ids

CHARACTERS_A_PART = 150_000
"""More than a full paper has."""


def size_of(document: Document) -> int:
    return sum(len(sentence.text) for sentence in document.sentences)


def is_long(document: Document) -> bool:
    return size_of(document) > CHARACTERS_A_PART


def parts_of(document: Document) -> list[Document]:
    ends = accumulate(len(sentence.text) for sentence in document.sentences)
    groups = groupby(zip(ends, document.sentences, strict=True), lambda item: item[0] // CHARACTERS_A_PART)
    return [replace(document, sentences=tuple(sentence for _, sentence in group)) for _, group in groups]


def joined(document: Document, parts: Sequence[Document]) -> Document:
    """The mentions that the tagger added to each part get ids that are unique in the whole."""
    ids, sentences = free_ids(document), []
    for given, judged in zip(document.sentences, (s for part in parts for s in part.sentences), strict=True):
        new = {mention.id: mention.id if mention in given.mentions else next(ids) for mention in judged.mentions}
        mentions = tuple(replace(mention, id=new[mention.id]) for mention in judged.mentions)
        pairs = tuple(replace(pair, a=new[pair.a], b=new[pair.b]) for pair in judged.pairs)
        sentences.append(replace(judged, mentions=mentions, pairs=pairs))
    return replace(document, sentences=tuple(sentences), tagged=True)
