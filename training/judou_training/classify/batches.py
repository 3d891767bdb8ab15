"""Numbers a task's labels, and pads examples into batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..common.losses import IGNORED
from ..common.precision import mixed_precision
from .config import TaskConfig
from .items import Item
from .model import Classifier, Inputs
from .tokens import Encoded, Tokens

_FIXED_LABELS = {
    "multi": {"no": "0", "yes": "1"},
    "aspects": {"unmentioned": "-2", "negative": "-1", "neutral": "0", "positive": "1"},
}


@dataclass(frozen=True)
class Labels:
    groups: list[str]
    names: list[str]
    codes: list[str]

    @staticmethod
    def of(task: TaskConfig, items: Sequence[Item]) -> "Labels":
        groups = list({group: None for item in items for group in item.labels}) or [""]
        if fixed := _FIXED_LABELS.get(task.head):
            return Labels(groups, list(fixed), list(fixed.values()))
        used = {label for item in items for label in (*item.labels.values(), *item.part_labels)}
        names = list(task.labels) or sorted(filter(None, used))
        if len(names) < 2:
            raise ValueError(
                f'training needs two or more labels in the column "{task.label_field}"'
            )
        return Labels(groups, names, list(task.codes) or names)

    def index(self, label: str | None) -> int:
        if label is None:
            return IGNORED
        for spellings in (self.codes, self.names):
            if label in spellings:
                return spellings.index(label)
        raise ValueError(f'the label "{label}" is none of {", ".join(self.codes)}')


@dataclass(frozen=True)
class Example:
    encoded: Encoded
    labels: list[int]
    part_labels: list[int]
    taught: tuple[Tensor, Tensor] | None = None
    """A teacher's probabilities and pooled features, or with `excerpts` its `Sentences`."""


def example_of(item: Item, tokens: Tokens, labels: Labels) -> Example:
    gold = [labels.index(item.labels.get(group)) for group in labels.groups]
    return Example(tokens.encode(item), gold, [labels.index(label) for label in item.part_labels])


class Batch(NamedTuple):
    inputs: Inputs
    labels: Tensor  # [B, G]
    part_means: Tensor  # [B, P, T]: takes the mean over each part's tokens
    part_labels: Tensor  # [B, P]


def batch_of(examples: Sequence[Example], device: torch.device) -> Batch:
    def padded(rows: list[list[int]], fill: int = 0) -> Tensor:
        tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
        return pad_sequence(tensors, batch_first=True, padding_value=fill).to(device)

    ids = [example.encoded.ids for example in examples]
    segments = padded([example.encoded.segments for example in examples])
    inputs = Inputs(padded(ids), segments, padded([[1] * len(row) for row in ids]))
    part_labels = padded([example.part_labels for example in examples], IGNORED)
    parts = padded([example.encoded.parts for example in examples], -1).unsqueeze(1)
    owned = (parts == torch.arange(part_labels.shape[1], device=device).view(1, -1, 1)).float()
    sizes = owned.sum(2, keepdim=True)
    gold = padded([example.labels for example in examples])
    return Batch(
        inputs,
        gold,
        owned / sizes.clamp(min=1),
        part_labels.masked_fill(sizes[..., 0] == 0, IGNORED),
    )


def by_length(examples: Sequence[Example], size: int, shuffled: bool) -> list[list[int]]:
    """Batches of indexes, each of about one length."""
    lengths = torch.tensor([float(len(example.encoded.ids)) for example in examples])
    if shuffled:
        lengths *= 1 + 0.15 * torch.rand(len(examples))
    batches = [rows.tolist() for rows in lengths.argsort(stable=True).split(size)]
    return [batches[at] for at in torch.randperm(len(batches))] if shuffled else batches


class FrozenStates:
    """Runs the frozen layers once for each distinct input, however many epochs and runs ask."""

    def __init__(self) -> None:
        self.states: dict[tuple[object, ...], Tensor] = {}

    def below(self, model: Classifier, examples: Sequence[Example], inputs: Inputs) -> Tensor:
        if not model.frozen:
            return model.below(inputs)
        reader = model.config.encoder.name, model.frozen, model.config.encoder.by_sentence
        keys = [(reader, *one.encoded.ids, *one.encoded.segments) for one in examples]
        missing = [row for row, key in enumerate(keys) if key not in self.states]
        if missing:
            training = model.training
            with torch.no_grad(), mixed_precision(inputs.ids.device):
                states = model.eval().below(Inputs(*(tensor[missing] for tensor in inputs)))
            model.train(training)
            for row, state in zip(missing, states, strict=True):
                self.states[keys[row]] = state[: len(examples[row].encoded.ids)].half().cpu()
        rows = [self.states[key] for key in keys]
        return pad_sequence(rows, batch_first=True).to(inputs.ids.device).float()
