"""`python -m judou_training prepare|train|export`."""

import argparse
import sys
from pathlib import Path

import torch

from .config import Config
from .dataset import Dataset
from .export import export
from .prepare import prepare
from .train import train


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m judou_training")
    commands = parser.add_subparsers(dest="command", required=True)

    preparing = commands.add_parser("prepare", help="turn a corpus folder into training arrays")
    preparing.add_argument("config", type=Path)
    preparing.add_argument("corpus", type=Path)
    preparing.add_argument("data", type=Path, help="the folder to write")

    training = commands.add_parser("train", help="train, or go on from the run's checkpoint")
    training.add_argument("config", type=Path)
    training.add_argument("data", type=Path)
    training.add_argument("run", type=Path, help="the folder for the checkpoint")
    training.add_argument("--threads", type=int, default=torch.get_num_threads())

    exporting = commands.add_parser("export", help="write the run's checkpoint as a model folder")
    exporting.add_argument("config", type=Path)
    exporting.add_argument("data", type=Path)
    exporting.add_argument("run", type=Path)
    exporting.add_argument("model", type=Path, help="the folder to write")
    return parser


def main() -> None:
    call = _parser().parse_args()
    try:
        if call.command == "prepare":
            prepare(call.corpus, Config.load(call.config).data).save(call.data)
        elif call.command == "train":
            torch.set_num_threads(call.threads)
            train(Config.load(call.config), Dataset.load(call.data), call.run)
        else:
            export(Config.load(call.config), Dataset.load(call.data), call.run, call.model)
    except (OSError, ValueError) as error:
        sys.exit(f"judou_training: {error}")


if __name__ == "__main__":
    main()
