"""Each labels every character with the stop after it, or none."""

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..common import onnx_files
from ..common.corpus import STOPS
from ..punctuation.config import PublishedConfig
from ..punctuation.vocabulary import PAD_ID
from .layers import DecoderLayer, EncoderLayer, Residual, positions
from .loop import looped

LABELS = len(STOPS) + 1


def _padding(characters: Tensor) -> Tensor:
    return (characters == PAD_ID).float()[:, None, None, :] * 1e4


class Published(nn.Module):
    def logits(self, characters: Tensor, gold: Tensor) -> Tensor:
        """[B, T, LABELS]. Only the encoder-decoder reads the gold, and only earlier labels."""
        raise NotImplementedError

    def forward(self, characters: Tensor) -> Tensor:
        return self.logits(characters, characters).softmax(2)

    def traced(self, example: Tensor) -> onnx.ModelProto:
        return onnx_files.trace(self, {"characters": example}, ("stops",))


class _Encoder(nn.Module):
    def __init__(self, config: PublishedConfig, characters: int) -> None:
        super().__init__()
        self.width = config.width
        self.characters = nn.Embedding(characters, config.width)
        nn.init.normal_(self.characters.weight, std=config.width**-0.5)
        self.layers = nn.ModuleList(
            EncoderLayer(config.width, config.heads, config.dropout) for _ in range(config.layers)
        )

    def forward(self, characters: Tensor) -> Tensor:
        x: Tensor = self.characters(characters) * self.width**0.5
        x = x + positions(characters.shape[1], self.width, x)
        for layer in self.layers:
            x = layer(x, _padding(characters))
        return x


class _Decoder(nn.Module):
    """Its `forward` is one step of greedy decoding."""

    def __init__(self, config: PublishedConfig) -> None:
        super().__init__()
        self.width, self.slope = config.decoder_width, config.alignment_slope
        self.labels, self.out = nn.Embedding(LABELS + 1, self.width), nn.Linear(self.width, LABELS)
        self.layers = nn.ModuleList(
            DecoderLayer(self.width, config.decoder_heads, config.width, config.dropout)
            for _ in range(config.decoder_layers)
        )

    def stack(self) -> list[DecoderLayer]:
        return [layer for layer in self.layers if isinstance(layer, DecoderLayer)]

    def penalty(self, at: Tensor, padding: Tensor) -> Tensor:
        """On attention from the labels `at` to each character."""
        characters = torch.arange(padding.shape[3], device=padding.device)
        return padding + self.slope * (characters - at.reshape(-1, 1)).abs().float()

    def forward(
        self,
        at: Tensor,
        label: Tensor,
        remembered: Tensor,
        sources: Tensor,
        padding: Tensor,
        places: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`remembered` and `sources` are keys and values: [B, tokens, layers, 2 W]."""
        x = self.labels(label) + places[at]
        grown, penalty = [], self.penalty(at, padding)
        for index, layer in enumerate(self.stack()):
            grown.append(torch.cat([remembered[:, :, index], layer.own.remember(x)], 1))
            x = layer(x, grown[-1], x.new_zeros(()), sources[:, :, index], penalty)
        chances = self.out(x).softmax(2)
        return chances.argmax(2), torch.stack(grown, 2), chances[:, 0]


class _Start(nn.Module):
    """All that the decoder's first step takes but its index."""

    def __init__(self, encoder: _Encoder, decoder: _Decoder) -> None:
        super().__init__()
        self.encoder, self.decoder = encoder, decoder

    def forward(self, characters: Tensor) -> tuple[Tensor, ...]:
        states = self.encoder(characters)
        sources = torch.stack([layer.cross.remember(states) for layer in self.decoder.stack()], 2)
        places = positions(characters.shape[1], self.decoder.width, states)
        return (
            characters[:, :1].long() * 0 + LABELS,
            sources[:, :0],
            sources,
            _padding(characters),
            places,
        )


class EncoderDecoder(Published):
    def __init__(self, config: PublishedConfig, characters: int) -> None:
        super().__init__()
        self.encoder, self.decoder = _Encoder(config, characters), _Decoder(config)
        self.width = config.decoder_width

    def logits(self, characters: Tensor, gold: Tensor) -> Tensor:
        states, length = self.encoder(characters), characters.shape[1]
        earlier = functional.pad(gold.clamp(min=0)[:, :-1], (1, 0), value=LABELS)
        x = self.decoder.labels(earlier) + positions(length, self.width, states)
        future = states.new_full((length, length), 1e4).triu(1)
        penalty = self.decoder.penalty(torch.arange(length, device=x.device), _padding(characters))
        for layer in self.decoder.stack():
            x = layer(x, layer.own.remember(x), future, layer.cross.remember(states), penalty)
        result: Tensor = self.decoder.out(x)
        return result

    def forward(self, characters: Tensor) -> Tensor:
        label, remembered, *fixed = _Start(self.encoder, self.decoder)(characters)
        chances = []
        for at in torch.arange(characters.shape[1], device=characters.device):
            label, remembered, chance = self.decoder(at, label, remembered, *fixed)
            chances.append(chance)
        return torch.stack(chances, 1)

    def traced(self, example: Tensor) -> onnx.ModelProto:
        start = _Start(self.encoder, self.decoder)
        names = ("label", "remembered", "sources", "padding", "places")
        first = dict(zip(names, (tensor.detach() for tensor in start(example)), strict=True))
        step = {"at": torch.tensor(1), **first, "remembered": first["sources"][:, :1]}
        return looped(
            onnx_files.trace(start, {"characters": example}, names),
            onnx_files.trace(self.decoder, step, ("next_label", "next_remembered", "chances")),
        )

    @torch.no_grad()
    def initialise_by_admin(self, characters: Tensor, gold: Tensor) -> None:
        """Sets each omega to the root of the variance of its stack's input and earlier branches."""
        seen: dict[nn.Module, tuple[Tensor, ...]] = {}
        stacks = [
            [m for m in part.modules() if isinstance(m, Residual)]
            for part in (self.encoder, self.decoder)
        ]
        hooks = [
            one.register_forward_pre_hook(seen.__setitem__) for stack in stacks for one in stack
        ]
        self.logits(characters, gold)
        for hook in hooks:
            hook.remove()
        for stack in stacks:
            variance = seen[stack[0]][0].var()
            for residual in stack:
                residual.omega.fill_(variance.sqrt())
                variance = variance + seen[residual][1].var()


class BiLstm(Published):
    def __init__(self, config: PublishedConfig, characters: int) -> None:
        super().__init__()
        width = config.width
        self.characters, self.out = nn.Embedding(characters, width), nn.Linear(width, LABELS)
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(width, width, batch_first=True) for _ in range(config.layers))
            for _ in range(2)
        )
        self.dropout = nn.Dropout(config.dropout)

    def logits(self, characters: Tensor, gold: Tensor) -> Tensor:
        x = self.characters(characters)
        # Reverses each sequence within its length, so that no direction reads padding first.
        places = torch.arange(characters.shape[1], device=x.device)
        lengths = (characters != PAD_ID).sum(1, keepdim=True)
        mirror = (
            torch.where(places < lengths, lengths - 1 - places, places).unsqueeze(2).expand_as(x)
        )
        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            x = self.dropout(forwards(x)[0] + backwards(x.gather(1, mirror))[0].gather(1, mirror))
        result: Tensor = self.out(x)
        return result


class BertCnn(Published):
    def __init__(self, config: PublishedConfig, characters: int) -> None:
        super().__init__()
        self.encoder = _Encoder(config, characters)
        self.convolution = nn.Conv1d(config.width, 2 * config.width, 3, padding=1)
        self.dropout, self.out = nn.Dropout(config.dropout), nn.Linear(config.width, LABELS)

    def logits(self, characters: Tensor, gold: Tensor) -> Tensor:
        states = self.encoder(characters) * (characters != PAD_ID).unsqueeze(2)
        mixed = functional.relu(self.convolution(states.transpose(1, 2))).transpose(1, 2)
        # Pooled over channels, since every position needs its own label.
        result: Tensor = self.out(self.dropout(torch.maximum(*mixed.chunk(2, 2))))
        return result


ARCHITECTURES = {"encoder-decoder": EncoderDecoder, "bilstm": BiLstm, "bert-cnn": BertCnn}
