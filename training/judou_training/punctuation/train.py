"""The training loop. Run it again on the same folder and it goes on from its checkpoint."""

import json
import sys
import time
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from ..baselines.recipe import PublishedRecipe
from ..common.losses import IGNORED
from ..common.precision import best_device, mixed_precision
from ..common.team import Team
from .config import Config, ModelConfig, TrainConfig
from .dataset import Dataset
from .model_folder import load_punctuator, read_manifest
from .narrowing import narrow
from .reading import positions
from .recipe import OwnRecipe, Recipe
from .scores import score_names
from .windows import training_round

CHECKPOINT = "checkpoint.pt"
_SECONDS_PER_CHECKPOINT, _CHECKPOINTS_PER_SCORE = 30, 10
"""A round on a GPU takes less time than saving or scoring does."""
_FITTING_WINDOWS = 256
"""The text on which a network is cut down to a smaller shape."""


def recipe_for(config: Config, data: Dataset, loaders: int = 0) -> Recipe:
    torch.manual_seed(config.train.seed)
    if isinstance(config.model, ModelConfig):
        return OwnRecipe(config.model, config.train, data, loaders)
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
    read_before: dict[str, int] = field(default_factory=dict)
    """How far into each stream those networks had read."""
    wall_seconds: float = 0


def _take_weights(recipe: Recipe, config: Config, data: Dataset, start: Path) -> None:
    """What the model lacks starts as it was made, without effect. What the config lacks is cut."""
    model, spellings = load_punctuator(start)
    misfit = ValueError(f"{start}: the model has another shape, or was trained on other data")
    same_tables = spellings == data.spellings and len(model.bigrams.weight) == len(data.bigrams) + 1
    if not same_tables or not isinstance(config.model, ModelConfig):
        raise misfit
    if model.names and not config.model.names:
        print(f"{start}: the config has no head for names, so it is dropped", file=sys.stderr)
        model.names = None
    text = training_round(data, config.train, {}, 0, _FITTING_WINDOWS)
    parts = torch.arange(_FITTING_WINDOWS).split(config.train.micro_batch)
    narrow(model, config.model, [text.select(rows).inputs for rows in parts])
    weights, own = model.state_dict(), recipe.model.state_dict()
    if not all(name in own and own[name].shape == one.shape for name, one in weights.items()):
        raise misfit
    recipe.model.load_state_dict(weights, strict=False)


def _resume(
    recipe: Recipe, config: Config, data: Dataset, run: Path, start: Path | None
) -> _Progress:
    """From the run's checkpoint, or else a model folder."""
    if (run / CHECKPOINT).exists():
        saved = torch.load(run / CHECKPOINT, map_location=best_device())
        recipe.model.load_state_dict(saved["model"])
        for optimiser, state in zip(recipe.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        return _Progress(**{f.name: saved[f.name] for f in fields(_Progress) if f.name in saved})
    if start is None:
        return _Progress()
    _take_weights(recipe, config, data, start)
    manifest = read_manifest(start)
    seen = manifest["training"]["charactersSeen"]
    return _Progress(
        characters_seen=seen,
        read_before=manifest["training"].get("read", {"train": seen}),
        continues=[*manifest.get("continues", []), manifest["files"]["cpu"]["sha256"]],
    )


def _save(recipe: Recipe, config: Config, done: _Progress, run: Path) -> None:
    partial = run / f"{CHECKPOINT}.partial"
    states = {
        "model": recipe.model.state_dict(),
        "optimisers": [o.state_dict() for o in recipe.optimisers],
    }
    read = positions(config.train, done.read_before, done.step * config.train.batch)
    torch.save({**asdict(done), "read": read, "config": asdict(config), **states}, partial)
    partial.replace(run / CHECKPOINT)


def _last_step(settings: TrainConfig, done: _Progress, until: datetime | None) -> int:
    """A timed run is as far through its steps as its time, so its rate follows the clock."""
    if until and done.wall_seconds:
        left = max(until.timestamp() - time.time(), 0)
        return done.step + int(done.step * left / done.wall_seconds)
    if not settings.cpu_minutes or not done.cpu_seconds:
        return settings.steps
    return int(done.step * 60 * settings.cpu_minutes / done.cpu_seconds)


def _take_step(recipe: Recipe, team: Team, parts: list[slice], step: int, last: int) -> Tensor:
    """One update from these micro-batches. Returns their mean loss."""
    losses = []
    for part in parts:
        with mixed_precision(best_device()):
            share = (part.stop - part.start) / (parts[-1].stop - parts[0].start)
            loss = recipe.loss(part, step) * share
        torch.autograd.backward(loss)
        losses.append(loss.detach())
    team.average_gradients(recipe.model.parameters())
    for optimiser in recipe.optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * recipe.rate_share(step, last)
        optimiser.step()
        optimiser.zero_grad()
    return torch.stack(losses).sum()


def _take_round(
    recipe: Recipe,
    team: Team,
    settings: TrainConfig,
    done: _Progress,
    last: int,
    until: datetime | None,
) -> tuple[int, float]:
    """Advances `done`. Returns the run's last step, which a timed run revises, and the loss."""
    began, cpu_began = time.monotonic() - done.wall_seconds, time.process_time()
    # Dropout and masking too depend on the step alone, so that a resumed run is the same run.
    torch.manual_seed(hash((settings.seed, done.step, team.rank)))
    batch, size = settings.batch // team.size, settings.micro_batch
    steps = min(settings.steps_per_round, last - done.step)
    first = done.step * settings.batch + team.rank * steps * batch
    drawn = recipe.draw(done.read_before, first, steps * batch)
    recipe.model.train()
    losses = []
    for row in range(0, steps * batch, batch):
        parts = [slice(at, min(at + size, row + batch)) for at in range(row, row + batch, size)]
        losses.append(_take_step(recipe, team, parts, done.step, last))
        done.step += 1
        done.wall_seconds = time.monotonic() - began
        if until and done.step >= (last := _last_step(settings, done, until)):
            break
    done.characters_seen += team.size * drawn * len(losses) // steps
    done.cpu_seconds += time.process_time() - cpu_began
    if done.step < last:
        last = _last_step(settings, done, until)
    return last, torch.stack(losses).mean().item()


def train(
    config: Config,
    data: Dataset,
    run: Path,
    start: Path | None = None,
    stop_at: int | None = None,
    until: datetime | None = None,
    loaders: int = 0,
) -> Recipe:
    """Trains to the end of the schedule, or until a round ends at or after step `stop_at`.

    With `until`, the schedule ends at that time, however many steps it has taken.
    """
    settings, team = config.train, Team()
    if settings.batch % team.size:
        raise ValueError(
            f"a batch of {settings.batch} cannot be shared among {team.size} processes"
        )
    if (settings.cpu_minutes or until) and team.size > 1:
        raise ValueError("cpu_minutes and --until time one process: take them out, and set steps")
    if until and until.timestamp() <= time.time():
        raise ValueError(f"--until {until.isoformat()}: that time has passed")
    if getattr(config.model, "names", False) != bool(settings.mix.get("names")):
        raise ValueError("`names` must be in both [model] and `mix`, or in neither")
    torch.set_flush_denormal(True)
    recipe = recipe_for(config, data, loaders)
    done = _resume(recipe, config, data, run, start)
    run.mkdir(parents=True, exist_ok=True)
    last = _last_step(settings, done, until)
    saved_at, saves = done.wall_seconds, 0

    while done.step < min(last, stop_at or last):
        last, loss = _take_round(recipe, team, settings, done, last, until)
        seconds = done.wall_seconds - saved_at
        going_on = done.step < min(last, stop_at or last)
        if team.rank > 0 or (going_on and seconds < _SECONDS_PER_CHECKPOINT):
            continue
        _save(recipe, config, done, run)
        saved_at, saves = done.wall_seconds, saves + 1
        report = {
            "step": done.step,
            "of": last,
            "characters_seen": done.characters_seen,
            "loss": round(loss, 4),
            "seconds": round(seconds, 1),
            "cpu_minutes": round(done.cpu_seconds / 60, 1),
        }
        if done.step >= last or saves % _CHECKPOINTS_PER_SCORE == 0:
            report |= score(recipe)
            if isinstance(recipe, OwnRecipe):
                report |= score_names(recipe.model, data, settings.window)
        print(json.dumps(report), file=sys.stderr, flush=True)
    if isinstance(recipe, OwnRecipe):
        recipe.loader.close()
    team.disband()
    return recipe
