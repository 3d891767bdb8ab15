"""Joins a traced start and a traced step into one ONNX graph that decodes in a loop."""

import onnx
from onnx import TensorProto, compose, helper


def _unshaped(name: str, kind: int = TensorProto.FLOAT) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, kind, None)


def looped(start: onnx.ModelProto, step: onnx.ModelProto) -> onnx.ModelProto:
    """`step` runs once for each token, carrying `label` and `remembered` and giving `chances`."""
    inner = compose.add_prefix(step, "step.").graph
    fixed = [
        helper.make_node("Identity", [name], [f"step.{name}"])
        for name in ("sources", "padding", "places")
    ]
    scalars = [
        helper.make_tensor_value_info(name, kind, [])
        for name, kind in (
            ("step.at", TensorProto.INT64),
            ("going", TensorProto.BOOL),
            ("still", TensorProto.BOOL),
        )
    ]
    body = helper.make_graph(
        [*fixed, *inner.node, helper.make_node("Identity", ["going"], ["still"])],
        "step",
        [*scalars[:2], _unshaped("step.label", TensorProto.INT64), _unshaped("step.remembered")],
        [
            scalars[2],
            _unshaped("step.next_label", TensorProto.INT64),
            _unshaped("step.next_remembered"),
            _unshaped("step.chances"),
        ],
    )
    graph = start.graph
    graph.initializer.extend(inner.initializer)
    graph.node.extend(
        [
            helper.make_node("Shape", ["characters"], ["lengths"], start=1),
            helper.make_node("Squeeze", ["lengths"], ["length"]),
            helper.make_node(
                "Loop", ["length", "", "label", "remembered"], ["last", "all", "by_time"], body=body
            ),
            helper.make_node("Transpose", ["by_time"], ["stops"], perm=[1, 0, 2]),
        ]
    )
    graph.ClearField("output")
    graph.output.append(
        helper.make_tensor_value_info("stops", TensorProto.FLOAT, ["batch", "time", None])
    )
    return start
