"""Reads runs of blocks. Every token of a line is labelled with the line's kind and level."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import PARAGRAPH, Labelled, label_joined, split_passages, tokens_before

KINDS = ("paragraph", "verse", "heading", "byline")
LEVELS = 4
LABELS = (*KINDS, *(f"level-{n + 1}" for n in range(LEVELS)), "paragraph-begins")
"""The head's outputs: two softmaxes, then the chance that a line begins after this token."""

OF_KIND, OF_LEVEL, BEGINS = slice(0, len(KINDS)), slice(len(KINDS), -1), -1


def label_blocks(blocks: Sequence[Mapping[str, Any]]) -> tuple[Labelled, NDArray[np.uint8]]:
    """The lines without their notes. A tag is kind + len(KINDS) * level, with 0 for no level."""
    lines, tags = [], []
    for block in blocks:
        for line in split_passages(block["text"])[:1]:
            if line.startswith(PARAGRAPH):
                level = min(block.get("level") or 0, LEVELS)
                lines.append(line)
                tags += [KINDS.index(block["kind"]) + len(KINDS) * level] * tokens_before(line)[-1]
    return label_joined("".join(lines)), np.array(tags, np.uint8)
