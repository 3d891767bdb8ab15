"""Cuts a trained network down to a smaller shape, at the least cost to what it computes.

A feed-forward layer loses a unit at a time, by Optimal Brain Surgeon (Hassibi and Stork, 1993): the
unit goes that the others can best stand in for, and they are refitted by least squares.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .config import ModelConfig
from .model import Block, Inputs, Punctuator

_RIDGE = 1e-4
"""Of the units' mean variance. It keeps the fit stable where two units are nearly one."""


def _outputs(model: Punctuator, layer: nn.Module, batches: Sequence[Inputs]) -> Tensor:
    """[tokens, the layer's width]"""
    seen: list[Tensor] = []
    with layer.register_forward_hook(lambda _layer, _inputs, output: seen.append(output)):
        for inputs in batches:
            model(inputs)
    return torch.cat(seen).flatten(0, 1)


def _refitted(weight: Tensor, activations: Tensor, units: int) -> tuple[Tensor, Tensor]:
    """Which units to keep, and the output weights [W, all units] with zeros for the others."""
    covariance = activations.T.cov().double()
    covariance.diagonal().add_(_RIDGE * covariance.diagonal().mean())
    inverse, weight = covariance.inverse(), weight.double()
    kept = torch.ones(len(inverse), dtype=torch.bool, device=weight.device)
    for _ in range(len(kept) - units):
        costs = weight.square().sum(0) / inverse.diagonal()
        unit = costs.masked_fill(~kept, torch.inf).argmin()
        stand_ins = inverse[unit] / inverse[unit, unit]
        weight = weight - weight[:, unit].outer(stand_ins)
        inverse = inverse - inverse[:, unit].outer(stand_ins)
        kept[unit] = False
    return kept, weight.float()


@torch.no_grad()
def narrow(model: Punctuator, shape: ModelConfig, batches: Sequence[Inputs]) -> None:
    """Takes out the attention and the units that `shape` lacks, fitting the rest on this text."""
    for number, block in zip(range(shape.blocks), model.blocks, strict=False):
        assert isinstance(block, Block)
        _, up, activation, down = block.feed_forward
        assert isinstance(up, nn.Linear) and isinstance(down, nn.Linear)
        if block.attention and not shape.heads_in(number):
            down.bias.data += _outputs(model, block.attention, batches).mean(0)
            block.attention = None
        if (units := shape.units_in(number)) < up.out_features:
            activations = _outputs(model, activation, batches)
            kept, weight = _refitted(down.weight, activations, units)
            down.bias.data += (down.weight - weight) @ activations.mean(0)
            down.weight = nn.Parameter(weight[:, kept])
            up.weight, up.bias = nn.Parameter(up.weight[kept]), nn.Parameter(up.bias[kept])
            up.out_features = down.in_features = units
