"""Pretrains a BERT, or goes on pretraining one, on plain text with a paragraph to a line.

With several tasks this is ERNIE 2.0's continual form: each has its own embedding, they join one
by one, and the earlier ones keep running.
"""

import json
import random
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..common.losses import cross_entropy, masked, masked_token_loss
from ..common.precision import best_device
from . import techniques
from .config import Config
from .encoders import Bert, build_encoder
from .items import read_text
from .tokens import Tokens

TASKS = ("characters", "words", "next-sentence", "order")
"""`words` masks whole words, which the text must separate by spaces."""
_SENTENCE = re.compile(r"[^。？！?!]+[。？！?!]*")


def task_at(step: int, steps: int, tasks: Sequence[str]) -> str:
    """Each task opens a stage of the steps. A stage takes turns among all that have joined."""
    joined = 1 + step * len(tasks) // steps
    return tasks[step % joined]


def choose_words(words: Sequence[Sequence[int]], draw: random.Random) -> list[bool]:
    """Chooses 15% of the words, and with each all of its tokens."""
    return [chosen for word in words for chosen in [draw.random() < 0.15] * len(word)]


def sentence_pair(
    paragraphs: Sequence[str], task: str, draw: random.Random
) -> tuple[str, str, int]:
    """Two sentences, and 1 if the second follows. Else it is random, or they are swapped."""
    sentences = _SENTENCE.findall(draw.choice(paragraphs))
    at = draw.randrange(len(sentences) - 1)
    first, second = sentences[at : at + 2]
    if draw.random() < 0.5:
        return first, second, 1
    if task == "order":
        return second, first, 0
    return first, draw.choice(_SENTENCE.findall(draw.choice(paragraphs))), 0


def _row(
    task: str, paragraphs: Sequence[str], tokens: Tokens, draw: random.Random
) -> list[list[int]]:
    """Ids, segments, which tokens are chosen for masking, and the pair's label."""
    room = tokens.config.encoder.window - 2
    if task in ("next-sentence", "order"):
        *texts, follows = sentence_pair(paragraphs, task, draw)
        first, second = (tokens.ids(str(text))[: room // 2 - 1] for text in texts)
        ids = [tokens.start, *first, tokens.end, *second, tokens.end]
        return [ids, [0] * (len(first) + 2) + [1] * (len(second) + 1), [0] * len(ids), [follows]]
    text = draw.choice(paragraphs)
    words = (
        [tokens.ids(word) for word in text.split()]
        if task == "words"
        else [[at] for at in tokens.ids(text)]
    )
    body = [at for word in words for at in word][:room]
    chosen = map(int, choose_words(words, draw)[:room])
    return [[tokens.start, *body, tokens.end], [0] * (len(body) + 2), [0, *chosen, 0], [0]]


def pretrain(
    config: Config, texts: Sequence[Path], folder: Path, tasks: Sequence[str], steps: int
) -> list[float]:
    """Writes a folder that a config can name as its encoder, and returns the losses."""
    torch.manual_seed(config.fit.seed)
    draw = random.Random(config.fit.seed)
    paragraphs = [line for path in texts for line in read_text(path).splitlines() if line.strip()]
    several = [line for line in paragraphs if len(_SENTENCE.findall(line)) > 1]
    if not paragraphs or (not several and {"next-sentence", "order"} & set(tasks)):
        raise ValueError(
            f"{texts[0]}: has no paragraphs, or none of two sentences for the tasks that need them"
        )
    encoder, tokenizer = build_encoder(config.encoder, paragraphs)
    if not isinstance(encoder, Bert):
        raise ValueError(f"{config.encoder.name}: only a BERT or an ERNIE can be pretrained")
    tokens = Tokens(tokenizer, config)
    task_embeddings = nn.Embedding(
        len(tasks), encoder.width, _weight=torch.zeros(len(tasks), encoder.width)
    )
    heads = nn.ModuleDict({task: nn.Linear(encoder.width, 2) for task in tasks})
    everything = nn.ModuleList([encoder, task_embeddings, heads]).to(best_device()).train()
    optimiser = torch.optim.AdamW(
        everything.parameters(), config.fit.rate, weight_decay=config.fit.weight_decay
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: techniques.slanted_triangular(step, steps)
    )

    def padded(rows: Sequence[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(best_device())

    losses = []
    for step in range(steps):
        task = task_at(step, steps, tasks)
        masks = task in ("characters", "words")
        rows = [
            _row(task, paragraphs if masks else several, tokens, draw)
            for _ in range(config.fit.batch)
        ]
        ids, segments, chosen, follows = (padded(column) for column in zip(*rows, strict=True))
        present = padded([[1] * len(row[0]) for row in rows]).float()
        inputs, targets = masked(ids, chosen > 0, tokens.mask, encoder.words.num_embeddings)
        positions = torch.arange(ids.shape[1], device=ids.device).unsqueeze(0)
        x = encoder.embed(inputs, segments, positions) + task_embeddings.weight[tasks.index(task)]
        for index in range(encoder.depth):
            x = encoder.layer(index, x, present, present.unsqueeze(1))
        if masks:
            loss = masked_token_loss(x, targets, encoder.words.weight)
        else:
            loss = cross_entropy(heads[task](x[:, :1]), follows)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(everything.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(
                json.dumps({"step": step, "task": task, "loss": round(losses[-1], 4)}),
                file=sys.stderr,
            )
    encoder.save(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return losses
