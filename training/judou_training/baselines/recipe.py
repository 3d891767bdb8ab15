"""Each architecture with the optimiser and the schedule that the paper gives it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..common.losses import IGNORED, cross_entropy, masked, masked_token_loss
from ..common.precision import best_device
from ..punctuation.config import PublishedConfig, TrainConfig
from ..punctuation.dataset import Dataset, Split
from ..punctuation.vocabulary import FIRST_CHARACTER_ID, PAD_ID
from .architectures import ARCHITECTURES, BertCnn, EncoderDecoder
from .sequences import draw_span, plausible_records


def _padded(split: Split, spans: Sequence[slice]) -> tuple[Tensor, Tensor]:
    characters, stops = (
        pad_sequence(
            [torch.from_numpy(column[span].astype(np.int64)) for span in spans], True, fill
        ).to(best_device())
        for column, fill in ((split.tokens, PAD_ID), (split.stops, IGNORED))
    )
    return characters, stops


class PublishedRecipe:
    spans: list[slice]

    def __init__(self, shape: PublishedConfig, settings: TrainConfig, data: Dataset) -> None:
        self.shape, self.settings, self.data = shape, settings, data
        self.records = plausible_records(data.train, shape.commas_per_stop)
        self.mask_id = FIRST_CHARACTER_ID + len(data.spellings)
        self.model = ARCHITECTURES[shape.architecture](shape, self.mask_id + 1).to(best_device())
        weights = list(self.model.parameters())
        self.optimisers: list[torch.optim.Optimizer]
        if isinstance(self.model, EncoderDecoder):
            self.draw({}, 0, settings.micro_batch)
            self.model.initialise_by_admin(*_padded(data.train, self.spans))
            self.optimisers = [
                torch.optim.RAdam(weights, shape.rate, betas=(0.9, 0.98), foreach=True)
            ]
        elif isinstance(self.model, BertCnn):
            self.optimisers = [torch.optim.AdamW(weights, shape.rate, fused=True)]
        else:
            self.optimisers = [torch.optim.SGD(weights, shape.rate, momentum=0.99, nesterov=True)]
            self.optimisers[0].register_step_pre_hook(lambda *_: _clip(weights))

    def rate_share(self, step: int, steps: int) -> float:
        shape, warmup = self.shape, self.settings.warmup_steps
        if isinstance(self.model, EncoderDecoder):
            return float(min((step + 1) / warmup, (warmup / (step + 1)) ** 0.5))
        if step < shape.pretraining_steps:
            return min((step + 1) / warmup, 1) * shape.pretraining_rate / shape.rate
        tuned, tuning = step - shape.pretraining_steps, steps - shape.pretraining_steps
        return min((tuned + 1) / warmup, 1, (tuning - tuned) / (tuning * self.settings.decay_share))

    def draw(self, before: Mapping[str, int], first: int, count: int) -> int:
        """Each micro-batch is of about one length."""
        random = np.random.default_rng([self.settings.seed, first])
        sizes = np.diff(self.data.train.bounds)[self.records]
        records = random.choice(self.records, count, p=sizes / sizes.sum())
        spans = [
            draw_span(self.data.train, r, self.shape.shortest_join, self.settings.window, random)
            for r in records
        ]
        spans.sort(key=lambda span: span.stop - span.start)
        size = self.settings.micro_batch
        self.spans = [
            span
            for at in random.permutation(range(0, count, size))
            for span in spans[at : at + size]
        ]
        return int(sum(span.stop - span.start for span in spans))

    def loss(self, rows: slice, step: int) -> Tensor:
        characters, stops = _padded(self.data.train, self.spans[rows])
        if step >= self.shape.pretraining_steps or not isinstance(self.model, BertCnn):
            return cross_entropy(self.model.logits(characters, stops).float(), stops)
        chosen = (characters >= FIRST_CHARACTER_ID) & (torch.rand_like(characters.float()) < 0.15)
        inputs, targets = masked(characters, chosen, self.mask_id, self.mask_id)
        encoder = self.model.encoder
        return masked_token_loss(encoder(inputs), targets, encoder.characters.weight)

    def dev_logits(self) -> Iterator[tuple[Tensor, Tensor]]:
        """On the first of dev alone, since decoding a label at a time is slow."""
        window = self.settings.window
        spans = [slice(at, at + window) for at in range(0, len(self.data.dev.tokens), window)][:256]
        for first in range(0, len(spans), 32):
            characters, stops = _padded(self.data.dev, spans[first : first + 32])
            yield self.model(characters).clamp(min=1e-9).log().flatten(0, 1), stops.flatten()


def _clip(weights: Sequence[Tensor]) -> None:
    torch.nn.utils.clip_grad_norm_(weights, 0.1)
