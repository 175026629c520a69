"""One run: the active bundle and the curators' work in, a new bundle and its comparison out."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ppi_core.bundle import Bundle, Manifest, Part, checksums, write_manifest
from ppi_core.hvs.reranked import RerankedParser
from ppi_core.networks.weights import save_network
from ppi_core.stages import Stages
from trainers.corpora.interactions import LabelledSentence
from trainers.descent import Run
from trainers.parts.pairs import lessons_in
from trainers.retraining import hvs, pairs, tagger
from trainers.retraining.comparison import compare
from trainers.retraining.material import CURATORS, Material, known_labels, require_enough, text_key

_MOST_UNREVIEWED = 2500
_MOST_HVS_REHEARSED = 600


def retrain(
    stages: Stages, origin: Bundle, material: Material, corpora: Sequence[LabelledSentence], folder: Path, run: Run
) -> tuple[Bundle, dict[str, Any]]:
    """Write the new bundle into an empty folder. Of the public `corpora`, only what the parent knew is replayed.

    `origin` is the ancestor that no curator taught. HVS starts from it, since adding to the parent's counts would count
    old decisions twice and keep those that were undone.
    """
    parent = stages.bundle
    for name in parent.manifest.files:
        shutil.copyfile((origin if name.startswith("hvs") else parent).folder / name, folder / name)
    known = set(parent.manifest.parts["pairs"].papers)
    replayed = [item for item in corpora if item.paper in known and item.labels]
    in_corpora = {text_key(item.sentence) for item in replayed}
    compared = [item for item in material.compared if text_key(item.sentence) not in in_corpora]
    unreviewed = random.Random(run.seed).sample(material.unreviewed, min(len(material.unreviewed), _MOST_UNREVIEWED))
    require_enough(material := replace(material, compared=compared, unreviewed=unreviewed))
    # A curator's word on a sentence outranks the corpus's.
    decided = {text_key(item.sentence) for item in material.training}
    replayed = [item for item in replayed if text_key(item.sentence) not in decided]

    taught = _teach(stages, origin, material, replayed, folder, run)
    write_manifest(folder, replace(_manifest(parent, origin, material, taught, run.seed), files=checksums(folder)))
    bundle = Bundle.open(folder)
    return bundle, {
        "pairs": len(known_labels(material.training)),
        "sentences": taught,
        "confirmed": [int(sentence.id or 0) for sentence in material.confirmed],
        "rehearsal": {"replayed" if replayed else "distilled": len(replayed or unreviewed)},
        "comparison": compare(stages, replace(stages, bundle=bundle), material, run.track),
        **material.marks,
    }


def _teach(
    stages: Stages, origin: Bundle, material: Material, replayed: list[LabelledSentence], folder: Path, run: Run
) -> dict[Part, int]:
    """Write each part that has something to learn, and count the sentences that it learned from."""
    lessons, public, unreviewed = (
        lessons_in(stages, part, run.track) for part in (material.training, replayed, material.unreviewed)
    )
    panel = pairs.continued(stages.panel, lessons, replayed=public, unreviewed=unreviewed, run=run)
    save_network(panel, panel.config, folder, "pairs")
    taught: dict[Part, int] = {"pairs": len(material.training)}

    if complete := [item for item in material.training if all(item.known)]:
        counted = sum(origin.manifest.parts["hvs"].data.values())
        sentences = [item.sentence for item in material.unreviewed[:_MOST_HVS_REHEARSED]]
        hvs.continued(RerankedParser.load(origin.folder), counted, complete, sentences, run).save(folder)
        taught["hvs"] = len(complete)
    if material.confirmed:
        others = [*material.unconfirmed, *(item.sentence for item in replayed)]
        random.Random(run.seed).shuffle(others)
        network = tagger.continued(stages, material.confirmed, others, run)
        save_network(network, network.config, folder, "tagger")
        taught["tagger"] = len(material.confirmed)
    return taught


def _manifest(parent: Bundle, origin: Bundle, material: Material, taught: dict[Part, int], seed: int) -> Manifest:
    parts = dict(parent.manifest.parts)
    parts["hvs"] = origin.manifest.parts["hvs"]
    for part, count in taught.items():  # The parent's scores are not this bundle's.
        data = parts[part].data | {CURATORS: count}
        papers = tuple(sorted({*parts[part].papers, *material.papers}))
        parts[part] = replace(parts[part], command="ppi retrain", seed=seed, data=data, papers=papers, scores={})
    decisions = tuple(sorted({*parent.manifest.decisions, *material.decisions}))
    return replace(parent.manifest, parts=parts, parent=parent.id, decisions=decisions)
