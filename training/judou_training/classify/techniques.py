"""What each training technique computes. `docs/classifiers.md` names their switches."""

import torch
from torch import Tensor
from torch.nn import functional

from ..windows import IGNORED


def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """The mean over what is labelled, and 0 where nothing is."""
    total = functional.cross_entropy(logits.flatten(0, -2), labels.flatten(), reduction="sum")
    return total / (labels != IGNORED).sum().clamp(min=1)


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


def masked(ids: Tensor, chosen: Tensor, mask_id: int, vocabulary: int) -> tuple[Tensor, Tensor]:
    """Inputs and targets. Of the chosen tokens 80% are masked, 10% swapped and 10% kept."""
    fate = torch.rand(ids.shape, device=ids.device)
    inputs = torch.where(chosen & (fate < 0.9), torch.randint_like(ids, vocabulary), ids)
    return inputs.masked_fill(chosen & (fate < 0.8), mask_id), ids.masked_fill(~chosen, IGNORED)


def masked_token_loss(states: Tensor, targets: Tensor, embeddings: Tensor) -> Tensor:
    """Predicts each chosen token against the input embeddings."""
    chosen = targets != IGNORED
    return cross_entropy(states[chosen] @ embeddings.T, targets[chosen])


def distillation_loss(
    logits: Tensor, pooled: Tensor, scores: Tensor, teacher_pooled: Tensor
) -> Tensor:
    """Towards the teacher's outputs, and its hidden features where the widths agree."""
    loss = functional.kl_div(logits.log_softmax(-1), scores, reduction="none").sum(-1).mean()
    same_width = pooled.shape == teacher_pooled.shape
    return loss + functional.mse_loss(pooled, teacher_pooled) if same_width else loss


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
