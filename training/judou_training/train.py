"""The training loop. Run it again on the same folder and it goes on from its last round."""

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .config import Config, TrainConfig
from .dataset import Dataset
from .model import Punctuator
from .muon import Muon
from .precision import FASTEST_FLOAT
from .vocabulary import FIRST_CHARACTER_ID
from .windows import IGNORED, Windows, dev_windows, training_round

CHECKPOINT = "checkpoint.pt"
_PAIR_LOSS_WEIGHTS = torch.tensor([1.0] * 8 + [0.1, 0.3])
_ROUNDS_PER_SCORE = 5


def build_model(config: Config, data: Dataset) -> Punctuator:
    return Punctuator(config.model, FIRST_CHARACTER_ID + len(data.spellings), len(data.bigrams))


def _optimisers(model: Punctuator, config: TrainConfig) -> list[torch.optim.Optimizer]:
    matrices = [
        parameter
        for name, parameter in model.blocks.named_parameters()
        if parameter.ndim == 2 and "kernel" not in name
    ]
    lookups = [model.characters.weight, model.known_stop.weight, model.known_pairs.weight]
    taken = {*matrices, *lookups, model.bigrams.weight}
    rest = [parameter for parameter in model.parameters() if parameter not in taken]
    return [
        Muon(matrices, config.muon_rate, config.weight_decay),
        torch.optim.SparseAdam([model.bigrams.weight], config.bigram_rate),
        torch.optim.Adam(lookups, config.character_rate, fused=True),
        torch.optim.Adam(rest, config.adam_rate, betas=(0.9, 0.98), fused=True),
    ]


def rate_share(step: int, config: TrainConfig) -> float:
    """Up over the warm-up, flat, then linearly down to zero."""
    remaining = (config.steps - step) / (config.steps * config.decay_share)
    return min((step + 1) / config.warmup_steps, 1, remaining)


def _loss(stops: Tensor, pairs: Tensor, windows: Windows) -> Tensor:
    stop_loss = functional.cross_entropy(
        stops.flatten(0, 1), windows.stops.flatten(), ignore_index=IGNORED, reduction="sum"
    )
    weights = windows.pair_weights * _PAIR_LOSS_WEIGHTS
    pair_loss = functional.binary_cross_entropy_with_logits(
        pairs, windows.pairs.float(), weights, reduction="sum"
    )
    return (stop_loss + 0.5 * pair_loss) / windows.stops.numel()


@torch.no_grad()
def score(model: Punctuator, windows: Windows) -> dict[str, float]:
    """A guide while training. Windows do not overlap, so `judou evaluate` scores higher."""
    batches = torch.arange(len(windows.stops)).split(16)
    logits = torch.cat([model(windows.select(rows).inputs)[0] for rows in batches]).flatten(0, 1)
    gold, chances = windows.stops.flatten(), logits.softmax(1)
    chosen = (chances[:, 1:].argmax(1) + 1) * (chances[:, 0] < 0.55)
    marks = int((chosen > 0).sum() + (gold > 0).sum())
    return {
        "dev_loss": round(functional.cross_entropy(logits, gold).item(), 4),
        "break_f1": round(200 * int(((chosen > 0) & (gold > 0)).sum()) / marks, 2),
        "mark_f1": round(200 * int(((chosen == gold) & (gold > 0)).sum()) / marks, 2),
    }


def train(config: Config, data: Dataset, run: Path, stop_at: int | None = None) -> Punctuator:
    """Trains to `config.train.steps`, or until a round ends at or after step `stop_at`."""
    settings = config.train
    torch.manual_seed(settings.seed)
    torch.set_flush_denormal(True)
    model = build_model(config, data)
    optimisers = _optimisers(model, settings)
    step = 0
    if (run / CHECKPOINT).exists():
        saved = torch.load(run / CHECKPOINT)
        step = saved["step"]
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
    run.mkdir(parents=True, exist_ok=True)
    encode = torch.compile(model.encode, dynamic=False) if settings.compile else model.encode
    dev = dev_windows(data, settings.window)

    while step < min(settings.steps, stop_at or settings.steps):
        began = time.monotonic()
        count = min(settings.steps_per_round, settings.steps - step) * settings.batch
        windows = training_round(data, settings.seed, step * settings.batch, count, settings.window)
        total = 0.0
        for batch in torch.arange(count).split(settings.batch):
            for rows in batch.split(settings.micro_batch):
                part = windows.select(rows)
                with torch.autocast("cpu", enabled=FASTEST_FLOAT == torch.bfloat16):
                    stops, pairs, _ = encode(*model.embed(part.inputs))
                loss = _loss(stops.float(), pairs.float(), part) * (len(rows) / len(batch))
                torch.autograd.backward(loss)
                total += loss.item()
            for optimiser in optimisers:
                optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate_share(step, settings)
                optimiser.step()
                optimiser.zero_grad()
            step += 1

        seen = step * settings.batch * settings.window
        partial = run / f"{CHECKPOINT}.partial"
        torch.save(
            {
                "step": step,
                "characters_seen": seen,
                "config": asdict(config),
                "model": model.state_dict(),
                "optimisers": [optimiser.state_dict() for optimiser in optimisers],
            },
            partial,
        )
        partial.replace(run / CHECKPOINT)
        report = {
            "step": step,
            "characters_seen": seen,
            "loss": round(total * settings.batch / count, 4),
            "seconds": round(time.monotonic() - began, 1),
        }
        if step == settings.steps or step % (settings.steps_per_round * _ROUNDS_PER_SCORE) == 0:
            report |= score(model, dev)
        print(json.dumps(report), file=sys.stderr, flush=True)
    return model
