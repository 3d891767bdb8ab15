"""Reads labelled items from CSV, TSV, JSONL, ECISA XML and the punctuation corpus."""

import csv
import io
import json
import lzma
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from charset_normalizer import from_bytes

from ..common.corpus import label, split_passages
from .config import TaskConfig

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5"]
_LINE_END = re.compile(r"[|\s，。？！；、,.?!;]+")
_TAGGED = 120
_USUAL_FIELDS = ("text", "content", "poem", "text_a")
"""Each stands for the others, as in `judou classify`."""


@dataclass(frozen=True)
class Item:
    text: str
    labels: dict[str, str] = field(default_factory=dict)
    """By group. A model with one group calls it ""."""
    pair: str = ""
    before: str = ""
    after: str = ""
    part_labels: tuple[str | None, ...] = ()
    """One for each of `parts_of`, or none. None is a part that has no label."""


def lines_of(text: str) -> list[str]:
    return [line for line in _LINE_END.split(text) if line]


def parts_of(text: str, task: TaskConfig) -> list[str]:
    """The stretches that the per-token head labels: a poem's lines, or each character."""
    if task.head == "tokens":
        return list(text)
    return [f"{line}，" for line in lines_of(text)] if task.lines else []


def read_text(path: Path) -> str:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    # A guess is not needed, and on a few lines it can be wrong.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if decoded is None:
        raise ValueError(f"{path}: not text in UTF-8, UTF-16, GB18030 or Big5")
    return str(decoded).removeprefix("\ufeff")


def _ecisa(source: str) -> Iterator[Item]:
    for document in ElementTree.fromstring(source):
        texts = [sentence.text or "" for sentence in document]
        for at, sentence in enumerate(document):
            if (code := sentence.get("label")) is not None:
                before, after = "".join(texts[:at]), "".join(texts[at + 1 :])
                yield Item(texts[at], {"": code}, before=before, after=after)


def clause_tags(paragraph: str) -> Item:
    """Tags each character by its place in its clause."""
    labelled = label(split_passages(paragraph)[0][1:])
    ends = (labelled.stops[1:] > 0).tolist()[:_TAGGED]
    tags = [
        "end" if end else "begin" if at == 0 or ends[at - 1] else "inside"
        for at, end in enumerate(ends)
    ]
    return Item("".join(map(chr, labelled.code_points[1 : 1 + _TAGGED])), part_labels=tuple(tags))


def _from_row(path: Path, row: dict[str, Any], task: TaskConfig) -> Iterator[Item]:
    if "setiments" in row:
        whole, *lines = (row["setiments"][key] for key in sorted(row["setiments"]))
        yield Item(row["poem"], {"": whole}, part_labels=tuple(lines))
        return
    spellings = (task.text_field, *(_USUAL_FIELDS if task.text_field in _USUAL_FIELDS else ()))
    text_field = next((name for name in spellings if name in row), task.text_field)
    for name in filter(None, (text_field, task.pair_field)):
        if name not in row:
            raise ValueError(f'{path}: has no column "{name}"; it has {", ".join(map(str, row))}')
    text = row[text_field] or ""
    if task.head == "tokens" and "tags" not in row:
        yield from (clause_tags(line) for line in text.split("\n") if split_passages(line))
        return
    if task.head in ("multi", "aspects"):
        others = ("id", "before", "after", text_field, task.pair_field)
        given = {name: value for name, value in row.items() if name not in others}
    else:
        given = {"": row.get(task.label_field)}
    labels = {name: str(value).strip() for name, value in given.items() if value not in (None, "")}
    pair, tags = row.get(task.pair_field) or "", tuple(row.get("tags", ()))
    yield Item(text, labels, pair, row.get("before") or "", row.get("after") or "", tags)


def _table(source: str, tabs: bool, columns: list[str]) -> Iterator[dict[str, Any]]:
    header = source.partition("\n")[0]
    return csv.DictReader(
        io.StringIO(source, newline=""),
        columns or None,
        delimiter="\t" if tabs else max(",;\t", key=header.count),
        quoting=csv.QUOTE_NONE if tabs else csv.QUOTE_MINIMAL,
    )


def read_items(path: Path, task: TaskConfig) -> list[Item]:
    """Those with no text are left out. A plain text file gives an unlabelled item for each line."""
    source, kind = read_text(path), Path(path.name.removesuffix(".xz")).suffix.lower()
    try:
        if kind == ".xml":
            items = list(_ecisa(source))
        elif kind == ".txt":
            items = [Item(line) for line in source.splitlines()]
        else:
            lines = (json.loads(line) for line in source.split("\n") if line.strip())
            rows = lines if kind == ".jsonl" else _table(source, kind == ".tsv", list(task.columns))
            items = [item for row in rows for item in _from_row(path, row, task)]
    except (ElementTree.ParseError, json.JSONDecodeError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from error
    return [item for item in items if item.text.strip()]
