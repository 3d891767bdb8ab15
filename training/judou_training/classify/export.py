"""Writes a classifier's model folder. `docs/reference/files.md` gives its format."""

from collections.abc import Sequence
from pathlib import Path

import torch

from ..common import onnx_files
from ..common.manifest import write_manifest
from ..common.scripts import simplifying_table
from .batches import Labels
from .model import Classifier, Exported, Inputs
from .tokens import Tokens

_FILES = {"model": "model.onnx", "tokenizer": "tokenizer.json", "folding": "folding.txt"}


def export(
    members: Sequence[Classifier],
    tokens: Tokens,
    labels: Labels,
    dev: dict[str, float],
    folder: Path,
) -> None:
    config = tokens.config
    folder.mkdir(parents=True, exist_ok=True)
    example = Inputs(*(torch.ones((2, 12), dtype=torch.int32) for _ in Inputs._fields))
    traced = onnx_files.trace(Exported(members), example._asdict(), ("scores", "token_logits"))
    onnx_files.write_int8_weights(traced, folder / _FILES["model"])
    tokens.tokenizer.save(str(folder / _FILES["tokenizer"]), pretty=False)
    pairs = "".join(old + new for old, new in simplifying_table().items())
    (folder / _FILES["folding"]).write_bytes(pairs.encode())
    manifest = {
        "format": 1,
        "kind": "classifier",
        "name": config.task.name,
        "version": config.task.version,
        "adaptedFrom": None,
        "head": config.task.head,
        "language": config.task.language,
        "capabilities": [
            name
            for name, has in {
                "cleanUp": config.techniques.clean_up,
                "context": config.techniques.context,
                "pairs": bool(config.task.pair_field),
                "lines": config.task.lines,
                "bySentence": config.encoder.by_sentence,
            }.items()
            if has
        ],
        "window": config.encoder.window,
        "tokens": {"start": tokens.start, "end": tokens.end},
        "groups": labels.groups,
        "labels": labels.names,
        "codes": labels.codes,
        "merge": list(config.task.merge),
        "fields": {
            "text": config.task.text_field,
            "pair": config.task.pair_field,
            "label": config.task.label_field,
        },
        "training": {
            "encoder": Path(config.encoder.name).name,
            "layers": members[0].encoder.depth,
            "dev": dev,
        },
    }
    write_manifest(folder, manifest, _FILES)
