"""From a scholar's labelled file to a folder that the product runs."""

import json
import random

import pytest
from conftest import GOLD, LINES, ROOT, judou, write_jsonl

from judou_training.classify.config import Config
from judou_training.classify.ensembles import compare
from judou_training.classify.items import read_items
from judou_training.classify.pretrain import TASKS, pretrain
from judou_training.classify.run import train_classifier
from judou_training.classify.verse import quatrains


def config_of(*settings, tmp_path):
    (tmp_path / "config.toml").write_text(
        "encoder = {width = 32, layers = 1}\nfit = {rate = 0.01, head_rate = 0.01, batch = 8}"
    )
    return Config.load(tmp_path / "config.toml", settings)


@pytest.fixture
def table(tmp_path):
    """As a spreadsheet saves it. Each label is told by one character."""
    draw = random.Random(0)
    rows = ["text;label;second;喜;怒"]
    for n in range(90):
        filler = "".join(draw.sample("这个天地人山水日月的了是", 5))
        rows.append(
            f"{filler}{'喜怒平'[n % 3]};{'abc'[n % 3]};{filler};{int(n % 3 == 0)};{int(n % 3 == 1)}"
        )
    (tmp_path / "table.csv").write_text("\r\n".join(rows), encoding="gb18030")
    return tmp_path / "table.csv"


def product_scores(model, table):
    judou("classify", model, table, "--scores", model / "scores.json")
    return json.loads((model / "scores.json").read_text())


@pytest.mark.parametrize(
    "settings",
    [
        ['encoder.name="cnn"', "techniques.folds=2"],
        ['encoder.name="rnn"', 'encoder.pooling="attention"'],
        ['encoder.name="bert"', 'task.pair_field="second"', "fit.rate=0.002"],
        [f"encoder.name='{ROOT / 'models' / 'punctuation'}'", "fit.rate=0.001"],
    ],
)
def test_a_labelled_table_trains_a_model_that_the_product_runs(settings, table, tmp_path):
    dev = train_classifier(
        config_of(*settings, tmp_path=tmp_path), [table], table, tmp_path / "model", None
    )
    assert dev["accuracy"] > 0.9
    assert product_scores(tmp_path / "model", table)["accuracy"] == pytest.approx(
        dev["accuracy"], abs=0.03
    )


def test_the_multi_label_head(tmp_path):
    rows = [
        {"text": "天地" + "喜" * (n % 2) + "怒" * (n % 3 == 0), "喜": n % 2, "怒": int(n % 3 == 0)}
        for n in range(90)
    ]
    file = write_jsonl(tmp_path / "rows.jsonl", rows)
    train_classifier(
        config_of('task.head="multi"', "fit.epochs=20", tmp_path=tmp_path),
        [file],
        file,
        tmp_path / "model",
        None,
    )
    assert [row["labels"] for row in judou("classify", tmp_path / "model", file)[:4]] == [
        ["怒"],
        ["喜"],
        [],
        ["喜", "怒"],
    ]


def test_the_per_token_head(tmp_path):
    file = write_jsonl(tmp_path / "corpus.jsonl", [{"text": line} for line in LINES * 8])
    train_classifier(
        config_of('task.head="tokens"', tmp_path=tmp_path), [file], file, tmp_path / "model", None
    )
    assert judou("classify", tmp_path / "model", input="子曰巧言")[0]["tags"] == [
        "begin",
        "end",
        "begin",
        "inside",
    ]


def test_a_teacher_a_student_pseudo_labels_and_their_ensemble(table, tmp_path):
    runs = {
        "teacher": ["techniques.teach=true", "encoder.layers=2", f"techniques.unlabelled='{GOLD}'"],
        "student": [
            f"techniques.teacher='{tmp_path / 'teacher'}'",
            f"techniques.unlabelled='{GOLD}'",
        ],
        "pseudo": [f"techniques.pseudo_labels='{table}'"],
    }
    for name, settings in runs.items():
        train_classifier(
            config_of(*settings, tmp_path=tmp_path),
            [table],
            table,
            tmp_path / name / "model",
            tmp_path / name,
        )
    scores = compare([tmp_path / name for name in runs])
    assert min(scores["mean"], scores["vote"], scores["stacking"]) > 0.9


def test_a_student_learns_from_excerpts_what_no_label_tells_it(table, tmp_path):
    shared = ["encoder.by_sentence=true", "techniques.excerpts=2", "fit.fit_bias=false"]
    teacher = config_of(*shared, "techniques.teach=true", tmp_path=tmp_path)
    train_classifier(teacher, [table], table, tmp_path / "model", tmp_path / "teacher")
    settings = [f"techniques.teacher='{tmp_path / 'teacher'}'", "encoder.dilated=true"]
    settings += ['task.labels=["a", "b", "c"]', "encoder.layers=2", "encoder.input_dropout=0.1"]
    texts = [{"text": item.text} for item in read_items(table, teacher.task)]
    student = config_of(*shared, *settings, tmp_path=tmp_path)
    file = write_jsonl(tmp_path / "texts.jsonl", texts)
    train_classifier(student, [file], table, tmp_path / "model", None)
    assert product_scores(tmp_path / "model", table)["accuracy"] > 0.9


def test_associations_carry_labels_to_characters_and_pairs_that_had_none(tmp_path):
    """春 and 秋, and the two orders of 天地, are met only in unlabelled verse."""
    draw = random.Random(0)
    moods = {
        "glad": ["喜", "乐", "笑", "南北", "春", "天地"],
        "sad": ["愁", "泪", "悲", "北南", "秋", "地天"],
    }

    def poem(words):
        return "|".join(
            "".join(draw.choices("山水日月", k=2) + [draw.choice(words)]) for _ in "1234"
        )

    verse = tmp_path / "verse.txt"
    verse.write_text("\n".join(poem(words) for words in [*moods.values()] * 400), "utf-8")
    rows = [{"text": poem(words[:4]), "label": mood} for mood, words in [*moods.items()] * 60]
    file = write_jsonl(tmp_path / "rows.jsonl", rows)
    settings = ['encoder.name="associations"', f"encoder.texts='{verse}'", "task.lines=true"]
    train_classifier(
        config_of(*settings, "encoder.width=4", tmp_path=tmp_path),
        [file],
        file,
        tmp_path / "model",
        None,
    )
    found = judou("classify", tmp_path / "model", input="山水春\n山水秋\n山天地\n山地天")
    assert [row["label"] for row in found] == ["glad", "sad", "glad", "sad"]


def test_a_partner_reads_the_first_models_tokens_and_shares_the_result(table, tmp_path):
    def scores(name, partners):
        config = config_of("fit.head_rate=0", "fit.rate=0", partners, tmp_path=tmp_path)
        train_classifier(config, [table], table, tmp_path / name, None)
        return product_scores(tmp_path / name, table)["macroF1"]

    partner = (
        '{encoder = {name = "rnn", width = 16}, fit = {rate = 0.02, head_rate = 0.02, batch = 8}}'
    )
    assert scores("alone", "partners = []") < 0.7
    assert scores("both", f"partners = [{partner}]") > 0.9


def test_verse_is_found_in_a_corpus_but_for_poems_that_are_held_out(tmp_path):
    kept, held = "白日依山盡，黃河入海流。欲窮千里目，更上一層樓。", "床前明月光，疑是地上霜。" * 2
    corpus = write_jsonl(
        tmp_path / "corpus.jsonl", [{"text": f"詩曰：{kept}\n{held}{LINES[0]}"}] * 2
    )
    dev = write_jsonl(tmp_path / "dev.jsonl", [{"poem": "疑是地上霜|举头望明月"}])
    assert quatrains([corpus], [dev]) == ["白日依山尽|黄河入海流|欲穷千里目|更上一层楼"]


def test_pretraining_lowers_the_loss_and_gives_an_encoder(tmp_path):
    config = config_of('encoder.name="bert"', "fit.rate=0.003", tmp_path=tmp_path)
    losses = pretrain(config, [GOLD], tmp_path / "encoder", TASKS, 80)
    assert losses[76] < losses[0] - 0.2
    file = write_jsonl(
        tmp_path / "rows.jsonl", [{"text": line, "label": "詩" in line} for line in LINES * 4]
    )
    settings = [f"encoder.name='{tmp_path / 'encoder'}'", "fit.rate=0.002", "fit.epochs=20"]
    assert (
        train_classifier(
            config_of(*settings, tmp_path=tmp_path), [file], file, tmp_path / "model", None
        )["accuracy"]
        == 1
    )


def test_a_missing_column_names_those_found(table, tmp_path):
    with pytest.raises(ValueError, match='table.csv: has no column "正文"; it has text, label'):
        train_classifier(
            config_of('task.text_field="正文"', tmp_path=tmp_path), [table], table, tmp_path, None
        )
