import json
import shutil
import subprocess
from pathlib import Path

import pytest
import torch

from judou_training.punctuation.config import DataConfig
from judou_training.punctuation.prepare import prepare

ROOT = Path(__file__).parents[2]
CONFIGS = ROOT / "training" / "configs"
GOLD = ROOT / "test" / "fixtures" / "punctuated.txt"
LINES = GOLD.read_text(encoding="utf-8").split()
NODE = shutil.which("node", path=ROOT / "node_modules" / ".bin") or "node"

torch.set_num_threads(1)


def run(*call, **options):
    done = subprocess.run(
        [str(part) for part in call], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def judou(*call, **options):
    """The built command's JSON lines."""
    return [
        json.loads(line)
        for line in run(NODE, ROOT / "dist" / "judou.cjs", *call, **options).splitlines()
    ]


def onnx_inputs(windows):
    return {
        name: one.int() if one.dtype == torch.int64 else one.float()
        for name, one in windows.inputs._asdict().items()
    }


def run_onnx(path, inputs):
    import onnxruntime  # After the trainer, which turns its telemetry off.

    session = onnxruntime.InferenceSession(path)
    return session.run(None, {one.name: inputs[one.name].numpy() for one in session.get_inputs()})


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    corpus = tmp_path_factory.mktemp("corpus")
    works = [{"work": f"書{n}", "text": "\n".join(LINES[n:] + LINES[:n])} for n in range(8)]
    write_jsonl(corpus / "train.jsonl", works)
    write_jsonl(corpus / "dev.jsonl", works[:1])
    return prepare(corpus, DataConfig(characters=300, bigrams=200, least_count=2))
