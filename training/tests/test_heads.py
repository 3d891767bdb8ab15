"""Names, style and the lexicon, and going on from a model that lacks them."""

import itertools
import re
import time
from copy import deepcopy
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
import torch
from conftest import CONFIGS, LINES, judou, onnx_inputs, run_onnx, write_jsonl

from judou_training.common.losses import IGNORED
from judou_training.punctuation import corpus_counts, lexicon, names, style
from judou_training.punctuation.config import (
    Config,
    DataConfig,
    ExportConfig,
    ModelConfig,
    TrainConfig,
)
from judou_training.punctuation.dataset import Dataset
from judou_training.punctuation.export import export
from judou_training.punctuation.finetune import finetune
from judou_training.punctuation.loader import Loader
from judou_training.punctuation.model import Exported
from judou_training.punctuation.model_folder import load_lexicon, load_punctuator, read_manifest
from judou_training.punctuation.narrowing import narrow
from judou_training.punctuation.prepare import prepare
from judou_training.punctuation.reading import stream_of
from judou_training.punctuation.recipe import name_loss
from judou_training.punctuation.scores import score_names
from judou_training.punctuation.teaching import noisy, with_every_stop
from judou_training.punctuation.train import CHECKPOINT, train
from judou_training.punctuation.vocabulary import id_table
from judou_training.punctuation.windows import dev_windows, training_round

DATA = DataConfig(300, 200, 2, name_lists=["open"], name_repeats={"a": 3}, foreign_names=["b"])
PLAIN = Config(
    DATA,
    ModelConfig(width=32, blocks=2, heads=2, bigram_width=8, counts_width=16),
    TrainConfig(steps=20, window=32, batch=8, micro_batch=8, steps_per_round=20, warmup_steps=5),
    ExportConfig("tiny", 1, window=64, margin=8, style={"titles": 0.5}),
)
FULL = replace(
    PLAIN,
    model=replace(PLAIN.model, blocks=4, style=True, lexicon=True, names=True),
    train=replace(
        PLAIN.train,
        steps=100,
        mix={"more": 2, "old": 1, "names": 2},
        old_genres=["commentary"],
        added_rate=0.02,
    ),
)
NAMES = ("有子", "曾子", "子夏", "子貢", "君子", "朋友", "不亦", "十而", "人")


def named(text, source):
    places = itertools.product(range(len(text)), NAMES)
    spans = [[at, at + len(name), "name"] for at, name in places if text.startswith(name, at)]
    return {"source": source, "text": text, "spans": spans, "labelled": ["name"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("heads")
    texts = ["\n".join(LINES[n:] + LINES[:n]) for n in range(8)]
    files = {
        "corpus/train": [
            {"work": f"書{n}", "text": text, "genre": "commentary" if n < 2 else "notes"}
            for n, text in enumerate(texts)
        ],
        "corpus/more": [{"work": "續", "text": text.replace("，", "；")} for text in texts],
        "corpus/dev": [{"work": "驗", "text": texts[0]}],
        "names/train": [named(line, source) for line in LINES for source in "ab"],
        "names/dev": [named(line, "a") for line in LINES],
    }
    for name, records in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        write_jsonl(root / f"{name}.jsonl", records)
    lists = "name\ttype\tsource\n子貢\tperson\topen\n子夏\tperson\tclosed\n"
    (root / "names" / "lists.tsv").write_text(lists, encoding="utf-8")
    prepare(root / "corpus", DATA, root / "names").save(root / "data")
    return root


@pytest.fixture(scope="module")
def data(folder):
    return Dataset.load(folder / "data")


@pytest.fixture(scope="module")
def plain(folder, data):
    train(PLAIN, data, folder / "plain-run")
    export(PLAIN, data, folder / "plain-run", folder / "plain")
    return folder / "plain"


@pytest.fixture(scope="module")
def full(folder, data, plain):
    recipe = train(FULL, data, folder / "full-run", start=plain)
    export(FULL, data, folder / "full-run", folder / "full")
    return recipe.model, folder / "full"


def idle(config):
    return replace(config, train=replace(config.train, steps=0))


def allowed(tags):
    return [{tag for bit, tag in enumerate(names.TAGS) if bits >> bit & 1} for bits in tags]


def test_adjacent_names_part_and_marks_take_no_tag():
    spans = [(1, 3, "place"), (3, 5, "person"), (7, 8, "title")]
    labelled, tags = names.label_names("「吳郡陸機」，詩也", spans, ["name"])
    assert [one.pop() for one in allowed(tags) if len(one) == 1] == [
        *("outside", "begins-place", "inside-place", "begins-person", "inside-person"),
        *("outside", "outside"),
    ]
    assert labelled.pairs[4:6, 2:].tolist() == [[1, 0], [0, 1]]


def test_a_source_says_nothing_of_the_kinds_that_it_does_not_label():
    def unmarked(*complete):
        return allowed(names.label_names("吳", [], complete)[1])[1]

    assert unmarked() == unmarked("title") == set(names.TAGS)
    assert unmarked("person") == {tag for tag in names.TAGS if "person" not in tag}
    assert unmarked("name") == {"outside"}

    logits = torch.randn(1, 2, len(names.TAGS), requires_grad=True)
    loss = name_loss(logits, torch.tensor([[names.ANY_TAG, names.BEGINS]], dtype=torch.uint8))
    loss.backward()
    torch.testing.assert_close(loss, -logits[0, 1].softmax(0)[1:4].sum().log())
    assert logits.grad[0, 0].abs().max() < 1e-6


def test_a_style_is_measured_on_the_rest_of_the_work(data):
    semicolon = style.LABELS.index("；")
    assert (data.extra["more"].styles[:, semicolon] > 0.5).all()
    assert not data.train.styles.any()  # Each of these works is one record.
    assert style.pair_tally("《漢書·樂志》曰：「樂。」史記曰：禮。").tolist() == [[1, 2], [2, 3]]


def test_a_style_is_often_withheld_and_a_foreign_convention_never_is(data):
    def styles(stream):
        settings = replace(FULL.train, mix={stream: 1})
        return training_round(data, settings, {}, 0, 80).inputs.style

    assert 0.3 < styles("more")[..., 0].mean() < 0.7
    assert styles("names")[..., style.FOREIGN_NAMES].mean() == pytest.approx(1 / 4, abs=0.05)
    assert not dev_windows(data, 32).inputs.style.any()


def test_the_lexicon_has_the_chosen_lists_alone(data):
    tokens = id_table(data.spellings)[[ord(one) for one in "曰子貢曰子夏"]]
    found = lexicon.features(data.lexicon, tokens, 0).reshape(6, 3, 3, len(lexicon.KINDS))
    assert np.argwhere(found).tolist() == [[1, 0, 0, 0], [2, 0, 2, 0]]


def test_a_window_s_own_fold_does_not_make_a_title_known():
    word = (7, 8, 9)
    built = lexicon.build([], {word: {3, 5}})
    known = [lexicon.features(built, np.array(word, np.uint16), fold).any() for fold in range(11)]
    assert [fold for fold in range(11) if not known[fold]] == [3, 5]


def test_more_text_changes_neither_the_vocabulary_nor_the_counts(folder, data, tmp_path):
    for name in ("train.jsonl", "dev.jsonl"):
        (tmp_path / name).write_bytes((folder / "corpus" / name).read_bytes())
    without = prepare(tmp_path, DATA)
    assert without.spellings == data.spellings
    for ours, theirs in zip(data.counts, without.counts, strict=True):
        np.testing.assert_array_equal(ours.tables, theirs.tables)


@pytest.mark.parametrize("stream", ["old", "names"])
def test_each_stream_teaches_its_own_head_alone(data, stream):
    windows = training_round(data, replace(FULL.train, mix={stream: 1}), {}, 0, 40)
    assert {
        "old": bool((windows.stops != IGNORED).any() or windows.pair_weights.any()),
        "names": bool((windows.names != names.ANY_TAG).any()),
    } == {name: name == stream for name in ("old", "names")}


def test_streams_keep_to_their_genres_and_repeats(data):
    assert sorted(stream_of(data, "old", FULL.train).order) == [0, 1]
    assert np.bincount(stream_of(data, "names", FULL.train).order).tolist() == [3, 1] * len(LINES)


def test_what_a_model_lacks_starts_without_effect(data, plain, tmp_path):
    grown = train(idle(FULL), data, tmp_path, start=plain).model
    inputs = training_round(data, FULL.train, {}, 0, 16).inputs
    assert len(grown.blocks) == 4 and inputs.style.any() and inputs.lexicon.any()
    torch.testing.assert_close(grown(inputs)[:3], load_punctuator(plain)[0](inputs)[:3])


def test_a_run_may_drop_a_head_but_not_a_block(data, full, tmp_path):
    headless = replace(FULL.model, names=False)
    assert not train(idle(replace(PLAIN, model=headless)), data, tmp_path, full[1]).model.names
    with pytest.raises(ValueError, match="another shape"):
        train(idle(PLAIN), data, tmp_path, full[1])
    with pytest.raises(ValueError, match="`names` must be in both"):
        train(replace(PLAIN, model=FULL.model), data, tmp_path)


def test_a_run_may_go_on_in_a_smaller_shape(data, full, tmp_path):
    small = replace(FULL, model=replace(FULL.model, attention=[1], units=[96, 96, 24, 24]))
    cut = train(idle(small), data, tmp_path, start=full[1]).model
    assert [block.feed_forward[1].out_features for block in cut.blocks] == [96, 96, 24, 24]
    assert [bool(block.attention) for block in cut.blocks] == [False, True, False, False]

    small = replace(small, train=replace(small.train, steps=10, muon_rate=0.001))
    train(small, data, tmp_path, start=full[1])
    export(small, data, tmp_path, tmp_path / "small")
    assert score_names(load_punctuator(tmp_path / "small")[0], data, 32)["name_f1"] > 70
    assert judou("punctuate", "--to=jsonl", "--model", tmp_path / "small", input=LINES[7])


def test_units_that_repeat_others_are_cut_at_no_cost(data, full):
    model = deepcopy(full[0])
    _, up, _, down = model.blocks[0].feed_forward
    up.weight.data[48:], up.bias.data[48:] = up.weight.data[:48], up.bias.data[:48]
    inputs = training_round(data, FULL.train, {}, 0, 64).inputs
    before = model(inputs).hidden
    narrow(model, replace(FULL.model, units=[48, 96, 96, 96]), [inputs])
    assert down.weight.shape == (32, 48)
    torch.testing.assert_close(model(inputs).hidden, before, atol=0.02, rtol=0)


@pytest.mark.parametrize("wrong", ["units = [576]", "attention = [8]"])
def test_a_shape_must_fit_its_blocks(wrong, tmp_path):
    key = wrong.split()[0]
    text = (CONFIGS / "punctuation.toml").read_text(encoding="utf-8")
    (tmp_path / "wrong.toml").write_text(re.sub(f"(?m)^{key} = .*", wrong, text), encoding="utf-8")
    with pytest.raises(ValueError, match=f"wrong.toml: .*`{key}` must"):
        Config.load(tmp_path / "wrong.toml")


def test_the_head_for_names_learns(data, full):
    assert score_names(full[0], data, 32)["name_f1"] > 70


def test_noise_hides_a_character_with_its_bigrams_and_only_where_asked(data):
    clean = training_round(data, FULL.train, {}, 0, 16).inputs
    share = torch.zeros(clean.characters.shape)
    share[8:] = 0.3
    torch.manual_seed(0)
    changed = noisy(clean, share)
    hidden = changed.characters != clean.characters
    assert 0.2 < hidden[8:].float().mean() < 0.4
    assert all(torch.equal(a[:8], b[:8]) for a, b in zip(clean, changed, strict=True))
    assert not changed.ngrams[hidden].any()
    assert not changed.ngrams[:, 1:, 0][hidden[:, :-1]].any()
    assert not changed.ngrams[:, :-1, 1][hidden[:, 1:]].any()


def test_a_teacher_of_names_is_told_every_stop(data):
    settings = replace(FULL.train, mix={"more": 1})
    told = training_round(data, replace(settings, stops_told=True), {}, 0, 32).inputs.known
    assert told[..., 0].all()
    assert torch.equal(with_every_stop(training_round(data, settings, {}, 0, 32)).known, told)


def test_a_student_learns_names_from_its_teacher_alone(data, plain, full, tmp_path):
    # With a mix like this, the run ends before it reaches a window of labelled names.
    settings = replace(FULL.train, steps=120, mix={"train": 960, "names": 1}, teacher=str(full[1]))
    config = replace(FULL, train=settings)
    student = train(config, data, tmp_path / "run", start=plain).model
    assert score_names(student, data, 32)["name_f1"] > 60
    with pytest.raises(ValueError, match="plain: has no head for names"):
        train(replace(config, train=replace(settings, teacher=str(plain))), data, tmp_path / "no")


def test_export_softens_the_names(folder, data, full, tmp_path):
    config = replace(FULL, export=replace(FULL.export, name_temperature=2))
    export(config, data, folder / "full-run", tmp_path)
    softened = load_punctuator(tmp_path)[0].names.weight
    torch.testing.assert_close(2 * softened, full[0].names.weight, atol=0.01, rtol=0.01)


@pytest.mark.parametrize(("file", "within"), [("float16", 0.03), ("int8", 0.3)])
def test_the_exported_network_reads_every_input_and_gives_every_head(data, full, file, within):
    model, path = full
    inputs = onnx_inputs(training_round(data, FULL.train, {}, 0, 16))
    found = run_onnx(path / f"model.{file}.onnx", inputs)
    with torch.no_grad():
        wanted = Exported(model)(*inputs.values())
    assert [one.shape[2] for one in found] == [8, 10, 32, 3]
    for theirs, ours in zip(found, wanted, strict=True):
        np.testing.assert_allclose(theirs, ours, atol=within)
        assert np.abs(theirs - ours.numpy()).mean() < within / 10
    for name in ("style", "lexicon"):
        without = run_onnx(path / f"model.{file}.onnx", inputs | {name: 0 * inputs[name]})
        assert np.abs(without[0] - found[0]).max() > 0.01


def test_the_product_suggests_and_scores_names(folder, full, plain):
    gold = folder / "names" / "dev.jsonl"
    [scores] = judou("evaluate", gold, "--json", "--model", full[1])
    assert scores["names"]["f1"] > 70
    assert scores["names"]["support"] == sum(len(named(line, "a")["spans"]) for line in LINES)
    assert "names" not in judou("evaluate", gold, "--json", "--model", plain)[0]

    def record(model):
        return judou("punctuate", "--to=jsonl", "--model", model, input=f"𠀀\U000e0100{LINES[7]}")[
            0
        ]

    found = record(full[1])
    assert "君子" in [found["text"][name["from"] : name["to"]] for name in found["names"]]
    assert "names" not in record(plain)


def test_a_model_folder_holds_all_that_is_needed_to_go_on(data, full, tmp_path):
    model, path = full
    assert read_manifest(path)["style"][style.LABELS.index("titles")] == 0.5
    everything = data.lexicon.kinds[corpus_counts.FOLDS]
    np.testing.assert_array_equal(load_lexicon(path).kinds[0], everything)
    again = train(idle(FULL), data, tmp_path, start=path).model
    torch.testing.assert_close(again.state_dict(), model.state_dict(), rtol=2e-3, atol=1e-4)


def test_a_later_run_reads_on_from_where_the_model_stopped(data, full, tmp_path):
    read = read_manifest(full[1])["training"]["read"]
    assert read == {"train": 5120, "more": 10240, "old": 5120, "names": 10240}
    short = replace(FULL, train=replace(FULL.train, steps=1))
    drawn = train(short, data, tmp_path, start=full[1]).windows

    def corpus_rows(windows):
        return sorted(windows.inputs.characters[(windows.pair_weights.any((1, 2)))].tolist())

    def rows_from(first):
        return training_round(data, FULL.train, {}, first, 8).inputs.characters.tolist()

    assert corpus_rows(drawn) and all(row in rows_from(800) for row in corpus_rows(drawn))
    assert not all(row in rows_from(0) for row in corpus_rows(drawn))
    assert torch.load(tmp_path / CHECKPOINT)["read"]["more"] == 10240 + 128


def test_fine_tuning_keeps_the_heads_and_the_lexicon(data, full, tmp_path):
    lessons = write_jsonl(tmp_path / "gold.jsonl", [{"text": line} for line in LINES])
    finetune(full[1], [lessons], tmp_path / "mine", epochs=5)
    assert read_manifest(tmp_path / "mine")["files"].keys() >= {"lexicon"}
    assert score_names(load_punctuator(tmp_path / "mine")[0], data, 32)["name_f1"] > 70


def test_a_run_ends_on_time_with_its_rate_decayed(data, tmp_path, monkeypatch):
    # By this clock a step takes a second at first, and later three.
    ticks = [1e9]
    stepped = torch.optim.SparseAdam.step

    def step(optimiser):
        ticks.append(ticks[-1] + (1 if len(ticks) <= 30 else 3))
        stepped(optimiser)

    monkeypatch.setattr(torch.optim.SparseAdam, "step", step)
    for clock in ("time", "monotonic"):
        monkeypatch.setattr(time, clock, lambda: ticks[-1])
    [muon, *_] = train(PLAIN, data, tmp_path, until=datetime.fromtimestamp(1e9 + 90)).optimisers
    assert torch.load(tmp_path / CHECKPOINT)["step"] == 50
    assert 0 < muon.param_groups[0]["lr"] < muon.defaults["lr"] / 20


def test_workers_cut_the_same_rounds(data):
    loader = Loader(data, FULL.train, workers=1)
    for rows in [(0, 160), (160, 160), (320, 24)]:
        wanted = training_round(data, FULL.train, {"more": 7}, *rows)
        torch.testing.assert_close(loader.round({"more": 7}, *rows), wanted, rtol=0, atol=0)
    loader.close()


def test_the_steps_of_the_recipe_fit_together():
    steps = ("punctuation", "names-teacher", "punctuation-names")
    first, teacher, last = (Config.load(CONFIGS / f"{step}.toml") for step in steps)
    assert teacher.data == last.data
    assert replace(last.data, name_lists=(), name_repeats={}, foreign_names=()) == first.data
    assert replace(first.model, names=True) == teacher.model == last.model
