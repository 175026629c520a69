"""The meta device holds no values, so mixing in a CPU tensor or reading a value back raises."""

import subprocess
import sys

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from benchmarks import gpu
from ppi_core.networks.runtime import Runtime
from ppi_core.networks.word_reader import WordBatch
from ppi_core.pairs.network import Architecture
from ppi_core.syntax.network import ParserConfig, ParserNetwork
from ppi_core.tagger.lexicon import HINT_WIDTH
from ppi_core.tagger.network import TaggerConfig, TaggerNetwork
from trainers.descent import Run
from trainers.pairs.networks import fit_networks, new_panel

META = torch.device("meta")
WORDS = [["a", "binds", "b"], ["c"]]


class OneDevice(TorchDispatchMode):
    """Stricter than the meta device itself, which lets a CPU tensor into a product or an index."""

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        devices = {t.device for t in tree_leaves((args, kwargs)) if isinstance(t, torch.Tensor) and t.dim()}
        assert len(devices) <= 1, operation
        return operation(*args, **(kwargs or {}))


def test_the_gpu_checks_import_with_only_the_tensor_libraries():
    absent = "sqlalchemy", "lxml", "pydantic", "stanza", "dgl", "platformdirs", "streamlit"
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); import benchmarks.gpu"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_check_catches_a_stray_tensor():
    with pytest.raises(AssertionError), OneDevice():
        torch.ones(2, 2, device=META).index_select(0, torch.tensor([0]))


def test_the_tree_models_train_on_the_device_with_no_stray_tensor_or_host_sync():
    sentences = gpu.random_sentences(2)
    panel = new_panel(Architecture(), 8, [sentences[0].parse], 0).to(META)
    lessons = gpu.lessons_for(panel, sentences, [torch.zeros(30, 8)] * 2)
    losses = []
    run = Run(Runtime(META, torch.float32), on_loss=lambda stage, loss: losses.append(loss.device))
    with OneDevice():
        fit_networks(panel, [lessons], rate=1e-3, run=run)
    assert losses == [META]
    assert lessons[0].example.features.device == META


def test_the_tagger_and_the_parser_run_on_the_device():
    batch = WordBatch.of(WORDS, [torch.zeros(len(words), 8) for words in WORDS], META)
    tagger = TaggerNetwork(TaggerConfig(8, ("NLM-Gene", "AIMed"), 1)).to(META)
    parser = ParserNetwork(ParserConfig(8, ("X NN",), ("root",), ("S",))).to(META)
    with OneDevice():
        emissions = tagger(batch, torch.zeros(2, 3, HINT_WIDTH, device=META))[:, -1]
        tags = tagger.crf.decode(emissions, batch.mask)
        loss = tagger.crf.loss(emissions, tags, batch.mask) + parser(batch)[1].scores.sum()
        loss.backward()
    assert loss.device == META


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_a_device_agrees_with_the_cpu(device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("There is no CUDA device.")
    with pytest.raises(SystemExit) as stopped:
        gpu.main(device, 24)
    assert not stopped.value.code
