"""TypeScript must feed each shipped model exactly what Python trained it on."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from conftest import CONFIGS, LINES, NODE, ROOT, run
from tokenizers import Tokenizer

from judou_training.classify.config import Config
from judou_training.classify.items import Item
from judou_training.classify.tokens import Tokens
from judou_training.common.corpus import label
from judou_training.punctuation import book_counts, corpus_counts, ngrams
from judou_training.punctuation.model_folder import load_ngrams, read_manifest
from judou_training.punctuation.vocabulary import PARAGRAPH_ID, id_table

TEXTS = [
    "回复@小明:這家店的菜真好吃😀，服务也不错！！ 人均￥85.5，WiFi很快~",
    "白日依山盡|黃河入海流|欲窮千里目|更上一層樓",
    "  Ｆｕｌｌ－width café\tnaïve\n[CLS] </s> ①㈱ 𠀀𠀁 葛\U000e0100 かな 한글…",
    *LINES,
]

# The gaps at a passage's bounds take no stop, so the product leaves them uncounted.
CONFIRMED = f"鯤{''.join(LINES[5:])}鵬。"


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


def test_the_punctuator_s_inputs(typescript):
    folder = ROOT / "models" / "punctuation"
    ids = id_table((folder / "vocabulary.txt").read_text(encoding="utf-8").split("\n")[:-1])
    text, confirmed = label(LINES[0] + LINES[8]), label(CONFIRMED)
    tokens, earlier = (
        np.append(ids[one.code_points], np.uint16(PARAGRAPH_ID)) for one in (text, confirmed)
    )
    bigrams, counts = load_ngrams(folder)
    mix = np.array(read_manifest(folder)["stopMix"])
    book = book_counts.features(tokens, earlier, np.append(confirmed.stops, np.uint8(0)), mix)
    found = typescript(folder=folder, text=LINES[0] + LINES[8], confirmed=CONFIRMED)
    wanted = [
        tokens,
        ngrams.bigram_ids(bigrams, tokens),
        corpus_counts.features(counts, tokens, 0),
        book,
    ]
    for theirs, ours in zip(found, wanted, strict=True):
        np.testing.assert_allclose(np.reshape(theirs, ours.shape)[1:-2], ours[1:-2], atol=1e-5)
