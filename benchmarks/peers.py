"""Our speed beside that of what a user would run instead, in one run and on the five corpora's training files.

    python -m benchmarks.peers DATA

The RoBERTa classifier's head is untrained, which does not change its speed. Stanza's models have its default sizes,
with no character language model, and are fitted to five sentences, since the published ones need a download.
"""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

import numpy as np
import torch

import ppi_core
from benchmarks.stanza_models import stanza_folder
from ppi_core import Document, Mention, Sentence
from ppi_core.bundle import StanzaSpec
from ppi_core.formats.reading import Report, read_paths
from ppi_core.networks.batching import batches_by_length
from ppi_core.networks.runtime import KERNEL_CACHES, Runtime
from ppi_core.pairs.engine import engine_named
from trainers.corpora.interactions import read_ppi_corpora
from trainers.descent import Run
from trainers.pairs.conventions import with_shares
from trainers.pairs.networks import fit_networks
from trainers.parts.pairs import lessons_in
from trainers.progress import silently

ROBERTA = "FacebookAI/roberta-base"
_SUBWORDS_A_BATCH = 2048
_TRAINING_STEPS, _LESSONS_A_STEP = 40, 24


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def apart(timed: Callable[..., float], *arguments: Any) -> float:
    """In a process with torch's own kernel cache. Our small one could slow an alternative."""
    usual = dict.fromkeys(KERNEL_CACHES, "1024")
    with patch.dict(os.environ, usual), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(timed, *arguments).result()


def marked(sentence: Sentence, *pair: Mention) -> str:
    text = sentence.text
    for place in sorted((edge for m in pair for edge in (m.spans[0][0], m.spans[-1][1])), reverse=True):
        text = f"{text[:place]}@{text[place:]}"
    return text


@torch.inference_mode()
def roberta_seconds(sentences: Sequence[Sentence]) -> float:
    """One pass a pair, in batches sorted by length, at the same precision as our heads."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(ROBERTA)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(ROBERTA, dtype=Runtime.choose("cpu").dtype)

    def classify(chosen: Sequence[Sentence]) -> None:
        rows = tokenizer([marked(sentence, *pair) for sentence in chosen for pair in sentence.candidates()]).input_ids
        for batch in batches_by_length(list(map(len, rows)), _SUBWORDS_A_BATCH):
            model(**tokenizer.pad({"input_ids": [rows[row] for row in batch]}, return_tensors="pt"))

    classify(sentences[:5])
    return seconds(partial(classify, sentences))


def pairs(data: Path) -> None:
    def documents() -> list[Document]:
        return list(read_paths(list(map(str, sorted(data.glob("ppi/*-train.xml")))), Report()))

    def ours(extractor: "ppi_core.Extractor", models: str = "") -> tuple[float, np.ndarray]:
        list(extractor.extract("MDM2 binds p53.", models=models))
        fresh, start = documents(), perf_counter()
        extracted = extractor.extract(fresh, models=models)
        answers = np.array([pair.interacts for document in extracted for s in document.sentences for pair in s.pairs])
        return perf_counter() - start, answers

    runs = {
        "Our verdict": ours(ppi_core.load(device="cpu")),
        "All ten models": ours(ppi_core.load(device="cpu"), "all"),
        "Our verdict in float32": ours(ppi_core.load(device="cpu", precision="float32")),
    }
    usual, _, exact = (answers for _, answers in runs.values())
    peer = apart(roberta_seconds, [s for document in documents() for s in document.sentences if len(s.mentions) > 1])
    print(f"| RoBERTa | {len(usual) / peer:,.0f} pairs a second | |")
    for name, (taken, _) in runs.items():
        print(f"| {name} | {len(usual) / taken:,.0f} pairs a second | {peer / taken:.1f} times |")
    print(f"float32 changes {(usual != exact).sum()} of {len(usual):,} verdicts.", flush=True)


def parse_seconds(sentences: Sequence[Sequence[str]], stanza: StanzaSpec | None = None) -> float:
    extractor = ppi_core.load(device="cpu")
    extractor = extractor.with_parser(stanza) if stanza else extractor
    extractor.parse(sentences[:5])
    return seconds(partial(extractor.parse, sentences))


def parses(data: Path) -> None:
    sentences = [item.sentence.words for item in read_ppi_corpora(data / "ppi") if item.labels]
    taken, words = parse_seconds(sentences), sum(map(len, sentences))
    with TemporaryDirectory() as folder:
        peer = apart(parse_seconds, sentences, StanzaSpec.of("craft", stanza_folder(Path(folder), tiny=False)))
    print(f"| Stanza | {words / peer:,.0f} words a second | |")
    print(f"| Both our parses, with the encoder | {words / taken:,.0f} words a second | {peer / taken:.1f} times |")


def training(data: Path) -> None:
    stages = ppi_core.load(device="cpu").stages
    labelled = [item for item in read_ppi_corpora(data / "ppi") if item.labels]
    sample = np.random.default_rng(0).permutation(len(labelled))[: _TRAINING_STEPS * _LESSONS_A_STEP]
    lessons = with_shares(stages.panel.conventions, lessons_in(stages, [labelled[row] for row in sample], silently))

    def step_seconds(engine: str) -> float:
        panel = deepcopy(stages.panel)
        panel.engine = engine_named(engine)
        panel.log_odds([lesson.example for lesson in lessons])  # Builds the trees, which every later epoch reuses.
        return seconds(partial(fit_networks, panel, [lessons], rate=1e-3, run=Run(stages.runtime))) / _TRAINING_STEPS

    taken, peer = step_seconds("torch"), step_seconds("dgl")
    print(f"| A training step on DGL | {1000 * peer:.0f} ms | |")
    print(f"| On our engine | {1000 * taken:.0f} ms | {peer / taken:.1f} times |")


if __name__ == "__main__":
    for comparison in (pairs, parses, training):
        comparison(Path(sys.argv[1]))
