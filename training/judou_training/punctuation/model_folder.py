"""Writes a model folder's manifest, and reads a punctuation model back from its own files."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper

from ..common.manifest import sha256_of
from .config import ModelConfig
from .corpus_counts import Counts
from .lexicon import Lexicon
from .model import Punctuator
from .vocabulary import FIRST_CHARACTER_ID


def read_manifest(folder: Path) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    if manifest.get("kind") != "punctuation" or "bookCounts" not in manifest["capabilities"]:
        raise ValueError(f"{folder}: not a whole punctuation model of Judou's own architecture")
    for file in manifest["files"].values():
        if sha256_of(folder / file["name"]) != file["sha256"]:
            raise ValueError(f"{folder / file['name']}: the file is damaged")
    # Earlier networks have a head for structure. It is not read, so nothing made from them has it.
    manifest["capabilities"] = [one for one in manifest["capabilities"] if one != "structure"]
    for table in ("labels", "training"):
        manifest[table].pop("structure", None)
    return manifest


def model_config(manifest: dict[str, Any]) -> ModelConfig:
    shape = manifest["training"]
    return ModelConfig(**{f.name: shape[f.name] for f in fields(ModelConfig) if f.name in shape})


def load_punctuator(folder: Path) -> tuple[Punctuator, list[str]]:
    """The network, from the float16 file, and the spellings of each character id."""
    manifest = read_manifest(folder)
    files = {role: folder / file["name"] for role, file in manifest["files"].items()}
    spellings = files["vocabulary"].read_text(encoding="utf-8").split("\n")[:-1]
    model = Punctuator(
        model_config(manifest), FIRST_CHARACTER_ID + len(spellings), manifest["ngrams"]["bigrams"]
    )
    graph = onnx.load(files["gpu"]).graph
    weights = {
        w.name: torch.from_numpy(numpy_helper.to_array(w).astype(np.float32))
        for w in graph.initializer
    }
    # The exporter stores equal weights once, and names the others by Identity nodes.
    copies = {
        node.output[0]: node.input[0].removesuffix(".float")
        for node in graph.node
        if node.op_type == "Identity"
    }
    names = {name: copies.get(f"model.{name}", f"model.{name}") for name in model.state_dict()}
    model.load_state_dict({name: weights[stored] for name, stored in names.items()})
    return model, spellings


def load_lexicon(folder: Path) -> Lexicon:
    """Empty for a model that has none."""
    file = read_manifest(folder)["files"].get("lexicon")
    return Lexicon.from_bytes((folder / file["name"]).read_bytes() if file else b"")


def load_ngrams(folder: Path) -> tuple[NDArray[np.uint32], list[Counts]]:
    """The bigrams' keys, and the corpus counts as one fold that leaves nothing out."""
    manifest = read_manifest(folder)
    sizes = manifest["ngrams"]
    with (folder / manifest["files"]["ngrams"]["name"]).open("rb") as file:
        bigrams = np.fromfile(file, np.uint32, sizes["bigrams"])
        keys = [np.fromfile(file, np.uint32, table["size"]) for table in sizes["counts"]]
        counts = []
        for table, own in zip(sizes["counts"], keys, strict=True):
            width = 2 * table["order"] + 3
            rows = np.fromfile(file, np.int8, table["size"] * width).reshape(-1, width)
            counts.append(Counts(own, np.pad(rows, ((1, 0), (0, 0)))[np.newaxis]))
    return bigrams, counts
