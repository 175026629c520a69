import json
import socket
import subprocess

import pytest

from benchmarks.browser import PPI, environment
from benchmarks.stanza_models import stanza_folder
from ppi_core.models import MODELS
from tests.made_up import corpus_xml, pmids


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "example.txt").write_text("Nothing here. LEC binds CCR1.", encoding="utf-8")
    return path


@pytest.fixture
def dead_hub():
    """An address of our own that refuses connections."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}"


def lines(out):
    return [json.loads(line) for line in out.splitlines()]


def test_extract_writes_a_line_for_every_sentence_and_makes_no_database(ppi, text, ppi_home):
    status, out, _ = ppi("extract", text, "--models", "all")
    empty, line = lines(out)
    assert (status, empty["pairs"], line["document"], line["offset"]) == (0, [], "example", 14)
    assert [(m["spans"], m["text"]) for m in line["mentions"]] == [([[0, 3]], "LEC"), ([[10, 14]], "CCR1")]
    assert line["pairs"][0]["interacts"]
    assert tuple(line["pairs"][0]["models"]) == MODELS
    assert not list(ppi_home.iterdir())


def test_the_corpora_xml_keeps_its_ids_and_its_interactions_change_nothing(ppi, tmp_path):
    results = []
    for labelled in (True, False):
        (tmp_path / "corpus.xml").write_bytes(corpus_xml(pmids(1), labelled=labelled))
        results.append([line["pairs"] for line in lines(ppi("extract", tmp_path / "corpus.xml")[1])])
    assert results[0] == results[1]
    assert results[0][0][0]["a"] == "Made.d91000000.s0.e0"


def test_text_without_a_pair_gets_an_explanation(ppi, text):
    text.write_text("The cells were washed.")
    status, out, said = ppi("extract", text)
    assert (status, len(lines(out))) == (0, 1)
    assert "no sentence names two proteins" in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["absent.txt"], "No such file"),
        (["--models", "oracle"], "no model 'oracle'"),
        (["--format", "docx"], "no format 'docx'"),
        (["--bundle", "nowhere"], "is not a bundle"),
        (["--device", "abacus"], "not available"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_output_alone(ppi, text, tmp_path, options, cause):
    (output := tmp_path / "out.jsonl").write_text("before")
    status, _, said = ppi("extract", text, "--output", output, *options)
    assert (status, len(said.strip().splitlines()), output.read_text()) == (1, 1, "before")
    assert cause in said


def test_the_output_never_replaces_an_input(ppi, text, tmp_path):
    (tmp_path / "link").symlink_to(text)
    for command, source, output in (
        ("extract", text, tmp_path / "link"),
        ("extract", tmp_path, text),
        ("parse", text, text),
    ):
        assert "is an input" in ppi(command, source, "--output", output)[2]
    assert text.read_text().startswith("Nothing")


def test_an_encoder_that_cannot_be_fetched_gets_one_line(text, tmp_path, dead_hub):
    offline = {"HF_ENDPOINT": dead_hub, "HF_HOME": str(tmp_path / "empty"), "HF_HUB_CACHE": str(tmp_path / "empty")}
    done = subprocess.run([*PPI, "extract", text], env=environment(tmp_path, offline), capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.strip().splitlines())) == (1, "", 1)
    assert "could not be downloaded" in done.stderr


def test_a_downloaded_encoder_needs_no_connection(extractor, text, tmp_path, dead_hub):
    assert extractor.stages.encoder.width
    offline = environment(tmp_path, {"HF_ENDPOINT": dead_hub})
    done = subprocess.run([*PPI, "extract", text], env=offline, capture_output=True, text=True)
    assert (done.returncode, len(done.stdout.splitlines()), done.stderr.strip()) == (0, 2, "")


def test_parse_keeps_pretokenized_words(ppi, text):
    text.write_bytes(b"IL-2 binds ( weakly ) CD25 .\r\n\r\nYes\r\n")
    first, second = ppi("parse", text, "--pretokenized")[1].decode().strip().split("\n\n")
    rows = [line.split("\t") for line in first.splitlines()[1:]]
    assert [row[1] for row in rows] == ["IL-2", "binds", "(", "weakly", ")", "CD25", "."]
    assert [row[1] for row in rows if row[6] == "0"] == ["binds"]
    assert second.splitlines()[1].split("\t")[6:8] == ["0", "root"]
    trees = ppi("parse", text, "--pretokenized", "--format", "ptb")[1].decode().splitlines()
    assert len(trees) == 2
    assert all(tree.count("(") == tree.count(")") for tree in trees)


def test_parse_can_use_a_real_stanza_pipeline(ppi, text, tmp_path):
    folder = stanza_folder(tmp_path / "stanza")
    status, out, _ = ppi("parse", text, "--parser", "stanza", "--stanza-folder", folder)
    assert status == 0
    assert b"\tobj\t" in out  # Stanza's label. The bundle's parser says dobj.
