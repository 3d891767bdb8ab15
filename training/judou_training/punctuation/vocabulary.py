"""Gives traditional, simplified and woodblock spellings of a character one id."""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import NOTE, PARAGRAPH
from ..common.scripts import simplifying_table

PAD_ID, UNKNOWN_ID, PARAGRAPH_ID, NOTE_ID = range(4)
FIRST_CHARACTER_ID = 4

# OpenCC picks between these by phrase, so the two scripts would otherwise disagree.
_BY_PHRASE = {"着": "著", "馀": "余", "藉": "借"}


def folding_table(variants: Path) -> dict[str, str]:
    """Each character that folds, woodblock variants included, to a character that does not."""
    step = dict(simplifying_table())
    rows = variants.read_text(encoding="utf-8-sig").split("\n") if variants.exists() else []
    for row in csv.DictReader(rows, delimiter="\t"):
        if 2 * int(row["count"]) >= int(row["occurrences"]):
            step.setdefault(row["woodblock"], row["modern"])
    step |= _BY_PHRASE

    def settle(character: str) -> str:
        path = [character]
        while (following := step.get(path[-1])) is not None:
            if following in path:
                return min(path[path.index(following) :])
            path.append(following)
        return path[-1]

    return {old: new for old in step if (new := settle(old)) != old}


def choose_spellings(counts: NDArray[np.int64], folding: dict[str, str], size: int) -> list[str]:
    """For each id from FIRST_CHARACTER_ID, commonest first, every character that takes it."""
    totals: dict[str, int] = {}
    for point in np.flatnonzero(counts):
        character = folding.get(chr(point), chr(point))
        if character not in (PARAGRAPH, NOTE):
            totals[character] = totals.get(character, 0) + int(counts[point])
    kept = sorted(totals, key=lambda character: -totals[character])[: size - FIRST_CHARACTER_ID]
    spellings = {character: character for character in kept}
    for old, new in sorted(folding.items()):
        if new in spellings:
            spellings[new] += old
    return list(spellings.values())


def id_table(spellings: list[str]) -> NDArray[np.uint16]:
    """Maps a code point to its id."""
    table = np.full(0x110000, UNKNOWN_ID, np.uint16)
    table[ord(PARAGRAPH)], table[ord(NOTE)] = PARAGRAPH_ID, NOTE_ID
    for index, characters in enumerate(spellings, FIRST_CHARACTER_ID):
        table[[ord(character) for character in characters]] = index
    return table
