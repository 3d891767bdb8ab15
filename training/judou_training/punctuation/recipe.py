"""What the training loop needs of an architecture, and Judou's own."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..common.losses import IGNORED
from ..common.muon import Muon
from ..common.precision import best_device
from . import names
from .config import ModelConfig, TrainConfig
from .dataset import Dataset
from .loader import Loader
from .model import Outputs, Punctuator
from .teaching import Teacher, noisy
from .vocabulary import FIRST_CHARACTER_ID
from .windows import Windows, dev_windows

_NAME_LOSS_WEIGHT = 1.5


class Recipe(Protocol):
    @property
    def model(self) -> nn.Module: ...

    @property
    def optimisers(self) -> Sequence[torch.optim.Optimizer]: ...

    def rate_share(self, step: int, steps: int) -> float:
        """What each optimiser's own rate is multiplied by."""

    def draw(self, before: Mapping[str, int], first: int, count: int) -> int:
        """Loads the run's rows `first` to `first + count`. Returns their characters."""

    def loss(self, rows: slice, step: int) -> Tensor:
        """The mean over these rows of the last draw."""

    def dev_logits(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Stop logits [n, labels] and gold labels [n], a batch at a time."""


@cache
def _pair_loss_weights(device: torch.device) -> Tensor:
    """Cached, since a copy to a GPU waits for all the work queued there."""
    return torch.tensor([1.0] * 8 + [0.1, 0.3], device=device)


def name_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """Minus the log of the chance of any allowed tag, summed: zero where all are allowed."""
    barred = allowed.unsqueeze(2) >> torch.arange(len(names.TAGS), device=allowed.device) & 1 == 0
    return (logits.logsumexp(2) - logits.masked_fill(barred, -torch.inf).logsumexp(2)).sum()


def loss_of(found: Outputs, windows: Windows) -> Tensor:
    pairs = found.pairs.float()
    weights = windows.pair_weights * _pair_loss_weights(pairs.device)
    pair_loss = functional.binary_cross_entropy_with_logits(
        pairs, windows.pairs.float(), weights, reduction="sum"
    )
    stop_loss = functional.cross_entropy(
        found.stops.float().flatten(0, 1),
        windows.stops.flatten(),
        ignore_index=IGNORED,
        reduction="sum",
    )
    loss = stop_loss + 0.5 * pair_loss
    if found.names is not None:
        loss = loss + _NAME_LOSS_WEIGHT * name_loss(found.names.float(), windows.names)
    return loss / windows.stops.numel()


def _optimisers(model: Punctuator, config: TrainConfig) -> list[torch.optim.Optimizer]:
    matrices = [
        parameter
        for name, parameter in model.blocks.named_parameters()
        if parameter.ndim == 2 and "kernel" not in name
    ]
    lookups = [model.characters.weight, model.known_stop.weight, model.known_pairs.weight]
    layers = (model.style, model.lexicon, model.names)
    added = [parameter for layer in layers if layer for parameter in layer.parameters()]
    taken = {*matrices, *lookups, *added, model.bigrams.weight}
    rest = [parameter for parameter in model.parameters() if parameter not in taken]
    adams = [(rest, config.adam_rate), (added, config.added_rate)]
    return [
        Muon(matrices, config.muon_rate, config.weight_decay),
        torch.optim.SparseAdam([model.bigrams.weight], config.bigram_rate),
        torch.optim.Adam(lookups, config.character_rate, fused=True),
        *(torch.optim.Adam(one, rate, (0.9, 0.98), fused=True) for one, rate in adams if one),
    ]


class OwnRecipe:
    windows: Windows

    def __init__(
        self, shape: ModelConfig, settings: TrainConfig, data: Dataset, loaders: int = 0
    ) -> None:
        self.settings, self.data = settings, data
        self.loader = Loader(data, settings, loaders)
        characters = FIRST_CHARACTER_ID + len(data.spellings)
        self.model = Punctuator(shape, characters, len(data.bigrams)).to(best_device())
        self.optimisers = _optimisers(self.model, settings)
        encode = self.model.encode
        self.encode = torch.compile(encode, dynamic=False) if settings.compile else encode
        self.teacher = None
        if settings.teacher:
            self.teacher = Teacher(Path(settings.teacher), data.spellings, settings.compile)

    def rate_share(self, step: int, steps: int) -> float:
        """Up over the warm-up, flat, then linearly down to zero."""
        settings = self.settings
        remaining = (steps - step) / (steps * settings.decay_share)
        return min((step + 1) / settings.warmup_steps, 1, remaining)

    def draw(self, before: Mapping[str, int], first: int, count: int) -> int:
        self.windows = self.loader.round(before, first, count).to(best_device())
        return self.windows.stops.numel()

    def loss(self, rows: slice, step: int) -> Tensor:
        part, settings = self.windows.select(rows), self.settings
        inputs = part.inputs
        if settings.noise or settings.name_noise:
            labelled = (part.names != names.ANY_TAG).any(1, keepdim=True).expand_as(part.names)
            inputs = noisy(inputs, torch.where(labelled, settings.name_noise, settings.noise))
        found = self.encode(*self.model.embed(inputs))
        loss = loss_of(found, part)
        if self.teacher and found.names is not None:
            loss = loss + self.teacher.loss(found.names.float(), part) / part.stops.numel()
        return loss

    def dev_logits(self) -> Iterator[tuple[Tensor, Tensor]]:
        dev = dev_windows(self.data, self.settings.window)
        for rows in torch.arange(len(dev.stops)).split(16):
            part = dev.select(rows).to(best_device())
            yield self.model(part.inputs).stops.flatten(0, 1), part.stops.flatten()
