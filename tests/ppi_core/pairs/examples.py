"""Sentences with their trees written out, and small untrained panels to read them."""

from dataclasses import replace
from zlib import crc32

import torch

from ppi_core.document import Mention, Sentence
from ppi_core.pairs.batch import Example
from ppi_core.pairs.candidates import Candidates
from ppi_core.pairs.names import READERS
from ppi_core.pairs.network import Architecture
from ppi_core.pairs.panel import Panel, PanelConfig
from ppi_core.syntax.parse import Parse, Phrase
from trainers.pairs.paper_recipe import PUBLISHED

FEATURE_WIDTH = 8
EQUAL = {"atol": 1e-4, "rtol": 0}
ARCHITECTURES = {
    "default": Architecture(),
    "published": replace(PUBLISHED, lstm_width=10, transformer_width=12, inner_width=7, mlp_width=16),
}


def candidates(text, mentions, heads, phrases) -> Candidates:
    """A mention is a piece of the text, or a list of spans."""
    spans = [[(text.index(m), text.index(m) + len(m))] if isinstance(m, str) else m for m in mentions]
    sentence = Sentence(text, mentions=tuple(Mention.at(text, where, f"e{n}") for n, where in enumerate(spans)))
    tags = ("NN",) * len(sentence.words)
    relations = tuple("root" if head < 0 else "dep" for head in heads)
    trees = tuple(heads), relations, tuple(Phrase(*phrase) for phrase in phrases)
    return Candidates.of(sentence, Parse(tuple(sentence.words), tags, tags, *trees))


# Words: We 0, show 1, LEC 2, binds 3, CCR1 4, CCR5 5, CCR8 6, or 7, both 8, in 9, resting 10, cells 11.
# Phrases: S 12, NP 13, VP 14, S 15, NP 16, VP 17, the list 18, PP 19, NP 20.
LIST = candidates(
    "We show LEC binds CCR1 CCR5 CCR8 or both in resting cells",
    ["LEC", "CCR1", "CCR8"],
    [1, -1, 3, 1, 3, 4, 4, 4, 4, 3, 11, 9],
    [
        *(("S", 0, 12), ("NP", 0, 1), ("VP", 1, 12), ("S", 2, 12), ("NP", 2, 3)),
        *(("VP", 3, 12), ("NP", 4, 9), ("PP", 9, 12), ("NP", 10, 12)),
    ],
)
PLAIN = candidates("Ras binds Raf", ["Ras", "Raf"], [1, -1, 1], [("S", 0, 3), ("VP", 1, 3)])
NESTED = candidates("Ras receptor", ["Ras", "Ras receptor"], [1, -1], [("NP", 0, 2)])
OVERLAPPING = candidates("alpha Ras kinase", ["alpha Ras", "Ras kinase"], [1, 2, -1], [("NP", 0, 3)])
PART_OF_WORD = candidates("pStat3 binds Jak", ["Stat3", "Jak"], [1, -1, 1], [("S", 0, 3)])
DISCONTINUOUS = candidates("Smad 2 and 3", ["Smad 2", [(0, 4), (11, 12)]], [-1, 0, 3, 1], [("NP", 0, 4), ("NP", 1, 4)])
ONE_WORD = candidates("BcrAbl", ["Bcr", "Abl"], [-1], [("NP", 0, 1)])
SENTENCES = [LIST, PLAIN, NESTED, OVERLAPPING, PART_OF_WORD, DISCONTINUOUS, ONE_WORD]


def encode(sentences) -> list[torch.Tensor]:
    """Random features that depend only on the sentence."""
    generators = [torch.Generator().manual_seed(crc32(" ".join(words).encode())) for words in sentences]
    return [torch.randn(len(w), FEATURE_WIDTH, generator=g) for w, g in zip(sentences, generators, strict=True)]


def untrained_panel(architecture: Architecture) -> Panel:
    """Every weight is moved off its initial value, so that no term of an equation vanishes or is constant."""
    torch.manual_seed(0)
    labels, blended = ("@", "NN", "NP", "S", "VP", "dep", "root"), ("dep-tree-lstm", *READERS)
    panel = Panel(PanelConfig(FEATURE_WIDTH, labels, architecture, {}, blended, ("Strict", "Wide")))
    with torch.no_grad():
        for weights in (*panel.parameters(), panel.cue_weights, *panel.conventions.buffers()):
            weights += 0.05 * torch.randn_like(weights)
    return panel.eval()


def examples_of(panel: Panel, sentences=SENTENCES) -> list[Example]:
    return [example for group in panel.examples(sentences, encode) for example in group]
