"""Writes the manifest of a model folder of any kind."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path


def sha256_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_manifest(folder: Path, manifest: Mapping[str, object], files: Mapping[str, str]) -> None:
    """Call it last: a folder with no manifest is no model, so a killed export leaves none."""
    listed = {
        role: {"name": name, "sha256": sha256_of(folder / name)} for role, name in files.items()
    }
    text = json.dumps({**manifest, "files": listed}, ensure_ascii=False, indent=2)
    (folder / "manifest.json").write_bytes(f"{text}\n".encode())
