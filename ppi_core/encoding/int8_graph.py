"""BERT's layers as an ONNX graph whose matrix products are in 8-bit integers.

A few channels of BERT's activations dwarf the rest, so each channel has a scale of its own, which is then folded into
the weights (Xiao et al., SmoothQuant). Scales come from ranges that were measured in training, never from the input,
so a sentence's features do not depend on its batch.
"""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ppi_core.encoder_spec import EncoderSpec

_HEADROOM = 1.1
_SIGNED_ZERO, _GELU_ZERO = 128, 24
_CONTRIBUTED = ("MatMulIntegerToFloat", "FusedMatMul")


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []
        self._names = map(str, count())

    def __call__(self, operator: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Add a node, and name its outputs. An input is a name or an array."""
        named = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [next(self._names) for _ in range(outputs)]
        domain = "com.microsoft" if operator in _CONTRIBUTED else ""
        self.nodes.append(helper.make_node(operator, named, results, domain=domain, **attributes))
        return results if outputs > 1 else results[0]

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name


def int8_graph(
    spec: EncoderSpec,
    config: Mapping[str, Any],
    weights: Callable[[str], np.ndarray],
    ranges: Mapping[str, np.ndarray],
    *,
    largest_weight: int,
) -> bytes:
    """From summed `embeddings` and an additive `mask` to the features. `ranges` has each linear layer's input's."""
    node, heads, width = _Graph(), config["num_attention_heads"], config["hidden_size"]

    def normalised(states: str, name: str) -> str:
        parameters = (weights(f"{name}.LayerNorm.{kind}") for kind in ("weight", "bias"))
        return node("LayerNormalization", states, *parameters, epsilon=config["layer_norm_eps"])

    def linear(states: str, *names: str, zero: int = _SIGNED_ZERO) -> str:
        weight, bias = (np.concatenate([weights(f"{name}.{kind}") for name in names]) for kind in ("weight", "bias"))
        lowest, highest = ranges[names[0]]
        steps = _HEADROOM * np.maximum(highest / (255 - zero), -lowest / zero).clip(1e-6)
        weight *= steps
        scales = abs(weight).max(1).clip(1e-12) / largest_weight
        one, origin = np.float32(1), np.uint8(zero)
        integers = node("QuantizeLinear", node("Mul", states, 1 / steps), one, origin)
        rounded = (weight / scales[:, None]).round().astype(np.int8).T
        return node("MatMulIntegerToFloat", integers, rounded, one, scales, origin, "", bias)

    def attended(states: str, name: str) -> str:
        projections = linear(states, *(f"{name}.{part}" for part in ("query", "key", "value")))
        by_head = node("Transpose", node("Reshape", projections, [0, 0, 3 * heads, -1]), perm=[0, 2, 1, 3])
        queries, keys, values = node("Split", by_head, outputs=3, axis=1, num_outputs=3)
        alignment = node("FusedMatMul", queries, keys, transB=1, alpha=(width / heads) ** -0.5)
        mixed = node("MatMul", node("Softmax", node("Add", alignment, "mask")), values)
        return node("Reshape", node("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, width])

    hidden = [normalised("embeddings", "embeddings")]
    for layer in (f"encoder.layer.{number}" for number in range(spec.depth)):
        mixed = linear(attended(hidden[-1], f"{layer}.attention.self"), f"{layer}.attention.output.dense")
        states = normalised(node("Add", mixed, hidden[-1]), f"{layer}.attention.output")
        inner = node("Gelu", linear(states, f"{layer}.intermediate.dense"))
        change = linear(inner, f"{layer}.output.dense", zero=_GELU_ZERO)
        hidden.append(normalised(node("Add", change, states), f"{layer}.output"))
    features = node("Concat", *(node("Mean", *(hidden[n] for n in group)) for group in spec.layers), axis=-1)

    *inputs, output = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("embeddings", "mask", features)
    )
    graph = helper.make_graph(node.nodes, "bert", inputs, [output], node.constants)
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=10).SerializeToString()
