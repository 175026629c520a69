import shutil

import pytest
import torch
import transformers
from torch.testing import assert_close

from ppi_core.encoder import Encoder
from ppi_core.encoder_spec import EncoderSpec
from ppi_core.encoding.pretrained import pinned_spec
from ppi_core.errors import SetupError
from ppi_core.networks.runtime import Runtime
from tests.tiny_models import ENCODER_POSITIONS, ENCODER_WIDTH, tiny_encoder_folder, tiny_encoder_spec

CPU = Runtime.choose("cpu", "float32")
EQUAL = {"atol": 1e-4, "rtol": 0}
ONE_LINE = r"\AThe encoder .* could not be downloaded or read .* try again\.\Z"
WINDOW = ENCODER_POSITIONS - 4


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny_encoder_folder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def encoder(folder):
    return Encoder.load(tiny_encoder_spec(folder), CPU)


def letters(count):
    """Words of one subword each."""
    return [chr(ord("a") + number * 7 % 26) for number in range(count)]


def test_a_folder_is_pinned_to_its_middle_and_upper_layers(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    assert pinned_spec(folder.name) == EncoderSpec(str(folder.resolve()), None, ((2,), (3,)))


@pytest.mark.parametrize("layers", [((1, 2), (3,)), ((2,),)])
def test_a_word_is_the_mean_of_its_first_and_last_subword_over_each_group_of_layers(folder, layers):
    inputs = transformers.AutoTokenizer.from_pretrained(folder)("Ras binds a", return_tensors="pt")
    hidden = transformers.AutoModel.from_pretrained(folder)(**inputs, output_hidden_states=True).hidden_states
    states = torch.cat([sum(hidden[layer][0] for layer in group) / len(group) for group in layers], -1)
    encoder = Encoder.load(EncoderSpec(str(folder), None, layers), CPU)
    assert encoder.width == len(layers) * ENCODER_WIDTH
    assert_close(encoder.encode([["Ras", "binds", "a"]])[0], (states[[1, 4, 9]] + states[[3, 8, 9]]) / 2, **EQUAL)


def test_features_do_not_depend_on_the_batch(encoder):
    sentences = [["LEC", "binds", "CCR1"], ["a"], letters(100), ["Ras", "."]]
    assert_close(encoder.encode(sentences), [encoder.encode([words])[0] for words in sentences], **EQUAL)


@pytest.mark.parametrize("length", [WINDOW, WINDOW + 1, 2 * WINDOW, 3 * WINDOW + 5])
def test_each_word_of_a_long_sentence_is_read_in_its_own_place(folder, length):
    encoder = Encoder.load(EncoderSpec(str(folder), None, ((0,), (1,))), CPU)  # Layer 0 has no context.
    words = letters(length)
    plain, *changed = encoder.encode([words, *([*words[:n], "7", *words[n + 1 :]] for n in range(length))])
    assert plain.shape == (length, encoder.width)
    for word, features in enumerate(changed):
        alone, in_context = (part.norm(dim=1) > 1e-4 for part in (features - plain).chunk(2, 1))
        assert alone.nonzero().tolist() == [[word]]
        assert in_context[max(0, word - 4) : word + 5].all()  # Context crosses the windows' edges.


def test_words_that_are_unknown_invisible_or_wider_than_the_window_get_a_row_each(encoder):
    (features,) = encoder.encode([["😀", "\u0301", "acgt" * 20, "acgt" * 5000, "a"]])
    assert features.shape == (5, encoder.width)
    assert features.isfinite().all()


def test_greek_letters_are_read_as_spelled_out(encoder):
    assert_close(*encoder.encode([["κB"], ["kappaB"]]), **EQUAL)


def test_no_sentences_give_no_features(encoder):
    assert encoder.encode([]) == []


def test_loading_prints_nothing(folder, capfd):
    Encoder.load(EncoderSpec(str(folder), None, ((1,),)), CPU)
    assert capfd.readouterr() == ("", "")


def test_a_folder_without_a_model_gets_one_line(tmp_path):
    with pytest.raises(SetupError, match=ONE_LINE):
        pinned_spec(str(tmp_path))
    with pytest.raises(SetupError, match=ONE_LINE):
        Encoder.load(EncoderSpec(str(tmp_path), None, ((1,),)), CPU)


def test_truncated_weights_get_one_line(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:-100])
    with pytest.raises(SetupError, match=ONE_LINE):
        Encoder.load(tiny_encoder_spec(copy), CPU)


def test_a_failed_download_gets_one_line(monkeypatch):
    def download(*_, **__):
        raise ConnectionError("two\nlines")

    monkeypatch.setattr(transformers.AutoTokenizer, "from_pretrained", download)
    with pytest.raises(SetupError, match=ONE_LINE):
        Encoder.load(EncoderSpec("some/encoder", None, ((1,),)), CPU)
