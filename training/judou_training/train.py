"""The training loop. Run it again on the same folder and it goes on from its last round."""

import json
import sys
import time
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

import torch
from torch.nn import functional

from .config import Config, ModelConfig, TrainConfig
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


@dataclass
class _Progress:
    """What a checkpoint holds beside the weights and the optimisers."""

    step: int = 0
    characters_seen: int = 0
    cpu_seconds: float = 0
    continues: list[str] = field(default_factory=list)
    """The hashes of the networks that the run went on from."""


def _resume(recipe: Recipe, data: Dataset, run: Path, start: Path | None) -> _Progress:
    """From the run's checkpoint, or else a model folder."""
    if (run / CHECKPOINT).exists():
        saved = torch.load(run / CHECKPOINT, map_location=best_device())
        recipe.model.load_state_dict(saved["model"])
        for optimiser, state in zip(recipe.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        return _Progress(**{f.name: saved[f.name] for f in fields(_Progress) if f.name in saved})
    if start is None:
        return _Progress()
    model, spellings = load_punctuator(start)
    shapes = [{k: v.shape for k, v in one.state_dict().items()} for one in (model, recipe.model)]
    if spellings != data.spellings or shapes[0] != shapes[1]:
        raise ValueError(f"{start}: the model has another shape, or was trained on other data")
    recipe.model.load_state_dict(model.state_dict())
    manifest = read_manifest(start)
    return _Progress(
        characters_seen=manifest["training"]["charactersSeen"],
        continues=[*manifest.get("continues", []), manifest["files"]["cpu"]["sha256"]],
    )


def _save(recipe: Recipe, config: Config, done: _Progress, run: Path) -> None:
    partial = run / f"{CHECKPOINT}.partial"
    states = {
        "model": recipe.model.state_dict(),
        "optimisers": [o.state_dict() for o in recipe.optimisers],
    }
    torch.save({**asdict(done), "config": asdict(config), **states}, partial)
    partial.replace(run / CHECKPOINT)


def _last_step(settings: TrainConfig, done: _Progress) -> int:
    if not settings.cpu_minutes or not done.cpu_seconds:
        return settings.steps
    return int(done.step * 60 * settings.cpu_minutes / done.cpu_seconds)


def train(
    config: Config, data: Dataset, run: Path, start: Path | None = None, stop_at: int | None = None
) -> Recipe:
    """Trains to the end of the config's schedule, or until a round ends at or after `stop_at`."""
    settings, team, device = config.train, Team(), best_device()
    if settings.batch % team.size:
        raise ValueError(
            f"a batch of {settings.batch} cannot be shared among {team.size} processes"
        )
    if settings.cpu_minutes and team.size > 1:
        raise ValueError("cpu_minutes times one process: take it out, and set steps")
    torch.set_flush_denormal(True)
    recipe = recipe_for(config, data)
    done = _resume(recipe, data, run, start)
    run.mkdir(parents=True, exist_ok=True)
    batch = settings.batch // team.size
    last = _last_step(settings, done)

    while done.step < min(last, stop_at or last):
        began, cpu_began = time.monotonic(), time.process_time()
        # Dropout and masking too depend on the step alone, so that a resumed run is the same run.
        torch.manual_seed(hash((settings.seed, done.step, team.rank)))
        steps = min(settings.steps_per_round, last - done.step)
        first = max(done.step * settings.batch, done.characters_seen // settings.window)
        drawn = recipe.draw(first + team.rank * steps * batch, steps * batch)
        done.characters_seen += team.size * drawn
        recipe.model.train()
        total = torch.zeros((), device=device)
        for rows in torch.arange(steps * batch).split(batch):
            for part in rows.split(settings.micro_batch):
                with mixed_precision(device):
                    loss = recipe.loss(part, done.step) * (len(part) / batch)
                torch.autograd.backward(loss)
                total += loss.detach()
            team.average_gradients(recipe.model.parameters())
            share = recipe.rate_share(done.step, last)
            for optimiser in recipe.optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
                optimiser.step()
                optimiser.zero_grad()
            done.step += 1
        done.cpu_seconds += time.process_time() - cpu_began
        if done.step < last:
            last = _last_step(settings, done)
        if team.rank > 0:
            continue

        _save(recipe, config, done, run)
        report = {
            "step": done.step,
            "characters_seen": done.characters_seen,
            "loss": round(total.item() / steps, 4),
            "seconds": round(time.monotonic() - began, 1),
            "cpu_minutes": round(done.cpu_seconds / 60, 1),
        }
        if done.step >= last or done.step % (settings.steps_per_round * _ROUNDS_PER_SCORE) == 0:
            report |= score(recipe)
        print(json.dumps(report), file=sys.stderr, flush=True)
    team.disband()
    return recipe
