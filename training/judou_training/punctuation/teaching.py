"""Two cures for how little text has its names labelled: noise, and a teacher for the rest."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from ..common.losses import IGNORED
from ..common.precision import best_device
from .model import Inputs
from .model_folder import load_punctuator
from .vocabulary import FIRST_CHARACTER_ID, UNKNOWN_ID
from .windows import Windows


def noisy(inputs: Inputs, share: Tensor) -> Inputs:
    """Hides this share [B, T] of the characters and of the bigrams, and some windows' lexicon."""
    hidden = (torch.rand_like(share) < share) & (inputs.characters >= FIRST_CHARACTER_ID)
    beside = functional.pad(hidden, (1, 1))
    # A bigram that holds a hidden character would give it away.
    lost = torch.stack([beside[:, :-2], beside[:, 2:]], 2) | hidden.unsqueeze(2)
    lost |= torch.rand(lost.shape, device=share.device) < share.unsqueeze(2)
    listed = torch.rand_like(share[:, :1]) >= share
    return inputs._replace(
        characters=inputs.characters.masked_fill(hidden, UNKNOWN_ID),
        ngrams=inputs.ngrams.masked_fill(lost, 0),
        lexicon=inputs.lexicon & listed.unsqueeze(2),
    )


def with_every_stop(windows: Windows) -> Inputs:
    """Told the stops that the windows ask for, and nothing of the editor or the book."""
    inputs = windows.inputs
    stops = inputs.known[..., 0].where(windows.stops == IGNORED, 1 + windows.stops)
    return inputs._replace(
        known=torch.stack([stops, torch.zeros_like(stops)], 2),
        style=torch.zeros_like(inputs.style),
        book_counts=torch.zeros_like(inputs.book_counts),
    )


class Teacher:
    """A model that finds names in punctuated text, which is easier than the student's task."""

    def __init__(self, folder: Path, spellings: list[str], compiled: bool) -> None:
        model, own = load_punctuator(folder)
        if not model.names or own != spellings:
            raise ValueError(f"{folder}: has no head for names, or was trained on other data")
        self.model = model.to(best_device()).requires_grad_(False)
        self.encode = torch.compile(model.encode, dynamic=False) if compiled else model.encode

    def loss(self, logits: Tensor, windows: Windows) -> Tensor:
        """How far these name logits are from the teacher's, summed where a stop is asked for."""
        with torch.no_grad():
            wanted = self.encode(*self.model.embed(with_every_stop(windows))).names
        assert wanted is not None
        apart = functional.kl_div(
            logits.log_softmax(2), wanted.float().softmax(2), reduction="none"
        )
        return (apart.sum(2) * (windows.stops != IGNORED)).sum()
