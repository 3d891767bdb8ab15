"""Fine-tunes a whole punctuation model on a scholar's confirmed text, from its own folder."""

import json
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ..common.corpus import NOTE, PARAGRAPH, STOPS, label
from ..common.losses import IGNORED, cross_entropy
from ..common.manifest import write_manifest
from ..common.precision import best_device
from . import book_counts, corpus_counts, lexicon, ngrams, style
from .export import FILES, write_networks
from .model import Inputs, Outputs
from .model_folder import load_lexicon, load_ngrams, load_punctuator, read_manifest
from .vocabulary import id_table

_WINDOW, _BATCH = 128, 8
_COMMAND = Path(__file__).parents[3] / "dist" / "judou.cjs"


def _lines_of(path: Path) -> list[str]:
    if path.suffix != ".sqlite":
        return path.read_text(encoding="utf-8-sig").split("\n")
    # Only the engine can read a book's source into passages.
    call = [
        shutil.which("npx") or "npx",
        "node",
        str(_COMMAND),
        "export",
        "--what",
        "lessons",
        "--library",
        str(path.resolve()),
    ]
    done = subprocess.run(call, capture_output=True, encoding="utf-8", cwd=_COMMAND.parent.parent)
    if done.returncode:
        raise ValueError(
            f"{path}: could not be exported (has `npm run build` run?): {done.stderr.strip()}"
        )
    return done.stdout.split("\n")


def read_lessons(path: Path) -> Iterator[tuple[NDArray[np.uint32], NDArray[np.int64]]]:
    """Code points and labels from a library or its exports. An unconfirmed gap is IGNORED."""
    for number, line in enumerate(_lines_of(path), 1):
        try:
            record = json.loads(line) if line.strip() else {"text": ""}
            if "units" in record:
                lead = NOTE if record.get("kind") == "note" else PARAGRAPH
                stops = [IGNORED if s is None else ["", *STOPS].index(s) for s in record["stops"]]
                points = [ord(unit[0]) for unit in [lead, *record["units"]]]
                yield np.array(points, np.uint32), np.array([IGNORED, *stops])
            elif record["text"]:
                labelled = label(record["text"])
                yield labelled.code_points, labelled.stops.astype(np.int64)
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(
                f'{path}, line {number}: expected JSON with "text", or "units" and "stops"'
            ) from error


def finetune(
    base: Path,
    paths: Sequence[Path],
    folder: Path,
    epochs: int = 3,
    rate: float = 3e-4,
    keep: float = 0.5,
) -> None:
    """`keep` weighs the pull towards the base model's answers, which guards against forgetting."""
    if folder.resolve() == base.resolve():
        raise ValueError(f"{folder}: the base model is never altered; name another folder")
    lessons = [lesson for path in paths for lesson in read_lessons(path)]
    if not any((stops > 0).any() for _, stops in lessons):
        raise ValueError(f"{paths[0]}: has no confirmed marks to learn from")
    torch.manual_seed(1)
    model, spellings = load_punctuator(base)
    bigrams, counts = load_ngrams(base)
    manifest = read_manifest(base)
    habits = torch.tensor(manifest.get("style", style.vector({})), device=best_device())
    tokens = id_table(spellings)[np.concatenate([points for points, _ in lessons])]
    columns = [
        tokens.astype(np.int64),
        ngrams.bigram_ids(bigrams, tokens),
        corpus_counts.features(counts, tokens, 0),
        lexicon.features(load_lexicon(base), tokens, 0),
        np.concatenate([stops for _, stops in lessons]),
    ]
    text = [torch.from_numpy(column).to(best_device()) for column in columns]

    teacher = deepcopy(model).to(best_device())
    # A few pages would only make the bigrams memorise them.
    model.to(best_device()).bigrams.requires_grad_(False)
    optimiser = torch.optim.Adam(
        [weight for weight in model.parameters() if weight.requires_grad], rate
    )
    size = min(_WINDOW, len(tokens))
    steps = epochs * -(-len(tokens) // (size * _BATCH))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 3, 1 - step / steps)
    )
    for _ in range(steps):
        places = torch.randint(len(tokens) - size + 1, (_BATCH, 1)) + torch.arange(size)
        characters, pairs, corpus, listed, gold = (column[places] for column in text)
        inputs = Inputs(
            characters,
            pairs,
            corpus,
            corpus.new_zeros((_BATCH, size, book_counts.WIDTH)),
            torch.zeros_like(pairs),
            habits.expand(_BATCH, size, -1),
            listed,
        )
        with torch.no_grad():
            before = teacher(inputs)
        after = model(inputs)
        torch.autograd.backward(cross_entropy(after.stops, gold) + keep * _drift(before, after))
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()

    write_networks(model, folder)
    files = {role: file["name"] for role, file in manifest["files"].items()} | FILES
    for role in files.keys() - {"cpu", "gpu"}:
        shutil.copyfile(base / manifest["files"][role]["name"], folder / files[role])
    made = {
        "base": f"{manifest['name']}@{manifest['version']}",
        "from": [path.name for path in paths],
        "gaps": sum(
            int(((stops != IGNORED) & ~np.isin(points, [ord(PARAGRAPH), ord(NOTE)])).sum())
            for points, stops in lessons
        ),
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    sources = ", ".join(path.name for path in paths)
    origin = f"{made['base']} on {made['gaps']} characters of: {sources}"
    card = f"# {folder.name}\n\nFine-tuned from {origin}.\n"
    (folder / "README.md").write_text(card, encoding="utf-8")
    own = {"name": folder.name, "version": 1, "adaptedFrom": manifest["files"]["cpu"]["sha256"]}
    write_manifest(folder, manifest | own | {"fineTuned": made}, files)


def _drift(before: Outputs, after: Outputs) -> Tensor:
    """How far every head's answers have moved, at every gap, confirmed or not."""

    def of_choice(old: Tensor, new: Tensor) -> Tensor:
        return functional.kl_div(new.log_softmax(2), old.softmax(2), reduction="sum")

    def of_flags(old: Tensor, new: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(new, old.sigmoid(), reduction="sum")

    drift = of_choice(before.stops, after.stops) + of_flags(before.pairs, after.pairs)
    if before.names is not None and after.names is not None:
        drift = drift + of_choice(before.names, after.names)
    return drift / before.stops[..., 0].numel()
