"""The verdict's accuracy on model-labelled sentences of five hard kinds. Nothing was trained or tuned on them.

    python -m benchmarks.hard_cases [--bundle DIR]

In `hard_cases.tsv`, braces mark the mentions, and the pairs that interact are given by the mentions' order. A denied
interaction is a negative, and so is a question or an aim. A hedged finding is a positive. An alias shares its name's
interactions, and does not interact with it.
"""

import argparse
import csv
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

import ppi_core
from ppi_core import Document, Mention, Sentence
from trainers.corpora.interactions import LabelledSentence

CASES = Path(__file__).with_suffix(".tsv")


def read_cases(path: Path = CASES) -> list[LabelledSentence]:
    """Each sentence's corpus is its kind."""
    cases = []
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        text = re.sub("[{}]", "", row["sentence"])
        mentions = tuple(
            Mention.at(text, [(name.start() - 2 * before, name.end() - 2 * before - 2)], str(before + 1))
            for before, name in enumerate(re.finditer("{.*?}", row["sentence"]))
        )
        interactions = frozenset(frozenset(pair.split("-")) for pair in row["interactions"].split())
        cases.append(LabelledSentence(Sentence(text, mentions=mentions, interactions=interactions), row["kind"], ""))
    return cases


def right_answers(extractor: "ppi_core.Extractor", cases: list[LabelledSentence]) -> dict[str, list[np.ndarray]]:
    """By kind and over "all": for each sentence, which of its pairs were judged right."""
    kinds = defaultdict(list)
    documents = extractor.extract(Document("", (case.sentence,), tagged=True) for case in cases)
    for case, document in zip(cases, documents, strict=True):
        kinds[case.corpus].append(np.equal([pair.interacts for pair in document.sentences[0].pairs], case.labels))
    return kinds | {"all": [right for sentences in kinds.values() for right in sentences]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path)
    print("| Kind | Pairs | Right, % | Sentences wholly right, % |")
    for kind, sentences in right_answers(ppi_core.load(parser.parse_args().bundle), read_cases()).items():
        pairs, whole = np.concatenate(sentences), np.mean([right.all() for right in sentences])
        print(f"| {kind} | {len(pairs)} | {100 * pairs.mean():.1f} | {100 * whole:.0f} |")


if __name__ == "__main__":
    main()
