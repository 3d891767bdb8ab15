"""The prepared corpus, as `prepare` leaves it in a folder."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .corpus_counts import ORDERS, Counts
from .lexicon import Lexicon

EXTRA = ("more", "names", "names-dev")


@dataclass(frozen=True)
class Split:
    """Records end to end, those of one work together and in order."""

    tokens: NDArray[np.uint16]  # [n]
    stops: NDArray[np.uint8]  # [n]
    pairs: NDArray[np.uint8]  # [n, 4]
    bounds: NDArray[np.int64]  # [records + 1]
    work_starts: NDArray[np.int64]  # [records]: the first token of the record's work
    folds: NDArray[np.int64]  # [records]
    marks_pairs: NDArray[np.bool_]  # [records, 2]: whether its editor marks quotes, and titles
    genres: NDArray[np.str_]  # [records]
    styles: NDArray[np.float32]  # [records, style.WIDTH]
    repeats: NDArray[np.int64]  # [records]: how often a pass reads it
    tags: NDArray[np.uint8]  # [n] for names, else empty


@dataclass(frozen=True)
class Dataset:
    spellings: list[str]
    bigrams: NDArray[np.uint32]
    counts: list[Counts]
    stop_mix: NDArray[np.float64]
    train: Split
    dev: Split
    lexicon: Lexicon
    extra: dict[str, Split]
    """Those of EXTRA that there is text for."""

    def save(self, folder: Path) -> None:
        arrays: dict[str, NDArray[np.generic]] = {"bigrams": self.bigrams, "mix": self.stop_mix}
        parts = {"train": self.train, "dev": self.dev, "lexicon": self.lexicon, **self.extra} | {
            f"counts{order}": counts for order, counts in zip(ORDERS, self.counts, strict=True)
        }
        for name, part in parts.items():
            arrays |= {f"{name}.{field}": array for field, array in vars(part).items()}
        folder.mkdir(parents=True, exist_ok=True)
        for name, array in arrays.items():
            np.save(folder / f"{name}.npy", array)
        (folder / "spellings.json").write_text(json.dumps(self.spellings), encoding="utf-8")

    @staticmethod
    def load(folder: Path) -> "Dataset":
        def read(name: str) -> NDArray:  # type: ignore[type-arg]
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        if (folder / "spellings.json").exists() and not (folder / "lexicon.keys.npy").exists():
            raise ValueError(f"{folder}: was prepared by an earlier trainer; run `prepare` again")

        def split(name: str) -> Split:
            return Split(*(read(f"{name}.{field.name}") for field in fields(Split)))

        return Dataset(
            json.loads((folder / "spellings.json").read_text(encoding="utf-8")),
            read("bigrams"),
            [Counts(read(f"counts{n}.keys"), read(f"counts{n}.tables")) for n in ORDERS],
            read("mix"),
            split("train"),
            split("dev"),
            Lexicon(read("lexicon.keys"), read("lexicon.kinds")),
            {name: split(name) for name in EXTRA if (folder / f"{name}.tokens.npy").exists()},
        )
