"""How the training corpus punctuates in and around each common 2-, 3- and 4-gram.

A table's row is int8: the n-gram's log count, then for each gap that it touches the log-odds of
a break and the log-odds that the break ends a sentence. Zero means no evidence.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import STOPS
from . import ngrams

ORDERS = (2, 3, 4)
WIDTH = sum(3 * (order + 1) for order in ORDERS)
FOLDS = 10
"""Works are dealt into folds, and a window's counts leave its fold out so as not to leak it."""

_STEPS_PER_NAT = 12
_INPUT_SCALE = 1 / 32
_BREAK_RATE, _SENTENCE_END_RATE = 0.18, 0.3
_ENDS_SENTENCE = np.array([False] + [stop in "。？！" for stop in STOPS])


@dataclass(frozen=True)
class Counts:
    keys: NDArray[np.uint32]  # [n], sorted
    tables: NDArray[np.int8]  # [FOLDS + 1, n + 1, row]: without each fold, then with all


def _log_odds(
    hits: NDArray[np.int32], total: NDArray[np.int32], rate: float
) -> NDArray[np.float64]:
    """Against the prior rate, smoothed by one observation at that rate."""
    odds: NDArray[np.float64] = (hits / rate + 1) / ((total - hits) / (1 - rate) + 1)
    return np.log(odds)


def _table(tally: NDArray[np.int32], minimum: int) -> NDArray[np.int8]:
    seen, breaks, ends = tally[:, :1], tally[:, 1::2], tally[:, 2::2]
    nats = np.empty(tally.shape, np.float32)
    nats[:, :1] = np.log1p(seen) * 0.75
    nats[:, 1::2] = _log_odds(breaks, seen, _BREAK_RATE)
    nats[:, 2::2] = _log_odds(ends, breaks, _SENTENCE_END_RATE)
    nats[seen[:, 0] < minimum] = 0
    nats[0] = 0
    return np.clip(np.rint(nats * _STEPS_PER_NAT), -127, 127).astype(np.int8)


def count(
    folds: list[tuple[NDArray[np.uint16], NDArray[np.uint8]]], order: int, minimum: int
) -> Counts:
    """Counts the n-grams seen at least `minimum` times in the folds' tokens and stops."""
    every = np.sort(np.concatenate([ngrams.hashes(tokens, order) for tokens, _ in folds]))
    earlier = every[: max(len(every) - minimum + 1, 0)]
    keys = np.unique(earlier[earlier == every[minimum - 1 :]], sorted=True)

    tallies = np.zeros((len(folds), len(keys) + 1, 2 * order + 3), np.int32)
    for tally, (tokens, stops) in zip(tallies, folds, strict=True):
        found = ngrams.find(keys, ngrams.hashes(tokens, order))
        before = np.concatenate([np.zeros(1, np.uint8), stops])
        columns = [found]
        for place in range(order + 1):
            touched = before[place : place + len(found)]
            columns += [found[touched > 0], found[_ENDS_SENTENCE[touched]]]
        for index, column in enumerate(columns):
            tally[:, index] = np.bincount(column, minlength=len(keys) + 1)
    total = tallies.sum(0, dtype=np.int32)
    return Counts(keys, np.stack([_table(total - own, minimum) for own in [*tallies, 0 * total]]))


def features(counts: list[Counts], tokens: NDArray[np.uint16], fold: int) -> NDArray[np.float32]:
    """[n, WIDTH], from every fold but the one given. Fold FOLDS leaves nothing out."""
    parts = []
    for order, table in zip(ORDERS, counts, strict=True):
        rows = table.tables[fold][ngrams.find(table.keys, ngrams.hashes(tokens, order))]
        seen = np.broadcast_to(rows[:, :1], (len(rows), order + 1))
        parts.append(ngrams.by_gap(np.stack([seen, rows[:, 1::2], rows[:, 2::2]], 2), len(tokens)))
    return np.concatenate(parts, 1) * np.float32(_INPUT_SCALE)
