"""A BERT in 8-bit integers on ONNX Runtime. It loads without importing transformers, which takes seconds."""

import json
import platform
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from torch import Tensor

from ppi_core.encoder_spec import EncoderSpec
from ppi_core.encoding.int8_graph import int8_graph
from ppi_core.encoding.pretrained import files_of, unavailable

onnxruntime.disable_telemetry_events()


class Int8Bert:
    def __init__(self, spec: EncoderSpec, ranges: Path, checksum: str) -> None:
        try:
            settings, vocabulary, weights = files_of(spec, ("config.json", "tokenizer.json", "model.safetensors"))
            config = json.loads(settings.read_bytes())
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
            tensor = safe_open(weights, "numpy").get_tensor
        except Exception as error:  # The hub, its HTTP client and safetensors share no base class.
            raise unavailable(spec.name, error) from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._unknown, self._closing = self._tokenizer.encode("[UNK]").ids
        self._words, places, types = (
            tensor(f"embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
        )
        self._places = places + types[0]
        self.width = config["hidden_size"]
        self.positions = len(places) - 2
        self.variant = f"{checksum} {(largest := _largest_weight())}"

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Its fused normalisation is three times slower, and a memory plan for each shape would never be reused.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        graph = int8_graph(spec, config, tensor, load_file(ranges), largest_weight=largest)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def pieces(self, words: list[str]) -> list[list[int]]:
        return [self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown] for word in words]

    def run(self, rows: Sequence[list[int]]) -> Tensor:
        ids = np.full((len(rows), max(map(len, rows)) + 2), -1)
        for padded, row in zip(ids, rows, strict=True):
            padded[: len(row) + 2] = self._opening, *row, self._closing
        inputs = {
            "embeddings": self._words[ids] + self._places[: ids.shape[1]],
            "mask": np.where(ids < 0, np.float32(-1e9), np.float32(0))[:, None, None],
        }
        return torch.from_numpy(self._session.run(None, inputs)[0][:, 1:])


def _largest_weight() -> int:
    """An x86 processor without VNNI adds pairs of products in 16 bits, which full 8-bit weights can overflow."""
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return 63 if is_x86 and not any(map(torch.cpu.get_capabilities().get, ("avx512_vnni", "avx_vnni"))) else 127
