"""Post-norm Transformer layers. B is sequences, T is tokens, W is the width."""

import math

import torch
from torch import Tensor, nn


def positions(length: int, width: int, like: Tensor) -> Tensor:
    """Sinusoids, [T, W]."""
    rates = torch.exp(torch.arange(0, width, 2, device=like.device) * (-math.log(10000.0) / width))
    angles = torch.arange(length, device=like.device).float().unsqueeze(1) * rates
    return torch.cat([angles.sin(), angles.cos()], 1)


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, source_width: int) -> None:
        super().__init__()
        self.heads, self.width = heads, width
        self.query, self.out = nn.Linear(width, width), nn.Linear(width, width)
        self.remember = nn.Linear(source_width, 2 * width)

    def _split(self, x: Tensor) -> Tensor:
        return x.reshape(x.shape[0], -1, self.heads, self.width // self.heads).transpose(1, 2)

    def forward(self, x: Tensor, memory: Tensor, penalty: Tensor) -> Tensor:
        """`memory` is `remember` of the source: its keys and values side by side."""
        keys, values = (
            self._split(memory[..., : self.width]),
            self._split(memory[..., self.width :]),
        )
        scores = (
            self._split(self.query(x)) @ keys.transpose(2, 3) / math.sqrt(self.width / self.heads)
        )
        mixed = ((scores - penalty).softmax(3) @ values).transpose(1, 2)
        result: Tensor = self.out(mixed.reshape(x.shape[0], -1, self.width))
        return result


class Residual(nn.Module):
    """LayerNorm(x * omega + branch). Admin initialisation sets omega, which is otherwise 1."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.omega = nn.Parameter(torch.ones(width))
        self.dropout, self.norm = nn.Dropout(dropout), nn.LayerNorm(width)

    def forward(self, x: Tensor, branch: Tensor) -> Tensor:
        result: Tensor = self.norm(x * self.omega + self.dropout(branch))
        return result


def feed_forward(width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.attention, self.feed_forward = Attention(width, heads, width), feed_forward(width)
        self.first, self.second = Residual(width, dropout), Residual(width, dropout)

    def forward(self, x: Tensor, penalty: Tensor) -> Tensor:
        x = self.first(x, self.attention(x, self.attention.remember(x), penalty))
        result: Tensor = self.second(x, self.feed_forward(x))
        return result


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, source_width: int, dropout: float) -> None:
        super().__init__()
        self.own, self.cross = Attention(width, heads, width), Attention(width, heads, source_width)
        self.feed_forward = feed_forward(width)
        self.first, self.second, self.third = (Residual(width, dropout) for _ in range(3))

    def forward(
        self, x: Tensor, own: Tensor, future: Tensor, source: Tensor, padding: Tensor
    ) -> Tensor:
        x = self.first(x, self.own(x, own, future))
        x = self.second(x, self.cross(x, source, padding))
        result: Tensor = self.third(x, self.feed_forward(x))
        return result
