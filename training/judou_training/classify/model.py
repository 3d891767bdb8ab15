"""An encoder with its heads. B is items, T tokens, G groups of labels, C labels in a group."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .config import Config
from .encoders import Encoder
from .techniques import Sentences, biased


class Inputs(NamedTuple):
    ids: Tensor  # [B, T]
    segments: Tensor  # [B, T]
    mask: Tensor  # [B, T]: 0 on padding


class Outputs(NamedTuple):
    logits: Tensor  # [B, G, C]
    token_logits: Tensor  # [B, T, C]
    pooled: Tensor  # [B, G, features]
    states: Tensor  # [B, T, W]
    features: Tensor  # [B, T, features]
    attention: Tensor  # [B, G or 1, T]: logits


def label_tree(logits: Tensor) -> Tensor:
    """Log-probabilities of three labels from two decisions: the first or not, then which other."""
    first, second = logits[..., 0], logits[..., 1]
    sigmoid = functional.logsigmoid
    others = sigmoid(-first)
    return torch.stack([sigmoid(first), others + sigmoid(second), others + sigmoid(-second)], -1)


def attend_to_labels(pooled: Tensor, labels: Tensor) -> Tensor:
    """Adds to the pooled output the mix of the labels' embeddings that it attends to."""
    weights = torch.softmax(pooled @ labels.T * labels.shape[1] ** -0.5, -1)
    return pooled + weights @ labels


class Classifier(nn.Module):
    bias: Tensor

    def __init__(
        self, encoder: Encoder, config: Config, groups: int, labels: int, start: int
    ) -> None:
        super().__init__()
        if config.techniques.label_tree and labels != 3:
            raise ValueError("the label tree needs three labels")
        switches = config.techniques
        linear = not (switches.label_tree or switches.label_attention or switches.context)
        if switches.excerpts and not (config.encoder.by_sentence and linear):
            raise ValueError(
                "excerpts need by_sentence, and no label_tree, label_attention or context"
            )
        self.encoder, self.config, self.start = encoder, config, start
        self.frozen = config.encoder.frozen_layers
        for module in encoder.lowest(self.frozen) if self.frozen else []:
            module.requires_grad_(False)
        features = config.encoder.head_width or encoder.width
        self.dropout = nn.Dropout(config.encoder.dropout)
        self.hidden = nn.Linear(2 * encoder.width, features) if config.encoder.head_width else None
        self.queries = nn.Linear(features, groups, bias=False)
        self.label_embeddings = nn.Parameter(torch.randn(labels, features) * 0.1)
        # Groups share most of what makes a text positive, so each adds to a common layer.
        self.common = nn.Linear(features, labels)
        self.own = nn.Parameter(torch.zeros(groups, features, labels))
        self.own_bias = nn.Parameter(torch.zeros(groups, labels))
        self.tokens = nn.Linear(features, labels)
        self.register_buffer("bias", torch.zeros(labels))

    def _reach(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """Each token's position, and which tokens it sees."""
        places = torch.arange(inputs.ids.shape[1], device=inputs.ids.device).unsqueeze(0)
        visible = inputs.mask.float().unsqueeze(1)
        if not (self.config.encoder.by_sentence and self.encoder.attends):
            return places, visible
        sentence = (inputs.ids == self.start).float().cumsum(1)
        same = (sentence.unsqueeze(1) == sentence.unsqueeze(2)).float()
        earlier = (places.unsqueeze(1) < places.unsqueeze(2)).float()
        return (same * earlier).sum(2).long(), same * visible

    def below(self, inputs: Inputs) -> Tensor:
        """Through the embeddings and the frozen layers."""
        positions, visible = self._reach(inputs)
        x = self.encoder.embed(inputs.ids, inputs.segments, positions)
        for index in range(self.frozen):
            x = self.encoder.layer(index, x, inputs.mask.float(), visible)
        return x

    def above(self, x: Tensor, inputs: Inputs) -> Outputs:
        present, techniques = inputs.mask.float(), self.config.techniques
        previous = x
        for index in range(self.frozen, self.encoder.depth):
            previous, x = x, self.encoder.layer(index, x, present, self._reach(inputs)[1])
        states = (previous + x) / 2 if techniques.last_two else x
        features = self.dropout(states)
        if self.hidden:
            words = functional.layer_norm(self.encoder.words(inputs.ids), (self.encoder.width,))
            features = functional.gelu(self.hidden(torch.cat([features, self.dropout(words)], 2)))

        pooled_over = present * inputs.segments.float() if techniques.context else present
        weights = (pooled_over.unsqueeze(1) - 1) * 1e4  # [B, 1, T]
        attention = self.queries(features).transpose(1, 2)
        weights = weights + attention * float(self.config.encoder.pooling == "attention")
        pooled = weights.softmax(2) @ features
        if techniques.label_attention:
            pooled = attend_to_labels(pooled, self.label_embeddings)
        logits = self.common(pooled) + (pooled.unsqueeze(2) @ self.own).squeeze(2) + self.own_bias
        logits = label_tree(logits) if techniques.label_tree else logits
        return Outputs(
            biased(logits, self.bias), self.tokens(features), pooled, x, features, weights
        )

    def sentences(self, outputs: Outputs, inputs: Inputs) -> Sentences:
        """Pooling and the heads are linear, so the result for any set of sentences follows."""
        nth = (inputs.ids == self.start).cumsum(1) * inputs.mask - 1
        owned = nth.unsqueeze(1) == torch.arange(int(nth.max()) + 1, device=nth.device).view(-1, 1)
        weights = outputs.attention.log_softmax(2).clamp(min=-40).exp().transpose(1, 2)
        logits = torch.einsum("btf,gfc->btgc", outputs.features, self.own + self.common.weight.T)
        logits = logits + self.own_bias + self.common.bias
        sums = torch.einsum("bst,btgc->bsgc", owned.float(), weights.unsqueeze(3) * logits)
        return Sentences(owned.float() @ weights, sums)

    def forward(self, inputs: Inputs) -> Outputs:
        return self.above(self.below(inputs), inputs)


class Exported(nn.Module):
    """The shipped interface, and the mean of folds and partners."""

    def __init__(self, members: Sequence[Classifier]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, ids: Tensor, segments: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        outputs = [member(Inputs(ids, segments, mask)) for member in self.members]
        scores = torch.stack([output.logits.softmax(2) for output in outputs]).mean(0)
        return scores, torch.stack([output.token_logits for output in outputs]).mean(0)
