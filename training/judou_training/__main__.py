"""`python -m judou_training prepare|train|export|finetune`."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

import torch

from .common.precision import spare_cores
from .punctuation.config import Config
from .punctuation.dataset import Dataset
from .punctuation.export import export
from .punctuation.finetune import finetune
from .punctuation.prepare import prepare
from .punctuation.train import train


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m judou_training")
    commands = parser.add_subparsers(dest="command", required=True)

    preparing = commands.add_parser("prepare", help="turn a corpus folder into training arrays")
    preparing.add_argument("config", type=Path)
    preparing.add_argument("corpus", type=Path)
    preparing.add_argument("data", type=Path, help="the folder to write")
    preparing.add_argument("--names", type=Path, help="a folder of text with its names labelled")

    training = commands.add_parser("train", help="train, or go on from the run's checkpoint")
    training.add_argument("config", type=Path)
    training.add_argument("data", type=Path)
    training.add_argument("run", type=Path, help="the folder for the checkpoint")
    training.add_argument("--from", dest="start", type=Path, help="a model folder to go on from")
    training.add_argument(
        "--until", type=datetime.fromisoformat, help="end at this time, such as 2030-01-31T07:00"
    )
    training.add_argument(
        "--loaders", type=int, default=spare_cores(), help="processes that cut text ahead"
    )
    training.add_argument("--threads", type=int, default=torch.get_num_threads())

    exporting = commands.add_parser("export", help="write the run's checkpoint as a model folder")
    exporting.add_argument("config", type=Path)
    exporting.add_argument("data", type=Path)
    exporting.add_argument("run", type=Path)
    exporting.add_argument("model", type=Path, help="the folder to write")

    tuning = commands.add_parser("finetune", help="fine-tune a model on confirmed text")
    tuning.add_argument("base", type=Path, help="the model folder to start from")
    tuning.add_argument(
        "lessons", type=Path, nargs="+", help="library.sqlite, or its JSONL exports"
    )
    tuning.add_argument("-o", "--output", type=Path, required=True, help="the folder to write")
    tuning.add_argument("--epochs", type=int, default=3)
    tuning.add_argument("--rate", type=float, default=3e-4)
    tuning.add_argument("--keep", type=float, default=0.5, help="the pull towards the base model")
    return parser


def main() -> None:
    call = _parser().parse_args()
    try:
        if call.command == "prepare":
            settings = Config.load(call.config).data
            prepare(call.corpus, settings, call.names).save(call.data)
        elif call.command == "train":
            torch.set_num_threads(call.threads)
            config, data = Config.load(call.config), Dataset.load(call.data)
            train(config, data, call.run, call.start, until=call.until, loaders=call.loaders)
        elif call.command == "finetune":
            finetune(call.base, call.lessons, call.output, call.epochs, call.rate, call.keep)
        else:
            export(Config.load(call.config), Dataset.load(call.data), call.run, call.model)
    except (OSError, ValueError) as error:
        sys.exit(f"judou_training: {error}")


if __name__ == "__main__":
    main()
