import json
import shutil

import pytest
import torch

import ppi_core
from benchmarks.stanza_models import stanza_folder
from ppi_core.bundle import TUNED_ENCODER, Bundle, StanzaSpec
from ppi_core.encoder import Encoder
from ppi_core.models import MODELS
from tests.made_up import corpus_xml, pmids
from tests.tiny_models import tiny_encoder_folder
from trainers.folds import HELD_OUT, fold_of
from trainers.pairs.teacher import Teacher

QUICK = ("--epochs", "1", "--device", "cpu")


@pytest.fixture(scope="module")
def tiny_encoder(tmp_path_factory):
    return tiny_encoder_folder(tmp_path_factory.mktemp("encoder"))


def judged(folder):
    (document,) = ppi_core.load(folder).extract("MDM2 binds p53.", models="all")
    return document.sentences[0]


def test_a_whole_bundle_is_built_from_an_archive_and_scored_on_held_out_papers(ppi, made_up_data, tmp_path):
    shutil.make_archive(tmp_path / "data" / "all", "xztar", made_up_data)
    (tmp_path / "data" / "ner-nlm-gene").mkdir()
    abstracts = (
        f"{n}|t|Title\n{n}|a|MDM2 binds p53.\n{n}\t6\t10\tMDM2\tGene\t1\n{n}\t17\t20\tp53\tGene\t2" for n in range(40)
    )
    (tmp_path / "data" / "ner-nlm-gene" / "Train.PubTator").write_text("\n\n".join(abstracts))
    status, _, said = ppi("train", tmp_path / "data", "--output", tmp_path / "bundle", "--hold-out", "--epochs", "3")
    manifest = Bundle.open(tmp_path / "bundle").manifest
    assert (status, list(manifest.parts)) == (0, ["parser", "tagger", "pairs", "hvs"])
    assert "pairs, verdict: precision" in said
    assert manifest.parts["pairs"].scores["verdict"]["pooled"]["f1"] > 90
    assert manifest.parts["pairs"].command == "ppi train DATA --output DIR --hold-out --epochs 3"
    assert HELD_OUT not in set(map(fold_of, manifest.papers))
    assert judged(tmp_path / "bundle").text == "MDM2 binds p53."


def test_one_part_is_rebuilt_and_the_others_are_copied(ppi, made_up_data, tmp_path):
    assert ppi("train", made_up_data, "--output", tmp_path / "bundle", "--part", "hvs")[0] == 0
    before, after = Bundle.open().manifest.files, Bundle.open(tmp_path / "bundle").manifest.files
    assert {name for name in before if before[name] != after[name]} == {"hvs.json", "hvs.safetensors"}


def test_a_bundle_trained_with_stanza_extracts_with_it(ppi, made_up_data, tmp_path):
    stanza = stanza_folder(tmp_path / "stanza")
    options = ("--part", "pairs", "--parser", "stanza", "--stanza-folder", stanza, "--hold-out", *QUICK)
    assert ppi("train", made_up_data, "--output", tmp_path / "bundle", *options)[0] == 0
    assert Bundle.open(tmp_path / "bundle").manifest.parser == StanzaSpec("craft", str(stanza))
    sentence = judged(tmp_path / "bundle")
    assert "obj" in sentence.parse.relations
    assert tuple(sentence.pairs[0].models) == MODELS


def test_the_papers_recipe_trains_on_another_encoder(ppi, made_up_data, tmp_path, tiny_encoder):
    options = ("--part", "pairs", "--recipe", "paper", "--encoder", tiny_encoder, "--hold-out", *QUICK)
    assert ppi("train", made_up_data, "--output", tmp_path / "bundle", *options)[0] == 0
    manifest = Bundle.open(tmp_path / "bundle").manifest
    assert (manifest.pair_encoder.name, manifest.encoder) == (str(tiny_encoder), Bundle.open().manifest.encoder)
    assert json.loads((tmp_path / "bundle" / "pairs.json").read_text())["architecture"]["published"]
    assert 0 < judged(tmp_path / "bundle").pairs[0].probability < 1


def test_a_fine_tuned_encoder_travels_in_its_bundle(ppi, made_up_data, tmp_path, tiny_encoder):
    options = ("--part", "pairs", "--encoder", tiny_encoder, "--fine-tune", "--hold-out", "--epochs", "3")
    assert ppi("train", made_up_data, "--output", tmp_path / "bundle", *options)[0] == 0
    stages = ppi_core.load(tmp_path / "bundle", precision="float32").stages
    assert TUNED_ENCODER in stages.bundle.manifest.files
    original = Encoder.load(stages.pair_encoder.spec, stages.runtime)
    assert original.fingerprint != stages.pair_encoder.fingerprint
    rounded = original.model.half().float().embeddings.word_embeddings.weight
    assert not torch.equal(rounded, stages.pair_encoder.model.embeddings.word_embeddings.weight)


def test_a_teacher_never_learns_the_papers_that_a_fit_is_scored_on(
    ppi, made_up_data, tmp_path, tiny_encoder, monkeypatch
):
    data = shutil.copytree(made_up_data, tmp_path / "data")
    command = ("train", data, "--output", tmp_path / "bundle", "--part", "pairs", "--teacher", tiny_encoder, *QUICK)
    assert "has no bc6pm" in ppi(*command)[2]
    assert "Leave out --fine-tune" in ppi(*command, "--fine-tune")[2]

    (data / "bc6pm").mkdir()
    (data / "bc6pm" / "MadeTrainingSet.xml").write_bytes(corpus_xml(pmids(60)[40:], labelled=False))
    known, answer = [], Teacher.log_odds

    def watched(teacher, lessons, corpora):
        known.append(set(map(fold_of, teacher.papers)))
        assert not any(lesson.labelled for lesson in lessons)
        return answer(teacher, lessons, corpora)

    monkeypatch.setattr(Teacher, "log_odds", watched)
    assert ppi(*command)[0] == 0
    assert "--teacher TEACHER" in Bundle.open(tmp_path / "bundle").manifest.parts["pairs"].command
    assert known == [{2, 3, 4}, {1, 2, 3, 4}, {0, 1, 2, 3, 4}]
    assert 0 < judged(tmp_path / "bundle").pairs[0].probability < 1


def test_missing_data_or_a_used_folder_is_refused_and_nothing_is_left(ppi, made_up_data, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "has no craft folder" in ppi("train", tmp_path / "empty", "--output", tmp_path / "bundle")[2]
    assert [path.name for path in tmp_path.iterdir()] == ["empty"]
    assert "already exists" in ppi("train", made_up_data, "--output", made_up_data)[2]
