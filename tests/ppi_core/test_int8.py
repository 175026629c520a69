import shutil

import pytest
import torch
from torch.testing import assert_close

from ppi_core.encoder import Encoder
from ppi_core.encoding.int8_bert import Int8Bert
from ppi_core.errors import SetupError
from ppi_core.networks.runtime import Runtime
from tests.tiny_models import tiny_encoder_folder, tiny_encoder_spec
from trainers.encoder_ranges import save_ranges

CPU = Runtime.choose("cpu", "float32")
SENTENCES = [text.split() for text in ("LEC binds CCR1 .", "a", "Ras activates Raf , and then MEK " * 4, "p53 Mdm2")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tiny_encoder_folder(tmp_path_factory.mktemp("encoder"))
    save_ranges(Encoder.load(tiny_encoder_spec(folder), CPU), SENTENCES, folder / "ranges")
    return folder


def int8(folder):
    spec = tiny_encoder_spec(folder)
    return Encoder(spec, Int8Bert(spec, folder / "ranges", "checksum"), CPU)


@pytest.mark.parametrize("largest_weight", [63, 127])
def test_it_gives_nearly_the_published_models_features_under_another_fingerprint(folder, monkeypatch, largest_weight):
    if largest_weight == 63:
        monkeypatch.setattr("ppi_core.encoding.int8_bert._largest_weight", lambda: 63)
    exact, rounded = Encoder.load(tiny_encoder_spec(folder), CPU), int8(folder)
    wanted, found = (torch.cat(encoder.encode(SENTENCES)) for encoder in (exact, rounded))
    assert 0 < (found - wanted).std() < 0.1 * wanted.std()
    assert exact.fingerprint != rounded.fingerprint


def test_its_features_depend_on_neither_the_batch_nor_the_threads(folder, two_threads):
    together = int8(folder).encode(SENTENCES * 40)
    torch.set_num_threads(1)
    encoder = int8(folder)
    assert_close(together, [encoder.encode([words])[0] for words in SENTENCES] * 40, atol=1e-4, rtol=0)


def test_truncated_weights_get_one_line(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "model.safetensors").write_bytes((folder / "model.safetensors").read_bytes()[:-100])
    with pytest.raises(SetupError, match="could not be downloaded or read"):
        int8(copy)
