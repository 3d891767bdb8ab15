"""Scores probabilities [items, G, C] against labels [items, G]."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor

from ..common.losses import IGNORED
from .techniques import biased


def macro_f1(found: Tensor, gold: Tensor) -> float:
    """Over the labels that occur, and then over the groups."""
    classes = torch.arange(int(max(found.max(), gold.max())) + 1)
    labelled = (gold != IGNORED).unsqueeze(2)
    is_found, is_gold = (found.unsqueeze(2) == classes) & labelled, gold.unsqueeze(2) == classes
    total = is_found.sum(0) + is_gold.sum(0)
    f1 = 2 * (is_found & is_gold).sum(0) / total.clamp(min=1)
    occurring = (total > 0).sum(1)
    return float((f1.sum(1) / occurring.clamp(min=1)).sum() / (occurring > 0).sum().clamp(min=1))


def selection_score(scores: Tensor, gold: Tensor, merge: Sequence[int]) -> float:
    found = scores.argmax(2)
    if merge:
        coarse = torch.tensor(merge)
        found, gold = coarse[found], coarse[gold.clamp(min=0)].masked_fill(gold == IGNORED, IGNORED)
    return macro_f1(found, gold)


def mention_aucs(scores: Tensor, gold: Tensor) -> list[float]:
    """For each group, how well the first label is told from the others. NaN if it never varies."""
    return [
        float(roc_auc_score(labels[labels != IGNORED] > 0, -chances[labels != IGNORED, 0]))
        if (labels == 0).any() and (labels > 0).any()
        else np.nan
        for chances, labels in zip(scores.unbind(1), gold.unbind(1), strict=True)
    ]


def report(scores: Tensor, gold: Tensor, merge: Sequence[int] = ()) -> dict[str, float]:
    right = (scores.argmax(2) == gold)[gold != IGNORED]
    figures = {
        "accuracy": float(right.float().mean()),
        "macroF1": selection_score(scores, gold, ()),
    }
    if merge:
        figures["mergedMacroF1"] = selection_score(scores, gold, merge)
    if gold.shape[1] > 1 and not np.isnan(aucs := mention_aucs(scores, gold)).all():
        figures["auc"] = float(np.nanmean(aucs))
    return {name: round(value, 4) for name, value in figures.items()}


def best_bias(scores: Tensor, gold: Tensor, merge: Sequence[int]) -> Tensor:
    """What to add to each label's logit for the best macro-F1, on a coarse grid."""
    bias, logits = torch.zeros(scores.shape[2]), scores.clamp(min=1e-9).log()
    for label in list(range(len(bias))) * 2:
        trials = [
            bias.index_fill(0, torch.tensor(label), step)
            for step in (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2)
        ]
        bias = max(trials, key=lambda trial: selection_score(biased(logits, trial), gold, merge))
    return bias
