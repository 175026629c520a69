"""Marks the proteins of whole documents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ppi_core.document import Document, Mention, Sentence, free_ids
from ppi_core.networks.batching import map_by_length
from ppi_core.networks.runtime import Runtime
from ppi_core.networks.word_reader import WordBatch
from ppi_core.tagger.crf import OUTSIDE, spans_of
from ppi_core.tagger.lexicon import lexicon_hints
from ppi_core.tagger.network import TaggerNetwork
from ppi_core.text.words import Span

_WORDS_A_BATCH = 2048
_AGREEMENT = 0.8


class Tagger:
    def __init__(self, network: TaggerNetwork, runtime: Runtime) -> None:
        self._lexicon = frozenset(network.lexicon.tolist())
        self._network = network.to(runtime.device).eval()
        self._runtime = runtime

    @torch.no_grad()
    def tag(self, documents: Sequence[Document], features: Sequence[Tensor]) -> list[Document]:
        """The documents with the mentions that they lacked. `features` has a tensor for each of their sentences."""
        sentences = [sentence.words for document in documents for sentence in document.sentences]
        lengths = [len(words) for words in sentences]
        separate = iter(
            map_by_length(
                lambda batch: self._emissions([sentences[i] for i in batch], [features[i] for i in batch]),
                lengths,
                _WORDS_A_BATCH,
            )
        )
        emissions = [
            emission
            for document in documents
            if document.sentences
            for emission in _agreeing(document.sentences, list(islice(separate, len(document.sentences))))
        ]
        spans = iter(map_by_length(lambda batch: self._decode([emissions[i] for i in batch]), lengths, 1 << 14))
        return [_with_mentions(document, list(islice(spans, len(document.sentences)))) for document in documents]

    def _emissions(self, sentences: list[list[str]], features: list[Tensor]) -> list[Tensor]:
        device = self._runtime.device
        hints = [torch.from_numpy(lexicon_hints(words, self._lexicon)) for words in sentences]
        with self._runtime.autocast():
            emissions = self._network(WordBatch.of(sentences, features, device), pad_sequence(hints, True).to(device))
        return [rows[: len(words)] for rows, words in zip(emissions[:, -1].cpu(), sentences, strict=True)]

    def _decode(self, emissions: list[Tensor]) -> list[list[Span]]:
        mask = pad_sequence([torch.ones(len(rows), dtype=torch.bool) for rows in emissions], True)
        device = self._runtime.device
        tags = self._network.crf.decode(pad_sequence(emissions, True).to(device), mask.to(device))
        return [spans_of(row) for row in tags.tolist()]


def _agreeing(sentences: Sequence[Sentence], emissions: list[Tensor]) -> Sequence[Tensor]:
    """Move the odds that a name-like word is in a mention towards their mean over the document."""
    scores = torch.cat(emissions)
    odds = (scores[:, OUTSIDE + 1 :].logsumexp(1) - scores[:, OUTSIDE]).numpy()
    places = defaultdict(list)
    for place, word in enumerate(word for sentence in sentences for word in sentence.words):
        if len(word) > 2 and not word.isdigit():
            places[word].append(place)
    shifts = np.zeros_like(odds)
    for same in places.values():
        if len(same) > 1:
            shifts[same] = _AGREEMENT * (odds[same].mean() - odds[same])
    scores[:, OUTSIDE] -= torch.from_numpy(shifts)
    return scores.split([len(rows) for rows in emissions])


def _with_mentions(document: Document, spans: list[list[Span]]) -> Document:
    ids, sentences = free_ids(document), []
    for sentence, found in zip(document.sentences, spans, strict=True):
        extents = [(sentence.word_spans[start][0], sentence.word_spans[end - 1][1]) for start, end in found]
        new = [extent for extent in extents if not any(mention.overlaps([extent]) for mention in sentence.mentions)]
        mentions = (*sentence.mentions, *(Mention.at(sentence.text, [extent], next(ids)) for extent in new))
        sentences.append(replace(sentence, mentions=mentions, pairs=()))
    return replace(document, sentences=tuple(sentences), tagged=True)
