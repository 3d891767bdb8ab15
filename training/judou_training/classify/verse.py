"""Finds the punctuation corpus's verse, as unlabelled text for `poem`."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from .config import TaskConfig
from .items import lines_of, read_items, read_text
from .tokens import fold

_GENRES = ("poetry", "criticism", "prose", "notes", "gazetteer", "encyclopedia")
_HAN = "[\u3400-\u9fff]"
_QUATRAINS = "|".join(f"(?:{_HAN}{{{n}}}[，？]{_HAN}{{{n}}}[。？！]){{2}}" for n in (5, 7))
_QUATRAIN = re.compile(f"(?<!{_HAN})(?<![，、])(?:{_QUATRAINS})")


def quatrains(corpus: Sequence[Path], without: Sequence[Path]) -> list[str]:
    """Each distinct run of four even lines, but for those that share a line with `without`."""
    poems = (item.text for path in without for item in read_items(path, TaskConfig()))
    held = {line for poem in poems for line in lines_of(fold(poem))}
    works = (json.loads(line) for path in corpus for line in read_text(path).split("\n") if line)
    found = (
        lines_of(fold(quatrain))
        for work in works
        if work.get("genre", "poetry") in _GENRES
        for quatrain in _QUATRAIN.findall(work.get("text", ""))
    )
    return list(dict.fromkeys("|".join(lines) for lines in found if held.isdisjoint(lines)))
