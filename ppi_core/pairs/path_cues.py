"""Hashed n-grams of the paths through both trees and of the words around a pair, for the verdict's linear member.

The tree models read contextual vectors and this reads exact patterns, so they make different mistakes. Each pair
gives a few sequences; each sequence's n-grams have a fixed length, so that a long one does not outweigh a short.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.cue_sequences import KINDS, cue_sequences

BUCKET_BITS = 18
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def path_cues(sentences: Sequence[Candidates]) -> csr_array:
    """One row for each pair, in order."""
    # One list for each kind, since many small ones that outlive their pair would keep the garbage collector busy.
    kinds: list[tuple[list[str], list[int]]] = [([], []) for _ in KINDS]
    for row in chain.from_iterable(map(cue_sequences, sentences)):
        for sequence, (joined, counts) in zip(row, kinds, strict=True):
            joined += sequence
            counts.append(len(sequence))
    pairs, rows, columns, values = sum(map(len, sentences)), [], [], []
    for kind, ((joined, counts), (sizes, length)) in enumerate(zip(kinds, KINDS, strict=True)):
        owner = np.repeat(np.arange(pairs), counts)
        items = np.fromiter(map(checksum, joined), np.uint64, len(owner))
        grams, owners, buckets = np.full(len(owner), kind, np.uint64), [], []
        for size in range(1, max(sizes) + 1):
            last = items[size - 1 :]
            grams = (grams[: len(last)] + last) * _MIXER
            if size in sizes:
                whole = owner[: len(last)] == owner[size - 1 :]
                owners.append(owner[: len(last)][whole])
                buckets.append(grams[whole] >> np.uint64(64 - BUCKET_BITS))
        rows.append(np.concatenate(owners))
        columns += buckets
        values.append(length * np.bincount(rows[-1])[rows[-1]] ** -0.5)
    places = np.concatenate(rows).astype(np.int32), np.concatenate(columns).astype(np.int32)
    return csr_array((np.concatenate(values, dtype=np.float32), places), shape=(pairs, 1 << BUCKET_BITS))


@lru_cache(maxsize=1 << 17)
def checksum(item: str) -> int:
    return crc32(item.encode(errors="replace"))
