"""Writes a trained network as the two ONNX files of a model folder."""

import logging
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from . import book_counts, corpus_counts
from .model import Inputs, Punctuator
from .vocabulary import PAD_ID

OUTPUTS = ("stops", "pairs", "hidden")


class Exported(nn.Module):
    """The shipped interface: int32 ids in, probabilities out, and padding that has no effect."""

    def __init__(self, model: Punctuator) -> None:
        super().__init__()
        self.model = model

    def forward(
        self, characters: Tensor, ngrams: Tensor, corpus: Tensor, book: Tensor, known: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        present = (characters != PAD_ID).float().unsqueeze(2)
        stops, pairs, hidden = self.model(Inputs(characters, ngrams, corpus, book, known), present)
        return stops.softmax(2), pairs.sigmoid(), hidden


def trace(model: Punctuator) -> onnx.ModelProto:
    """In float32, with the weights under their PyTorch names."""
    shape = (2, 24)
    example = Inputs(
        torch.ones(shape, dtype=torch.int32),
        torch.zeros((*shape, 2), dtype=torch.int32),
        torch.zeros((*shape, corpus_counts.WIDTH)),
        torch.zeros((*shape, book_counts.WIDTH)),
        torch.zeros((*shape, 2), dtype=torch.int32),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "float32.onnx"
        torch.onnx.export(
            Exported(model).eval(),
            tuple(example),
            path,
            input_names=Inputs._fields,
            output_names=OUTPUTS,
            dynamic_axes={name: {0: "batch", 1: "time"} for name in Inputs._fields + OUTPUTS},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
        return onnx.load(path)


def write_float16(traced: onnx.ModelProto, path: Path) -> None:
    """Weights are stored in float16 and computed in float32, which every provider supports."""
    model = onnx.ModelProto()
    model.CopyFrom(traced)
    halved = set()
    for weight in model.graph.initializer:
        if weight.data_type == TensorProto.FLOAT:
            values = numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(values, weight.name))
            halved.add(weight.name)

    def widen(name: str) -> onnx.NodeProto:
        return helper.make_node("Cast", [name], [f"{name}.float"], to=TensorProto.FLOAT)

    nodes = [widen(name) for name in sorted(halved)]
    for node in model.graph.node:
        node.input[:] = [f"{name}.float" if name in halved else name for name in node.input]
        nodes.append(node)
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    onnx.save(model, path)


def write_int8(traced: onnx.ModelProto, path: Path) -> None:
    """Quantises the tables and the blocks' matrices. The small layers at each end stay float."""
    model = onnx.ModelProto()
    model.CopyFrom(traced)
    weights = {weight.name: weight for weight in model.graph.initializer}
    # The quantiser takes only a matrix that is itself a weight, so transposes are done here.
    for node in list(model.graph.node):
        if node.op_type == "Transpose" and node.input[0] in weights:
            weight = weights[node.input[0]]
            weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).T, node.output[0]))
            model.graph.node.remove(node)
    chosen = [
        node.name
        for node in model.graph.node
        if (node.op_type == "MatMul" and "blocks" in node.name)
        or (node.op_type == "Gather" and node.input[0].endswith(("characters.weight", "bigrams.weight")))
    ]
    logging.disable(logging.WARNING)
    quantize_dynamic(
        model,
        path,
        nodes_to_quantize=chosen,
        per_channel=True,
        # Full-range weights saturate on x86 processors without VNNI.
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    logging.disable(logging.NOTSET)
