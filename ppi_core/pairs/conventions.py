"""Each corpus has its own idea of an interaction, and so has each lab. A sentence's words suggest whose applies.

    log-odds = shared + sum over conventions k of share[k] * correction[k]

The corpora's shares are a softmax of the sentence's words. The curators' share is a sigmoid of its own, and their
correction comes on top, so that what they teach changes the answers on papers like theirs and little else.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from scipy.sparse import csr_array
from scipy.special import expit, softmax
from torch import Tensor, nn

from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.path_cues import BUCKET_BITS, checksum
from ppi_core.pairs.verdicts import Values

TOPIC_BUCKETS = 1 << 15


class Conventions(nn.Module):
    """Column 0 is the curators', and the others are the corpora's. `frequencies` are the topics' in the corpora."""

    topic_weights: Tensor
    topic_bias: Tensor
    frequencies: Tensor
    cue_weights: Tensor
    cue_bias: Tensor

    def __init__(self, corpora: Sequence[str]) -> None:
        super().__init__()
        self.corpora = tuple(corpora)
        self.count = 1 + len(corpora)
        for name, rows in (("topic", TOPIC_BUCKETS), ("cue", 1 << BUCKET_BITS)):
            self.register_buffer(f"{name}_weights", torch.zeros(rows, self.count))
            self.register_buffer(f"{name}_bias", torch.zeros(self.count))
        self.topic_bias[0] = -30  # Until they have taught anything.
        self.register_buffer("frequencies", torch.zeros(TOPIC_BUCKETS))

    def shares(self, sentences: Sequence[Candidates]) -> Values:
        """A row for each sentence."""
        scores = topic_table(list(map(topics, sentences))) @ self.topic_weights.cpu().numpy()
        scores += self.topic_bias.cpu().numpy()
        return np.hstack([expit(scores[:, :1]), softmax(scores[:, 1:], 1) if self.corpora else scores[:, 1:]])

    def cue_corrections(self, cues: csr_array, shares: Values) -> Values:
        """Both have a row for each pair."""
        return ((cues @ self.cue_weights.cpu().numpy() + self.cue_bias.cpu().numpy()) * shares).sum(1)


def topics(sentence: Candidates) -> list[int]:
    """The hashes of its distinct words and names."""
    items = chain(map(str.lower, sentence.parse.words), (f" {name}" for name in sentence.names))
    return sorted({checksum(item) % TOPIC_BUCKETS for item in items})


def topic_table(rows: Sequence[Sequence[int]]) -> csr_array:
    """Rows of unit length."""
    sizes = np.array(list(map(len, rows)), int)
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    values = (sizes.repeat(sizes) ** -0.5).astype(np.float32)
    return csr_array((values, columns, np.r_[0, sizes.cumsum()].astype(np.int32)), shape=(len(rows), TOPIC_BUCKETS))
