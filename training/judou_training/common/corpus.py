"""Reads punctuated corpus JSONL into units and the marks in the gap after each."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

STOPS = "，。、；：？！"
"""A stop's label is its place here plus one. Label 0 is no stop."""

PAIR_MARKS = {
    "quote-open": "「『“‘",
    "quote-close": "」』”’",
    "title-open": "《〈",
    "title-close": "》〉",
}

# Each passage starts with one of these, and the gap after it is the gap before the first unit.
PARAGRAPH, NOTE = "\x01", "\x02"

_NOT_UNITS = "（）()【】〔〕[]·—… \u3000\t\r" + STOPS + "".join(PAIR_MARKS.values())
_HUMBLE = re.compile(r"[（(【](臣)[）)】]")
_NOTE = re.compile(r"[（(]([^（）()【】]*)[）)]|【([^（）()【】]*)】")
# Some sources put commentary in 〈〉, which is then no title.
_ANGLED_PROSE = re.compile(r"〈([^〈〉]*[，。][^〈〉]*)〉")


def _lookup(groups: list[str]) -> NDArray[np.uint8]:
    """Maps a code point to one more than the index of its group, or to 0."""
    table = np.zeros(0x110000, np.uint8)
    for index, group in enumerate(groups):
        table[[ord(character) for character in group]] = index + 1
    return table


_SKIPPED = _lookup([_NOT_UNITS])
_STOP = _lookup(list(STOPS))
_PAIR = _lookup(list(PAIR_MARKS.values()))


@dataclass(frozen=True)
class Labelled:
    """Passages end to end. Row i describes the gap after token i."""

    code_points: NDArray[np.uint32]  # [n]
    stops: NDArray[np.uint8]  # [n]
    pairs: NDArray[np.uint8]  # [n, 4]: how many of each of PAIR_MARKS


def open_text(path: Path) -> TextIO:
    if path.suffix == ".xz":
        return lzma.open(path, "rt", encoding="utf-8-sig")
    return path.open(encoding="utf-8-sig")


def read_json_lines(path: Path, *keys: str) -> Iterator[dict[str, Any]]:
    """Objects that each have these keys."""
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except json.JSONDecodeError:
                record = None
            if not isinstance(record, dict) or not record.keys() >= set(keys):
                wanted = " and ".join(f'"{key}"' for key in keys)
                raise ValueError(f"{path}, line {number}: expected JSON with {wanted}")
            yield record


def split_passages(paragraph: str) -> list[str]:
    """The paragraph read through its notes, then each note; each led by its kind's token."""
    notes: list[str] = []

    def lift(note: re.Match[str]) -> str:
        notes.append(note[1] or note[2] or "")
        return ""

    text = _ANGLED_PROSE.sub(r"\1", _HUMBLE.sub(r"\1", paragraph))
    lifted = 1
    while lifted:
        text, lifted = _NOTE.subn(lift, text)
    passages = [PARAGRAPH + text] + [NOTE + note for note in notes]
    return [passage for passage in passages if passage[1:].strip(_NOT_UNITS)]


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def tokens_before(joined: str) -> NDArray[np.int64]:
    """For each offset in the text, and for its end, how many tokens precede it."""
    return np.append(0, np.cumsum(_SKIPPED[_code_points(joined)] == 0))


def label(text: str) -> Labelled:
    """Paragraphs, a line each."""
    return label_joined("".join(one for line in text.split("\n") for one in split_passages(line)))


def label_joined(joined: str) -> Labelled:
    """Passages that have their leading tokens. Of several stops in a gap, the first counts."""
    points = _code_points(joined)
    is_token = _SKIPPED[points] == 0
    gap = np.cumsum(is_token) - 1
    size = int(is_token.sum())

    stops = np.zeros(size, np.uint8)
    at = np.flatnonzero(_STOP[points])[::-1]
    stops[gap[at]] = _STOP[points[at]]

    pairs = np.zeros((size, len(PAIR_MARKS)), np.uint8)
    at = np.flatnonzero(_PAIR[points])
    np.add.at(pairs, (gap[at], _PAIR[points[at]] - 1), 1)
    return Labelled(points[is_token], stops, pairs)
