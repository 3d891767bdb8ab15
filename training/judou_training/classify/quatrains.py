"""`python -m judou_training.classify.quatrains`: unlabelled poems from the punctuation corpus."""

import argparse
import random
import re
from pathlib import Path

from ..corpus import read_records
from .config import TaskConfig
from .items import read_items
from .tokens import fold

_QUATRAIN = re.compile(r"(?:\w{5}，\w{5}[。？！]){2}|(?:\w{7}，\w{7}[。？！]){2}")


def _lines_of(poem: str) -> set[str]:
    return set(re.findall(r"\w+", fold(poem)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--apart-from", type=Path, nargs="+", default=[], help="share no line with these")
    parser.add_argument("--count", type=int, default=12_000)
    call = parser.parse_args()
    held = (item for path in call.apart_from for item in read_items(path, TaskConfig()))
    barred = {line for item in held for line in _lines_of(item.text)}
    texts = (line for path in call.corpus for record in read_records(path) for line in record.text.split("\n"))
    poems = sorted({text for text in texts if _QUATRAIN.fullmatch(text) and not _lines_of(text) & barred})
    print(*random.Random(0).sample(poems, min(call.count, len(poems))), sep="\n")


if __name__ == "__main__":
    main()
