"""The training loop. Run it again on the same folder and it goes on from its last round."""

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path

import torch
from torch.nn import functional

from .config import Config, ModelConfig
from .dataset import Dataset
from .model_folder import load_punctuator, read_manifest
from .precision import best_device, mixed_precision
from .published.recipe import PublishedRecipe
from .recipe import OwnRecipe, Recipe
from .team import Team
from .windows import IGNORED

CHECKPOINT = "checkpoint.pt"
_ROUNDS_PER_SCORE = 5


def recipe_for(config: Config, data: Dataset) -> Recipe:
    torch.manual_seed(config.train.seed)
    if isinstance(config.model, ModelConfig):
        return OwnRecipe(config.model, config.train, data)
    return PublishedRecipe(config.model, config.train, data)


@torch.no_grad()
def score(recipe: Recipe) -> dict[str, float]:
    """A guide while training. Windows do not overlap, so `judou evaluate` scores higher."""
    recipe.model.eval()
    logits, gold = (torch.cat(column) for column in zip(*recipe.dev_logits(), strict=True))
    logits, gold = logits[gold != IGNORED], gold[gold != IGNORED]
    chances = logits.softmax(1)
    chosen = (chances[:, 1:].argmax(1) + 1) * (chances[:, 0] < 0.55)
    marks = int((chosen > 0).sum() + (gold > 0).sum())
    return {
        "dev_loss": round(functional.cross_entropy(logits, gold).item(), 4),
        "break_f1": round(200 * int(((chosen > 0) & (gold > 0)).sum()) / marks, 2),
        "mark_f1": round(200 * int(((chosen == gold) & (gold > 0)).sum()) / marks, 2),
    }


def _resume(
    recipe: Recipe, data: Dataset, run: Path, start: Path | None
) -> tuple[int, int, list[str]]:
    """From the run's checkpoint, or else a model folder.

    Returns the steps done, the characters seen, and the hashes of the networks that it continues.
    """
    if (run / CHECKPOINT).exists():
        saved = torch.load(run / CHECKPOINT, map_location=best_device())
        recipe.model.load_state_dict(saved["model"])
        for optimiser, state in zip(recipe.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        return saved["step"], saved["characters_seen"], saved.get("continues", [])
    if start is None:
        return 0, 0, []
    model, spellings = load_punctuator(start)
    shapes = [{k: v.shape for k, v in one.state_dict().items()} for one in (model, recipe.model)]
    if spellings != data.spellings or shapes[0] != shapes[1]:
        raise ValueError(f"{start}: the model has another shape, or was trained on other data")
    recipe.model.load_state_dict(model.state_dict())
    manifest = read_manifest(start)
    continues = [*manifest.get("continues", []), manifest["files"]["cpu"]["sha256"]]
    return 0, manifest["training"]["charactersSeen"], continues


def train(
    config: Config, data: Dataset, run: Path, start: Path | None = None, stop_at: int | None = None
) -> Recipe:
    """Trains to `config.train.steps`, or until a round ends at or after step `stop_at`."""
    settings, team, device = config.train, Team(), best_device()
    if settings.batch % team.size:
        raise ValueError(
            f"a batch of {settings.batch} cannot be shared among {team.size} processes"
        )
    torch.set_flush_denormal(True)
    recipe = recipe_for(config, data)
    step, seen, continues = _resume(recipe, data, run, start)
    run.mkdir(parents=True, exist_ok=True)
    batch = settings.batch // team.size

    while step < min(settings.steps, stop_at or settings.steps):
        began = time.monotonic()
        # Dropout and masking too depend on the step alone, so that a resumed run is the same run.
        torch.manual_seed(hash((settings.seed, step, team.rank)))
        steps = min(settings.steps_per_round, settings.steps - step)
        first = max(step * settings.batch, seen // settings.window)
        seen += team.size * recipe.draw(first + team.rank * steps * batch, steps * batch)
        recipe.model.train()
        total = torch.zeros((), device=device)
        for rows in torch.arange(steps * batch).split(batch):
            for part in rows.split(settings.micro_batch):
                with mixed_precision(device):
                    loss = recipe.loss(part, step) * (len(part) / batch)
                torch.autograd.backward(loss)
                total += loss.detach()
            team.average_gradients(recipe.model.parameters())
            for optimiser in recipe.optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * recipe.rate_share(step)
                optimiser.step()
                optimiser.zero_grad()
            step += 1
        if team.rank > 0:
            continue

        partial = run / f"{CHECKPOINT}.partial"
        states = {
            "model": recipe.model.state_dict(),
            "optimisers": [o.state_dict() for o in recipe.optimisers],
        }
        progress = {"step": step, "characters_seen": seen, "continues": continues}
        torch.save({**progress, "config": asdict(config), **states}, partial)
        partial.replace(run / CHECKPOINT)
        report = {
            "step": step,
            "characters_seen": seen,
            "loss": round(total.item() / steps, 4),
            "seconds": round(time.monotonic() - began, 1),
        }
        if step == settings.steps or step % (settings.steps_per_round * _ROUNDS_PER_SCORE) == 0:
            report |= score(recipe)
        print(json.dumps(report), file=sys.stderr, flush=True)
    team.disband()
    return recipe
