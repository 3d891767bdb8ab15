"""Trains one classifier on encoded examples."""

import json
import sys
from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from ..common.losses import cross_entropy, masked, masked_token_loss
from ..common.precision import mixed_precision
from . import metrics, techniques
from .batches import Batch, Example, FrozenStates, batch_of, by_length
from .model import Classifier, Inputs, Outputs
from .techniques import Sentences
from .tokens import Tokens


class Predictions(NamedTuple):
    scores: Tensor  # [items, G, C]
    gold: Tensor  # [items, G]
    pooled: Tensor  # [items, G, features]
    part_scores: Tensor  # [parts, 1, C]
    part_gold: Tensor  # [parts, 1]

    def selected(self, head: str) -> tuple[Tensor, Tensor]:
        return (self.part_scores, self.part_gold) if head == "tokens" else (self.scores, self.gold)


def _above(model: Classifier, x: Tensor, inputs: Inputs) -> Outputs:
    with mixed_precision(x.device):
        return Outputs(*(tensor.float() for tensor in model.above(x, inputs)))


@torch.no_grad()
def predict(model: Classifier, examples: Sequence[Example], frozen: FrozenStates) -> Predictions:
    model.eval()
    order, results = [], []
    for rows in by_length(examples, 16, shuffled=False):
        chosen = [examples[row] for row in rows]
        batch = batch_of(chosen, model.bias.device)
        outputs = _above(model, frozen.below(model, chosen, batch.inputs), batch.inputs)
        parts = (batch.part_means @ outputs.token_logits).softmax(2).flatten(0, 1).unsqueeze(1)
        results.append(
            (
                outputs.logits.softmax(2),
                batch.labels,
                outputs.pooled,
                parts,
                batch.part_labels.view(-1, 1),
            )
        )
        order += rows
    scores, gold, pooled, part_scores, part_gold = (
        torch.cat(c).cpu() for c in zip(*results, strict=True)
    )
    back = torch.tensor(order).argsort()
    return Predictions(scores[back], gold[back], pooled[back], part_scores, part_gold)


@torch.no_grad()
def sentences_of(
    model: Classifier, examples: Sequence[Example], frozen: FrozenStates
) -> list[tuple[Tensor, Tensor]]:
    """Each item's `Sentences`, for a student."""
    model.eval()
    found = {}
    for rows in by_length(examples, 16, shuffled=False):
        chosen = [examples[row] for row in rows]
        inputs = batch_of(chosen, model.bias.device).inputs
        outputs = _above(model, frozen.below(model, chosen, inputs), inputs)
        for row, weights, sums in zip(rows, *model.sentences(outputs, inputs), strict=True):
            found[row] = weights[weights[:, 0] > 0].cpu(), sums[weights[:, 0] > 0].cpu()
    return [found[row] for row in range(len(examples))]


def _loss(model: Classifier, outputs: Outputs, batch: Batch, examples: Sequence[Example]) -> Tensor:
    loss = cross_entropy(outputs.logits, batch.labels)
    loss = loss + cross_entropy(batch.part_means @ outputs.token_logits, batch.part_labels)
    if weight := model.config.techniques.soft_f1:
        loss = loss + weight * techniques.soft_macro_f1_loss(outputs.logits, batch.labels)
    if rows := [row for row, example in enumerate(examples) if example.taught]:
        taught = zip(*(example.taught for example in examples if example.taught), strict=True)
        lessons = [pad_sequence(list(column), True).to(loss.device) for column in taught]
        if weight := model.config.techniques.excerpts:
            own = Sentences(*(one[rows] for one in model.sentences(outputs, batch.inputs)))
            return loss + weight * techniques.excerpt_loss(own, Sentences(*lessons))
        return loss + techniques.distillation_loss(
            outputs.logits[rows], outputs.pooled[rows], *lessons
        )
    return loss


def backward(
    model: Classifier, examples: Sequence[Example], tokens: Tokens, frozen: FrozenStates
) -> float:
    """Accumulates the gradient of one batch under every technique that is on."""
    switches = model.config.techniques
    batch = batch_of(examples, model.bias.device)
    inputs, targets = batch.inputs, None
    if share := switches.extra_masking or (switches.masked_token_loss and 0.15):
        text = (inputs.mask > 0) & (inputs.ids != tokens.start) & (inputs.ids != tokens.end)
        chosen = text & (torch.rand(text.shape, device=text.device) < share)
        ids, targets = masked(inputs.ids, chosen, tokens.mask, model.encoder.words.num_embeddings)
        inputs = inputs._replace(ids=ids)

    def below() -> Tensor:
        return frozen.below(model, examples, inputs) if targets is None else model.below(inputs)

    x = below()
    if switches.fgm:
        x.requires_grad_().retain_grad()
    outputs = _above(model, x, inputs)
    loss = _loss(model, outputs, batch, examples)
    if switches.masked_token_loss and targets is not None:
        embeddings = model.encoder.words.weight
        loss = loss + switches.masked_token_loss * masked_token_loss(
            outputs.states, targets, embeddings
        )
    if switches.r_drop:
        again = _above(model, below(), inputs)
        loss = (loss + _loss(model, again, batch, examples)) / 2
        loss = loss + switches.r_drop * techniques.symmetric_kl(outputs.logits, again.logits)
    torch.autograd.backward(loss)
    if switches.fgm and x.grad is not None:
        pushed = _above(model, below() + techniques.fgm_push(x.grad, switches.fgm), inputs)
        torch.autograd.backward(_loss(model, pushed, batch, examples))
    return loss.item()


def _optimiser(model: Classifier) -> torch.optim.Optimizer:
    settings = model.config.fit
    encoder = [parameter for parameter in model.encoder.parameters() if parameter.requires_grad]
    heads = [
        parameter for name, parameter in model.named_parameters() if not name.startswith("encoder.")
    ]
    groups = [{"params": encoder, "lr": settings.rate}, {"params": heads, "lr": settings.head_rate}]
    return torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)


def fit(
    model: Classifier,
    train: Sequence[Example],
    dev: Sequence[Example],
    tokens: Tokens,
    frozen: FrozenStates,
) -> None:
    """Leaves the model with the weights of its best epoch on dev."""
    config, settings = model.config, model.config.fit
    optimiser = _optimiser(model)
    steps = settings.epochs * -(-len(train) // settings.batch)
    slanted = settings.schedule == "slanted"
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: techniques.slanted_triangular(step, steps) if slanted else 1
    )
    decay = config.techniques.ema
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(decay)) if decay else None
    judged = average.module if average else model
    assert isinstance(judged, Classifier)
    best, best_state = -1.0, model.state_dict()
    for epoch in range(1, settings.epochs + 1):
        model.train()
        losses = []
        for rows in by_length(train, settings.batch, shuffled=True):
            losses.append(backward(model, [train[row] for row in rows], tokens, frozen))
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            if average:
                average.update_parameters(model)
        scores, gold = predict(judged, dev, frozen).selected(config.task.head)
        figures = metrics.report(scores, gold, config.task.merge)
        print(
            json.dumps({"epoch": epoch, "loss": round(sum(losses) / len(losses), 4)} | figures),
            file=sys.stderr,
            flush=True,
        )
        score = figures.get("mergedMacroF1", figures["macroF1"]) + figures.get("auc", 0)
        if score > best:
            best, best_state = score, deepcopy(judged.state_dict())
    model.load_state_dict(best_state)
