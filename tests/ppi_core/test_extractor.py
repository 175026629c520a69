import json
import shutil
from dataclasses import replace

import pytest
import torch

import ppi_core
from ppi_core.bundle import SHIPPED
from ppi_core.document import Document, Mention, Sentence
from ppi_core.errors import BundleError, InputError
from ppi_core.models import MODELS

TEXT = "MDM2 binds p53. Levels of BAX and PUMA were measured. Nothing else was."


def verdicts(document):
    return {
        (names[pair.a], names[pair.b]): pair
        for sentence in document.sentences
        for names in [{mention.id: mention.text for mention in sentence.mentions}]
        for pair in sentence.pairs
    }


def marked(text, *spans):
    mentions = tuple(Mention.at(text, one, f"m{number}") for number, one in enumerate(spans))
    return Document("given", (Sentence(text, 0, mentions),), text, tagged=True)


def test_raw_text_gets_mentions_and_verdicts(extractor):
    (document,) = extractor.extract([TEXT])
    assert {names: pair.interacts for names, pair in verdicts(document).items()} == {
        ("MDM2", "p53"): True,
        ("BAX", "PUMA"): False,
    }
    assert [TEXT[s.offset : s.offset + len(s.text)] for s in document.sentences] == [s.text for s in document.sentences]


@pytest.mark.parametrize("text", ["Grb2 did not bind STAT3.", "No interaction between Grb2 and STAT3 was detected."])
def test_a_negated_statement_is_less_likely_than_a_plain_one(extractor, text):
    negated, plain = (
        verdicts(document)["Grb2", "STAT3"] for document in extractor.extract([text, "Grb2 binds STAT3."])
    )
    assert negated.probability < plain.probability - 0.1


def test_asking_for_more_models_never_changes_the_verdict(extractor):
    few, every = (verdicts(next(extractor.extract(TEXT, models=models))) for models in ((), "all"))
    assert tuple(every["MDM2", "p53"].models) == MODELS
    assert few == {names: replace(pair, models={}) for names, pair in every.items()}


def test_a_result_does_not_depend_on_its_batch(extractor):
    others = ["In a long screen of many baits, Grb2 interacted with SOS1 and Gab1, but not with STAT3 or JAK2.", ""]
    alone, among = (
        next(extractor.extract(TEXT, models="all")),
        list(extractor.extract([*others, TEXT], models="all"))[2],
    )
    for names, pair in verdicts(alone).items():
        expected = [pair.probability, *(verdict.probability for verdict in pair.models.values())]
        other = verdicts(among)[names]
        assert [other.probability, *(v.probability for v in other.models.values())] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("precision", ["auto", "float32"])
def test_results_are_exactly_the_same_on_one_thread_and_on_two(precision, two_threads, monkeypatch):
    monkeypatch.setattr("ppi_core.batches.CHARACTERS_A_BATCH", 1500)
    extractor = ppi_core.load(device="cpu", precision=precision)
    texts = [f"Grb{n} bound SOS1, Gab1 and {'also ' * n}JAK2. {TEXT}" for n in range(30)]
    on_two = list(extractor.extract(texts, models="all"))
    torch.set_num_threads(1)
    assert list(extractor.extract(texts, models="all")) == on_two


def test_given_mentions_are_kept_even_nested_and_discontinuous(extractor):
    given = marked(
        "alpha- and beta-catenin bind the IL-2 receptor.", [(0, 6), (16, 23)], [(11, 23)], [(33, 46)], [(33, 37)]
    )
    (document,) = extractor.extract([given], models="all")
    assert document.sentences[0].mentions == given.sentences[0].mentions
    assert len(document.sentences[0].pairs) == 6


def test_retag_discards_given_mentions_and_tag_rest_adds_to_them(extractor):
    given = marked("MDM2 binds p53.", [(0, 10)])
    retagged, completed = (next(extractor.extract([given], **{option: True})) for option in ("retag", "tag_rest"))
    assert [mention.text for mention in retagged.sentences[0].mentions] == ["MDM2", "p53"]
    assert [mention.text for mention in completed.sentences[0].mentions] == ["MDM2 binds", "p53"]


def test_a_sentence_longer_than_the_encoders_window_is_read_to_its_end(extractor):
    text = "After " + "cells were washed and " * 160 + "lysed, MDM2 bound p53."
    (document,) = extractor.extract(text)
    assert len(document.sentences[0].parse.words) > 640
    assert ("MDM2", "p53") in verdicts(document)


def test_a_sentence_past_the_limit_is_refused_or_left_out(extractor):
    texts, refusals = ["word " * 3001, TEXT], []
    with pytest.raises(InputError, match="3,001 words"):
        list(extractor.extract(texts))
    assert [document.text for document in extractor.extract(texts, on_refusal=refusals.append)] == [TEXT]
    assert len(refusals) == 1


def test_the_shipped_bundle_is_small_and_holds_only_json_and_safetensors():
    files = list(SHIPPED.iterdir())
    assert {file.suffix for file in files} == {".json", ".safetensors"}
    assert sum(file.stat().st_size for file in files) <= 30_000_000


def test_a_damaged_or_newer_bundle_is_refused(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "bundle")
    (folder / "pairs.safetensors").write_bytes(b"cut short")
    with pytest.raises(BundleError, match=r"pairs\.safetensors is missing or changed"):
        ppi_core.load(folder)
    (folder / "manifest.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(BundleError, match="Upgrade"):
        ppi_core.load(folder)


def test_a_long_document_is_judged_in_parts_as_if_whole(extractor, monkeypatch):
    texts = ["Ras binds Raf.", "MDM2 binds p53. The cells died. Grb2 binds Sos1 and EGFR. " * 3, "Myc binds Max."]

    def results():
        sentences = [s for document in extractor.extract(texts) for s in document.sentences]
        return [(s.offset, s.mentions, [(pair.a, pair.b, pair.interacts) for pair in s.pairs]) for s in sentences]

    whole = results()
    monkeypatch.setattr("ppi_core.batches.CHARACTERS_A_PART", 40)
    assert results() == whole


def test_a_long_document_with_a_part_past_the_limits_is_refused_once_and_whole(extractor, monkeypatch):
    monkeypatch.setattr("ppi_core.batches.CHARACTERS_A_PART", 40)
    monkeypatch.setattr("ppi_core.limits.MOST_PROTEINS", 2)
    texts, refusals = ["MDM2 binds p53. Grb2 binds Sos1 and EGFR. " * 3, "Myc binds Max."], []
    assert [document.id for document in extractor.extract(texts, on_refusal=refusals.append)] == ["1"]
    assert len(refusals) == 1
