"""Combines the dev predictions of several runs. Scores are [members, items, G, C]."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import torch
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from torch import Tensor
from torch.nn import functional

from .metrics import selection_score
from .run import PREDICTIONS


def mean(scores: Tensor) -> Tensor:
    return scores.mean(0)


def vote(scores: Tensor) -> Tensor:
    """Votes for each label. The mean breaks ties."""
    votes: Tensor = functional.one_hot(scores.argmax(3), scores.shape[3]).sum(0)
    return votes + mean(scores) / 2


def stacked(scores: Tensor, gold: Tensor) -> Tensor:
    """A logistic regression over the members' log-probabilities, each item scored out of fold."""
    features = scores.clamp(min=1e-6).log().permute(1, 2, 0, 3).flatten(2).flatten(0, 1)
    found = cross_val_predict(LogisticRegression(max_iter=500), features, gold.flatten(), cv=5)
    result: Tensor = functional.one_hot(torch.from_numpy(found), scores.shape[3])
    return result.view(*gold.shape, -1).float()


def disagreement(scores: Tensor) -> float:
    """The share of labels on which two members differ, averaged over the pairs."""
    pairs = list(combinations(scores.argmax(3), 2))
    return sum(float((first != second).float().mean()) for first, second in pairs) / len(pairs)


def compare(work: Sequence[Path]) -> dict[str, float]:
    """Macro-F1 of each way to combine the runs in these work folders."""
    saved = [torch.load(folder / PREDICTIONS) for folder in work]
    gold = saved[0]["gold"]
    if len(saved) < 2 or not all(torch.equal(one["gold"], gold) for one in saved):
        raise ValueError("an ensemble needs two or more runs that share one dev set")
    scores = torch.stack([one["scores"] for one in saved])
    ways = {"mean": mean(scores), "vote": vote(scores), "stacking": stacked(scores, gold)}
    figures = {name: selection_score(combined, gold, ()) for name, combined in ways.items()}
    figures["best member"] = max(selection_score(member, gold, ()) for member in scores)
    return {
        name: round(value, 4)
        for name, value in (figures | {"disagreement": disagreement(scores)}).items()
    }
