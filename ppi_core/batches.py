"""The documents that are judged together. One whose features would not fit in memory is judged in parts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from ppi_core.document import Document, free_ids

CHARACTERS_A_BATCH = 60_000
CHARACTERS_A_PART = 150_000
"""More than a full paper has."""
BATCHES_AT_ONCE = 3
"""A fifth of the work holds Python's lock, so more would gain little and take more memory."""


def batches_of(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """A long document is a batch alone."""
    batch: list[Document] = []
    size = 0
    for document in documents:
        if batch and is_long(document):
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += _size(document)
        if size >= CHARACTERS_A_BATCH or is_long(document):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def is_long(document: Document) -> bool:
    return _size(document) > CHARACTERS_A_PART


def _size(document: Document) -> int:
    return sum(len(sentence.text) for sentence in document.sentences)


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
