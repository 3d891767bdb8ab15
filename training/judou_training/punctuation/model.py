"""The punctuation Transformer. B is windows, T is tokens, W is the width."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..common.corpus import PAIR_MARKS, STOPS
from . import book_counts, corpus_counts, lexicon, names, style
from .config import ModelConfig
from .vocabulary import PAD_ID

PAIR_LABELS = (
    *PAIR_MARKS,
    *(f"{name}-twice" for name in PAIR_MARKS),
    "in-quote",
    "in-title",
)

# What is known of a gap's stop: nothing, 1 + its label, or only that there is one.
UNKNOWN, KNOWN_BREAK = 0, len(STOPS) + 2
# What is known of its paired marks: nothing, or 1 + a bit for each of PAIR_MARKS that it holds.
KNOWN_PAIR_STATES = 1 + 2 ** len(PAIR_MARKS)

_KERNEL = 5


class Inputs(NamedTuple):
    """Position t describes token t and the gap after it."""

    characters: Tensor  # [B, T]
    ngrams: Tensor  # [B, T, 2]
    corpus_counts: Tensor  # [B, T, corpus_counts.WIDTH]
    book_counts: Tensor  # [B, T, book_counts.WIDTH]
    known: Tensor  # [B, T, 2]: stop, paired marks
    style: Tensor  # [B, T, style.WIDTH]
    lexicon: Tensor  # [B, T, lexicon.WIDTH]


class Outputs(NamedTuple):
    """Logits, and None from a head that the model lacks."""

    stops: Tensor  # [B, T, 1 + STOPS]
    pairs: Tensor  # [B, T, PAIR_LABELS]
    hidden: Tensor  # [B, T, W]
    names: Tensor | None  # [B, T, names.TAGS]


def _zeroed(layer: nn.Linear) -> nn.Linear:
    for parameter in layer.parameters():
        nn.init.zeros_(parameter)
    return layer


def _added(wanted: bool, inputs: int, outputs: int) -> nn.Linear | None:
    """Zero, so that adding it to a trained network changes nothing."""
    return _zeroed(nn.Linear(inputs, outputs)) if wanted else None


class Convolution(nn.Module):
    """Depthwise, as shifted products: in this layout that beats Conv1d on a CPU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.norm = nn.LayerNorm(width)
        self.kernel = nn.Parameter(torch.zeros(_KERNEL, width))

    def forward(self, x: Tensor, present: Tensor | None) -> Tensor:
        x = self.norm(x) if present is None else self.norm(x) * present
        if torch.onnx.is_in_onnx_export():
            kernel = self.kernel.permute(1, 0).unsqueeze(1)
            x = functional.conv1d(
                x.transpose(1, 2), kernel, padding=_KERNEL // 2, groups=self.width
            )
            return x.transpose(1, 2)
        length = x.shape[1]
        padded = functional.pad(x, (0, 0, _KERNEL // 2, _KERNEL // 2))
        mixed = padded[:, :length] * self.kernel[0]
        for shift in range(1, _KERNEL):
            mixed = mixed + padded[:, shift : shift + length] * self.kernel[shift]
        return mixed


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = _zeroed(nn.Linear(width, width, bias=False))

    def forward(self, x: Tensor, penalty: Tensor) -> Tensor:
        batch, length, width = x.shape
        qkv = self.qkv(self.norm(x)).view(batch, length, 3 * self.heads, self.head_width)
        q, k, v = qkv.transpose(1, 2).split(self.heads, 1)  # [B, heads, T, W / heads] each
        weights = ((q * self.head_width**-0.5) @ k.transpose(2, 3) - penalty).softmax(3)
        result: Tensor = self.out((weights @ v).transpose(1, 2).reshape(batch, length, width))
        return result


class Block(nn.Module):
    def __init__(self, width: int, heads: int, units: int) -> None:
        super().__init__()
        self.convolution = Convolution(width)
        self.attention = Attention(width, heads) if heads else None
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, units),
            nn.GELU(),
            _zeroed(nn.Linear(units, width)),
        )

    def forward(self, x: Tensor, penalty: Tensor, present: Tensor | None) -> Tensor:
        x = x + self.convolution(x, present)
        if self.attention:
            x = x + self.attention(x, penalty)
        result: Tensor = x + self.feed_forward(x)
        return result


class Punctuator(nn.Module):
    slopes: Tensor

    def __init__(self, config: ModelConfig, characters: int, bigrams: int) -> None:
        super().__init__()
        width = config.width
        self.characters = nn.Embedding(characters, width)
        self.bigrams = nn.Embedding(bigrams + 1, config.bigram_width, sparse=True)
        self.known_stop = nn.Embedding(KNOWN_BREAK + 1, width)
        self.known_pairs = nn.Embedding(KNOWN_PAIR_STATES, width)
        nn.init.normal_(self.characters.weight, std=0.3)
        nn.init.normal_(self.bigrams.weight, std=0.02)
        nn.init.normal_(self.known_stop.weight, std=0.1)
        nn.init.normal_(self.known_pairs.weight, std=0.1)
        self.counts = nn.Linear(corpus_counts.WIDTH + book_counts.WIDTH, config.counts_width)
        self.into_input = nn.Linear(2 * config.bigram_width + config.counts_width, width)
        self.blocks = nn.ModuleList(
            Block(width, config.heads_in(n), config.units_in(n)) for n in range(config.blocks)
        )
        self.norm = nn.LayerNorm(width)
        self.into_head = _zeroed(nn.Linear(config.counts_width, width))
        self.stops = _zeroed(nn.Linear(width, len(STOPS) + 1))
        self.pairs = _zeroed(nn.Linear(width, len(PAIR_LABELS)))
        nn.init.constant_(self.pairs.bias, -4)
        self.style = _added(config.style, style.WIDTH, width)
        self.lexicon = _added(config.lexicon, lexicon.WIDTH, width)
        self.names = _added(config.names, width, len(names.TAGS))
        slopes = 2 ** torch.linspace(-1.5, -7, config.heads)
        self.register_buffer("slopes", slopes.view(-1, 1, 1), persistent=False)

    def forward(self, inputs: Inputs, present: Tensor | None = None) -> Outputs:
        """`present` [B, T, 1] is 0 on padding."""
        return self.encode(*self.embed(inputs), present)

    def embed(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The look-ups, apart from `encode` because sparse gradients do not compile."""
        known = self.known_stop(inputs.known[..., 0]) + self.known_pairs(inputs.known[..., 1])
        x = self.characters(inputs.characters) + known
        if self.style:
            x = x + self.style(inputs.style)
        if self.lexicon:
            x = x + self.lexicon(inputs.lexicon.float())
        return (
            x,
            self.bigrams(inputs.ngrams).flatten(2),
            torch.cat([inputs.corpus_counts, inputs.book_counts], 2),
        )

    def encode(
        self, x: Tensor, bigrams: Tensor, counts: Tensor, present: Tensor | None = None
    ) -> Outputs:
        evidence = functional.gelu(self.counts(counts))
        x = x + self.into_input(torch.cat([bigrams, evidence], 2))
        places = torch.arange(x.shape[1], device=x.device).float()
        penalty = (places.unsqueeze(0) - places.unsqueeze(1)).abs() * self.slopes  # [heads, T, T]
        if present is not None:
            penalty = penalty + (1 - present.transpose(1, 2).unsqueeze(1)) * 1e4
        for block in self.blocks:
            x = block(x, penalty, present)
        hidden = self.norm(x) + self.into_head(evidence)
        named = self.names(hidden) if self.names else None
        return Outputs(self.stops(hidden), self.pairs(hidden), hidden, named)


def name_chances(logits: Tensor) -> Tensor:
    """[..., names.LABELS], whatever the kind of name."""
    outside, begins, inside = logits.softmax(-1).split([1, len(names.KINDS), len(names.KINDS)], -1)
    return torch.cat([outside, begins.sum(-1, keepdim=True), inside.sum(-1, keepdim=True)], -1)


class Exported(nn.Module):
    """The shipped interface: int32 ids in, probabilities out, and padding that has no effect."""

    def __init__(self, model: Punctuator) -> None:
        super().__init__()
        self.model = model

    def output_names(self) -> list[str]:
        return [name for name in Outputs._fields if getattr(self.model, name, True)]

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        inputs = Inputs(*tensors)
        found = self.model(inputs, (inputs.characters != PAD_ID).float().unsqueeze(2))
        chances = [found.stops.softmax(2), found.pairs.sigmoid(), found.hidden]
        if found.names is not None:
            chances.append(name_chances(found.names))
        return tuple(chances)
