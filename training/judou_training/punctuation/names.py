"""Reads text whose names are labelled, by sources that each label only some kinds of name.

A token's label is the set of TAGS that it may have, a bit for each. That lets a source that labels
only people still say "no person here". The app sees only outside, begins and inside.
"""

import csv
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import PARAGRAPH, Labelled, label_joined, open_text, tokens_before

KINDS = ("person", "place", "other")
TAGS = ("outside", *(f"{part}-{kind}" for part in ("begins", "inside") for kind in KINDS))
LABELS = ("outside", "begins", "inside")
ANY_TAG = 2 ** len(TAGS) - 1
OUTSIDE, BEGINS, INSIDE = 0b0000001, 0b0001110, 0b1110000

_PERSON, _PLACE, _OTHER = 0b0010010, 0b0100100, 0b1001000
_TAGS_OF = {
    "name": BEGINS | INSIDE,
    "person": _PERSON,
    "place": _PLACE,
    "state": _PLACE,
    "era": _OTHER,
}
_LISTED_KINDS = {"era": "period", "state": "period"}


def label_names(
    text: str, spans: Sequence[tuple[int, int, str]], complete: Collection[str]
) -> tuple[Labelled, NDArray[np.uint8]]:
    """One passage and its tags. `complete` names the types of span that it has in full."""
    labelled, before = label_joined(PARAGRAPH + text), tokens_before(PARAGRAPH + text)[1:]
    unmarked = ANY_TAG
    for kind in {"name", "person", "place"}.intersection(complete):
        unmarked &= ~_TAGS_OF[kind]
    tags = np.full(len(labelled.stops), unmarked, np.uint8)
    tags[0] = OUTSIDE
    # Names go last, since an office or a title may hold one.
    for start, end, kind in sorted(spans, key=lambda span: span[2] in _TAGS_OF):
        first, last = before[start], before[end]
        if first == last:
            continue
        if kind in _TAGS_OF:
            tags[first:last] = _TAGS_OF[kind] & INSIDE
            tags[first] = _TAGS_OF[kind] & BEGINS
        elif kind == "title":
            tags[first:last] = OUTSIDE
            labelled.pairs[first - 1, 2] += 1
            labelled.pairs[last - 1, 3] += 1
    return labelled, tags


def read_lists(path: Path, sources: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each name of these sources, with its kind in the lexicon."""
    with open_text(path) as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["source"] in sources:
                yield row["name"], _LISTED_KINDS.get(row["type"], row["type"])


def spans_of(labels: NDArray[np.int64]) -> set[tuple[int, int]]:
    """The names in a run of indexes into LABELS."""
    ends = np.append(np.flatnonzero(labels != 2), len(labels))
    starts = np.flatnonzero(labels == 1)
    return set(zip(starts, ends[np.searchsorted(ends, starts, "right")], strict=True))
