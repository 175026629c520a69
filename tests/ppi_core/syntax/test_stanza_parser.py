import json
import shutil
import socket
from functools import partial
from pathlib import Path

import pytest
import stanza

from benchmarks.stanza_models import stanza_folder
from ppi_core.bundle import StanzaSpec
from ppi_core.errors import InputError, SetupError
from ppi_core.networks.runtime import Runtime
from ppi_core.syntax.stanza_parser import StanzaParser
from tests.ppi_core.syntax.trees import assert_well_formed

CPU = Runtime.choose("cpu", "float32")
LEC = ["LEC", "binds", "CCR1", "."]
SENTENCES = [
    ["Results"],
    ["(", "NF", "-", "κB", ")", "[", "😀", "]"],
    LEC,
    ["_", "#", "|", "=", "-LRB-", "1,000"],
    [")"],
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return stanza_folder(tmp_path_factory.mktemp("stanza"))


@pytest.fixture(scope="module")
def parser(folder):
    return StanzaParser(StanzaSpec(folder=str(folder)), CPU)


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """Every attempt to reach the network, each of which fails."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise ConnectionError

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    return attempts


def test_a_sentence_that_was_trained_on_gets_its_own_trees(parser):
    (parse,) = parser.parse([LEC], [])
    assert parse.universal_tags == ("NOUN", "VERB", "NOUN", "PUNCT")
    assert parse.tags == ("NN", "VBZ", "NN", ".")
    assert parse.heads == (1, -1, 1, 1)
    assert parse.relations == ("nsubj", "root", "obj", "punct")
    assert parse.phrases == (("S", 0, 4), ("NP", 0, 1), ("VP", 1, 3), ("NP", 2, 3))


def test_brackets_symbols_and_single_words_get_well_formed_trees(parser):
    for words, parse in zip(SENTENCES, parser.parse(SENTENCES, []), strict=True):
        assert_well_formed(parse, words)


def test_a_parse_does_not_depend_on_its_batch(parser):
    assert parser.parse(SENTENCES, []) == [parser.parse([words], [])[0] for words in SENTENCES]


def test_no_sentences_give_no_parses(parser):
    assert parser.parse([], []) == []


def test_a_sentence_that_stanza_gives_up_on_is_reported(parser, monkeypatch):
    model = parser._pipeline.processors["constituency"]._model
    monkeypatch.setattr(model, "predict", lambda states: (None, [None] * len(states), None))  # no legal transition
    with pytest.raises(InputError, match="Stanza could not parse"):
        parser.parse([LEC], [])


def test_a_folder_is_read_offline_and_in_silence(folder, connections, capfd):
    assert len(StanzaParser(StanzaSpec(folder=str(folder)), CPU).parse(SENTENCES, [])) == len(SENTENCES)
    assert connections == []
    assert capfd.readouterr().out == ""


def test_without_a_folder_the_biomedical_models_and_the_default_constituency_one_are_downloaded(
    folder, tmp_path, monkeypatch, capfd
):
    resources, fetched = json.loads((folder / "resources.json").read_text()), set()
    resources["url"] = "models/{lang}/{filename}"
    for processor in resources["en"].keys() - {"lang_name", "packages"}:
        for model in resources["en"][processor].values():
            model["md5"] = None

    def download(url, path, *_):
        if url.endswith(".json"):
            Path(path).write_text(json.dumps(resources))
        else:
            fetched.add(name := "/".join(url.split("/")[-2:]))
            shutil.copy(folder / "en" / name, path)

    monkeypatch.setattr("stanza.resources.common.download_file", download)
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(tmp_path)))
    assert StanzaParser(StanzaSpec(), CPU).parse([LEC], [])[0].heads == (1, -1, 1, 1)
    assert fetched == {
        *(f"{processor}/craft_nocharlm.pt" for processor in ("pos", "lemma", "depparse")),
        *("constituency/ptb3-revised_charlm.pt", "pretrain/biomed.pt", "tokenize/combined.pt"),
    }
    assert capfd.readouterr().out == ""


def test_a_failed_download_names_the_remedy(tmp_path, monkeypatch):
    def download(*_):
        raise ConnectionError("two\nlines")

    monkeypatch.setattr("stanza.resources.common.download_file", download)
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(tmp_path)))
    with pytest.raises(SetupError, match=r"\A.*could not be downloaded.*Check the connection.*\Z"):
        StanzaParser(StanzaSpec(), CPU)


@pytest.mark.parametrize("name", ["resources.json", "en/depparse/craft_nocharlm.pt", "en/pretrain/biomed.pt"])
def test_an_incomplete_folder_is_reported_and_not_filled_from_the_network(folder, tmp_path, connections, name):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / name).unlink()
    with pytest.raises(SetupError, match=r"\A.*could not be read from .*copy.*Give --stanza-folder.*\Z"):
        StanzaParser(StanzaSpec(folder=str(copy)), CPU)
    assert connections == []


def test_an_unknown_package_is_named(folder):
    with pytest.raises(SetupError, match=r"for kraft\. Choose another --stanza-package"):
        StanzaParser(StanzaSpec("kraft", str(folder)), CPU)
