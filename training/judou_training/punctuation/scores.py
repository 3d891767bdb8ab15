"""A guide to the heads for names and structure while training. Windows do not overlap."""

import torch
from torch import Tensor

from ..common.losses import IGNORED
from ..common.precision import best_device
from . import names, structure
from .dataset import Dataset
from .model import Outputs, Punctuator, name_chances
from .vocabulary import PARAGRAPH_ID
from .windows import Windows, dev_windows


def _f1(shared: int, total: int) -> float:
    return round(200 * shared / max(total, 1), 2)


def _flag_f1(found: Tensor, gold: Tensor) -> float:
    return _f1(int((found & gold).sum()), int(found.sum() + gold.sum()))


def _logits(model: Punctuator, windows: Windows, head: str) -> Tensor:
    """[tokens, labels]"""
    parts = []
    for rows in torch.arange(len(windows.stops)).split(16):
        found: Outputs = model(windows.select(rows).to(best_device()).inputs)
        parts.append(getattr(found, head).flatten(0, 1).cpu())
    return torch.cat(parts)


def _name_f1(model: Punctuator, windows: Windows) -> float:
    """By exact span, where every token's tag is certain but for its kind."""
    allowed = windows.names.flatten()
    options = [allowed & tags > 0 for tags in (names.OUTSIDE, names.BEGINS, names.INSIDE)]
    gold = torch.stack(options).int()
    certain = gold.sum(0) == 1
    chosen = name_chances(_logits(model, windows, "names")).argmax(1)
    wanted, found = (names.spans_of((one * certain).numpy()) for one in (gold.argmax(0), chosen))
    return _f1(len(wanted & found), len(wanted) + len(found))


def _line_scores(model: Punctuator, windows: Windows) -> dict[str, float]:
    """A line's kind is the mean over its tokens. Bylines count as headings."""
    starts = windows.inputs.characters.flatten() == PARAGRAPH_ID
    chances = _logits(model, windows, "structure")[:, structure.OF_KIND].softmax(1)
    sums = torch.zeros(int(starts.sum()), chances.shape[1])
    found = sums.index_add(0, starts.cumsum(0) - 1, chances).argmax(1)
    gold = windows.structure[..., 0].flatten()[starts]
    verse, heading = structure.KINDS.index("verse"), structure.KINDS.index("heading")
    return {
        "heading_f1": _flag_f1(found >= heading, gold >= heading),
        "verse_f1": _flag_f1(found == verse, gold == verse),
    }


def _paragraph_f1(model: Punctuator, windows: Windows) -> float:
    gold = windows.structure[..., 2].flatten()
    found = _logits(model, windows, "structure")[:, structure.BEGINS] > 0
    return _flag_f1(found & (gold != IGNORED), gold == 1)


@torch.no_grad()
def score_heads(model: Punctuator, data: Dataset, window: int) -> dict[str, float]:
    scores = {}
    if model.names and (split := data.extra.get("names-dev")):
        scores["name_f1"] = _name_f1(model, dev_windows(data, window, split))
    if model.structure and (split := data.extra.get("structure-dev")):
        scores |= _line_scores(model, dev_windows(data, window, split))
        scores["paragraph_f1"] = _paragraph_f1(model, dev_windows(data, window, split, True))
    return scores
