"""Writes a network as an ONNX file, with its weights in float16 or int8."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

_SMALL_MATRIX = 40_000
"""Matrices with fewer weights are not worth the error of quantising."""


def trace(
    model: nn.Module, example: Mapping[str, Tensor], outputs: Sequence[str]
) -> onnx.ModelProto:
    """In float32, with the weights under their PyTorch names. The first two axes vary."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            model.eval(),
            tuple(example.values()),
            file,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes={
                name: {0: "batch", 1: "time"} for name, one in example.items() if one.ndim
            }
            | {name: {0: "batch", 1: f"{name}_rows"} for name in outputs},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def _stored_as(
    traced: onnx.ModelProto, shrink: Callable[[onnx.GraphProto, TensorProto], list[onnx.NodeProto]]
) -> onnx.ModelProto:
    """`shrink` may replace a weight, and returns the nodes that give it back as NAME.float."""
    model = onnx.ModelProto()
    model.CopyFrom(traced)
    floats = [weight for weight in model.graph.initializer if weight.data_type == TensorProto.FLOAT]
    widening = {weight.name: shrink(model.graph, weight) for weight in floats}

    def rename(graph: onnx.GraphProto) -> None:
        for node in graph.node:
            node.input[:] = [f"{name}.float" if widening.get(name) else name for name in node.input]
            for attribute in node.attribute:
                rename(attribute.g)

    rename(model.graph)
    nodes = [node for added in widening.values() for node in added] + list(model.graph.node)
    model.graph.ClearField("node")
    model.graph.node.extend(nodes)
    return model


def _cast(name: str, result: str) -> onnx.NodeProto:
    return helper.make_node("Cast", [name], [result], to=TensorProto.FLOAT)


def write_float16(traced: onnx.ModelProto, path: Path) -> None:
    """Weights are stored in float16 and computed in float32, which every provider supports."""

    def halve(_: onnx.GraphProto, weight: TensorProto) -> list[onnx.NodeProto]:
        values = numpy_helper.to_array(weight).astype(np.float16)
        weight.CopyFrom(numpy_helper.from_array(values, weight.name))
        return [_cast(weight.name, f"{weight.name}.float")]

    onnx.save(_stored_as(traced, halve), path)


def write_int8_weights(traced: onnx.ModelProto, path: Path) -> None:
    """Large matrices are stored in int8, a scale to a row, and computed in float32 as above."""

    def quantise(graph: onnx.GraphProto, weight: TensorProto) -> list[onnx.NodeProto]:
        values, name = numpy_helper.to_array(weight), weight.name
        if values.ndim != 2 or values.size < _SMALL_MATRIX:
            return []
        scales = (np.abs(values).max(1, keepdims=True) / 127 + 1e-12).astype(np.float32)
        weight.CopyFrom(numpy_helper.from_array(np.rint(values / scales).astype(np.int8), name))
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        scaled = helper.make_node("Mul", [f"{name}.whole", f"{name}.scales"], [f"{name}.float"])
        return [_cast(name, f"{name}.whole"), scaled]

    onnx.save(_stored_as(traced, quantise), path)
