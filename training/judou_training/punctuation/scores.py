"""A guide to the head for names while training. Windows do not overlap."""

import torch

from ..common.precision import best_device
from . import names
from .dataset import Dataset
from .model import Punctuator, name_chances
from .windows import dev_windows


@torch.no_grad()
def score_names(model: Punctuator, data: Dataset, window: int) -> dict[str, float]:
    """By exact span, where every token's tag is certain but for its kind. Empty without names."""
    if not model.names or "names-dev" not in data.extra:
        return {}
    windows = dev_windows(data, window, data.extra["names-dev"])
    allowed = windows.names.flatten()
    options = [allowed & tags > 0 for tags in (names.OUTSIDE, names.BEGINS, names.INSIDE)]
    gold = torch.stack(options).int()
    certain = gold.sum(0) == 1
    logits = [
        model(windows.select(rows).to(best_device()).inputs).names.flatten(0, 1).cpu()
        for rows in torch.arange(len(windows.stops)).split(16)
    ]
    chosen = name_chances(torch.cat(logits)).argmax(1)
    wanted, found = (names.spans_of((one * certain).numpy()) for one in (gold.argmax(0), chosen))
    return {"name_f1": round(200 * len(wanted & found) / max(len(wanted) + len(found), 1), 2)}
