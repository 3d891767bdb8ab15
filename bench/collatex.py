"""`python collatex.py FOLDER WITNESS` prints CollateX's variants, for `npm run bench collate` to score.

It is given a character to a token, and one pair of paragraphs at a time.
"""

import json
import sys
import time
from pathlib import Path

sys.path.pop(0)  # or this file would be taken for the package
from collatex import collate

folder, siglum = Path(sys.argv[1]), sys.argv[2]
texts = [(folder / f"{name}.txt").read_text("utf-8").splitlines() for name in ("base", siglum)]
start = 0
for pair in zip(*texts, strict=True):
    witnesses = [{"id": name, "tokens": [{"t": c} for c in text]} for name, text in zip("AB", pair)]
    table = json.loads(collate({"witnesses": witnesses}, output="json"))["table"]
    for cells in zip(*table):
        base, reading = ("".join(token["t"] for token in cell or []) for cell in cells)
        if base != reading:
            print(json.dumps({"witness": siglum, "start": start, "end": start + len(base)}), flush=True)
        start += len(base)
    print(f"{start} characters, {time.process_time():.1f} CPU s", file=sys.stderr)
