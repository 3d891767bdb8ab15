"""What each training technique computes. `docs/developing/classifiers.md` names their switches."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..common.losses import IGNORED

_EXCERPTS = 16


def biased(logits: Tensor, bias: Tensor) -> Tensor:
    """Shifts logits [items, G, C]. With several groups, the ranking by mention is unchanged."""
    if logits.shape[1] == 1:
        return logits + bias
    others = (logits[..., 1:] + bias[1:]).log_softmax(2) + logits[..., 1:].logsumexp(2, True)
    return torch.cat([logits[..., :1] + bias[:1], others], 2)


def slanted_triangular(step: int, steps: int) -> float:
    """From 1/32 up to 1 over the first tenth of the steps, then back down."""
    peak = max(steps // 10, 1)
    risen = step / peak if step < peak else 1 - (step - peak) / max(steps - peak, 1)
    return (1 + 31 * risen) / 32


def fgm_push(gradient: Tensor, size: float) -> Tensor:
    """For each item, a step of length `size` along its gradient."""
    return size * functional.normalize(gradient.flatten(1)).view_as(gradient)


def symmetric_kl(first: Tensor, second: Tensor) -> Tensor:
    """R-Drop's penalty on two passes' logits."""
    p, q = first.log_softmax(-1), second.log_softmax(-1)
    return ((p.exp() - q.exp()) * (p - q)).sum(-1).mean() / 2


def soft_macro_f1_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """One less the macro-F1 of a batch, with probabilities in place of decisions."""
    labelled = (labels != IGNORED).unsqueeze(-1)
    gold = functional.one_hot(labels.clamp(min=0), logits.shape[-1]) * labelled
    found = logits.softmax(-1) * labelled
    f1: Tensor = 2 * (found * gold).sum(0) / (found.sum(0) + gold.sum(0) + 1e-8)
    return 1 - f1.mean()


def distillation_loss(
    logits: Tensor, pooled: Tensor, scores: Tensor, teacher_pooled: Tensor
) -> Tensor:
    """Towards the teacher's outputs, and its hidden features where the widths agree."""
    loss = functional.kl_div(logits.log_softmax(-1), scores, reduction="none").sum(-1).mean()
    same_width = pooled.shape == teacher_pooled.shape
    return loss + functional.mse_loss(pooled, teacher_pooled) if same_width else loss


class Sentences(NamedTuple):
    """What each of an item's S sentences brings to its result. Padding has no weight."""

    weights: Tensor  # [B, S, G]: its share of each group's attention
    sums: Tensor  # [B, S, G, C]: its logits times that share

    def logits(self, chosen: Tensor) -> Tensor:
        """[B, K, G, C], for K sets of each item's sentences: `chosen` is [B, K, S]."""
        size = chosen.shape[2]
        sums = torch.einsum("bks,bsgc->bkgc", chosen, self.sums[:, :size])
        return sums / (chosen @ self.weights[:, :size]).unsqueeze(3)


def excerpt_loss(student: Sentences, teacher: Sentences) -> Tensor:
    """Towards the teacher's outputs on random sets of sentences, from one alone to most."""
    size = min(student.weights.shape[1], teacher.weights.shape[1])
    present = (student.weights[:, :size, 0] > 0) & (teacher.weights[:, :size, 0] > 0)
    draws = torch.rand(len(present), _EXCERPTS, size, device=present.device) + ~present.unsqueeze(1)
    shares = torch.linspace(0, 0.8, _EXCERPTS, device=present.device).unsqueeze(1) ** 1.5
    chosen = ((draws < shares) | (draws == draws.amin(2, True))).float()
    found, wanted = (one.logits(chosen).flatten(0, 2).log_softmax(1) for one in (student, teacher))
    return functional.kl_div(found, wanted, reduction="batchmean", log_target=True)


def folds_of(count: int, folds: int) -> list[list[int]]:
    """The items that each of K members trains on: all but its own fold."""
    if folds == 1:
        return [list(range(count))]
    return [[at for at in range(count) if at % folds != fold] for fold in range(folds)]


def confident_labels(scores: Tensor, above: float) -> Tensor:
    """Pseudo-labels [items, G]: the likeliest label, or IGNORED where the model is less sure."""
    best = scores.max(-1)
    return best.values.new_full((), IGNORED, dtype=torch.long).where(
        best.values < above, best.indices
    )
