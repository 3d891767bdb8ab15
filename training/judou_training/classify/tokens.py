"""Turns items into token ids. `core/classify/encode.ts` is its twin."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from ..common.scripts import simplifying_table
from .config import Config
from .items import Item, parts_of

_ADDRESSEE = re.compile(r"(回复|回覆|//)@[^:：@\n]{1,30}[:：]")
_CLAUSE = re.compile(r"[^，,。！？!?；;～~\n]*[，,。！？!?；;～~\n]*")
_SHORTEST_SENTENCE = 14
SPECIALS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")


@dataclass(frozen=True)
class Encoded:
    ids: list[int]
    segments: list[int]
    parts: list[int]
    """For each token, the index of its part, or -1."""


@cache
def _folding() -> dict[int, str]:
    return {ord(old): new for old, new in simplifying_table().items()}


def fold(text: str) -> str:
    return text.translate(_folding())


def clean_up(text: str) -> str:
    """Drops whom a post replies to or forwards. Emoji stay."""
    return _ADDRESSEE.sub("", text)


def sentences_of(text: str) -> list[str]:
    """Clauses, the short ones run together."""
    sentences: list[str] = []
    for clause in filter(None, _CLAUSE.findall(text)):
        if sentences and len(sentences[-1]) < _SHORTEST_SENTENCE:
            sentences[-1] += clause
        else:
            sentences.append(clause)
    return sentences


def centred(before: list[int], after: list[int], room: int) -> tuple[list[int], list[int]]:
    """The nearest tokens, half from each side. What one side leaves unused goes to the other."""
    kept = min(len(before), max(room // 2, room - len(after)))
    return before[len(before) - kept :], after[: room - kept]


def character_tokenizer(vocabulary: Iterable[str]) -> Tokenizer:
    ids = {token: at for at, token in enumerate([*SPECIALS, *vocabulary])}
    tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Replace(Regex(r"\s"), "")
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    return tokenizer


def common_characters(texts: Iterable[str]) -> list[str]:
    counts = Counter(character for text in texts for character in fold(text))
    return sorted(c for c, count in counts.items() if count > 1 and not c.isspace())


def _is_chinese(piece: str) -> bool:
    bare = piece.removeprefix("▁")
    return bare == fold(bare) and all(
        "\u3400" <= c <= "\u9fff"
        or (len(bare) == 1 and (c < "\x7f" or unicodedata.category(c)[0] in "PS"))
        for c in bare
    )


def cut(tokenizer: Tokenizer, texts: Iterable[str] | None) -> tuple[Tokenizer, list[int]]:
    """Keeps the pieces that Chinese or the texts use, or all for None. Gives their old ids too."""
    spec = json.loads(tokenizer.to_str())
    if spec["model"]["type"] == "Unigram":
        # SentencePiece's own table has no exact counterpart in JavaScript.
        spaces = {"type": "Replace", "pattern": {"Regex": "[\\t\\n\\r]"}, "content": " "}
        spec["normalizer"] = {"type": "Sequence", "normalizers": [{"type": "NFKC"}, spaces]}
    elif spec["pre_tokenizer"] == {"type": "BertPreTokenizer"}:
        # The JavaScript library sets Han characters apart only within the basic plane.
        rare = {
            "type": "Split",
            "pattern": {"Regex": "[\U00020000-\U0003ffff]"},
            "behavior": "Isolated",
            "invert": False,
        }
        spec["pre_tokenizer"] = {"type": "Sequence", "pretokenizers": [rare, spec["pre_tokenizer"]]}
    special = {token["id"] for token in spec["added_tokens"]}
    special |= {at for name in SPECIALS if (at := tokenizer.token_to_id(name)) is not None}
    # A user's text that spells a special token stays text.
    spec |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    whole = Tokenizer.from_str(json.dumps(spec))
    pieces = whole.get_vocab()
    if texts is None:
        return whole, sorted(pieces.values())
    used = {at for encoded in whole.encode_batch(list(map(fold, texts))) for at in encoded.ids}
    kept = sorted(special | used | {at for piece, at in pieces.items() if _is_chinese(piece)})
    if spec["model"]["type"] == "Unigram":
        spec["model"]["vocab"] = [spec["model"]["vocab"][at] for at in kept]
        spec["model"]["unk_id"] = kept.index(spec["model"]["unk_id"])
    else:
        spec["model"]["vocab"] = {whole.id_to_token(old): new for new, old in enumerate(kept)}
    return Tokenizer.from_str(json.dumps(spec)), kept


class Tokens:
    def __init__(self, tokenizer: Tokenizer, config: Config) -> None:
        self.tokenizer, self.config = tokenizer, config
        self.start, self.end = self._special("[CLS]", "<s>"), self._special("[SEP]", "</s>")
        self.mask = self._special("[MASK]", "<mask>")

    def _special(self, *spellings: str) -> int:
        found = (self.tokenizer.token_to_id(spelling) for spelling in spellings)
        return int(next(at for at in found if at is not None))

    def ids(self, text: str) -> list[int]:
        cleaned = clean_up(text) if self.config.techniques.clean_up else text
        return list(self.tokenizer.encode(fold(cleaned)).ids)

    def encode(self, item: Item) -> Encoded:
        """The first window of an item. The product reads a longer one in further windows."""
        room = self.config.encoder.window - 2
        parts = [self.ids(part) for part in parts_of(item.text, self.config.task)]
        if self.config.encoder.by_sentence:
            each = ([self.start, *self.ids(s), self.end] for s in sentences_of(item.text))
            body = [at for sentence in each for at in sentence][1:-1]
        else:
            body = [at for part in parts for at in part] if parts else self.ids(item.text)
        left: list[int] = []
        right: list[int] = []
        if self.config.task.pair_field:
            right = [self.end, *self.ids(item.pair)[: room // 2]]
        body = body[: room - len(right)]
        marked = self.config.techniques.context
        if marked:
            left, right = centred(self.ids(item.before), self.ids(item.after), room - len(body))
        paired = int(bool(self.config.task.pair_field))
        segments = [0] * (1 + len(left)) + [int(marked)] * len(body) + [0] + [paired] * len(right)
        owners = [nth for nth, part in enumerate(parts) for _ in part][: len(body)]
        ids = [self.start, *left, *body, *right, self.end]
        owned = [-1] * (1 + len(left)) + owners
        return Encoded(ids, segments, owned + [-1] * (len(ids) - len(owned)))
