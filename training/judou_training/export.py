"""Writes a model folder. `docs/models.md` gives its format."""

import hashlib
import json
from pathlib import Path

import torch

from . import onnx_files
from .config import Config
from .corpus import STOPS
from .corpus_counts import FOLDS, ORDERS
from .dataset import Dataset
from .model import PAIR_LABELS
from .train import CHECKPOINT, build_model

_FILES = {
    "cpu": "model.int8.onnx",
    "gpu": "model.float16.onnx",
    "vocabulary": "vocabulary.txt",
    "ngrams": "ngrams.bin",
}


def _ngram_tables(data: Dataset) -> bytes:
    keys = [data.bigrams, *(counts.keys for counts in data.counts)]
    rows = [counts.tables[FOLDS][1:] for counts in data.counts]
    return b"".join([*(k.astype("<u4").tobytes() for k in keys), *(r.tobytes() for r in rows)])


def export(config: Config, data: Dataset, run: Path, folder: Path) -> None:
    saved = torch.load(run / CHECKPOINT)
    model = build_model(config, data)
    model.load_state_dict(saved["model"])

    folder.mkdir(parents=True, exist_ok=True)
    traced = onnx_files.trace(model)
    onnx_files.write_int8(traced, folder / _FILES["cpu"])
    onnx_files.write_float16(traced, folder / _FILES["gpu"])
    (folder / _FILES["vocabulary"]).write_bytes("".join(f"{s}\n" for s in data.spellings).encode())
    (folder / _FILES["ngrams"]).write_bytes(_ngram_tables(data))

    settings = config.export
    manifest = {
        "format": 1,
        "kind": "punctuation",
        "name": settings.name,
        "version": settings.version,
        "adaptedFrom": None,
        "capabilities": ["knownMarks", "bookCounts", "pairedMarks", "hiddenStates"],
        "window": settings.window,
        "margin": settings.margin,
        "labels": {"stops": ["", *STOPS], "pairs": PAIR_LABELS},
        "decoding": {
            "noStopBelow": settings.no_stop_below,
            "quoteAbove": settings.quote_above,
            "titleAbove": settings.title_above,
            "insideWeight": settings.inside_weight,
        },
        "ngrams": {
            "bigrams": len(data.bigrams),
            "counts": [
                {"order": order, "size": len(counts.keys)}
                for order, counts in zip(ORDERS, data.counts, strict=True)
            ],
        },
        "stopMix": [round(float(share), 6) for share in data.stop_mix],
        "training": {"charactersSeen": saved["characters_seen"], **saved["config"]["model"]},
        "files": {
            role: {"name": name, "sha256": hashlib.sha256((folder / name).read_bytes()).hexdigest()}
            for role, name in _FILES.items()
        },
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=2)
    (folder / "manifest.json").write_bytes(f"{text}\n".encode())
