"""The order in which a run reads its text, as a function of the seed and a position alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .config import TrainConfig
from .dataset import Dataset, Split


@dataclass(frozen=True)
class Stream:
    """An endless pass over some records. Every pass takes them in one order: the model half
    remembers recent labels, and learns less from them."""

    split: Split
    order: NDArray[np.int64]

    def pieces(self, start: int, length: int) -> Iterator[tuple[int, slice]]:
        """The records, and the part of each, that hold these tokens of the stream."""
        sizes = np.diff(self.split.bounds)[self.order]
        ends = np.cumsum(sizes)
        while length:
            offset = start % int(ends[-1])
            place = int(np.searchsorted(ends, offset, "right"))
            skip = offset - int(ends[place] - sizes[place])
            taken = min(int(sizes[place]) - skip, length)
            yield int(self.order[place]), slice(skip, skip + taken)
            start, length = start + taken, length - taken


def stream_of(data: Dataset, name: str, settings: TrainConfig) -> Stream:
    """`old` is the part of `train` that has one of `old_genres`."""
    split = data.train if name in ("train", "old") else data.extra.get(name)
    if split is None:
        raise ValueError(f'`mix` names "{name}", and the prepared data has no such text')
    repeats = split.repeats * (np.isin(split.genres, settings.old_genres) if name == "old" else 1)
    if not repeats.any():
        raise ValueError("no record has one of `old_genres`")
    # A record's repeats are spread evenly through the pass.
    rank = np.argsort(np.random.default_rng([settings.seed, 0, 0]).permutation(len(repeats)))
    records = np.repeat(np.arange(len(repeats)), repeats)
    turn = np.arange(len(records)) - (np.cumsum(repeats) - repeats)[records]
    when = (turn + rank[records] / len(repeats)) / repeats[records]
    return Stream(split, records[np.argsort(when, kind="stable")])


def rows_by_stream(mix: Mapping[str, int], rows: int) -> dict[str, int]:
    """How many of a run's first `rows` windows each stream gives."""
    cycles, rest = divmod(rows, sum(mix.values()))
    result = {}
    for name, share in mix.items():
        result[name] = cycles * share + min(rest, share)
        rest = max(rest - share, 0)
    return result


def positions(settings: TrainConfig, before: Mapping[str, int], rows: int) -> dict[str, int]:
    """The tokens read of each stream after `rows` windows, counting those of earlier runs."""
    read = rows_by_stream(settings.mix, rows)
    return {**before} | {name: before.get(name, 0) + read[name] * settings.window for name in read}
