"""What each switch computes."""

import math
import random
from copy import deepcopy

import pytest
import torch
from pytest import approx

from judou_training.classify import ensembles, techniques
from judou_training.classify.batches import FrozenStates, Labels, batch_of, example_of
from judou_training.classify.config import Config
from judou_training.classify.encoders import build_encoder
from judou_training.classify.fit import backward, fit
from judou_training.classify.items import Item, clause_tags
from judou_training.classify.model import Classifier, attend_to_labels, label_tree
from judou_training.classify.pretrain import choose_words, sentence_pair, task_at
from judou_training.classify.run import with_paraphrases
from judou_training.classify.tokens import Tokens, centred, clean_up
from judou_training.common.losses import IGNORED, masked, masked_token_loss

ITEMS = [
    Item(text * 6, {"": code})
    for code, text in zip("012", ("天地玄黄", "宇宙洪荒", "日月盈昃"), strict=True)
]


def built(**switches):
    torch.manual_seed(0)
    config = Config.of(
        {"encoder": {"width": 8}, "fit": {"epochs": 1, "batch": 2}, "techniques": switches}
    )
    encoder, tokenizer = build_encoder(config.encoder, [item.text for item in ITEMS])
    tokens = Tokens(tokenizer, config)
    examples = [example_of(item, tokens, Labels.of(config.task, ITEMS)) for item in ITEMS]
    return Classifier(encoder, config, 1, 3, tokens.start), examples, tokens


def test_clean_up_drops_addressees_and_keeps_emoji():
    assert clean_up("回复@小明:好😀//@某人：是") == "好😀是"


def test_context_is_centred_and_the_target_is_marked():
    assert centred([1, 2, 3, 4], [5, 6, 7, 8], 4) == ([3, 4], [5, 6])
    assert centred([1, 2, 3, 4], [5], 4) == ([2, 3, 4], [5])
    tokens = built(context=True)[2]
    assert tokens.encode(Item("天地", before="宇", after="日月")).segments == [0, 0, 1, 1, 0, 0, 0]


def test_ema_is_the_moving_average_of_the_steps(monkeypatch):
    model, examples, tokens = built(ema=0.75)
    steps = []
    step = torch.optim.AdamW.step
    monkeypatch.setattr(
        torch.optim.AdamW,
        "step",
        lambda self: (step(self), steps.append(deepcopy(model.common.weight))),
    )
    fit(model, examples, examples, tokens, FrozenStates())
    torch.testing.assert_close(model.common.weight, 0.75 * steps[0] + 0.25 * steps[1])


def test_each_fold_is_left_out_once():
    assert techniques.folds_of(5, 3) == [[1, 2, 4], [0, 2, 3], [0, 1, 3, 4]]


def test_fgm_pushes_along_the_gradient():
    assert techniques.fgm_push(torch.tensor([[[3.0, 4]]]), 10).tolist() == [[[6, 8]]]


def test_last_two_pooling_averages_the_layers():
    model, examples, _ = built(last_two=True)
    inputs = batch_of(examples, "cpu").inputs
    first = model.encoder.layer(0, model.below(inputs), inputs.mask.float(), None)
    outputs = model.eval()(inputs)
    torch.testing.assert_close(outputs.pooled[:, 0], ((first + outputs.states) / 2).mean(1))


def test_r_drop_is_symmetric_kl():
    p, q = torch.tensor([0.5, 0.5]).log(), torch.tensor([0.9, 0.1]).log()
    assert (
        techniques.symmetric_kl(p, q) == techniques.symmetric_kl(q, p) == approx(0.2 * math.log(9))
    )


def test_soft_macro_f1():
    labels = torch.tensor([[0], [1]])
    assert techniques.soft_macro_f1_loss(torch.zeros(2, 1, 2), labels) == approx(0.5)
    assert techniques.soft_macro_f1_loss(50 * torch.eye(2).unsqueeze(1), labels) == approx(
        0, abs=1e-6
    )


def test_label_attention_adds_the_nearest_label():
    assert attend_to_labels(torch.tensor([[50.0, 0]]), torch.eye(2))[0].tolist() == approx(
        [51, 0], abs=1e-6
    )


def test_the_label_tree_multiplies_two_decisions():
    assert label_tree(torch.tensor([0, math.log(3), 9])).exp().tolist() == approx(
        [0.5, 0.375, 0.125]
    )


def test_only_confident_guesses_become_pseudo_labels():
    assert techniques.confident_labels(
        torch.tensor([[[0.05, 0.95]], [[0.6, 0.4]]]), 0.9
    ).tolist() == [[1], [IGNORED]]


def test_masking_is_eighty_ten_ten():
    torch.manual_seed(0)
    ids, chosen = torch.full((20_000,), 7), torch.arange(20_000) % 2 == 0
    inputs, targets = masked(ids, chosen, 4, 10**6)
    assert [(inputs[chosen] == token).float().mean() for token in (4, 7)] == approx(
        [0.8, 0.1], abs=0.02
    )
    assert (inputs[~chosen] == 7).all() and (targets[~chosen] == IGNORED).all()


def test_the_masked_token_loss_counts_chosen_tokens_alone():
    states = torch.tensor([[[math.log(3), 0], [0, 99]]])
    assert masked_token_loss(states, torch.tensor([[0, IGNORED]]), torch.eye(2)) == approx(
        -math.log(0.75)
    )


@pytest.mark.parametrize(
    "switch",
    [
        "fgm",
        "r_drop",
        "soft_f1",
        "extra_masking",
        "masked_token_loss",
        "label_attention",
        "label_tree",
    ],
)
def test_a_switch_reaches_the_gradient(switch):
    def gradient(**switches):
        model, examples, tokens = built(**switches)
        backward(model, examples, tokens, FrozenStates())
        return model.common.weight.grad

    assert torch.equal(gradient(), gradient())
    assert not torch.equal(gradient(**{switch: 0.5}), gradient())


def test_paraphrases_take_their_original_s_label(tmp_path):
    (tmp_path / "more.tsv").write_text(f"{ITEMS[1].text}\t时空\n无此句\t他句\n", encoding="utf-8")
    assert with_paraphrases(ITEMS, tmp_path / "more.tsv")[3:] == [Item("时空", {"": "1"})]


def test_mean_vote_and_stacking():
    scores = torch.tensor([[0.6, 0.4], [0.6, 0.4], [0.0, 1]]).view(3, 1, 1, 2)
    assert (ensembles.mean(scores).argmax(), ensembles.vote(scores).argmax()) == (1, 0)
    assert ensembles.disagreement(scores) == approx(2 / 3)
    gold = (torch.arange(20) % 2).view(20, 1)
    always_wrong = torch.eye(2)[1 - gold].expand(2, -1, -1, -1)
    assert torch.equal(ensembles.stacked(always_wrong, gold).argmax(2), gold)


def test_the_slanted_rate():
    assert [techniques.slanted_triangular(step, 100) for step in (0, 10, 55, 100)] == [
        1 / 32,
        1,
        33 / 64,
        1 / 32,
    ]


def test_distillation_pulls_outputs_and_features():
    scores, pooled = torch.tensor([[[0.75, 0.25]]]), torch.ones(1, 1, 4)
    assert techniques.distillation_loss(scores.log(), pooled, scores, pooled + 2) == approx(4)
    assert techniques.distillation_loss(torch.zeros(1, 1, 2), pooled, scores, pooled) == approx(
        0.1308, abs=1e-4
    )


def test_a_set_of_sentences_scores_as_those_sentences_alone():
    torch.manual_seed(0)
    shape = {"name": "bert", "width": 16, "by_sentence": True, "pooling": "attention"}
    config = Config.of({"encoder": shape})
    first, second, third = (f"{item.text}。" for item in ITEMS)
    encoder, tokenizer = build_encoder(config.encoder, [first, second, third])
    tokens, labels = Tokens(tokenizer, config), Labels.of(config.task, ITEMS)
    model = Classifier(encoder, config, 2, 3, tokens.start).eval()
    torch.nn.init.normal_(model.own)
    items = [Item(first + second + third), Item(first + third)]
    inputs = batch_of([example_of(one, tokens, labels) for one in items], model.bias.device).inputs
    outputs = model(inputs)
    sentences = model.sentences(outputs, inputs)
    chosen = torch.tensor([[[1.0, 0, 1]], [[1, 1, 1]]])
    assert torch.allclose(sentences.logits(chosen)[:, 0], outputs.logits[1], atol=1e-4)
    assert techniques.excerpt_loss(sentences, sentences) == 0
    assert techniques.excerpt_loss(sentences, sentences._replace(sums=-sentences.sums)) > 0.1


def test_clause_tags():
    assert clause_tags("子曰：學而時。").part_labels == ("begin", "end", "begin", "inside", "end")


def test_continual_tasks_join_one_by_one_and_keep_running():
    assert "".join(task_at(step, 12, "abc") for step in range(12)) == "aaaaababcabc"


def test_words_are_masked_whole_and_sentence_pairs_are_labelled():
    draw = random.Random(0)
    chosen = choose_words([[1, 2]] * 100, draw)
    assert chosen[::2] == chosen[1::2] and 10 < sum(chosen) < 60
    assert {sentence_pair(["甲。乙。"], "order", draw) for _ in range(20)} == {
        ("甲。", "乙。", 1),
        ("乙。", "甲。", 0),
    }


def test_the_bias_leaves_the_ranking_by_mention_alone():
    logits = torch.randn(50, 2, 4)
    before, after = (
        logits.softmax(2),
        techniques.biased(logits, torch.tensor([-1.0, 2, 0, 0])).softmax(2),
    )
    assert torch.equal(before[..., 0].argsort(0), after[..., 0].argsort(0))
    assert (after[..., 1] > before[..., 1]).all()
