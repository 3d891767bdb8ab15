"""An experiment's settings, read from a TOML file with a table for each class here."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class DataConfig:
    characters: int
    bigrams: int
    least_count: int
    name_lists: Sequence[str] = ()
    """The sources in `lists.tsv` that go into the lexicon, which ships with the model."""
    name_repeats: Mapping[str, int] = field(default_factory=dict)
    """How often a pass over the names reads each source, if not once."""
    foreign_names: Sequence[str] = ()
    """The sources that bound their names by other rules than the 專名線's."""


@dataclass(frozen=True)
class ModelConfig:
    width: int
    blocks: int
    heads: int
    bigram_width: int
    counts_width: int
    style: bool = False
    lexicon: bool = False
    names: bool = False
    attention: Sequence[int] = ()
    """The blocks that have it, counted from 0. Left out, it is every second one."""
    units: Sequence[int] = ()
    """Of each block's feed-forward layer. Left out, each has three times the width."""

    def __post_init__(self) -> None:
        if self.units and (len(self.units) != self.blocks or min(self.units) < 1):
            raise ValueError(f"`units` must give a number above 0 for each of {self.blocks} blocks")
        if not set(self.attention) <= set(range(self.blocks)):
            raise ValueError(f"`attention` must name blocks from 0 to {self.blocks - 1}")

    def heads_in(self, block: int) -> int:
        return self.heads if block in (self.attention or range(1, self.blocks, 2)) else 0

    def units_in(self, block: int) -> int:
        return self.units[block] if self.units else 3 * self.width


@dataclass(frozen=True)
class PublishedConfig:
    """One of the paper's architectures, in a `[published]` table in place of `[model]`."""

    architecture: Literal["encoder-decoder", "bilstm", "bert-cnn"]
    width: int
    layers: int
    rate: float
    dropout: float
    heads: int = 1
    decoder_width: int = 0
    decoder_layers: int = 0
    decoder_heads: int = 1
    pretraining_steps: int = 0
    pretraining_rate: float = 0
    shortest_join: int = 100
    commas_per_stop: Sequence[float] = (0.7, 6.5)
    alignment_slope: float = 0
    """Not in the paper: draws each label's attention to its own character, for short runs."""


@dataclass(frozen=True)
class TrainConfig:
    steps: int
    window: int
    batch: int
    micro_batch: int
    steps_per_round: int
    """A round draws its text at once and shuffles the windows. Checkpoints lie between rounds."""
    warmup_steps: int
    cpu_minutes: float = 0
    """If set, `steps` is a first guess, revised each round so that the run takes this long."""
    mix: Mapping[str, int] = field(default_factory=lambda: {"train": 1})
    """The ratio of windows from `train`, `more`, `old` and `names`."""
    old_genres: Sequence[str] = ()
    decay_share: float = 0.6
    muon_rate: float = 0.01
    character_rate: float = 0.02
    bigram_rate: float = 0.01
    adam_rate: float = 0.003
    added_rate: float = 0.003
    """For the layers of style, lexicon and names, which may start late."""
    weight_decay: float = 0.02
    name_noise: float = 0
    """The share of the input that is hidden where names are labelled."""
    noise: float = 0
    """The same in all other text."""
    stops_told: bool = False
    """Tell every window all its stops, to train a teacher of names."""
    teacher: str = ""
    """Such a model's folder. It labels the names of the punctuation corpus as the run reads it."""
    seed: int = 1
    compile: bool = False


@dataclass(frozen=True)
class ExportConfig:
    """What the manifest tells the app. `docs/reference/files.md` explains each."""

    name: str
    version: int
    window: int
    margin: int
    no_stop_below: float = 0.55
    rival_weight: float = 0
    quote_above: float = 0.4
    title_above: float = 0.4
    inside_weight: float = 0.02
    name_above: float = 0.3
    name_power: float = 1
    no_stop_in_name_above: float = 1
    style: Mapping[str, float] = field(default_factory=dict)
    """The editor's style that the app asks for, by `style.LABELS`. The rest is unknown."""
    temperature: float = 1
    """Not in the manifest: Judou's own network has its stop logits divided by it."""
    name_temperature: float = 1
    """The same for names, whose few labelled texts are read many times over."""


@dataclass(frozen=True)
class Config:
    data: DataConfig
    model: ModelConfig | PublishedConfig
    train: TrainConfig
    export: ExportConfig

    @staticmethod
    def load(path: Path) -> "Config":
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            published = tables.get("published")
            return Config(
                DataConfig(**tables["data"]),
                PublishedConfig(**published) if published else ModelConfig(**tables["model"]),
                TrainConfig(**tables["train"]),
                ExportConfig(**tables["export"]),
            )
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path}: not a training config: {error}") from error
