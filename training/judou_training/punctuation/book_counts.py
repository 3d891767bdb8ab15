"""How a book's confirmed text punctuated the 1- to 4-grams around each gap of a new stretch."""

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import STOPS
from . import ngrams

ORDERS = (1, 2, 3, 4)
GROUPS = ("", "，", "。？！", "、", "；", "：")
WIDTH = sum(order + 1 for order in ORDERS) * len(GROUPS) + len(STOPS)

_GROUP_OF = np.array([0] + [next(i for i, g in enumerate(GROUPS) if s in g) for s in STOPS])
_STYLE_PRIOR = 50
"""A book's mix of stops starts as this many stops in the corpus's mix."""


def features(
    tokens: NDArray[np.uint16],
    confirmed: NDArray[np.uint16],
    confirmed_stops: NDArray[np.uint8],
    corpus_mix: NDArray[np.float64],
) -> NDArray[np.float32]:
    """[n, WIDTH]: each count over its total plus one, then the book's style. Zeros for no text."""
    groups = _GROUP_OF[np.concatenate([np.zeros(1, np.uint8), confirmed_stops])]
    parts = []
    for order in ORDERS:
        keys, inverse = np.unique(ngrams.hashes(tokens, order), return_inverse=True)
        found = ngrams.find(keys, ngrams.hashes(confirmed, order))
        starts = np.flatnonzero(found)
        cells = (found[starts] - 1) * len(GROUPS)
        tally = np.stack(
            [
                np.bincount(cells + groups[starts + place], minlength=len(keys) * len(GROUPS))
                for place in range(order + 1)
            ]
        ).reshape(order + 1, len(keys), len(GROUPS))
        shares = tally / (tally.sum(2, keepdims=True) + 1)
        parts.append(ngrams.by_gap(shares.transpose(1, 0, 2)[inverse], len(tokens)))

    used = np.bincount(confirmed_stops, minlength=len(STOPS) + 1)[1:]
    style = np.log((used / corpus_mix + _STYLE_PRIOR) / (used.sum() + _STYLE_PRIOR)) / 2
    parts.append(np.broadcast_to(style.astype(np.float32), (len(tokens), len(STOPS))))
    return np.concatenate(parts, 1)
