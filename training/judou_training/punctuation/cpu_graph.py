"""The network of `model.py` as the CPU runs it: int8 products, few operators and no padding.

It is written operator by operator because a traced graph spends a fifth of its time on masks,
shapes and transposes. B is windows, T is tokens, W is the width.
"""

from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from . import names
from .model import Attention, Block, Convolution, Inputs, Punctuator

_OPSET, _IR_VERSION, _RUNTIME = 23, 11, "com.microsoft"
_LARGEST_WEIGHT = 63
"""Full-range weights saturate on x86 processors without VNNI."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def _named(self, given: str | Tensor) -> str:
        if isinstance(given, str):
            return given
        self.weights.append(numpy_helper.from_array(given.numpy(), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def __call__(self, kind: str, *inputs: str | Tensor, to_be: str = "", **more: Any) -> str:
        output = to_be or f"x{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, [*map(self._named, inputs)], [output], **more))
        return output

    def split(self, x: str, sizes: list[int]) -> list[str]:
        parts = [f"{x}.{nth}" for nth in range(len(sizes))]
        inputs = [x, self._named(torch.tensor(sizes))]
        self.nodes.append(helper.make_node("Split", inputs, parts, axis=-1))
        return parts

    def norm(self, x: str, layer: nn.Module) -> str:
        return self("LayerNormalization", x, *(weight.data for weight in layer.parameters()))

    def linear(self, x: str, *layers: nn.Linear) -> str:
        """The layers' outputs, side by side. Those at each end of the network stay float."""
        weight = torch.cat([layer.weight for layer in layers])
        return self("Add", self("MatMul", x, weight.T), torch.cat([one.bias for one in layers]))

    def int8_linear(self, x: str, layer: nn.Module) -> str:
        weight, *bias = (parameter.data for parameter in layer.parameters())
        scales = weight.abs().amax(1) / _LARGEST_WEIGHT + 1e-12
        whole = (weight.T / scales).round().to(torch.int8)
        return self("DynamicQuantizeMatMul", x, whole, scales, "", *bias, domain=_RUNTIME)

    def int8_rows(self, ids: str, table: nn.Embedding) -> str:
        scale = table.weight.abs().max() / 127 + 1e-12
        whole = (table.weight / scale).round().to(torch.int8)
        return self("DequantizeLinear", self("Gather", whole, ids), scale)


def _convolution(g: _Graph, x: str, layer: Convolution) -> str:
    """As a picture one row high, which the runtime convolves in the layout that it arrives in."""
    row, reach = torch.tensor([1]), len(layer.kernel) // 2
    picture = g("Transpose", g("Unsqueeze", g.norm(x, layer.norm), row), perm=[0, 3, 1, 2])
    kernel = layer.kernel.T[:, None, None]
    mixed = g("Conv", picture, kernel, group=layer.width, pads=[0, reach, 0, reach])
    return g("Squeeze", g("Transpose", mixed, perm=[0, 2, 3, 1]), row)


def _attention(g: _Graph, x: str, layer: Attention, bonus: str) -> str:
    qkv = g.split(g.int8_linear(g.norm(x, layer.norm), layer.qkv), [layer.out.in_features] * 3)
    mixed = g("Attention", *qkv, bonus, q_num_heads=layer.heads, kv_num_heads=layer.heads)
    return g.int8_linear(mixed, layer.out)


def _block(g: _Graph, x: str, block: Block, bonus: str) -> str:
    x = g("Add", x, _convolution(g, x, block.convolution))
    if block.attention:
        x = g("Add", x, _attention(g, x, block.attention, bonus))
    norm, up, _, down = block.feed_forward
    # The approximation takes two thirds of the time, and is far closer than int8's own error.
    units = g("Gelu", g.int8_linear(g.norm(x, norm), up), approximate="tanh")
    return g("Add", x, g.int8_linear(units, down))


def _distance_bonus(g: _Graph, slopes: Tensor) -> str:
    """[1, heads, T, T]: minus the penalty."""
    length = g("Cast", g("Squeeze", g("Shape", "characters", start=1)), to=TensorProto.FLOAT)
    places = g("Range", torch.tensor(0.0), length, torch.tensor(1.0))
    distance = g("Abs", g("Sub", g("Unsqueeze", places, torch.tensor([1])), places))
    return g("Mul", distance, -slopes.unsqueeze(0))


def _embedded(g: _Graph, model: Punctuator, evidence: str) -> str:
    bigrams = g("Reshape", g.int8_rows("ngrams", model.bigrams), torch.tensor([0, 0, -1]))
    added = {name: layer for name in ("style", "lexicon") if (layer := getattr(model, name))}
    layers = [model.into_input, *added.values()]
    weight = torch.cat([layer.weight for layer in layers], 1)
    dense = g("MatMul", g("Concat", bigrams, evidence, *added, axis=2), weight.T)
    # The biases ride on a table, of which every token takes one row.
    stops = model.known_stop.weight + torch.stack([layer.bias for layer in layers]).sum(0)
    known = (
        g("Gather", table, g("Gather", "known", torch.tensor(column), axis=2))
        for column, table in enumerate([stops, model.known_pairs.weight.data])
    )
    return g("Sum", dense, g.int8_rows("characters", model.characters), *known)


def _heads(g: _Graph, model: Punctuator) -> dict[str, int]:
    """Returns the width of each output."""
    heads = {name: layer for name in ("stops", "pairs", "names") if (layer := getattr(model, name))}
    widths = {name: layer.out_features for name, layer in heads.items()}
    parts = g.split(g.linear("hidden", *heads.values()), list(widths.values()))
    logits = dict(zip(heads, parts, strict=True))
    g("Softmax", logits["stops"], to_be="stops")
    g("Sigmoid", logits["pairs"], to_be="pairs")
    if model.names:
        repeats = torch.tensor([1, len(names.KINDS), len(names.KINDS)])
        merged = torch.eye(len(names.LABELS)).repeat_interleave(repeats, 0)
        g("MatMul", g("Softmax", logits["names"]), merged, to_be="names")
        widths["names"] = len(names.LABELS)
    return widths


@torch.no_grad()
def cpu_graph(model: Punctuator, example: Inputs, outputs: list[str]) -> onnx.ModelProto:
    """Takes the inputs of `example` that the model reads, and gives what `Exported` gives."""
    g = _Graph()
    evidence = g(
        "Gelu", g.linear(g("Concat", "corpus_counts", "book_counts", axis=2), model.counts)
    )
    x, bonus = _embedded(g, model, evidence), _distance_bonus(g, model.slopes)
    for block in model.blocks:
        assert isinstance(block, Block)
        x = _block(g, x, block, bonus)
    g("Add", g.norm(x, model.norm), g.linear(evidence, model.into_head), to_be="hidden")
    widths = _heads(g, model) | {"hidden": model.stops.in_features}

    def port(name: str, like: Tensor) -> onnx.ValueInfoProto:
        kind = helper.np_dtype_to_tensor_dtype(like.numpy().dtype)
        return helper.make_tensor_value_info(name, kind, ["batch", "time", *like.shape[2:]])

    read = {name for node in g.nodes for name in node.input}
    inputs = [port(name, like) for name, like in example._asdict().items() if name in read]
    given = [port(name, torch.zeros(1, 1, widths[name])) for name in outputs]
    return helper.make_model(
        helper.make_graph(g.nodes, "punctuation", inputs, given, g.weights),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=_IR_VERSION,
    )
