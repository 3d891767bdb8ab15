"""What the training loop needs of an architecture, and Judou's own."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional

from .config import ModelConfig, TrainConfig
from .dataset import Dataset
from .model import Punctuator
from .muon import Muon
from .precision import best_device
from .vocabulary import FIRST_CHARACTER_ID
from .windows import IGNORED, Windows, dev_windows, training_round

_PAIR_LOSS_WEIGHTS = [1.0] * 8 + [0.1, 0.3]


class Recipe(Protocol):
    @property
    def model(self) -> nn.Module: ...

    @property
    def optimisers(self) -> Sequence[torch.optim.Optimizer]: ...

    def rate_share(self, step: int, steps: int) -> float:
        """What each optimiser's own rate is multiplied by."""

    def draw(self, first: int, count: int) -> int:
        """Loads rows `first` to `first + count` of the endless corpus. Returns their characters."""

    def loss(self, rows: Tensor, step: int) -> Tensor:
        """The mean over these rows of the last draw."""

    def dev_logits(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Stop logits [n, labels] and gold labels [n], a batch at a time."""


def loss_of(stops: Tensor, pairs: Tensor, windows: Windows) -> Tensor:
    stop_loss = functional.cross_entropy(
        stops.flatten(0, 1), windows.stops.flatten(), ignore_index=IGNORED, reduction="sum"
    )
    weights = windows.pair_weights * pairs.new_tensor(_PAIR_LOSS_WEIGHTS)
    pair_loss = functional.binary_cross_entropy_with_logits(
        pairs, windows.pairs.float(), weights, reduction="sum"
    )
    return (stop_loss + 0.5 * pair_loss) / windows.stops.numel()


def _optimisers(model: Punctuator, config: TrainConfig) -> list[torch.optim.Optimizer]:
    matrices = [
        parameter
        for name, parameter in model.blocks.named_parameters()
        if parameter.ndim == 2 and "kernel" not in name
    ]
    lookups = [model.characters.weight, model.known_stop.weight, model.known_pairs.weight]
    taken = {*matrices, *lookups, model.bigrams.weight}
    rest = [parameter for parameter in model.parameters() if parameter not in taken]
    return [
        Muon(matrices, config.muon_rate, config.weight_decay),
        torch.optim.SparseAdam([model.bigrams.weight], config.bigram_rate),
        torch.optim.Adam(lookups, config.character_rate, fused=True),
        torch.optim.Adam(rest, config.adam_rate, betas=(0.9, 0.98), fused=True),
    ]


class OwnRecipe:
    windows: Windows

    def __init__(self, shape: ModelConfig, settings: TrainConfig, data: Dataset) -> None:
        self.settings, self.data = settings, data
        characters = FIRST_CHARACTER_ID + len(data.spellings)
        self.model = Punctuator(shape, characters, len(data.bigrams)).to(best_device())
        self.optimisers = _optimisers(self.model, settings)
        encode = self.model.encode
        self.encode = torch.compile(encode, dynamic=False) if settings.compile else encode

    def rate_share(self, step: int, steps: int) -> float:
        """Up over the warm-up, flat, then linearly down to zero."""
        settings = self.settings
        remaining = (steps - step) / (steps * settings.decay_share)
        return min((step + 1) / settings.warmup_steps, 1, remaining)

    def draw(self, first: int, count: int) -> int:
        settings = self.settings
        self.windows = training_round(self.data, settings.seed, first, count, settings.window)
        return self.windows.stops.numel()

    def loss(self, rows: Tensor, step: int) -> Tensor:
        part = self.windows.select(rows).to(best_device())
        stops, pairs, _ = self.encode(*self.model.embed(part.inputs))
        return loss_of(stops.float(), pairs.float(), part)

    def dev_logits(self) -> Iterator[tuple[Tensor, Tensor]]:
        dev = dev_windows(self.data, self.settings.window)
        for rows in torch.arange(len(dev.stops)).split(16):
            part = dev.select(rows).to(best_device())
            yield self.model(part.inputs)[0].flatten(0, 1), part.stops.flatten()
