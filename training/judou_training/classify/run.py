"""From labelled files to a model folder."""

import hashlib
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import product
from pathlib import Path

import torch
from tokenizers import Tokenizer

from ..common.precision import best_device
from . import metrics, techniques
from .associations import Associations, build_associations
from .batches import Example, FrozenStates, Labels, example_of
from .config import Config
from .encoders import Encoder, build_encoder, build_partner
from .export import export
from .fit import Predictions, fit, predict, sentences_of
from .items import Item, read_items, read_text
from .model import Classifier
from .tokens import Tokens

PREDICTIONS = "predictions.pt"
"""In the work folder: what ensembles and students need of a run."""


def with_paraphrases(items: Sequence[Item], path: Path) -> list[Item]:
    """Copies an item for each line of the file that has its text, a tab and another wording."""
    others: dict[str, list[str]] = {}
    for line in read_text(path).splitlines():
        text, _, paraphrase = line.partition("\t")
        others.setdefault(text, []).append(paraphrase)
    copies = (
        replace(item, text=other, part_labels=())
        for item in items
        for other in others.get(item.text, [])
    )
    return [*items, *(copy for copy in copies if copy.text)]


def _split(config: Config, train: list[Item], dev: list[Item]) -> tuple[list[Item], list[Item]]:
    if 0 < config.task.limit < len(train):
        drawn = torch.randperm(len(train), generator=torch.Generator().manual_seed(0))
        train = [train[at] for at in drawn[: config.task.limit]]
    # In runs of 50, so that the sentences of one document mostly stay together.
    lent = [(at // 50) % 10 < 10 * config.task.dev_for_training for at in range(len(dev))]
    train = train + [item for item, taken in zip(dev, lent, strict=True) if taken]
    if config.techniques.paraphrases:
        train = with_paraphrases(train, Path(config.techniques.paraphrases))
    return train, [item for item, taken in zip(dev, lent, strict=True) if not taken]


def _encoder(config: Config, texts: list[str], labels: Labels) -> tuple[Encoder, Tokenizer]:
    if config.encoder.name != "associations":
        return build_encoder(config.encoder, texts)
    if config.task.head != "single" or config.encoder.head_width:
        raise ValueError("`associations` takes only the head `single`, with no head_width")
    more = read_items(Path(config.encoder.texts), config.task) if config.encoder.texts else []
    every = texts + [item.text for item in more]
    return build_associations(config.encoder, every, len(labels.names))


def _mean(
    members: Sequence[Classifier], examples: Sequence[Example], frozen: FrozenStates
) -> Predictions:
    each = [predict(member, examples, frozen) for member in members]
    return each[0]._replace(
        scores=torch.stack([one.scores for one in each]).mean(0),
        part_scores=torch.stack([one.part_scores for one in each]).mean(0),
    )


def _taught(examples: list[Example], teacher: Path, excerpts: bool) -> list[Example]:
    saved = torch.load(teacher / PREDICTIONS)
    if excerpts:
        if len(saved.get("sentences", ())) != len(examples):
            raise ValueError(
                f"{teacher}: not from a run with `teach` and `excerpts` on these same items"
            )
        pairs = zip(examples, saved["sentences"], strict=True)
        return [replace(example, taught=sentences) for example, sentences in pairs]
    if len(saved.get("train_scores", ())) != len(examples):
        raise ValueError(
            f"{teacher}: not the work folder of a run with `teach` on these same items"
        )
    lessons = zip(examples, saved["train_scores"], saved["train_pooled"], strict=True)
    return [
        replace(example, taught=(scores, pooled.float())) for example, scores, pooled in lessons
    ]


def train_classifier(
    config: Config, train_files: Sequence[Path], dev_file: Path, folder: Path, work: Path | None
) -> dict[str, float]:
    """Returns the scores on dev. Work folders that lie side by side share frozen states."""
    torch.manual_seed(config.fit.seed)
    torch.set_flush_denormal(True)
    task, switches = config.task, config.techniques
    given = [item for path in train_files for item in read_items(path, task)]
    labels = Labels.of(task, given)
    texts = [item.text + item.pair for item in given]
    encoder, tokenizer = _encoder(config, texts, labels)
    tokens = Tokens(tokenizer, config)
    train, dev = (
        [example_of(item, tokens, labels) for item in items]
        for items in _split(config, given, read_items(dev_file, task))
    )
    if not any(label >= 0 for one in dev for label in (*one.labels, *one.part_labels)):
        raise ValueError(f"{dev_file}: has no labelled items to select a model on")

    def unlabelled(path: str) -> list[Example]:
        items = read_items(Path(path), task) if path else []
        return [example_of(Item(item.text, pair=item.pair), tokens, labels) for item in items]

    lessons = train + unlabelled(switches.unlabelled)
    if switches.teacher:
        train = _taught(lessons, Path(switches.teacher), switches.excerpts > 0)

    frozen = FrozenStates()
    basis = repr((config.encoder.name, sorted(tokenizer.get_vocab().items())))
    cache = work and work.parent / f"frozen-{hashlib.sha256(basis.encode()).hexdigest()[:12]}.pt"
    if cache and cache.exists():
        frozen.states = torch.load(cache)
    known = len(frozen.states)

    kinds = [(encoder, config)]
    kinds += [(build_partner(one.encoder, texts, tokenizer), one) for one in config.partners]

    def trained(examples: list[Example]) -> list[Classifier]:
        members = []
        for (reader, settings), rows in product(
            kinds, techniques.folds_of(len(examples), switches.folds)
        ):
            member = Classifier(
                deepcopy(reader), settings, len(labels.groups), len(labels.names), tokens.start
            )
            own = [examples[row] for row in rows]
            if isinstance(member.encoder, Associations):
                member.encoder.learn(own)
            fit(member.to(best_device()), own, dev, tokens, frozen)
            members.append(member)
        return members

    members = trained(train)
    if switches.pseudo_labels:
        loose = unlabelled(switches.pseudo_labels)
        guessed = techniques.confident_labels(
            _mean(members, loose, frozen).scores, switches.pseudo_label_above
        )
        members = trained(
            train
            + [
                replace(e, labels=row.tolist())
                for e, row in zip(loose, guessed, strict=True)
                if (row >= 0).any()
            ]
        )
    if config.fit.fit_bias and task.head != "tokens":
        bias = metrics.best_bias(*_mean(members, dev, frozen).selected(task.head), task.merge)
        for member in members:
            member.bias.copy_(bias)

    on_dev = _mean(members, dev, frozen)
    scores, gold = on_dev.selected(task.head)
    figures = metrics.report(scores, gold, task.merge)
    if work and cache:
        work.mkdir(parents=True, exist_ok=True)
        saved: dict[str, object] = {"scores": scores, "gold": gold}
        if switches.teach and switches.excerpts:
            saved["sentences"] = sentences_of(members[0], lessons, frozen)
        elif switches.teach:
            on_train = _mean(members, lessons, frozen)
            saved |= {"train_scores": on_train.scores, "train_pooled": on_train.pooled.half()}
        torch.save(saved, work / PREDICTIONS)
        if len(frozen.states) > known:
            torch.save(frozen.states, cache)
    export([member.cpu() for member in members], tokens, labels, figures, folder)
    return figures
