"""Cuts the prepared corpus into training windows."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..common.losses import IGNORED
from . import book_counts, corpus_counts, lexicon, names, ngrams, style
from .config import TrainConfig
from .dataset import Dataset, Split
from .model import KNOWN_BREAK, UNKNOWN, Inputs
from .reading import positions, stream_of
from .vocabulary import NOTE_ID, PARAGRAPH_ID

_BOOK_SHARE = 0.3
_BOOK_LENGTHS = (1_000, 100_000)
_STYLE_SHARE = 0.5
"""Of windows told their editor's stops and, apart, paired marks. The rest train "unknown"."""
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
    names: Tensor  # [B, T]: the tags allowed, a bit for each

    def select(self, rows: Tensor | slice) -> "Windows":
        return Windows(Inputs(*(one[rows] for one in self.inputs)), *(t[rows] for t in self[1:]))

    def to(self, device: torch.device) -> "Windows":
        inputs = Inputs(*(one.to(device) for one in self.inputs))
        return Windows(inputs, *(one.to(device) for one in self[1:]))


_Arrays = dict[str, NDArray[np.generic]]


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


def settled(stops: NDArray[np.int64], pairs: NDArray[np.bool_]) -> NDArray[np.int64]:
    """[T, 2]: `known` for gaps that are wholly decided. `core/model/known.ts` is its twin."""
    return np.stack([1 + stops, 1 + pairs @ (1 << np.arange(pairs.shape[1]))], 1)


def breaks_alone(stops: NDArray[np.int64]) -> NDArray[np.int64]:
    """[T]: the `known` stops of a source that has every break, but not its kind."""
    return np.where(stops > 0, KNOWN_BREAK, 1)


def reveal(
    stops: NDArray[np.int64], pairs: NDArray[np.bool_], random: np.random.Generator
) -> NDArray[np.int64]:
    """[T, 2]: what one window is told of its own gaps, as the editor and the command tell it."""
    scenario = random.choice(list(_SCENARIOS), p=list(_SCENARIOS.values()))
    known = np.full((len(stops), 2), UNKNOWN)
    whole = settled(stops, pairs)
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
        known[:, 0] = breaks_alone(stops)
    elif scenario == "some breaks":
        known[some & (stops > 0), 0] = KNOWN_BREAK
    return known


def _record_arrays(
    data: Dataset, split: Split, record: int, fold: int, history: int = 0
) -> _Arrays:
    """Text labelled for names teaches no marks: the corpus counts may hold them."""
    start, end = split.bounds[record : record + 2]
    tokens, stops, tags = split.tokens[start:end], split.stops[start:end], split.tags[start:end]
    pairs, weights = pair_targets(tokens, split.pairs[start:end], split.marks_pairs[record])
    earlier = slice(max(split.work_starts[record], start - history), start)
    book = np.zeros((len(tokens), book_counts.WIDTH), np.float32)
    if earlier.start < start:
        book = book_counts.features(
            tokens, split.tokens[earlier], split.stops[earlier], data.stop_mix
        )
    return {
        "stops": stops.astype(np.int64),
        "marks_scored": np.full(len(tokens), len(tags) == 0),
        "pairs": pairs,
        "weights": weights,
        "names": tags if len(tags) else np.full(len(tokens), names.ANY_TAG, np.uint8),
        "characters": tokens.astype(np.int64),
        "ngrams": ngrams.bigram_ids(data.bigrams, tokens),
        "corpus_counts": corpus_counts.features(data.counts, tokens, fold),
        "book_counts": book,
        "style": np.broadcast_to(split.styles[record], (len(tokens), style.WIDTH)),
        "lexicon": lexicon.features(data.lexicon, tokens, fold),
    }


def _cut(
    records: list[_Arrays],
    window: int,
    random: np.random.Generator | None,
    stops_told: bool = False,
) -> Windows:
    """With no `random`, a window is told nothing of its gaps or its editor."""
    count = sum(len(record["stops"]) for record in records) // window
    cut = {}
    for name in records[0]:
        column = np.concatenate([record[name] for record in records])
        cut[name] = torch.from_numpy(column[: count * window]).unflatten(0, (count, window))
    scored = cut["marks_scored"]
    known = cut["known"] = torch.full((count, window, 2), UNKNOWN)
    if stops_told:
        known[..., 0] = 1 + cut["stops"]
    elif random:
        stops, pairs = cut["stops"].numpy(), cut["pairs"].numpy()
        known[:] = torch.from_numpy(
            np.stack([reveal(stops[row], pairs[row, :, :4], random) for row in range(count)])
        )
    for part in (style.OF_STOPS, style.OF_PAIRS):
        told = random.random(count) < _STYLE_SHARE if random else np.zeros(count, np.bool_)
        cut["style"][..., part] *= (scored & torch.from_numpy(told)[:, None]).unsqueeze(2)
    asked = (known[..., 0] == UNKNOWN) | (known[..., 0] == KNOWN_BREAK)
    return Windows(
        Inputs(*(cut[name] for name in Inputs._fields)),
        cut["stops"].masked_fill(~(asked & scored), IGNORED),
        cut["pairs"],
        cut["weights"] & (known[..., 1:] == UNKNOWN) & scored.unsqueeze(2),
        cut["names"],
    )


def training_round(
    data: Dataset, settings: TrainConfig, before: Mapping[str, int], first: int, count: int
) -> Windows:
    """Windows `first` to `first + count` of a run, shuffled. `before` is what earlier runs read.

    A function of its arguments alone, which is what lets a run resume exactly.
    """
    random = np.random.default_rng([settings.seed, first])
    starts, ends = (positions(settings, before, rows) for rows in (first, first + count))
    records = []
    for name in settings.mix:
        stream = stream_of(data, name, settings)
        split = stream.split
        for record, part in stream.pieces(starts[name], ends[name] - starts[name]):
            history = int(np.exp(random.uniform(*np.log(_BOOK_LENGTHS))))
            history *= random.random() < _BOOK_SHARE and name != "names"
            arrays = _record_arrays(data, split, record, split.folds[record], history)
            records.append({key: array[part] for key, array in arrays.items()})
    shuffled = torch.from_numpy(random.permutation(count))
    return _cut(records, settings.window, random, settings.stops_told).select(shuffled)


def dev_windows(data: Dataset, window: int, split: Split | None = None) -> Windows:
    """With nothing known, no style and no book counts."""
    split = split or data.dev
    records = [
        _record_arrays(data, split, record, corpus_counts.FOLDS)
        for record in range(len(split.folds))
    ]
    return _cut(records, window, None)
