"""An experiment's settings, read from a TOML file with a table for each class here."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class DataConfig:
    characters: int
    bigrams: int
    least_count: int


@dataclass(frozen=True)
class ModelConfig:
    width: int
    blocks: int
    heads: int
    bigram_width: int
    counts_width: int


@dataclass(frozen=True)
class TrainConfig:
    steps: int
    window: int
    batch: int
    micro_batch: int
    steps_per_round: int
    """A round draws its text at once, shuffles the windows, and ends in a checkpoint."""
    warmup_steps: int
    decay_share: float
    muon_rate: float
    character_rate: float
    bigram_rate: float
    adam_rate: float
    weight_decay: float
    seed: int
    compile: bool


@dataclass(frozen=True)
class ExportConfig:
    """What the manifest tells the app. `docs/models.md` explains each."""

    name: str
    version: int
    window: int
    margin: int
    no_stop_below: float
    quote_above: float
    title_above: float
    inside_weight: float


@dataclass(frozen=True)
class Config:
    data: DataConfig
    model: ModelConfig
    train: TrainConfig
    export: ExportConfig

    @staticmethod
    def load(path: Path) -> "Config":
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            return Config(
                DataConfig(**tables["data"]),
                ModelConfig(**tables["model"]),
                TrainConfig(**tables["train"]),
                ExportConfig(**tables["export"]),
            )
        except (tomllib.TOMLDecodeError, KeyError, TypeError) as error:
            raise ValueError(f"{path}: not a training config: {error}") from error
