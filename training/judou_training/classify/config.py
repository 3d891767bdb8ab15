"""A classifier's settings. `docs/developing/classifiers.md` explains each."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class TaskConfig:
    name: str = "classifier"
    version: int = 1
    head: Literal["single", "multi", "aspects", "tokens"] = "single"
    language: Literal["modern", "classical", "other"] = "other"
    text_field: str = "text"
    pair_field: str = ""
    label_field: str = "label"
    columns: Sequence[str] = ()
    """Names for the columns of a table that has no header."""
    labels: Sequence[str] = ()
    """In order. If empty, those that the training file uses, sorted."""
    codes: Sequence[str] = ()
    """How data files spell each of `labels`, where that differs."""
    merge: Sequence[int] = ()
    """A coarser class for each label, on which models are then selected."""
    lines: bool = False
    limit: int = 0
    """Train on this many items alone, or on all if 0."""
    dev_for_training: float = 0


@dataclass(frozen=True)
class EncoderConfig:
    name: str = "cnn"
    """`cnn`, `rnn`, `bert`, `associations`, a punctuation model, or a Hugging Face model."""
    embeddings: str = ""
    """For `cnn` and `associations`: a Hugging Face model whose embeddings they start from."""
    texts: str = ""
    """For `associations`: a file of unlabelled texts."""
    layers: int = 0
    """Keep this many, or all if 0."""
    frozen_layers: int = 0
    width: int = 128
    window: int = 128
    cut_vocabulary: bool = True
    by_sentence: bool = False
    pooling: Literal["mean", "attention"] = "mean"
    head_width: int = 0
    """If not 0, a hidden layer this wide sees each token's state and its embedding."""
    dropout: float = 0.1
    input_dropout: float = 0
    """For `cnn`: the share of tokens, and of the embeddings' dimensions, that training hides."""
    dilated: bool = False
    """For `cnn`: the nth layer reads the tokens n away."""


@dataclass(frozen=True)
class FitConfig:
    epochs: int = 5
    batch: int = 32
    rate: float = 1e-3
    head_rate: float = 1e-3
    weight_decay: float = 0.01
    schedule: Literal["slanted", "constant"] = "slanted"
    fit_bias: bool = True
    seed: int = 1


@dataclass(frozen=True)
class Techniques:
    clean_up: bool = False
    context: bool = False
    ema: float = 0
    folds: int = 1
    fgm: float = 0
    last_two: bool = False
    r_drop: float = 0
    soft_f1: float = 0
    label_attention: bool = False
    label_tree: bool = False
    pseudo_labels: str = ""
    pseudo_label_above: float = 0.9
    extra_masking: float = 0
    masked_token_loss: float = 0
    paraphrases: str = ""
    teach: bool = False
    """Keep in the work folder what a student needs."""
    teacher: str = ""
    excerpts: float = 0
    """If not 0, teacher and student meet on sets of an item's sentences, with this weight."""
    unlabelled: str = ""
    """More texts, which a run with `teach` scores and its student learns from."""


@dataclass(frozen=True)
class Config:
    task: TaskConfig = field(default_factory=TaskConfig)
    encoder: EncoderConfig = field(default_factory=EncoderConfig)
    fit: FitConfig = field(default_factory=FitConfig)
    techniques: Techniques = field(default_factory=Techniques)
    partners: tuple["Config", ...] = ()
    """More models, each with its own `encoder` and `fit`. The result is the mean of all."""

    @staticmethod
    def of(tables: dict[str, Any]) -> "Config":
        return Config(
            TaskConfig(**tables.get("task", {})),
            EncoderConfig(**tables.get("encoder", {})),
            FitConfig(**tables.get("fit", {})),
            Techniques(**tables.get("techniques", {})),
            tuple(
                Config.of(tables | {"encoder": {}, "fit": {}, "partners": ()} | partner)
                for partner in tables.get("partners", ())
            ),
        )

    @staticmethod
    def load(path: Path, overrides: Sequence[str] = ()) -> "Config":
        """Each override is a line of TOML, such as `techniques.fgm=0.5`."""
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            for table, values in tomllib.loads("\n".join(overrides)).items():
                is_table = isinstance(values, dict)
                tables[table] = tables.get(table, {}) | values if is_table else values
            return Config.of(tables)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise ValueError(f"{path}: not a classifier config: {error}") from error
