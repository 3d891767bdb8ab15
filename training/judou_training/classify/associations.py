"""A linear reader for few labels and much unlabelled text. V is characters, C is labels.

A character, or a pair of neighbours, is described by the company that it keeps in the unlabelled
text. Ridge regression turns that into a leaning towards each label, and only leanings are shipped.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from .batches import Example
from .config import EncoderConfig
from .encoders import Encoder, build_pretrained, embeddings_for
from .items import lines_of
from .tokens import SPECIALS, character_tokenizer, fold

_LEAST_CHARACTERS, _LEAST_PAIRS = 8, 6
_MOST_CHARACTERS = 10_000
_PAIR_WIDTH = 64
_PRETRAINED_WEIGHT, _PAIR_WEIGHT = 0.6, 1.2
_RIDGE = 3

Ids = NDArray[np.int64]


class Company(NamedTuple):
    characters: list[Tensor]  # [V, width] each
    keys: Tensor  # [pairs], ascending: V * first + second. The first is 0, for any unknown pair.
    pairs: Tensor  # [pairs, _PAIR_WIDTH]


def _counts(rows: Ids, columns: Ids, shape: tuple[int, int]) -> sparse.csr_array:
    """Column 0, of whatever is unknown, is not counted."""
    return sparse.csr_array(((columns > 0).astype(np.float32), (rows, columns)), shape=shape)


def _times(matrix: sparse.csr_array, dense: Tensor) -> Tensor:
    return torch.from_numpy(matrix @ dense.numpy())


def _by_company(together: Tensor, width: int) -> Tensor:
    """The main axes of how much more often than by chance two characters meet."""
    together = together.clone().fill_diagonal_(0)
    totals = together.sum(1) + 1
    information = ((together + 2) / (totals.outer(totals) / totals.sum() + 2)).log()
    information *= (totals / totals.mean()) ** 0.2
    axes, sizes, _ = torch.svd_lowrank(information, min(width + 20, len(totals)), niter=3)
    vectors: Tensor = (axes * sizes.sqrt())[:, :width]
    return vectors


def _pairs_of(ids: Ids, lines: Ids, size: int) -> Ids:
    """The key of the pair that begins at each token, or 0."""
    joined = (lines[:-1] == lines[1:]) & (ids[:-1] > 0) & (ids[1:] > 0)
    return np.append((ids[:-1] * size + ids[1:]) * joined, 0)


def _found(keys: Ids, wanted: Ids) -> Ids:
    at = np.searchsorted(keys, wanted, side="right") - 1
    result: Ids = at * (keys[at] == wanted)
    return result


def company_of(texts: Sequence[Sequence[str]], numbers: dict[str, int], width: int) -> Company:
    """`texts` are lists of lines."""
    size, lines = len(SPECIALS) + len(numbers), [line for text in texts for line in text]
    ids = np.fromiter((numbers.get(c, 0) for line in lines for c in line), np.int64)
    line_of = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    text_of = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    in_lines = _counts(line_of, ids, (len(lines), size))
    in_texts = _counts(text_of[line_of], ids, (len(texts), size))
    near, far = (torch.from_numpy((one.T @ one).toarray()) for one in (in_lines, in_texts))
    vectors = [_by_company(far, width), _by_company(near, width)]

    # A pair is what it says of the text's other lines, beyond what its characters say.
    own = _times(in_lines, vectors[0][:, :_PAIR_WIDTH])
    own /= torch.from_numpy(in_lines.sum(1)).clamp(min=1).unsqueeze(1)
    own -= own.mean(0)
    text = torch.from_numpy(text_of)
    others = torch.zeros(len(texts), own.shape[1]).index_add_(0, text, own)[text] - own
    others /= (text.bincount()[text] - 1).clamp(min=1).unsqueeze(1)
    alone = torch.linalg.solve(near + 60 * torch.eye(size), _times(in_lines.T, others))
    met = _pairs_of(ids, line_of, size)
    keys, times = np.unique(met, return_counts=True)
    keys = keys[(times >= _LEAST_PAIRS) | (keys == 0)]
    pairs = _counts(line_of, _found(keys, met), (len(lines), len(keys)))
    beyond = _times(pairs.T, others - _times(in_lines, alone))
    shrunk = beyond / torch.from_numpy(pairs.sum(0) + 15).unsqueeze(1)
    return Company(vectors, torch.from_numpy(keys), shrunk)


class Associations(Encoder):
    """A token's state is its leanings, the mean of the whole text's, and how late it comes."""

    attends = False
    keys: Tensor
    pairs: Tensor

    def __init__(self, company: Company, labels: int) -> None:
        super().__init__()
        self.company, self.width, self.depth = company, 2 * labels + 1, 1
        self.size = len(company.characters[0])
        self.words = nn.Embedding(self.size, labels).requires_grad_(False)
        self.register_buffer("keys", company.keys.int())
        self.register_buffer("pairs", torch.zeros(len(company.keys), labels))
        self.halvings = len(company.keys).bit_length()

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        wanted = ids * self.size + functional.pad(ids[:, 1:], (0, 1))
        # ONNX has no sorted search, so this is one by halves.
        at = torch.zeros_like(ids)
        for power in reversed(range(self.halvings)):
            further = (at + 2**power).clamp(max=len(self.company.keys) - 1)
            at = torch.where(self.keys[further] <= wanted, further, at)
        at = torch.where(self.keys[at] == wanted, at, torch.zeros_like(at))
        result: Tensor = self.words(ids) + self.pairs[at]
        return result

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        share = (present / present.sum(1, keepdim=True)).unsqueeze(2)
        whole = (x * share).sum(1, keepdim=True).expand_as(x)
        return torch.cat([x, whole, share.cumsum(1) - 0.5], 2)

    def learn(self, examples: Sequence[Example]) -> None:
        """Sets the leanings from whole texts, and from how each line differs from its text."""
        labelled = [example for example in examples if example.labels[0] >= 0]
        one_hot, keys = torch.eye(self.pairs.shape[1]), self.company.keys.numpy()
        rows: list[Ids] = []
        wanted, owners = [], []
        for example in labelled:
            ids, parts = np.array(example.encoded.ids), np.array(example.encoded.parts)
            lines = [(nth, at) for nth, at in enumerate(example.part_labels) if nth in parts]
            whole = one_hot[example.labels[0]]
            of_lines = one_hot[[at for _, at in lines]].mean(0) if lines else whole
            owners += [len(rows)] * (1 + len(lines))
            rows += [ids, *(ids[parts == nth] for nth, _ in lines)]
            wanted += [0.6 * whole + 0.4 * of_lines, *(one_hot[at] - of_lines for _, at in lines)]

        lengths = np.array([len(row) for row in rows])
        ids, row_of = np.concatenate(rows), np.repeat(np.arange(len(rows)), lengths)
        ids[ids < len(SPECIALS)] = 0
        pairs = _found(keys, _pairs_of(ids, row_of, self.size))
        means = sparse.diags_array((1 / lengths).astype(np.float32))
        of_characters = means @ _counts(row_of, ids, (len(rows), self.size))
        of_pairs = means @ _counts(row_of, pairs, (len(rows), len(keys)))

        # Centred on the common token, so that an unknown one leans nowhere.
        often = torch.from_numpy(of_characters.sum(0))
        tables = [table - often @ table / often.sum() for table in self.company.characters]
        blocks = [_times(of_characters, table) for table in tables]
        blocks.append(_times(of_pairs, self.company.pairs))
        weights = [*(1, 1, _PRETRAINED_WEIGHT)[: len(tables)], _PAIR_WEIGHT]
        scales = [w / (b.std() + 1e-6) for w, b in zip(weights, blocks, strict=True)]
        x = torch.cat([scale * block for scale, block in zip(scales, blocks, strict=True)], 1)
        y, owner = torch.stack(wanted), torch.tensor(owners)
        is_text = (owner == torch.arange(len(rows))).unsqueeze(1)
        ridge = _RIDGE * x.var(0).sum() * torch.eye(x.shape[1])
        x = torch.where(is_text, 2 * (x - x[is_text[:, 0]].mean(0)), 0.85 * (x - x[owner]))
        y = torch.where(is_text, 2 * (y - y[is_text[:, 0]].mean(0)), 0.85 * y)
        solved = torch.linalg.solve(x.T @ x + ridge, x.T @ y)
        solved /= (x @ solved)[is_text[:, 0]].std() / 2
        *own, of_pair = (
            scale * part
            for scale, part in zip(scales, solved.split([b.shape[1] for b in blocks]), strict=True)
        )
        self.words.weight.copy_(torch.cat(tables, 1) @ torch.cat(own))
        self.words.weight[: len(SPECIALS)] = 0
        self.pairs.copy_(self.company.pairs @ of_pair)


def build_associations(
    config: EncoderConfig, texts: Sequence[str], labels: int
) -> tuple[Associations, Tokenizer]:
    lines = [found for text in texts if (found := lines_of(fold(text)))]
    counts = Counter(character for text in lines for character in "".join(text))
    common = [c for c, count in counts.most_common(_MOST_CHARACTERS) if count >= _LEAST_CHARACTERS]
    if not common:
        raise ValueError("`associations` needs more text: name a file of it in encoder.texts")
    numbers = {character: at for at, character in enumerate(common, len(SPECIALS))}
    company = company_of(lines, numbers, config.width)
    tokenizer = character_tokenizer(common)
    if config.embeddings:
        source = build_pretrained(config.embeddings, 1, None)
        company.characters.append(embeddings_for(tokenizer, *source))
    return Associations(company, labels), tokenizer
