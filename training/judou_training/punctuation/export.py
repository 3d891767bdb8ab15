"""Writes a punctuation model's folder. `docs/reference/files.md` gives its format."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import nn

from ..baselines.architectures import Published
from ..common import onnx_files
from ..common.corpus import STOPS
from ..common.manifest import write_manifest
from . import book_counts, corpus_counts, lexicon, names, style
from .config import Config, ExportConfig
from .cpu_graph import cpu_graph
from .dataset import Dataset
from .model import PAIR_LABELS, Exported, Inputs, Punctuator
from .train import CHECKPOINT, recipe_for

FILES = {
    "cpu": "model.int8.onnx",
    "gpu": "model.float16.onnx",
    "vocabulary": "vocabulary.txt",
    "ngrams": "ngrams.bin",
}
_LEXICON = "lexicon.bin"


def write_networks(model: nn.Module, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shape = (2, 24)
    example = Inputs(
        torch.ones(shape, dtype=torch.int32),
        torch.zeros((*shape, 2), dtype=torch.int32),
        torch.zeros((*shape, corpus_counts.WIDTH)),
        torch.zeros((*shape, book_counts.WIDTH)),
        torch.zeros((*shape, 2), dtype=torch.int32),
        torch.zeros((*shape, style.WIDTH)),
        torch.zeros((*shape, lexicon.WIDTH)),
    )
    if isinstance(model, Punctuator):
        exported = Exported(model.cpu())
        # The graph leaves out an input that the model does not read.
        traced = onnx_files.trace(exported, example._asdict(), exported.output_names())
        onnx.save(cpu_graph(model, example, exported.output_names()), folder / FILES["cpu"])
    else:
        assert isinstance(model, Published)
        traced = model.cpu().traced(example.characters)
        onnx_files.write_int8_weights(traced, folder / FILES["cpu"])
    onnx_files.write_float16(traced, folder / FILES["gpu"])


def _describe_additions(manifest: dict[str, Any], model: Punctuator, config: ExportConfig) -> None:
    additions = ("style", "lexicon", "names")
    manifest["capabilities"] += [name for name in additions if getattr(model, name)]
    if model.style:
        manifest["style"] = style.vector(config.style)
        manifest["labels"]["style"] = style.LABELS
    if model.names:
        manifest["labels"]["names"] = names.LABELS
        manifest["decoding"] |= {
            "nameAbove": config.name_above,
            "namePower": config.name_power,
            "noStopInNameAbove": config.no_stop_in_name_above,
        }


def export(config: Config, data: Dataset, run: Path, folder: Path) -> None:
    saved = torch.load(run / CHECKPOINT, map_location="cpu")
    model = recipe_for(replace(config, train=replace(config.train, teacher="")), data).model
    model.load_state_dict(saved["model"])
    if isinstance(model, Punctuator):
        for weights in model.stops.parameters():
            weights.data /= config.export.temperature
        for weights in model.names.parameters() if model.names else ():
            weights.data /= config.export.name_temperature
    write_networks(model, folder)

    own = isinstance(model, Punctuator)
    bigrams, counts = (data.bigrams, data.counts) if own else (data.bigrams[:0], [])
    keys = [array.astype("<u4").tobytes() for array in (bigrams, *(table.keys for table in counts))]
    rows = [table.tables[corpus_counts.FOLDS][1:].tobytes() for table in counts]
    (folder / FILES["ngrams"]).write_bytes(b"".join(keys + rows))
    (folder / FILES["vocabulary"]).write_bytes("".join(f"{s}\n" for s in data.spellings).encode())

    settings = config.export
    manifest: dict[str, Any] = {
        "format": 1,
        "kind": "punctuation",
        "name": settings.name,
        "version": settings.version,
        "adaptedFrom": None,
        "continues": saved.get("continues", []),
        "capabilities": ["knownMarks", "bookCounts", "pairedMarks", "hiddenStates"] if own else [],
        "window": settings.window,
        "margin": settings.margin,
        "labels": {"stops": ["", *STOPS], "pairs": PAIR_LABELS},
        "decoding": {
            "noStopBelow": settings.no_stop_below,
            "rivalWeight": settings.rival_weight,
            "quoteAbove": settings.quote_above,
            "titleAbove": settings.title_above,
            "insideWeight": settings.inside_weight,
        },
        "ngrams": {
            "bigrams": len(bigrams),
            "counts": [
                {"order": order, "size": len(table.keys)}
                for order, table in zip(corpus_counts.ORDERS, counts, strict=False)
            ],
        },
        "stopMix": [round(float(share), 6) for share in data.stop_mix],
        "training": {
            "charactersSeen": saved["characters_seen"],
            "read": saved.get("read", {"train": saved["characters_seen"]}),
            **saved["config"]["model"],
        },
    }
    files = dict(FILES)
    if isinstance(model, Punctuator):
        _describe_additions(manifest, model, settings)
        if model.lexicon:
            files["lexicon"] = _LEXICON
            (folder / _LEXICON).write_bytes(data.lexicon.to_bytes())
    write_manifest(folder, manifest, files)
