"""Folds traditional characters to simplified ones."""

import unicodedata
from functools import cache

import opencc

_HAN = [(0x2E80, 0x2FDF), (0x3400, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x323AF)]


@cache
def simplifying_table() -> dict[str, str]:
    """Each traditional or compatibility character, to its simplified form."""
    characters = [chr(point) for first, last in _HAN for point in range(first, last + 1)]
    normal = unicodedata.normalize("NFKC", "\n".join(characters))
    simplified = opencc.OpenCC("t2s").convert(normal).split("\n")
    return {old: new for old, new in zip(characters, simplified, strict=True) if old != new}
