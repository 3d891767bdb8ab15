"""Turns a corpus folder into the arrays that training reads."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from . import corpus_counts, ngrams
from .config import DataConfig
from .corpus import STOPS, Labelled, label, read_records
from .dataset import Dataset, Split
from .vocabulary import choose_spellings, folding_table, id_table

_QUOTED_SPEECH = re.compile("曰：[「『“‘]")
_LEAST_PAIR_RATE = np.array([1e-3, 5e-4])
"""Openers per token, quotes then titles, below which a work is taken not to mark them."""


@dataclass(frozen=True)
class _Run:
    labelled: Labelled
    speech_is_quoted: bool


def _read_works(paths: list[Path]) -> dict[str, list[_Run]]:
    works: dict[str, list[_Run]] = {}
    for path in paths:
        for record in read_records(path):
            bare = record.text.count("曰：") - 2 * len(_QUOTED_SPEECH.findall(record.text))
            works.setdefault(record.work, []).append(_Run(label(record.text), bare <= 0))
    return works


def _split(works: dict[str, list[_Run]], ids: NDArray[np.uint16]) -> Split:
    runs = [run.labelled for work in works.values() for run in work]
    bounds = np.cumsum([0] + [len(run.stops) for run in runs])
    work_starts: list[int] = []
    folds, marks_pairs = [], []
    for name, work in works.items():
        openers = np.concatenate([run.labelled.pairs[:, ::2] for run in work])
        quotes, titles = openers.mean(0) >= _LEAST_PAIR_RATE
        work_starts += [bounds[len(work_starts)]] * len(work)
        folds += [zlib.crc32(name.encode()) % corpus_counts.FOLDS] * len(work)
        marks_pairs += [(quotes and run.speech_is_quoted, titles) for run in work]
    return Split(
        np.concatenate([ids[run.code_points] for run in runs]),
        np.concatenate([run.stops for run in runs]),
        np.concatenate([run.pairs for run in runs]),
        bounds,
        np.array(work_starts),
        np.array(folds),
        np.array(marks_pairs),
    )


def _matching(corpus: Path, pattern: str) -> list[Path]:
    paths = sorted(corpus.glob(pattern))
    if not paths:
        raise ValueError(f"{corpus}: holds no {pattern}")
    return paths


def prepare(corpus: Path, config: DataConfig) -> Dataset:
    """The vocabulary and every count come from `train*` alone."""
    folding = folding_table(corpus / "variants.tsv")
    dev_works = _read_works(_matching(corpus, "dev.jsonl*"))
    works = _read_works(_matching(corpus, "train*.jsonl*"))
    points = np.concatenate([run.labelled.code_points for work in works.values() for run in work])
    spellings = choose_spellings(np.bincount(points), folding, config.characters)
    ids = id_table(spellings)
    train = _split(works, ids)

    bigrams, seen = np.unique(ngrams.hashes(train.tokens, 2), return_counts=True)
    commonest = np.sort(bigrams[np.argsort(-seen, kind="stable")[: config.bigrams]])

    fold_of = np.repeat(train.folds.astype(np.uint8), np.diff(train.bounds))
    folds = [
        (train.tokens[fold_of == fold], train.stops[fold_of == fold])
        for fold in range(corpus_counts.FOLDS)
    ]
    counts = [corpus_counts.count(folds, n, config.least_count) for n in corpus_counts.ORDERS]

    used = np.bincount(train.stops, minlength=len(STOPS) + 1)[1:] + 1
    return Dataset(spellings, commonest, counts, used / used.sum(), train, _split(dev_works, ids))
