"""Any Hugging Face model, in torch. It is the reference for the 8-bit one, and the one that can be trained."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ppi_core.encoder_spec import EncoderSpec
from ppi_core.errors import SetupError
from ppi_core.networks.runtime import Runtime


class Pretrained:
    def __init__(self, spec: EncoderSpec, model: Any, tokenizer: Any, runtime: Runtime) -> None:
        self.model = model.to(runtime.device, runtime.dtype).eval().requires_grad_(False)
        self.width = model.config.hidden_size
        # RoBERTa's positions start at 2.
        self.positions = min(tokenizer.model_max_length, model.config.max_position_embeddings - 2)
        self.variant = ""
        self._layers = spec.layers
        self._device = runtime.device
        self._tokenizer = tokenizer

    @classmethod
    def load(cls, spec: EncoderSpec, runtime: Runtime) -> "Pretrained":
        """Load only the layers that are read, downloading the model on first use."""
        with suppress(Exception):  # The cache comes first: asked over a dead connection, the hub retries for minutes.
            return cls(spec, *_pretrained(spec, local_files_only=True), runtime)
        try:
            _check_reachable(spec.name, spec.revision)
            return cls(spec, *_pretrained(spec, local_files_only=False), runtime)
        except Exception as error:  # The hub, its HTTP client and safetensors share no base class.
            raise unavailable(spec.name, error) from error

    def pieces(self, words: list[str]) -> list[list[int]]:
        pieces = self._tokenizer(words, add_special_tokens=False)["input_ids"]
        return [ids or [self._tokenizer.unk_token_id] for ids in pieces]

    def run(self, rows: Sequence[list[int]]) -> Tensor:
        opening, closing = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        whole = [torch.tensor([opening, *ids, closing]) for ids in rows]
        ids = pad_sequence(whole, batch_first=True, padding_value=self._tokenizer.pad_token_id).to(self._device)
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in whole])[:, None]
        hidden = self.model(ids, attention_mask=mask.to(self._device), output_hidden_states=True).hidden_states
        means = [torch.stack([hidden[layer] for layer in group]).mean(0) for group in self._layers]
        return torch.cat(means, -1)[:, 1:]


def pinned_spec(name: str) -> EncoderSpec:
    """The middle and the upper third of a model's layers, at its present revision."""
    import transformers
    from huggingface_hub import hf_hub_download

    is_folder = Path(name).is_dir()
    try:
        _check_reachable(name, None)
        depth = transformers.AutoConfig.from_pretrained(name).num_hidden_layers
        revision = None if is_folder else Path(hf_hub_download(name, "config.json")).parent.name
    except Exception as error:
        raise unavailable(name, error) from error
    layers = range(1, depth + 1)
    groups = tuple(filter(None, (tuple(layers[depth // 3 : 2 * depth // 3]), tuple(layers[2 * depth // 3 :]))))
    return EncoderSpec(str(Path(name).resolve()) if is_folder else name, revision, groups)


def files_of(spec: EncoderSpec, names: Sequence[str]) -> list[Path]:
    """Where those of the model's files are on this machine, downloading them on first use."""
    if Path(spec.name).is_dir():
        return [Path(spec.name, name) for name in names]
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = [try_to_load_from_cache(spec.name, name, revision=spec.revision) for name in names]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    _check_reachable(spec.name, spec.revision)
    return [Path(hf_hub_download(spec.name, name, revision=spec.revision)) for name in names]


def unavailable(name: str, error: Exception) -> SetupError:
    return SetupError(
        f"The encoder {name} could not be downloaded or read ({type(error).__name__}). Check its name and the "
        "connection to huggingface.co, or set HF_HOME to a cache that holds it, and try again."
    )


def _pretrained(spec: EncoderSpec, *, local_files_only: bool) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = {"revision": spec.revision, "local_files_only": local_files_only}
    tokenizer = transformers.AutoTokenizer.from_pretrained(spec.name, add_prefix_space=True, **source)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise FileNotFoundError("vocabulary")
    return transformers.AutoModel.from_pretrained(spec.name, num_hidden_layers=spec.depth, **source), tokenizer


def _check_reachable(name: str, revision: str | None) -> None:
    """One request, without retries."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    if not Path(name).is_dir():
        get_hf_file_metadata(hf_hub_url(name, "config.json", revision=revision))
