"""Where listed names and known titles lie in a text. `core/model/lexicon.ts` is its twin."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import ngrams
from .corpus_counts import FOLDS
from .vocabulary import FIRST_CHARACTER_ID

KINDS = ("person", "place", "office", "period", "title")
LENGTHS = range(2, 9)
_SIZES, _PLACES = 3, 3  # Two tokens, three, or more; the first token, an inner one, or the last.
WIDTH = len(KINDS) * _SIZES * _PLACES

_LEAST_FOLDS = 2
"""A title is known once this many folds mark it, not counting the window's own."""


@dataclass(frozen=True)
class Lexicon:
    keys: NDArray[np.uint32]  # [n], sorted
    kinds: NDArray[np.uint8]  # [FOLDS + 1, n + 1]: a bit for each of KINDS, laid out as in Counts

    def to_bytes(self) -> bytes:
        """As a model folder has it: the keys, then each one's kinds with no fold left out."""
        return self.keys.astype("<u4").tobytes() + self.kinds[-1, 1:].tobytes()

    @staticmethod
    def from_bytes(stored: bytes) -> "Lexicon":
        """With one fold, which leaves nothing out."""
        size = len(stored) // 5
        kinds = np.frombuffer(stored, np.uint8, offset=4 * size)
        return Lexicon(np.frombuffer(stored, "<u4", size), np.pad(kinds, (1, 0))[np.newaxis])


Word = tuple[int, ...]


def _key(word: Word) -> int | None:
    if len(word) not in LENGTHS or min(word) < FIRST_CHARACTER_ID:
        return None
    return int(ngrams.hashes(np.array(word, np.uint16), len(word))[0])


def build(listed: Iterable[tuple[Word, str]], titles: dict[Word, set[int]]) -> Lexicon:
    """From words with their kinds, and from the folds that mark each title."""
    bits: dict[int, NDArray[np.uint8]] = {}

    def add(word: Word, kind: str, folds: NDArray[np.bool_]) -> None:
        if (key := _key(word)) is not None:
            bits.setdefault(key, np.zeros(FOLDS + 1, np.uint8))[folds] |= 1 << KINDS.index(kind)

    for word, kind in listed:
        add(word, kind, np.ones(FOLDS + 1, np.bool_))
    for word, folds in titles.items():
        if len(folds) >= _LEAST_FOLDS:
            others = np.array([len(folds - {fold}) for fold in range(FOLDS + 1)])
            add(word, "title", others >= _LEAST_FOLDS)
    keys = sorted(bits)
    rows = [np.zeros(FOLDS + 1, np.uint8), *(bits[key] for key in keys)]
    return Lexicon(np.array(keys, np.uint32), np.stack(rows, 1))


def features(lexicon: Lexicon, tokens: NDArray[np.uint16], fold: int) -> NDArray[np.bool_]:
    """[n, WIDTH]: whether a word of each size and kind begins, goes on, or ends at each token."""
    bits = np.zeros((len(tokens), _SIZES, _PLACES, 1), np.uint8)
    for length in LENGTHS:
        found = lexicon.kinds[fold][ngrams.find(lexicon.keys, ngrams.hashes(tokens, length))]
        for offset in range(length):
            place = 0 if offset == 0 else 2 if offset == length - 1 else 1
            bits[offset : offset + len(found), min(length - 2, _SIZES - 1), place, 0] |= found
    flags = np.unpackbits(bits, 3, len(KINDS), "little")
    return flags.reshape(len(tokens), WIDTH).astype(np.bool_)
