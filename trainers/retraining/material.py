"""Which of the curators' papers train, which are kept for comparing bundles, and what each teaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from db.bundles import Version, active_folder, versions
from db.store import Store
from db.training_data import CuratedPaper, curated_papers
from ppi_core.bundle import Bundle
from ppi_core.document import Sentence
from ppi_core.errors import InputError
from ppi_core.identity import name_key
from trainers.corpora.interactions import LabelledSentence
from trainers.folds import HELD_OUT, fold_of

CURATORS = "curators"
LEAST_TRAINING, LEAST_COMPARED = 20, 10
LEAST_COMPARED_SENTENCES = 5
_OTHER_PAPERS = 300
"""Papers that nobody has worked on, whose text is rehearsed."""


@dataclass(frozen=True)
class Material:
    """`unreviewed` sentences have a pair and no settled one. `unconfirmed` ones may have any mentions."""

    training: list[LabelledSentence]
    compared: list[LabelledSentence]
    confirmed: list[Sentence]
    compared_confirmed: list[Sentence]
    unreviewed: list[LabelledSentence]
    unconfirmed: list[Sentence]
    decisions: list[int]
    papers: set[str]
    marks: dict[str, list[Any]]
    """For later runs: a sentence id of each paper `trained` on or `kept` back, and hashes of the trained `texts`."""


def stored_material(store: Store) -> Material:
    public = Bundle.open().manifest.papers | Bundle.open(active_folder(store)).manifest.papers
    return gather(curated_papers(store, _OTHER_PAPERS), public, versions(store))


def gather(papers: Sequence[CuratedPaper], public: set[str], earlier: Sequence[Version]) -> Material:
    """`public` are the papers that the shipped or the active bundle was trained on."""
    trained, kept, texts = (
        {mark for version in earlier for mark in version.summary.get(name, ())} for name in ("trained", "kept", "texts")
    )

    def is_kept(paper: CuratedPaper) -> bool:
        document = paper.document
        if paper.sentence_ids & trained or public & {document.pmid, document.pmcid}:
            return False
        return bool(paper.sentence_ids & kept) or fold_of(document.id) == HELD_OUT

    back, used = ([paper for paper in papers if is_kept(paper) == wanted] for wanted in (True, False))
    # The same text may be stored twice, such as pasted and then imported with its PMID.
    withheld = {text_key(sentence) for paper in back for sentence in paper.document.sentences}
    labelled = [(p, item) for p in used for item in _labelled(p) if text_key(item.sentence) not in withheld]
    sentences = [(p, s) for p in used for s in p.document.sentences if text_key(s) not in withheld]
    training = [(paper, item) for paper, item in labelled if any(item.known)]
    confirmed = [(paper, sentence) for paper, sentence in sentences if sentence.id in paper.confirmed]
    taught = [*((paper, item.sentence) for paper, item in training), *confirmed]
    return Material(
        training=[item for _, item in training],
        compared=[
            item for p in back for item in _labelled(p) if any(item.known) and text_key(item.sentence) not in texts
        ],
        confirmed=[sentence for _, sentence in confirmed],
        compared_confirmed=[
            s for p in back for s in p.document.sentences if s.id in p.confirmed and text_key(s) not in texts
        ],
        unreviewed=[replace(item, unknown=frozenset()) for _, item in labelled if not any(item.known)],
        unconfirmed=[sentence for paper, sentence in sentences if sentence.id not in paper.confirmed],
        decisions=sorted(
            id
            for paper, item in training
            for pair in _pairs(item.sentence) - item.unknown
            for id in paper.settled[pair].decisions
        ),
        papers={name for paper, _ in taught for name in (paper.document.pmid, paper.document.pmcid) if name},
        marks={
            "trained": sorted({min(paper.sentence_ids) for paper, _ in taught}),
            "kept": [min(paper.sentence_ids) for paper in back if paper.sentence_ids],
            "texts": sorted({text_key(sentence) for _, sentence in taught}),
        },
    )


def require_enough(material: Material) -> None:
    training, compared = known_labels(material.training), known_labels(material.compared)
    needs = []
    if len(training) < LEAST_TRAINING:
        needs.append(f"{LEAST_TRAINING - len(training)} more settled pairs to train on")
    if len(compared) < LEAST_COMPARED:
        needs.append(
            f"{LEAST_COMPARED - len(compared)} more settled pairs in the papers that are kept back for comparing"
        )
    elif (short := LEAST_COMPARED_SENTENCES - len(material.compared)) > 0:
        needs.append(f"pairs in {short} more sentences of the papers that are kept back for comparing")
    elif not any(compared):
        needs.append("1 pair that interacts in the papers that are kept back for comparing")
    if needs:
        raise InputError(
            f"Retraining needs {', and '.join(needs)}. One paper in five is kept back, so decide pairs in more papers."
        )


def known_labels(labelled: Sequence[LabelledSentence]) -> list[bool]:
    return [label for item in labelled for label, known in zip(item.labels, item.known, strict=True) if known]


def _labelled(paper: CuratedPaper) -> Iterator[LabelledSentence]:
    """Only a sentence's own candidates: the models cannot judge a homodimer or a pair across sentences."""
    for sentence in paper.document.sentences:
        if pairs := _pairs(sentence):
            settled = pairs & paper.settled.keys()
            interactions = frozenset(pair for pair in settled if paper.settled[pair].interacts)
            stated = replace(sentence, interactions=interactions)
            yield LabelledSentence(stated, CURATORS, paper.document.id, frozenset(pairs - settled))


def text_key(sentence: Sentence) -> str:
    """Equal for copies that differ only in spacing, case or punctuation."""
    return sha256(name_key(sentence.text).encode()).hexdigest()[:12]


def _pairs(sentence: Sentence) -> set[frozenset[str]]:
    return {frozenset((a.id, b.id)) for a, b in sentence.candidates()}
