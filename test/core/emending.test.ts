// What emendations do to the text, and to the marks and names that are on it.
import { expect, test } from 'vitest';
import { outcomeOf } from '../../core/edits/command';
import { correctAll } from '../../core/edits/correcting';
import { inverse } from '../../core/edits/edit';
import { unemended } from '../../core/edits/unemended';
import { plainText } from '../../core/marks/plain';
import { FULL_STYLE } from '../../core/marks/style';
import { typeset } from '../../core/marks/typeset';
import { addressOf } from '../../core/text/address';
import { shown, stateOf, stretchIn } from '../support/notation';

const emendation = (reading, more = {}) => ({
  kind: 'emendation',
  reading,
  collation: '',
  ...more,
});
const at = (state, text) => stretchIn(state, text).to;
const point = (address) => ({ from: address, to: address });
const last = (state) => state.spans.all.findLast(({ kind }) => kind === 'emendation');

/** Each takes the text that it acts on, and then whatever follows `>`. */
const KEYS = {
  E: (state, text, reading) => ({
    type: 'remark',
    ...stretchIn(state, text),
    remark: emendation(reading),
    replacing: true,
  }),
  '+': (state, text, reading) => ({
    type: 'remark',
    ...point(at(state, text)),
    remark: emendation(reading),
    replacing: true,
  }),
  '^': (state, text, reading) => ({
    type: 'remark',
    ...point(stretchIn(state, text).from),
    remark: emendation(reading),
  }),
  e: (state, text, reading) => ({
    type: 'remark',
    ...point(at(state, text)),
    remark: emendation(reading, { late: false }),
  }),
  R: (state, _, reading) => ({
    type: 'revise',
    span: last(state),
    remark: reading === undefined ? null : emendation(reading),
  }),
  M: (state, text, mark) => ({ type: 'mark', at: at(state, text), mark }),
  '←': (state, text) => ({ type: 'move', at: at(state, text), step: -1, which: null }),
  X: (state, text) => ({ type: 'delete', at: at(state, text), which: 'pair' }),
  Q: (state, text) => ({ type: 'enclose', ...stretchIn(state, text), kind: 'quote' }),
  U: (state, text) => ({ type: 'underline', ...stretchIn(state, text), line: 'name' }),
  C: (state, text, words) => ({
    type: 'remark',
    ...stretchIn(state, text),
    remark: { kind: 'comment', text: words, query: false },
  }),
  S: (state, text) => ({ type: 'divide', how: 'split', ...point(at(state, text)) }),
  T: (state, text) => ({ type: 'divide', how: 'note', ...stretchIn(state, text) }),
};

const printed = (state) =>
  state.blocks.map(({ proofs }) => plainText(typeset(proofs, FULL_STYLE))).join('\n') +
  '⚑'.repeat(state.pairs.flagged().length);

/** Every key is undone and done again on the way. */
function pressed(text, keys) {
  let state = stateOf(text);
  for (const press of keys.split(' ')) {
    const outcome = outcomeOf(state, KEYS[press[0]](state, ...press.slice(1).split('>')));
    expect(outcome, press).toHaveProperty('action');
    const edit = state.editOf(outcome);
    const next = state.after(edit).state;
    expect(printed(next.after(inverse(edit)).state), `undoing ${press}`).toBe(printed(state));
    state = next;
  }
  return state;
}

test.each([
  // Supplied words go on the side of the marks that they read with, and have gaps of their own.
  ['來遊洛陽，出曇無德羯磨', '+洛陽>譯', '來遊洛陽，〔譯〕出曇無德羯磨'],
  ['來遊洛陽出曇無德羯磨', 'M洛陽>， +洛陽>譯', '來遊洛陽，〔譯〕出曇無德羯磨'],
  ['來遊洛陽，出曇無德羯磨', 'e洛陽>譯', '來遊洛陽〔譯〕，出曇無德羯磨'],
  ['來遊洛陽，出曇無德羯磨', 'e洛陽>譯 ←譯', '來遊洛陽，〔譯〕出曇無德羯磨'],
  ['此天命。人何為', '+天命>也', '此天命〔也〕。人何為'],
  ['學而（注文在此）時習', '+學而>常', '學而（注文在此）〔常〕時習'],
  ['曰：「學而。」時習', '+學而>又', '曰：「學而。」〔又〕時習'],
  ['子曰：「學而。」', '+子曰>夫', '子曰：「〔夫〕學而。」'],
  ['讀，《詩》也', '+讀>毛', '讀，〔毛〕《詩》也'],
  ['天地玄黃', '^天>夫', '〔夫〕天地玄黃'],
  ['天地玄黃', '+地>甲乙丙 M甲>， U乙丙', '天地〔甲，＿乙丙＿〕玄黃'],
  // They stay on the side of a division where they were typed, and take nothing from the other.
  ['天地玄黃', '+玄>甲 T地玄 +地玄>乙', '天（地玄〔乙〕）〔甲〕黃'],
  ['天地玄黃', '+地>甲 S地 +天地>乙', '天地〔乙〕\n〔甲〕玄黃'],
  ['天地玄黃', '+地>甲乙 S甲 +甲>丙', '天地〔甲丙〕\n〔乙〕玄黃'],
  // They keep their marks and names when the rest of the reading changes.
  ['天地玄黃', '+地>甲乙丙 M甲>， U乙丙 R>丁甲乙丙戊', '天地〔丁甲，＿乙丙＿戊〕玄黃'],
  ['天地玄黃', '+地>甲乙丙 M乙>， U乙 E甲>', '天地〔＿乙＿，丙〕玄黃'],
  ['天地玄黃', '+地>甲乙丙 M乙>， U丙 E地甲>', '天（地）〔乙，＿丙＿〕玄黃'],
  ['天地玄黃', 'E地>甲乙 M甲>， U甲 E乙玄>丁', '天（地玄）〔＿甲＿，丁〕黃'],
  ['天地玄黃', '+地>甲乙丙 M乙>， U乙 R', '天地玄黃'],
  ['天地玄黃', '+地>甲 M甲>。 R +地>乙', '天地。〔乙〕玄黃'],
  ['天地玄黃', '+地>甲乙 Q乙玄 R', '天地「玄」黃'],
  // Marks that are typed into a reading are marks.
  ['天地玄黃', '+地>曰：「甲。」', '天地〔曰：「甲。」〕玄黃'],
  ['天地玄黃', '+地>甲乙丙 Q甲乙', '天地〔「甲乙」丙〕玄黃'],
  ['天地玄黃', 'M地>。 +地>曰：「甲！」 R', '天地。玄黃'],
  ['曰：「天地玄黃」', 'E黃>「甲」', '曰：「天地玄「（黃）〔甲〕」」'],
  // A note is no part of a reading that passes over it.
  ['天地（注文在此）玄黃', 'E地…玄>甲乙', '天（地）〔甲〕（注文在此）（玄）〔乙〕黃'],
  ['天地玄黃', 'E地>甲，乙', '天（地）〔甲，乙〕玄黃'],
  // Just after an emendation there is room for another.
  ['天地玄黃', 'E地>甲 +甲>乙', '天（地）〔甲〕〔乙〕玄黃'],
  ['天地玄黃', 'E地>甲乙 +乙>丙', '天（地）〔甲乙〕〔丙〕玄黃'],
  ['天地玄黃', 'E地> +天>丙', '天（地）〔丙〕玄黃'],
  ['天地，玄黃', '+地>也 +也>丙', '天地〔也〕，〔丙〕玄黃'],
  ['天地，玄黃', '+地>甲 +甲>乙 +乙>丙', '天地，〔甲〕〔乙丙〕玄黃'],
  // A replacement takes the marks and the name of the words that it replaces.
  ['人事之原莊宗', 'M之>？ E之>哉乎', '人事（之）〔哉乎〕？原莊宗'],
  ['人事之。原莊宗', 'E之>哉乎', '人事（之）〔哉乎〕。原莊宗'],
  ['至沭陽縣', 'U沭 E沭>大沐', '至＿（沭）〔大沐〕＿陽縣'],
  ['人事之原莊宗', 'M之>？ E之>哉乎 R', '人事之？原莊宗'],
  // Deleted words have no gaps, and come back with the marks that they had.
  ['甲乙丙丁', 'M丙>。 E丙>', '甲乙（丙）。丁'],
  ['甲乙丙丁', 'M乙>， E丙>', '甲乙，（丙）丁'],
  ['甲，乙。丙丁', 'E乙>', '甲（乙）。丙丁'],
  ['甲乙，丙丁', 'E乙丙>', '甲（乙丙）丁'],
  ['甲乙丙丁', 'M乙>， M丙>。 E乙丙> R', '甲乙，丙。丁'],
  ['甲乙丙丁', 'M甲>。 M丙>； E乙丙> R', '甲。乙丙；丁'],
  ['甲乙丙丁', 'M甲>， M丙>。 E乙丙> R', '甲，乙丙。丁'],
  ['甲乙丙丁', 'M甲>， M丙>。 E乙丙> M甲>？ R', '甲，乙丙？丁'],
  ['甲乙丙丁', 'Q乙丙 E丙>', '甲「乙（丙）」丁'],
  ['甲乙丙丁', 'Q乙丙 E乙丙>', '甲（乙丙）丁'],
  ['甲乙丙丁', 'Q乙丙 E乙丙> R', '甲「乙丙」丁'],
  ['甲乙丙丁', 'Q乙丙 E丙> X乙 R', '甲乙丙丁'],
  ['甲乙丙丁', 'U乙丙 E乙丙> R', '甲＿乙丙＿丁'],
  ['甲乙（注文在此）丙丁', 'E注文在此>', '甲乙（注文在此）丙丁'],
  // Divisions stay on their words.
  ['甲乙丙丁', 'S乙 ^丙>戊', '甲乙\n〔戊〕丙丁'],
  ['甲乙丙丁', 'S乙 ^丙>戊 R', '甲乙\n丙丁'],
  ['甲乙丙丁', 'S乙 +乙>戊', '甲乙〔戊〕\n丙丁'],
  ['甲乙丙丁', '+乙>戊己 S戊 R', '甲乙\n丙丁'],
  ['甲乙丙丁', 'E乙>戊己庚 S戊 E戊>辛', '甲（乙）〔辛〕\n〔己庚〕丙丁'],
  ['甲乙丙丁', '^甲>戊 Q戊甲 S戊 R', '「甲」乙丙丁'],
  ['甲乙丙丁', '+丁>戊 Q丁戊 S丁 R', '甲乙丙「丁」'],
  ['甲乙丙丁戊', 'T乙丙丁 +丁>也', '甲（乙丙丁〔也〕）戊'],
  ['甲乙丙丁戊', 'T乙丙丁 E丁>己庚', '甲（乙丙（丁）〔己庚〕）戊'],
])('%s, with %s, is %s', (text, keys, wanted) => expect(printed(pressed(text, keys))).toBe(wanted));

test.each([
  ['天地，玄黃', '+地>甲乙 M甲>。', '天地，玄黃'],
  ['天地玄黃', '+地>也 M也>。', '天地。玄黃'],
  ['甲，乙。丙，丁', 'E乙>', '甲，乙。丙，丁'],
  ['甲「乙，丙」丁', 'E乙丙>', '甲「乙，丙」丁'],
  ['甲乙丙丁', 'E丙> M乙>。', '甲乙。丙丁'],
  ['甲乙也丁', 'E也> M乙>。', '甲乙也。丁'],
  ['甲乙丙丁', 'E丙>戊己 M己>。', '甲乙丙。丁'],
])('the base text of %s, with %s, is %s', (text, keys, wanted) => {
  const state = pressed(text, keys);
  const [{ proofs, layout }] = state.blocks;
  expect(shown(unemended(proofs[0], layout.base()[0], state.halves))).toBe(wanted);
});

test('a reading is stored without the marks that were typed into it', () =>
  expect(last(pressed('天地玄黃', '+地>甲，乙。')).reading).toBe('甲乙'));

test('comments on supplied words outlast those words', () =>
  expect(pressed('天地玄黃', '+地>甲乙 C甲>一 C乙>二 R').blocks[0].proofs[0].remarks).toMatchObject(
    [{ text: '一\n二', from: 2, to: 2 }],
  ));

test.each([
  ['巳', '已', '', '而已矣，已而，（己）〔巳〕'],
  ['而巳', '而已', '下同', '而（巳）〔已〕矣，巳而，（己）〔巳〕'],
  ['巳', '', '', '而矣，而，（己）〔巳〕'],
  ['巳矣', '巳甚矣', '', '而巳甚矣，巳而，（己）〔巳〕'],
])('correcting %s to %s everywhere, with the note "%s"', (phrase, reading, collation, wanted) => {
  const state = pressed('而巳矣，巳而，己', 'E己>巳');
  const [passage] = state.blocks[0].passages;
  const starts = [...passage.units.keys()]
    .filter((gap) => passage.units.join('').startsWith(phrase, gap))
    .map((gap) => addressOf(passage, gap));
  const patch = correctAll(state, starts, {
    phrase: [...phrase],
    reading: [...reading],
    collation,
  });
  expect(printed(state.trying(patch))).toBe(wanted);
  expect(patch.skipped).toBe(Number(phrase !== '巳矣'));
});

test.each([
  ['君子', '事之幹也。（君子）體仁。'],
  ['幹也', '事之（幹也）。君子體仁。'],
])('deleted %s stays on its side of the stop', (words, wanted) => {
  const state = stateOf('事之幹也。君子體仁。');
  const made = state.after(state.editOf(outcomeOf(state, KEYS.E(state, words, '')))).state;
  expect(plainText(typeset(made.blocks[0].proofs, FULL_STYLE))).toBe(wanted);
});
