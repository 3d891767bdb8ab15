"""`python -m judou_training.classify train|pretrain|ensemble`."""

import argparse
import json
import sys
from pathlib import Path

from .config import Config
from .ensembles import compare
from .pretrain import TASKS, pretrain
from .run import train_classifier


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m judou_training.classify")
    commands = parser.add_subparsers(dest="command", required=True)
    training = commands.add_parser("train", help="train a classifier and write its model folder")
    pretraining = commands.add_parser("pretrain", help="pretrain an encoder on plain text")
    for command in (training, pretraining):
        command.add_argument("config", type=Path)
        command.add_argument("files", type=Path, nargs="+", help="what to train on")
        command.add_argument("-o", "--output", type=Path, required=True, help="the folder to write")
        command.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    training.add_argument("--dev", type=Path, required=True, help="what to select the model on")
    training.add_argument("--work", type=Path, help="keep predictions and frozen states here")
    pretraining.add_argument("--tasks", nargs="+", choices=TASKS, default=TASKS[:1])
    pretraining.add_argument("--steps", type=int, default=10_000)
    combining = commands.add_parser(
        "ensemble", help="score runs combined by mean, vote and stacking"
    )
    combining.add_argument("work", type=Path, nargs="+", help="their work folders")
    return parser


def main() -> None:
    call = _parser().parse_args()
    try:
        if call.command == "ensemble":
            print(json.dumps(compare(call.work)))
            return
        config = Config.load(call.config, call.set)
        if call.command == "pretrain":
            pretrain(config, call.files, call.output, call.tasks, call.steps)
        else:
            print(
                json.dumps(train_classifier(config, call.files, call.dev, call.output, call.work))
            )
    except (OSError, ValueError) as error:
        sys.exit(f"judou_training: {error}")


if __name__ == "__main__":
    main()
