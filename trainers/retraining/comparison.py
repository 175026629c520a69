"""Two bundles on the same kept-back pairs."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from ppi_core.document import Document, Sentence
from ppi_core.extractor import Extractor
from ppi_core.models import MODELS
from ppi_core.pairs.verdicts import BLEND
from ppi_core.stages import Stages
from trainers.bootstrap import interval, measures, resampled, tallies
from trainers.corpora.interactions import LabelledSentence
from trainers.progress import Track
from trainers.retraining.material import Material, known_labels

_LEAST_PAPERS = 5


def compare(before: Stages, after: Stages, material: Material, track: Track) -> dict[str, Any]:
    """Each model's F1 before and after, and the 95% interval of the change.

    Whole papers are resampled, or sentences when there are too few papers for that to mean anything.
    """
    labelled = material.compared
    labels, papers = np.array(known_labels(labelled)), {item.paper for item in labelled}
    unit = "papers" if len(papers) >= _LEAST_PAPERS else "sentences"
    groups = [
        item.paper if unit == "papers" else str(n) for n, item in enumerate(labelled) for _ in range(sum(item.known))
    ]
    extractors = [Extractor(before), Extractor(after)]
    sides = [_answers(extractor, labelled) for extractor in track(extractors, "Comparing")]
    models = {
        name: _change(*(tallies(labels, answers[name], groups) for answers in sides)) for name in (BLEND, *MODELS)
    }
    if confirmed := material.compared_confirmed:
        name = f"tagger, on {len(confirmed):,} confirmed sentences"
        models[name] = _change(*(_mention_tallies(extractor, confirmed) for extractor in extractors))
    return {"pairs": len(labels), "papers": len(papers), "unit": unit, "models": models}


def _change(old: np.ndarray, new: np.ndarray) -> dict[str, Any]:
    before, after = (float(measures(counts.sum(0))["f1"]) for counts in (old, new))
    change = measures(resampled(new))["f1"] - measures(resampled(old))["f1"]
    return {"before": before, "after": after, "interval": interval(change)}


def _mention_tallies(extractor: Extractor, sentences: Sequence[Sentence]) -> np.ndarray:
    """As `tallies` gives them, by sentence, for exact spans."""
    tagged = extractor.extract((Document("", (sentence,)) for sentence in sentences), retag=True)
    rows = []
    for sentence, document in zip(sentences, tagged, strict=True):
        wanted, found = ({mention.spans for mention in s.mentions} for s in (sentence, document.sentences[0]))
        rows.append([0, len(found - wanted), len(wanted - found), len(wanted & found)])
    return np.array(rows)


def _answers(extractor: Extractor, labelled: Sequence[LabelledSentence]) -> dict[str, np.ndarray]:
    documents = extractor.extract(
        (Document(item.paper, (item.sentence,), tagged=True) for item in labelled), models="all"
    )
    pairs = [
        pair
        for item, document in zip(labelled, documents, strict=True)
        for pair in compress(document.sentences[0].pairs, item.known)
    ]
    answers = {name: np.array([pair.models[name].interacts for pair in pairs]) for name in MODELS}
    return answers | {BLEND: np.array([pair.interacts for pair in pairs])}
