"""The paper's training data: books filtered by their ratio of marks, and paragraphs joined."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import STOPS
from ..punctuation.dataset import Split
from ..punctuation.vocabulary import NOTE_ID, PARAGRAPH_ID

_COMMA, _FULL_STOP = 1 + STOPS.index("，"), 1 + STOPS.index("。")


def plausible_records(split: Split, commas_per_stop: Sequence[float]) -> NDArray[np.intp]:
    """The records of the works whose ratio of commas to full stops lies within the bounds."""
    starts, work_of = np.unique(split.work_starts, return_inverse=True)
    ends = [*starts[1:], len(split.stops)]
    counts = np.array(
        [
            np.bincount(split.stops[a:b], minlength=len(STOPS) + 1)
            for a, b in zip(starts, ends, strict=True)
        ]
    )
    ratio = counts[:, _COMMA] / np.maximum(counts[:, _FULL_STOP], 1)
    return np.flatnonzero(((ratio >= commas_per_stop[0]) & (ratio <= commas_per_stop[1]))[work_of])


def draw_span(
    split: Split, record: int, shortest: int, longest: int, random: np.random.Generator
) -> slice:
    """Half the time one paragraph, and else as many as fit a length drawn uniformly."""
    first, end = split.bounds[record : record + 2]
    tokens = split.tokens[first:end]
    starts = np.append(np.flatnonzero((tokens == PARAGRAPH_ID) | (tokens == NOTE_ID)), len(tokens))
    # Drawn by length, or the many short notes would crowd out the text.
    at = int(np.searchsorted(starts, random.integers(len(tokens)), "right")) - 1
    last = at + 1
    if random.random() < 0.5:
        reach = starts[at] + random.integers(min(shortest, longest), longest + 1)
        last = max(last, int(np.searchsorted(starts, reach, "right")) - 1)
    # The token that ends the last paragraph is read too, as it is at inference.
    size = min(starts[last] + 1, len(tokens)) - starts[at]
    start = first + starts[at] + random.integers(max(size - longest, 0) + 1)
    return slice(start, start + min(size, longest))
