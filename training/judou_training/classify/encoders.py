"""What a classifier reads with. B is items, T is tokens, W is the width."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from ..punctuation.model_folder import load_punctuator
from ..punctuation.vocabulary import FIRST_CHARACTER_ID, PAD_ID, PARAGRAPH_ID, UNKNOWN_ID
from .config import EncoderConfig
from .tokens import character_tokenizer, common_characters, cut, fold


class Encoder(nn.Module):
    """`visible` is [B, T, T], or [B, 1, T]: 1 where a token may attend to another."""

    width: int
    depth: int
    words: nn.Embedding
    attends = True

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        raise NotImplementedError

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        raise NotImplementedError

    def lowest(self, layers: int) -> list[nn.Module]:
        """The embeddings and the first layers, to be frozen."""
        raise ValueError("only a BERT or an ERNIE can have frozen layers")


class Bert(Encoder):
    """A BERT or an ERNIE from the transformers library."""

    def __init__(self, model: nn.Module, layers: int) -> None:
        super().__init__()
        self.model = model
        stack = model.get_submodule("encoder.layer")
        assert isinstance(stack, nn.ModuleList)
        del stack[layers or len(stack) :]
        self.stack, self.depth = stack, len(stack)
        words = model.get_submodule("embeddings.word_embeddings")
        assert isinstance(words, nn.Embedding)
        self.words, self.width = words, words.embedding_dim

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        embeddings = self.model.get_submodule("embeddings")
        result: Tensor = embeddings(input_ids=ids, token_type_ids=segments, position_ids=positions)
        return result

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        result: Tensor = self.stack[index](x, (visible.unsqueeze(1) - 1) * 1e4)
        return result

    def lowest(self, layers: int) -> list[nn.Module]:
        return [self.model.get_submodule("embeddings"), *list(self.stack)[:layers]]

    def save(self, folder: Path) -> None:
        """In the transformers library's own format."""
        model: Any = self.model
        model.config.num_hidden_layers = self.depth
        model.save_pretrained(folder)


class _FromScratch(Encoder):
    attends = False

    def __init__(self, size: int, width: int, depth: int) -> None:
        super().__init__()
        self.width, self.depth = width, depth
        self.words, self.segments = nn.Embedding(size, width), nn.Embedding(2, width)
        nn.init.normal_(self.words.weight, std=0.1)
        nn.init.zeros_(self.segments.weight)

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        result: Tensor = self.words(ids) + self.segments(segments)
        return result


class Convolutional(_FromScratch):
    def __init__(self, size: int, config: EncoderConfig) -> None:
        width, self.hidden_share = config.width, config.input_dropout
        super().__init__(size, width, config.layers or 2)
        reaches = [1 + nth * config.dilated for nth in range(self.depth)]
        self.stack = nn.ModuleList(
            nn.Conv1d(width, width, 3, padding=reach, dilation=reach) for reach in reaches
        )

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        x = super().embed(ids, segments, positions)
        if not (self.training and self.hidden_share):
            return x
        tokens, dimensions = torch.ones_like(x[..., :1]), torch.ones_like(x[:, :1])
        kept = functional.dropout(tokens, self.hidden_share) * (1 - self.hidden_share)
        return x * kept * functional.dropout(dimensions, self.hidden_share)

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        mixed = self.stack[index]((x * present.unsqueeze(2)).transpose(1, 2))
        return x + functional.relu(mixed.transpose(1, 2))


class Recurrent(_FromScratch):
    """A GRU each way. Padding is zeroed, and with no biases it leaves the state at zero."""

    def __init__(self, size: int, width: int, depth: int) -> None:
        super().__init__(size, width, depth)
        self.stack = nn.ModuleList(
            nn.GRU(width, width // 2, bias=False, batch_first=True, bidirectional=True)
            for _ in range(depth)
        )

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        result: Tensor = x + self.stack[index](x * present.unsqueeze(2))[0]
        return result


class Classical(Encoder):
    """The punctuation model's characters and blocks, without its n-grams."""

    slopes: Tensor

    def __init__(self, folder: Path) -> None:
        super().__init__()
        model, spellings = load_punctuator(folder)
        own = {fold(c): at for at, line in enumerate(spellings, FIRST_CHARACTER_ID) for c in line}
        self.characters = list(own)
        rows = [PAD_ID, UNKNOWN_ID, PARAGRAPH_ID, PARAGRAPH_ID, UNKNOWN_ID, *own.values()]
        weights = model.characters.weight.detach()[rows]
        self.words = nn.Embedding.from_pretrained(weights, freeze=False)
        self.stack, self.norm = model.blocks, model.norm
        self.width, self.depth = weights.shape[1], len(model.blocks)
        self.register_buffer("slopes", model.slopes, persistent=False)

    def embed(self, ids: Tensor, segments: Tensor, positions: Tensor) -> Tensor:
        result: Tensor = self.words(ids)
        return result

    def layer(self, index: int, x: Tensor, present: Tensor, visible: Tensor) -> Tensor:
        places = torch.arange(x.shape[1], device=x.device).float()
        distance = (places.unsqueeze(0) - places.unsqueeze(1)).abs() * self.slopes
        x = self.stack[index](x, distance + (1 - visible.unsqueeze(1)) * 1e4, present.unsqueeze(2))
        result: Tensor = self.norm(x) if index == self.depth - 1 else x
        return result


def fresh_bert(size: int, width: int, layers: int, window: int = 512) -> nn.Module:
    from transformers import BertConfig, BertModel

    shape = BertConfig.from_dict(
        {
            "vocab_size": size,
            "hidden_size": width,
            "num_hidden_layers": layers,
            "num_attention_heads": max(width // 64, 1),
            "intermediate_size": 4 * width,
            "max_position_embeddings": window,
        }
    )
    shape._attn_implementation = "eager"
    model: nn.Module = BertModel(shape, add_pooling_layer=False)
    return model


def principal_components(rows: Tensor, width: int) -> Tensor:
    """The rows along the directions in which they vary most, scaled to a deviation of 1."""
    if width > min(rows.shape):
        raise ValueError(f"the embeddings give a width of {min(rows.shape)} at most")
    centred = rows - rows.mean(0)
    projected: Tensor = centred @ torch.linalg.svd(centred, full_matrices=False).Vh[:width].T
    return projected / projected.std()


def build_pretrained(name: str, layers: int, texts: list[str] | None) -> tuple[Encoder, Tokenizer]:
    """With `texts`, the vocabulary is cut to what they and Chinese use."""
    from transformers import AutoModel
    from transformers.utils import cached_file

    whole = Tokenizer.from_file(cached_file(name, "tokenizer.json"))
    tokenizer, kept = cut(whole, texts)
    model = AutoModel.from_pretrained(name, attn_implementation="eager", add_pooling_layer=False)
    weights = model.get_input_embeddings().weight.detach()[kept]
    model.set_input_embeddings(nn.Embedding.from_pretrained(weights, freeze=False))
    model.config.vocab_size = len(kept)
    return Bert(model, layers), tokenizer


def embeddings_for(wanted: Tokenizer, encoder: Encoder, own: Tokenizer) -> Tensor:
    """The encoder's embedding of each token of another vocabulary."""
    known = own.get_vocab()
    tokens = (wanted.id_to_token(at) for at in range(wanted.get_vocab_size()))
    ids = [known[one] if one in known else [0, *own.encode(one).ids][-1] for one in tokens]
    return encoder.words.weight.detach()[ids]


def build_partner(config: EncoderConfig, texts: list[str], tokenizer: Tokenizer) -> Encoder:
    """An encoder that reads the ids of another's tokenizer."""
    encoder, own = build_encoder(config, texts)
    encoder.words.weight.data = embeddings_for(tokenizer, encoder, own)
    encoder.words.num_embeddings = tokenizer.get_vocab_size()
    return encoder


def build_encoder(config: EncoderConfig, texts: list[str]) -> tuple[Encoder, Tokenizer]:
    """The vocabulary is chosen from `texts`, where the encoder does not fix it."""
    used = texts if config.cut_vocabulary else None
    if config.name == "cnn" and config.embeddings:
        source, tokenizer = build_pretrained(config.embeddings, 1, used)
        weights = functional.layer_norm(source.words.weight.detach(), (source.width,))
        cnn = Convolutional(len(weights), config)
        cnn.words.weight.data = principal_components(weights, config.width) / 2
        return cnn, tokenizer
    if config.name in ("cnn", "rnn", "bert"):
        tokenizer = character_tokenizer(common_characters(texts))
        size, layers = tokenizer.get_vocab_size(), config.layers or 2
        if config.name == "bert":
            return Bert(fresh_bert(size, config.width, layers), layers), tokenizer
        if config.name == "rnn":
            return Recurrent(size, config.width, layers), tokenizer
        return Convolutional(size, config), tokenizer
    if (Path(config.name) / "manifest.json").exists():
        classical = Classical(Path(config.name))
        return classical, character_tokenizer(classical.characters)
    return build_pretrained(config.name, config.layers, used)
