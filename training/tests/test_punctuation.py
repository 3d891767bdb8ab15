import itertools
import shutil
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from conftest import CONFIGS, GOLD, LINES, ROOT, judou, onnx_inputs, run, run_onnx, write_jsonl

from judou_training.baselines.layers import Residual
from judou_training.baselines.sequences import draw_span, plausible_records
from judou_training.common.corpus import label
from judou_training.common.losses import IGNORED
from judou_training.punctuation.config import Config, PublishedConfig
from judou_training.punctuation.export import export
from judou_training.punctuation.finetune import finetune, read_lessons
from judou_training.punctuation.model import Exported
from judou_training.punctuation.model_folder import load_punctuator, read_manifest
from judou_training.punctuation.train import CHECKPOINT, recipe_for, score, train
from judou_training.punctuation.vocabulary import PARAGRAPH_ID
from judou_training.punctuation.windows import dev_windows, pair_targets, training_round

TINY = """
data = {characters = 300, bigrams = 200, least_count = 2}
model = {width = 32, blocks = 2, heads = 2, bigram_width = 8, counts_width = 16}
export = {name = "tiny", version = 1, window = 64, margin = 8}
[train]
steps = 60
window = 32
batch = 8
micro_batch = 4
steps_per_round = 20
warmup_steps = 5
"""


@pytest.fixture(scope="module")
def tiny(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "tiny.toml").write_text(TINY)
    config = Config.load(folder / "tiny.toml")
    recipe = train(config, data, folder / "run")
    export(config, data, folder / "run", folder / "model")
    return config, recipe, folder


def test_labels_are_read_through_notes():
    labelled = label("曰：「學（注，也）而。」")
    assert "".join(map(chr, labelled.code_points)) == "\x01曰學而\x02注也"
    assert labelled.stops.tolist() == [0, 5, 0, 2, 0, 1, 0]
    assert labelled.pairs[:4, :2].tolist() == [[0, 0], [1, 0], [0, 0], [0, 1]]


def test_pairs_are_masked_where_unmarked_or_unbalanced():
    labelled = label("「甲」\n「乙")
    tokens = np.where(labelled.code_points == 1, PARAGRAPH_ID, 9)
    _, weights = pair_targets(tokens, labelled.pairs, np.array([True, False]))
    assert weights[:, 0].tolist() == [True, True, False, False]
    assert not weights[:, 2].any()


def test_a_tiny_model_learns_and_runs_in_the_product(tiny):
    _, recipe, folder = tiny
    assert score(recipe)["break_f1"] > 80
    assert judou("evaluate", GOLD, "--json", "--model", folder / "model")[0]["break"]["f1"] > 80


@pytest.mark.parametrize(
    ("file", "within", "length"), [("model.float16.onnx", 0.005, 40), ("model.int8.onnx", 0.1, 30)]
)
def test_onnx_agrees_with_pytorch_and_a_gpu_may_pad(tiny, data, file, within, length):
    _, recipe, folder = tiny
    windows = dev_windows(data, 40)
    inputs = onnx_inputs(windows)
    with torch.no_grad():
        stops, pairs, _ = Exported(recipe.model)(*(one[:, :30] for one in inputs.values()))
    inputs["characters"][:, 30:] = 0
    found = run_onnx(folder / "model" / file, {k: one[:, :length] for k, one in inputs.items()})
    assert np.abs(found[0][:, :30] - stops.numpy()).max() < within
    assert np.abs(found[1][:, :30] - pairs.numpy()).max() < within


def test_a_temperature_softens_the_exported_stops(tiny, data, tmp_path):
    config, recipe, folder = tiny
    warm = replace(config, export=replace(config.export, temperature=2))
    export(warm, data, folder / "run", tmp_path)
    inputs = dev_windows(data, 40).inputs
    torch.testing.assert_close(
        load_punctuator(tmp_path)[0](inputs)[0], recipe.model(inputs)[0] / 2, rtol=0, atol=0.02
    )


def test_a_resumed_run_is_the_same_run(tiny, data, tmp_path):
    config, whole, _ = tiny
    train(config, data, tmp_path, stop_at=20)
    assert torch.load(tmp_path / CHECKPOINT)["step"] == 20
    torch.testing.assert_close(
        train(config, data, tmp_path).model.state_dict(), whole.model.state_dict(), rtol=0, atol=0
    )


def test_a_run_fits_its_steps_to_its_cpu_minutes_across_a_resume(tiny, data, tmp_path, monkeypatch):
    # By this clock a round of 20 steps takes a minute.
    monkeypatch.setattr(time, "process_time", itertools.count(step=60).__next__)
    config = replace(tiny[0], train=replace(tiny[0].train, cpu_minutes=4.5))
    train(config, data, tmp_path, stop_at=20)
    [muon, *_] = train(config, data, tmp_path).optimisers
    assert torch.load(tmp_path / CHECKPOINT)["step"] == 90
    assert 0 < muon.param_groups[0]["lr"] < muon.defaults["lr"] / 20


def test_training_goes_on_from_a_model_folder(tiny, data, tmp_path):
    config, whole, folder = tiny
    idle = replace(config, train=replace(config.train, steps=0))
    started = train(idle, data, tmp_path, start=folder / "model")
    torch.testing.assert_close(
        started.model.state_dict(), whole.model.state_dict(), rtol=2e-3, atol=1e-4
    )


def test_a_model_names_every_network_that_it_continues(tiny, data, tmp_path):
    config, _, folder = tiny
    earlier = []
    for stage in (tmp_path / "second", tmp_path / "third"):
        earlier.append(read_manifest(folder / "model")["files"]["cpu"]["sha256"])
        train(config, data, stage / "run", start=folder / "model", stop_at=20)
        train(config, data, stage / "run", stop_at=40)
        export(config, data, stage / "run", stage / "model")
        assert read_manifest(stage / "model")["continues"] == earlier
        folder = stage


def test_two_processes_share_a_run(tiny, data, tmp_path):
    config, _, folder = tiny
    data.save(tmp_path / "data")
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--standalone",
        "--local-addr=127.0.0.1",
    ]
    call = ["train", folder / "tiny.toml", tmp_path / "data", tmp_path / "run", "--threads=1"]
    run(*torchrun, "-m", "judou_training", *call, cwd=ROOT / "training", timeout=300)
    assert torch.load(tmp_path / "run" / CHECKPOINT)["characters_seen"] == 60 * 8 * 32
    assert score(train(config, data, tmp_path / "run"))["break_f1"] > 80


def test_fine_tuning_follows_confirmed_gaps_and_keep_holds_it_back(tiny, data, tmp_path):
    base = tiny[2] / "model"
    habit = write_jsonl(
        tmp_path / "gold.jsonl", [{"text": line.replace("，", "；")} for line in LINES]
    )
    inputs = dev_windows(data, 32).inputs

    def semicolons(keep):
        finetune(base, [habit], tmp_path / "mine", epochs=30, rate=3e-3, keep=keep)
        with torch.no_grad():
            return (load_punctuator(tmp_path / "mine")[0](inputs)[0].argmax(2) == 4).sum()

    assert semicolons(keep=0) > semicolons(keep=20) + 10
    assert (
        read_manifest(tmp_path / "mine")["adaptedFrom"]
        == read_manifest(base)["files"]["cpu"]["sha256"]
    )
    assert judou("evaluate", GOLD, "--json", "--model", tmp_path / "mine")[0]["model"] == "mine@1"


def test_a_library_gives_only_its_confirmed_gaps(tmp_path):
    # A copy, since opening an old library migrates it.
    library = shutil.copy(ROOT / "test" / "fixtures" / "format-1" / "library.sqlite", tmp_path)
    lessons = list(read_lessons(Path(library)))
    assert [stops[stops != IGNORED].tolist() for _, stops in lessons] == [[7]]


def shrunk(name):
    config = Config.load(CONFIGS / "published" / f"{name}.toml")
    assert isinstance(config.model, PublishedConfig)
    sizes = {
        "width": 32,
        "layers": 1,
        "heads": 2,
        "decoder_width": 32,
        "decoder_layers": 1,
        "decoder_heads": 2,
    }
    rates = {
        "rate": 0.25 if name == "bilstm" else 0.01,
        "pretraining_steps": 10 * (name == "bert-cnn"),
        "dropout": 0,
    }
    steps = {
        "steps": 900 if name == "encoder-decoder" else 100,
        "batch": 8,
        "micro_batch": 8,
        "window": 48,
        "warmup_steps": 20,
    }
    return replace(
        config,
        model=replace(config.model, **sizes, **rates),
        train=replace(config.train, **steps),
        export=replace(config.export, window=48, margin=8),
    )


@pytest.mark.parametrize("name", ["encoder-decoder", "bilstm", "bert-cnn"])
def test_a_published_architecture_trains_exports_and_runs(name, data, tmp_path):
    config = shrunk(name)
    recipe = train(config, data, tmp_path)
    export(config, data, tmp_path, tmp_path / "model")
    characters = dev_windows(data, 40).inputs.characters[:2].int()
    [found] = run_onnx(tmp_path / "model" / "model.float16.onnx", {"characters": characters})
    assert np.abs(found - recipe.model(characters).detach().numpy()).max() < 0.02
    assert judou("evaluate", GOLD, "--json", "--model", tmp_path / "model")[0]["break"]["f1"] > 50


def test_admin_scales_grow_with_depth_and_the_rate_falls_as_a_root(data):
    recipe = recipe_for(shrunk("encoder-decoder"), data)
    first, second = (
        one.omega[0] for one in recipe.model.encoder.modules() if isinstance(one, Residual)
    )
    assert second > first != 1
    assert [recipe.rate_share(step, 900) for step in (9, 19, 79)] == [0.5, 1, 0.5]


def test_the_ratio_filter_and_paragraph_joining(data):
    assert len(plausible_records(data.train, (0.7, 6.5))) == 8
    assert len(plausible_records(data.train, (5, 6.5))) == 0
    random = np.random.default_rng(0)
    spans = [data.train.tokens[draw_span(data.train, 0, 100, 200, random)] for _ in range(200)]
    assert max(map(len, spans)) <= 200
    assert 50 < sum((span[1:-1] == PARAGRAPH_ID).any() for span in spans) < 120


def test_every_pass_reads_the_corpus_in_one_order(tiny, data):
    size = len(data.train.tokens)
    settings = replace(tiny[0].train, window=size)
    first, second = (training_round(data, settings, {}, n, 1).inputs.characters for n in (0, 1))
    assert first.equal(second)
    assert first[0].tolist() != data.train.tokens.tolist()


@pytest.mark.parametrize("slope", [0, 2])
def test_decoding_a_label_at_a_time_matches_training(data, slope):
    config = shrunk("encoder-decoder")
    config = replace(config, model=replace(config.model, alignment_slope=slope))
    model = recipe_for(config, data).model
    characters = dev_windows(data, 40).inputs.characters[:2]
    chances = model(characters)
    torch.testing.assert_close(chances, model.logits(characters, chances.argmax(2)).softmax(2))
