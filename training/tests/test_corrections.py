"""From labels corrected in the app, through their export, to a model that gives them back."""

import json

import pytest
from conftest import NODE, ROOT, judou, run

from judou_training.classify.config import Config
from judou_training.classify.run import train_classifier

FILLERS = [one + other for one in "天地人山" for other in "水日月"]
MULTI = {"head": "multi", "groups": ["乐", "苦"], "labels": ["no", "yes"]}


@pytest.fixture(scope="module")
def bundle():
    """Within the checkout, where it finds SQLite."""
    path = ROOT / "test-results" / "correcting.cjs"
    flags = ["--bundle", "--platform=node", "--main-fields=module,main"]
    source, native = ROOT / "test/support/correcting.ts", "--external:better-sqlite3"
    run(ROOT / "node_modules/.bin/esbuild", source, *flags, native, f"--outfile={path}")
    return path


@pytest.fixture
def taught(bundle, tmp_path):
    """`labels` has the corrections of every text that begins with a character."""

    def results(model, changes, head, labels):
        corrections = [
            [{"text": f"{key}，{filler}", "before": "诗曰：", "after": filler}, group, label]
            for key, given in labels.items()
            for filler in FILLERS
            for group, label in given.items()
        ]
        question = {"home": tmp_path, "folder": ROOT / "models" / model, "head": changes}
        file = tmp_path / "corrections.jsonl"
        lines = run(
            NODE,
            bundle,
            input=json.dumps(question | {"corrections": corrections}, default=str),
        )
        file.write_text(lines, encoding="utf-8")
        fit = {"rate": 0.01, "head_rate": 0.01, "batch": 4, "fit_bias": False}
        config = Config.of({"task": {"head": head}, "encoder": {"width": 32}, "fit": fit})
        dev = train_classifier(config, [file], file, tmp_path / "model", None)
        assert dev["macroF1"] == 1
        return judou("classify", tmp_path / "model", input="喜，天水\n怒，天水")

    return results


def test_one_label(taught):
    found = taught("poem", {}, "single", {"喜": {"": "positive"}, "怒": {"": "negative"}})
    assert [row["label"] for row in found] == ["positive", "negative"]


def test_some_aspects_of_each_review(taught):
    glad = {"dish_taste": "positive", "price_level": "unmentioned", "dish_look": "neutral"}
    angry = {"dish_taste": "negative", "price_level": "negative"}
    first, second = (
        {name: aspect["label"] or "unmentioned" for name, aspect in row["aspects"].items()}
        for row in taught("reviews", {}, "aspects", {"喜": glad, "怒": angry})
    )
    assert first == glad
    assert second.items() >= angry.items()


def test_several_labels(taught):
    labels = {"喜": {"乐": "yes", "苦": "no"}, "怒": {"乐": "no", "苦": "yes"}}
    assert [row["labels"] for row in taught("sentiment", MULTI, "multi", labels)] == [
        ["乐"],
        ["苦"],
    ]


def test_the_tags_of_some_characters(taught):
    labels = {"喜": {"0": "positive", "1": "none"}, "怒": {"0": "negative"}}
    first, second = taught("sentiment", {"head": "tokens"}, "tokens", labels)
    assert [first["tags"][0], first["tags"][2], second["tags"][0]] == [
        "positive",
        "none",
        "negative",
    ]
