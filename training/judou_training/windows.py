"""Cuts the prepared corpus into training windows."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from . import book_counts, corpus_counts, ngrams
from .dataset import Dataset, Split
from .model import KNOWN_BREAK, UNKNOWN, Inputs
from .vocabulary import NOTE_ID, PARAGRAPH_ID

IGNORED = -100
"""The stop label of a gap that is not scored."""

_BOOK_SHARE = 0.3
_BOOK_LENGTHS = (1_000, 100_000)
_SCENARIOS = {
    "nothing": 0.74,
    "before a cursor": 0.09,
    "scattered gaps": 0.04,
    "marks of the source": 0.04,
    "paired marks of the source": 0.02,
    "every break": 0.04,
    "some breaks": 0.03,
}


class Windows(NamedTuple):
    inputs: Inputs
    stops: Tensor  # [B, T]
    pairs: Tensor  # [B, T, PAIR_LABELS]
    pair_weights: Tensor  # [B, T, PAIR_LABELS]

    def select(self, rows: Tensor) -> "Windows":
        inputs = Inputs(*(tensor[rows] for tensor in self.inputs))
        return Windows(inputs, self.stops[rows], self.pairs[rows], self.pair_weights[rows])

    def to(self, device: torch.device) -> "Windows":
        inputs = Inputs(*(tensor.to(device) for tensor in self.inputs))
        return Windows(
            inputs, self.stops.to(device), self.pairs.to(device), self.pair_weights.to(device)
        )


def pair_targets(
    tokens: NDArray[np.uint16], pairs: NDArray[np.uint8], marked: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Targets and weights for PAIR_LABELS. A kind counts where it is marked and balances."""
    starts = np.isin(tokens, (PARAGRAPH_ID, NOTE_ID))
    passage = np.cumsum(starts) - 1
    change = pairs[:, ::2].astype(np.int32) - pairs[:, 1::2]  # [n, 2]: quotes, titles
    running = np.cumsum(change, 0)
    depth = running - (running - change)[starts][passage]
    firsts = np.flatnonzero(starts)
    balanced = (np.add.reduceat(change, firsts) == 0) & (np.minimum.reduceat(depth, firsts) >= 0)
    counted = balanced[passage] & marked
    by_mark = counted.repeat(2, 1)
    return np.hstack([pairs > 0, pairs > 1, depth > 0]), np.hstack([by_mark, by_mark, counted])


def reveal(
    stops: NDArray[np.int64], pairs: NDArray[np.bool_], random: np.random.Generator
) -> NDArray[np.int64]:
    """[T, 2]: what one window is told of its own gaps, as the editor and the command tell it."""
    scenario = random.choice(list(_SCENARIOS), p=list(_SCENARIOS.values()))
    known = np.full((len(stops), 2), UNKNOWN)
    whole = np.stack([1 + stops, 1 + pairs @ (1 << np.arange(pairs.shape[1]))], 1)
    some = random.random(len(stops)) < random.random() * 1.3
    if scenario == "before a cursor":
        cursor = random.integers(len(stops))
        known[:cursor] = whole[:cursor]
    elif scenario == "scattered gaps":
        told = random.random(len(stops)) < random.random() ** 2 * 0.6
        known[told] = whole[told]
    elif scenario == "marks of the source":
        told = some & (whole > 1).any(1)
        known[told] = whole[told]
    elif scenario == "paired marks of the source":
        told = pairs[:, random.choice([0, 2]) :].sum(1) > 0  # All of them, or titles alone.
        known[told, 1] = whole[told, 1]
    elif scenario == "every break":
        known[:, 0] = np.where(stops > 0, KNOWN_BREAK, 1)
    elif scenario == "some breaks":
        known[some & (stops > 0), 0] = KNOWN_BREAK
    return known


def _record_arrays(
    data: Dataset, split: Split, record: int, fold: int, history: int
) -> list[NDArray[np.generic]]:
    start, end = split.bounds[record : record + 2]
    tokens = split.tokens[start:end]
    earlier = slice(max(split.work_starts[record], start - history), start)
    return [
        tokens.astype(np.int64),
        ngrams.bigram_ids(data.bigrams, tokens),
        corpus_counts.features(data.counts, tokens, fold),
        book_counts.features(tokens, split.tokens[earlier], split.stops[earlier], data.stop_mix),
        split.stops[start:end].astype(np.int64),
        *pair_targets(tokens, split.pairs[start:end], split.marks_pairs[record]),
    ]


def _cut(
    records: list[list[NDArray[np.generic]]], window: int, random: np.random.Generator | None
) -> Windows:
    columns = [np.concatenate(column) for column in zip(*records, strict=True)]
    count = len(columns[0]) // window
    characters, bigrams, corpus, book, stops, pairs, weights = (
        torch.from_numpy(column[: count * window].reshape(count, window, *column.shape[1:]))
        for column in columns
    )
    known = torch.full((count, window, 2), UNKNOWN)
    if random:
        for row in range(count):
            told = reveal(stops[row].numpy(), pairs[row, :, :4].numpy(), random)
            known[row] = torch.from_numpy(told)
    stops = stops.masked_fill((known[..., 0] != UNKNOWN) & (known[..., 0] != KNOWN_BREAK), IGNORED)
    weights = weights & (known[..., 1:] == UNKNOWN)
    return Windows(Inputs(characters, bigrams, corpus, book, known), stops, pairs, weights)


def training_round(data: Dataset, seed: int, first: int, count: int, window: int) -> Windows:
    """Windows `first` to `first + count` of an endless pass over the corpus, shuffled.

    A function of its arguments alone, which is what lets a run resume exactly. Every pass takes
    the records in one order: the model half remembers recent labels, and learns less from them.
    """
    split = data.train
    random = np.random.default_rng([seed, first])
    sizes = np.diff(split.bounds)
    order = np.random.default_rng([seed, 0, 0]).permutation(len(sizes))
    ends = np.cumsum(sizes[order])
    records = []
    position, end = first * window, (first + count) * window
    while position < end:
        offset = position % len(split.tokens)
        for place in range(int(np.searchsorted(ends, offset, "right")), len(order)):
            record = order[place]
            history = int(np.exp(random.uniform(*np.log(_BOOK_LENGTHS))))
            history *= random.random() < _BOOK_SHARE
            arrays = _record_arrays(data, split, record, split.folds[record], history)
            skip = max(offset - int(ends[place] - sizes[record]), 0)
            records.append([array[skip : skip + end - position] for array in arrays])
            position += len(records[-1][0])
            if position == end:
                break
    return _cut(records, window, random).select(torch.from_numpy(random.permutation(count)))


def dev_windows(data: Dataset, window: int) -> Windows:
    """With nothing known and no book counts."""
    records = range(len(data.dev.folds))
    return _cut(
        [_record_arrays(data, data.dev, r, corpus_counts.FOLDS, 0) for r in records], window, None
    )
