import { expect, test } from 'vitest';
import { Chapters } from '../../core/decode/chapters';
import { decodeNames } from '../../core/decode/names';
import { evidenceOf, Phrases } from '../../core/decode/phrases';
import { suggest } from '../../core/decode/suggest';
import { Terms } from '../../core/decode/terms';
import { followTitles, MARKED, titlesIn } from '../../core/decode/titles';
import { givensOf } from '../../core/marks/givens';
import { freshProof, LABELS } from '../../core/marks/proof';
import { bare, passageOf, shown, suggested } from '../support/notation';

const DECODING = { noStopBelow: 0.5, quoteAbove: 0.3, titleAbove: 0.3, insideWeight: 0.02 };
const fold = (unit) => unit.codePointAt(0);
const keysOf = (text) => Int32Array.from(text, fold);

/** A passage whose gaps have these chances of a comma, of 《 and of 》. */
function read(text, { commas = {}, opens = {}, closes = {} } = {}) {
  const passage = passageOf(text);
  const givens = givensOf(passage, new Map(), 'keep');
  const stops = new Float32Array(givens.length * LABELS);
  const pairs = new Float32Array(givens.length * 10);
  givens.forEach((_, gap) => {
    stops.set([1 - (commas[gap] ?? 0), commas[gap] ?? 0], gap * LABELS);
    pairs.set([opens[gap] ?? 0, closes[gap] ?? 0], gap * 10 + 2);
  });
  const scores = { stops, pairs };
  const own = evidenceOf(passage, keysOf(passage.units), givens, stops);
  const marked = () => shown(freshProof(0, passage, suggest('m', givens, scores, DECODING)));
  return { passage, givens, scores, own, marked };
}

function agreed(...all) {
  const phrases = new Phrases(all.map(({ own }) => own));
  for (const { own, scores } of all) phrases.share(own, scores.stops);
  return all.map(({ marked }) => marked());
}

test('a doubt follows the same phrase elsewhere, and no other', () => {
  const sure = () => read('遣使入貢請和', { commas: { 4: 0.95 } });
  const doubt = (text, chance = 0.4) => read(text, { commas: { 4: chance } });
  expect(agreed(sure(), sure(), doubt('遣使入貢請和'), doubt('遣使入朝請和'))).toEqual([
    ...Array(3).fill('遣使入貢，請和'),
    '遣使入朝請和',
  ]);
  expect(agreed(sure(), sure(), doubt('遣使入貢請和', 0.05))[2]).toBe('遣使入貢請和');
});

test('a stop that the model did not choose is no evidence', () => {
  const given = () => read('遣使入貢，請和', { commas: { 4: 1 } });
  expect(agreed(given(), given(), read('遣使入貢請和', { commas: { 4: 0.4 } }))[2]).toBe(
    '遣使入貢請和',
  );
});

test('titles are read off the marks and the scores, a book apart from its chapter', () => {
  const { givens, scores } = read('《晉書·樂志》引世說云', {
    opens: { 5: 0.9 },
    closes: { 7: 0.8 },
  });
  expect(titlesIn(givens, scores)).toEqual([
    { from: 0, to: 2, weight: MARKED },
    { from: 2, to: 4, weight: MARKED },
    { from: 5, to: 7, weight: 1 },
  ]);
});

test.each([
  ['a found title, where the model half sees it', '見魏略中', '魏略', 1, 0.2, '見《魏略》中'],
  ['not where it barely does', '見魏略中', '魏略', 1, 0.05, '見魏略中'],
  ['unless it is cited', '見魏略曰', '魏略', 1, 0.05, '見《魏略》曰'],
  ['a marked title that is cited needs no score', '見魏略曰', '魏略', MARKED, 0, '見《魏略》曰'],
  ['one character is more often a word', '其易也', '易', MARKED, 0.1, '其易也'],
])('%s', (_, text, title, weight, score, result) => {
  const one = read(text, { opens: { 1: score }, closes: { [1 + title.length]: score } });
  const titles = new Terms();
  titles.add(keysOf(title), weight);
  followTitles(one.scores, one.passage.units, titles.in(one.own.keys));
  expect(one.marked()).toBe(result);
});

test.each([
  ['見《晉書樂志》', '見《晉書·樂志》'],
  ['《後漢書郡國志》及《詩小雅》', '《後漢書·郡國志》及《詩·小雅》'],
  ['《漢書音義》《漢書注》《晉書》《尚書大傳》', '《漢書音義》《漢書注》《晉書》《尚書大傳》'],
  ['《晉書、樂志》', '《晉書、樂志》'],
])('%s is suggested as %s', (text, result) => {
  const proof = suggested(text);
  const givens = givensOf(proof.passage, new Map(), 'keep');
  const suggestion = new Chapters(fold).dotted(proof.suggestion, keysOf(bare(text)), givens);
  expect(shown({ ...proof, suggestion })).toBe(result);
});

const TAGS = { O: [1, 0, 0], B: [0, 1, 0], I: [0, 0, 1] };

test.each([
  ['a confirmed name is found', '與守拙行', 'OOOO', { 守拙: 1 }, '守拙'],
  ['it mends a name cut short', '王安石曰', 'BIOO', { 王安石: 1 }, '王安石'],
  ['it stays part of a longer one', '王安石曰', 'BIIO', { 王安: 1 }, '王安石'],
  ['two of them part one', '吳郡陸機', 'BIII', { 吳郡: 1, 陸機: 1 }, '吳郡 陸機'],
  ['one character needs the model too', '日光也', 'OOO', { 光: 1 }, ''],
  ['a rejected name is dropped', '京師洛陽', 'BIBI', { 京師: -1 }, '洛陽'],
])('%s', (_, text, tags, words, result) => {
  const names = new Terms();
  for (const [word, weight] of Object.entries(words)) names.add(keysOf(word), weight);
  const scores = Float32Array.from([...`O${tags}O`].flatMap((tag) => TAGS[tag]));
  const limits = { wall: () => false, shut: () => false };
  const found = decodeNames(text.length, scores, DECODING, limits, names.in(keysOf(text)));
  expect(found.map(({ from, to }) => text.slice(from, to)).join(' ')).toBe(result);
});
