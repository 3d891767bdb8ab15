"""Hashes n-grams and finds them in sorted tables. `core/model/ngrams.ts` is its twin."""

import numpy as np
from numpy.typing import NDArray

_MULTIPLIER = np.uint32(0x9E3779B1)


def hashes(tokens: NDArray[np.uint16], order: int) -> NDArray[np.uint32]:
    """One hash for the n-gram that starts at each token, as far as whole ones fit."""
    size = max(len(tokens) - order + 1, 0)
    result = np.zeros(size, np.uint32)
    for offset in range(order):
        result += tokens[offset : offset + size]
        result *= _MULTIPLIER
        result ^= result >> 15
    return result


def find(keys: NDArray[np.uint32], wanted: NDArray[np.uint32]) -> NDArray[np.intp]:
    """One more than each hash's index in the sorted keys, or 0 where it is absent."""
    if len(keys) == 0:
        return np.zeros(len(wanted), np.intp)
    # Sorted queries walk the keys once, where others would miss the cache at every turn.
    order = np.argsort(wanted)
    index = np.empty(len(wanted), np.intp)
    index[order] = np.minimum(np.searchsorted(keys, wanted[order]), len(keys) - 1)
    return np.where(keys[index] == wanted, index + 1, 0)


def by_gap(rows: NDArray[np.generic], size: int) -> NDArray[np.float32]:
    """Regroups what n-grams say of the gaps that they touch into what each gap is told.

    rows[s, k] is about the gap after k tokens of the n-gram that starts at token s, which is gap
    s + k - 1. The result's [g, k] is that row, or zeros where no such n-gram fits.
    """
    starts, places, width = rows.shape
    result = np.zeros((size + 1, places, width), np.float32)
    for place in range(places):
        result[place : place + starts, place] = rows[:, place]
    return result[1:].reshape(size, places * width)


def bigram_ids(keys: NDArray[np.uint32], tokens: NDArray[np.uint16]) -> NDArray[np.int64]:
    """[n, 2]: the bigram that ends at each token and the one that starts there."""
    found = find(keys, hashes(tokens, 2))
    result = np.zeros((len(tokens), 2), np.int64)
    result[1:, 0] = result[:-1, 1] = found
    return result
