"""TypeScript must feed each shipped model exactly what Python trained it on."""

import json
import re
import shutil
from dataclasses import asdict

import numpy as np
import pytest
from conftest import CONFIGS, LINES, NODE, ROOT, run
from tokenizers import Tokenizer

from judou_training.classify.config import Config
from judou_training.classify.items import Item
from judou_training.classify.tokens import Tokens
from judou_training.common.corpus import label
from judou_training.common.manifest import write_manifest
from judou_training.punctuation import book_counts, corpus_counts, lexicon, ngrams, style
from judou_training.punctuation.model_folder import load_lexicon, load_ngrams, read_manifest
from judou_training.punctuation.vocabulary import PARAGRAPH_ID, id_table
from judou_training.punctuation.windows import breaks_alone, settled

TEXTS = [
    "回复@小明:這家店的菜真好吃😀，服务也不错！！ 人均￥85.5，WiFi很快~",
    "白日依山盡|黃河入海流|欲窮千里目|更上一層樓",
    "  Ｆｕｌｌ－width café\tnaïve\n[CLS] </s> ①㈱ 𠀀𠀁 葛\U000e0100 かな 한글…",
    *LINES,
]

# The gaps at a passage's bounds take no stop, so the product leaves them uncounted.
CONFIRMED = f"鯤{''.join(LINES[5:])}鵬。"

TEXT = LINES[0] + LINES[8] + "德行：顏淵、閔子騫；言語：宰我、子貢。"
CURSOR = 100


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    bundle = tmp_path_factory.mktemp("twins") / "twins.cjs"
    flags = [
        "--bundle",
        "--platform=node",
        "--main-fields=module,main",
        "--external:onnxruntime-node",
    ]
    run(
        ROOT / "node_modules/.bin/esbuild",
        ROOT / "test/support/twins.ts",
        *flags,
        f"--outfile={bundle}",
    )
    return lambda **question: json.loads(run(NODE, bundle, input=json.dumps(question, default=str)))


@pytest.mark.parametrize("name", ["sentiment", "poem", "reviews"])
def test_a_classifier_s_tokens(name, typescript):
    folder = ROOT / "models" / name
    config = Config.load(CONFIGS / "classifiers" / f"{name}.toml")
    tokens = Tokens(Tokenizer.from_file(str(folder / "tokenizer.json")), config)
    items = [Item(text[:60], before="".join(LINES), after="然后呢") for text in TEXTS]
    assert typescript(folder=folder, items=list(map(asdict, items))) == [
        asdict(tokens.encode(item)) for item in items
    ]


def assert_twins(typescript, folder, text, existing, decided, known_of):
    """Every input, for a window from the middle of the text and for one that holds all of it."""
    manifest = read_manifest(folder)
    ids = id_table((folder / "vocabulary.txt").read_text(encoding="utf-8").split("\n")[:-1])
    labelled, confirmed = label(text), label(CONFIRMED)
    tokens, earlier = (
        np.append(ids[one.code_points], np.uint16(PARAGRAPH_ID)) for one in (labelled, confirmed)
    )
    bigrams, counts = load_ngrams(folder)
    mix = np.array(manifest["stopMix"])
    stops = np.append(confirmed.stops, np.uint8(0))
    wanted = {
        "characters": tokens,
        "ngrams": ngrams.bigram_ids(bigrams, tokens),
        "corpus_counts": corpus_counts.features(counts, tokens, 0),
        "book_counts": book_counts.features(tokens, earlier, stops, mix),
        "known": known_of(labelled.stops.astype(np.int64), labelled.pairs > 0),
    }
    if "style" in manifest:
        wanted["style"] = np.tile(manifest["style"], (len(tokens), 1))
        wanted["lexicon"] = lexicon.features(load_lexicon(folder), tokens, 0)
    question = {"text": text, "confirmed": CONFIRMED, "existing": existing, "decided": decided}
    for first, last in [(1, len(tokens) - 2), (35, 70)]:
        found = typescript(folder=folder, **question, **{"from": first, "to": last})
        assert found.keys() == wanted.keys()
        for name, whole in wanted.items():
            ours = whole[first:last]
            theirs = np.reshape(found[name], ours.shape)
            np.testing.assert_allclose(theirs, ours, atol=1e-5, err_msg=name)
    return wanted


def before_a_cursor(stops, pairs):
    return settled(stops, pairs) * (np.arange(len(stops)) < CURSOR)[:, None]


def marks_of_the_source(stops, pairs):
    """A gap that holds a paired mark alone may yet take a stop."""
    return settled(stops, pairs) * np.stack([stops > 0, (stops > 0) | pairs.any(1)], 1)


def every_break(stops, pairs):
    return np.stack([breaks_alone(stops), 0 * stops], 1)


@pytest.mark.parametrize(
    ("text", "existing", "decided", "known_of"),
    [
        (TEXT, "redo", CURSOR, before_a_cursor),
        (TEXT, "keep", 0, marks_of_the_source),
        (re.sub("[「」『』《》]", "", TEXT), "upgrade", 0, every_break),
    ],
    ids=["cursor", "keep", "upgrade"],
)
def test_the_punctuator_s_inputs(typescript, text, existing, decided, known_of):
    assert_twins(typescript, ROOT / "models" / "punctuation", text, existing, decided, known_of)


def test_the_lexicon_and_the_style(typescript, tmp_path):
    """With a word of every length and kind, some of them across the window's edges."""
    shutil.copytree(ROOT / "models" / "punctuation", tmp_path, dirs_exist_ok=True)
    manifest = read_manifest(tmp_path)
    ids = id_table((tmp_path / "vocabulary.txt").read_text(encoding="utf-8").split("\n")[:-1])
    tokens = ids[label(TEXT).code_points].tolist()
    words = [(tuple(tokens[at : at + 2 + at % 7]), lexicon.KINDS[at % 5]) for at in range(1, 106)]
    (tmp_path / "lexicon.bin").write_bytes(lexicon.build(words, {}).to_bytes())
    manifest["capabilities"] += ["style", "lexicon"]
    manifest["style"] = style.vector({"quotes": 0.25, "titles": 0.5})
    files = {role: file["name"] for role, file in manifest["files"].items()}
    write_manifest(tmp_path, manifest, files | {"lexicon": "lexicon.bin"})
    wanted = assert_twins(typescript, tmp_path, TEXT, "keep", 0, marks_of_the_source)
    assert wanted["lexicon"].any(0).sum() == lexicon.WIDTH - 5  # Two tokens have no inner one.
