"""`python -m judou_training.classify train|pretrain|ensemble|verse`."""

import argparse
import json
import sys
from pathlib import Path

from .config import Config
from .ensembles import compare
from .pretrain import TASKS, pretrain
from .run import train_classifier
from .verse import quatrains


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
    finding = commands.add_parser("verse", help="write the quatrains of a punctuation corpus")
    finding.add_argument("corpus", type=Path, nargs="+")
    finding.add_argument("--without", type=Path, nargs="+", default=[], help="poems to leave out")
    finding.add_argument("-o", "--output", type=Path, required=True, help="the file to write")
    return parser


def main() -> None:
    call = _parser().parse_args()
    try:
        if call.command == "ensemble":
            print(json.dumps(compare(call.work)))
            return
        if call.command == "verse":
            call.output.parent.mkdir(parents=True, exist_ok=True)
            call.output.write_text("\n".join(quatrains(call.corpus, call.without)), "utf-8")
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
