"""Turns a corpus folder into the arrays that training reads."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..common.corpus import STOPS, Labelled, label, read_json_lines
from . import corpus_counts, lexicon, ngrams, style
from .config import DataConfig
from .dataset import Dataset, Split
from .names import label_names, read_lists
from .vocabulary import choose_spellings, folding_table, id_table

_LEAST_PAIR_RATE = np.array([1e-3, 5e-4])
"""Openers per token, quotes then titles, below which a work is taken not to mark them."""
_TITLE = re.compile("(?<=[《〈·])[^《》〈〉·]{2,8}(?=[》〉·])")


@dataclass(frozen=True)
class _Run:
    labelled: Labelled
    genre: str = ""
    pair_tally: NDArray[np.int64] = field(default_factory=lambda: style.pair_tally(""))
    titles: Sequence[str] = ()
    tags: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    repeats: int = 1
    foreign_names: bool = False


_Works = dict[str, list[_Run]]


def _fold_of(work: str) -> int:
    return zlib.crc32(work.encode()) % corpus_counts.FOLDS


def _read_works(paths: list[Path]) -> _Works:
    works: _Works = {}
    for path in paths:
        for record in read_json_lines(path, "work", "text"):
            text, genre = record["text"], record.get("genre") or ""
            run = _Run(label(text), genre, style.pair_tally(text), _TITLE.findall(text))
            works.setdefault(record["work"], []).append(run)
    return works


def _read_names(paths: list[Path], config: DataConfig) -> _Works:
    works: _Works = {}
    for path in paths:
        for record in read_json_lines(path, "source", "text", "spans", "labelled"):
            kinds = {*record["labelled"], *(kind for *_, kind in record["spans"])}
            if kinds <= {"title", "office"}:
                continue
            labelled, tags = label_names(record["text"], record["spans"], record["labelled"])
            source = record["source"]
            run = _Run(
                labelled,
                tags=tags,
                repeats=config.name_repeats.get(source, 1),
                foreign_names=source in config.foreign_names,
            )
            works.setdefault(record.get("work") or record["text"], []).append(run)
    return works


def _styles(work: list[_Run], mix: NDArray[np.float64]) -> Iterator[NDArray[np.float32]]:
    """Each run's style is measured on the rest of its work, or it would give its labels away."""
    stops = [np.bincount(run.labelled.stops, minlength=len(STOPS) + 1) for run in work]
    all_stops, all_pairs = np.sum(stops, 0), np.sum([run.pair_tally for run in work], 0)
    for run, own in zip(work, stops, strict=True):
        measured = style.measure(all_stops - own, all_pairs - run.pair_tally, mix)
        measured[style.FOREIGN_NAMES] = run.foreign_names
        yield measured


def _split(works: _Works, ids: NDArray[np.uint16], mix: NDArray[np.float64]) -> Split:
    runs = [run for work in works.values() for run in work]
    bounds = np.cumsum([0] + [len(run.labelled.stops) for run in runs])
    work_starts: list[int] = []
    folds, marks_pairs = [], []
    for name, work in works.items():
        openers = np.concatenate([run.labelled.pairs[:, ::2] for run in work])
        quotes, titles = openers.mean(0) >= _LEAST_PAIR_RATE
        work_starts += [bounds[len(work_starts)]] * len(work)
        folds += [_fold_of(name)] * len(work)
        for run in work:
            quoted, speeches = run.pair_tally[0]
            marks_pairs.append((quotes and 2 * quoted >= speeches, titles))
    return Split(
        np.concatenate([ids[run.labelled.code_points] for run in runs]),
        np.concatenate([run.labelled.stops for run in runs]),
        np.concatenate([run.labelled.pairs for run in runs]),
        bounds,
        np.array(work_starts),
        np.array(folds),
        np.array(marks_pairs),
        np.array([run.genre for run in runs]),
        np.array([one for work in works.values() for one in _styles(work, mix)]),
        np.array([run.repeats for run in runs]),
        np.concatenate([run.tags for run in runs]),
    )


def _lexicon(
    corpora: list[_Works], listed: list[tuple[str, str]], ids: NDArray[np.uint16]
) -> lexicon.Lexicon:
    id_of = ids.tolist()

    def word(text: str) -> lexicon.Word:
        return tuple(id_of[ord(character)] for character in text)

    titles: dict[lexicon.Word, set[int]] = {}
    for works in corpora:
        for name, work in works.items():
            for title in {title for run in work for title in run.titles}:
                titles.setdefault(word(title), set()).add(_fold_of(name))
    return lexicon.build(((word(name), kind) for name, kind in listed), titles)


def _counts(train: Split, config: DataConfig) -> list[corpus_counts.Counts]:
    fold_of = np.repeat(train.folds.astype(np.uint8), np.diff(train.bounds))
    folds = [
        (train.tokens[fold_of == fold], train.stops[fold_of == fold])
        for fold in range(corpus_counts.FOLDS)
    ]
    return [corpus_counts.count(folds, n, config.least_count) for n in corpus_counts.ORDERS]


def _matching(folder: Path, pattern: str) -> list[Path]:
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise ValueError(f"{folder}: holds no {pattern}")
    return paths


def prepare(corpus: Path, config: DataConfig, names: Path | None = None) -> Dataset:
    """The vocabulary and every count come from `train*` alone, so `more*` changes neither."""
    folding = folding_table(corpus / "variants.tsv")
    dev_works = _read_works(_matching(corpus, "dev.jsonl*"))
    extra: dict[str, _Works] = {}
    listed: list[tuple[str, str]] = []
    if names:
        extra["names"] = _read_names(_matching(names, "train*.jsonl*"), config)
        extra["names-dev"] = _read_names(_matching(names, "dev.jsonl*"), config)
        for path in _matching(names, "lists.tsv*") if config.name_lists else ():
            listed += read_lists(path, config.name_lists)
    works = _read_works(_matching(corpus, "train*.jsonl*"))
    extra["more"] = _read_works(sorted(corpus.glob("more*.jsonl*")))

    runs = [run.labelled for work in works.values() for run in work]
    seen = np.bincount(np.concatenate([run.code_points for run in runs]))
    spellings = choose_spellings(seen, folding, config.characters)
    ids = id_table(spellings)
    used = np.bincount(np.concatenate([run.stops for run in runs]), minlength=len(STOPS) + 1)[1:]
    mix = (used + 1) / (used + 1).sum()
    train = _split(works, ids, mix)

    bigrams, seen = np.unique(ngrams.hashes(train.tokens, 2), return_counts=True)
    return Dataset(
        spellings,
        np.sort(bigrams[np.argsort(-seen, kind="stable")[: config.bigrams]]),
        _counts(train, config),
        mix,
        train,
        _split(dev_works, ids, mix),
        _lexicon([works, extra["more"]], listed, ids),
        {name: _split(part, ids, mix) for name, part in extra.items() if part},
    )
