"""Losses over labels of which some are missing, and the masking of tokens."""

import torch
from torch import Tensor
from torch.nn import functional

IGNORED = -100
"""The label of whatever is not scored."""


def cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """The mean over what is labelled, and 0 where nothing is."""
    total = functional.cross_entropy(logits.flatten(0, -2), labels.flatten(), reduction="sum")
    return total / (labels != IGNORED).sum().clamp(min=1)


def masked(ids: Tensor, chosen: Tensor, mask_id: int, vocabulary: int) -> tuple[Tensor, Tensor]:
    """Inputs and targets. Of the chosen tokens 80% are masked, 10% swapped and 10% kept."""
    fate = torch.rand(ids.shape, device=ids.device)
    inputs = torch.where(chosen & (fate < 0.9), torch.randint_like(ids, vocabulary), ids)
    return inputs.masked_fill(chosen & (fate < 0.8), mask_id), ids.masked_fill(~chosen, IGNORED)


def masked_token_loss(states: Tensor, targets: Tensor, embeddings: Tensor) -> Tensor:
    """Predicts each chosen token against the input embeddings."""
    chosen = targets != IGNORED
    return cross_entropy(states[chosen] @ embeddings.T, targets[chosen])
