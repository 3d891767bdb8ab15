import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../../core/edits/command';
import { withSpending } from '../../core/edits/spending';
import { labelOf, stopOf } from '../../core/text/marks';
import { LABELS, marksAt } from '../../core/marks/proof';
import { depthFor, errorsLeft, levelOf, LEVELS } from '../../core/review/budget';
import { doubtsIn } from '../../core/review/passes';
import { previewOf } from '../../core/review/preview';
import { choiceAt } from '../../core/review/readings';
import { doubtsLeft, reviewTallyOf, sumOf } from '../../core/review/tally';
import { Scorecard } from '../../core/scoring/scorecard';
import { repeatsOf } from '../../core/search/repeats';
import { passageOf, shown, stateOf, stretchIn } from '../support/notation';

/** A digit after a gap's marks is the risk of its break, in tenths. Every other gap is sure. */
function book(text) {
  const state = stateOf(text.replace(/\d/g, ''), true);
  text.split('\n').forEach((line, at) => {
    const [proof] = state.blocks[at].proofs;
    [...line.matchAll(/\p{sc=Han}[^\p{L}\d]*(\d?)/gu)].forEach(([, digit], unit) => {
      const [label, risk] = [labelOf(stopOf(marksAt(proof, unit + 1))), Number(digit) / 10];
      proof.suggestion.chances[(unit + 1) * LABELS] = label ? risk : 1 - risk;
      proof.suggestion.chances[(unit + 1) * LABELS + (label || 1)] = label ? 1 - risk : risk;
    });
  });
  return state;
}

const proofsOf = (state) => state.blocks.map(({ proofs }) => proofs[0]);
const proofOf = (text) => proofsOf(book(text))[0];
const whole = (proof) => [proof, { from: 0, to: proof.passage.units.length }] as const;
const standing = (state) => reviewTallyOf(proofsOf(state).map(whole), 0.75);
const run = (state, command) => state.after(state.editOf(outcomeOf(state, command))).state;
const at = (state, text) => stretchIn(state, text).to;
const accept = (state, text, scope = 'gap') =>
  run(state, { type: 'accept', at: at(state, text), scope, seen: null });
const spelt = (proof, reading) =>
  previewOf(proof, reading, 99)
    .map(({ text, look }) => (look === 'taken' ? '' : text))
    .join('');

describe('the budget', () => {
  const TEN = '甲1乙，4丙丁2戊己。3庚辛壬癸。';
  const doubts = (state, share) => {
    const depth = depthFor(standing(state).breaks, share);
    const found = doubtsIn(proofsOf(state)[0], 'breaks', { depth, threshold: 0.75 });
    expect(doubtsLeft(standing(state), 'breaks', depth)).toBe(found.length);
    return found;
  };

  test.each([
    [0, []],
    [0.1, [2]],
    [0.3, [2, 4, 6]],
    [1, [1, 2, 4, 6]],
  ])('of %d takes the riskiest breaks, and never a sure one', (share, gaps) =>
    expect(doubts(book(TEN), share)).toEqual(gaps),
  );

  test('is used up by deciding its doubts, and not by deciding other gaps', () => {
    expect(doubts(accept(book(TEN), '乙'), 0.2)).toEqual([6]);
    expect(doubts(accept(accept(book(TEN), '丙'), '庚'), 0.2)).toEqual([2, 6]);
  });

  test('is spent by a doubt that was read, and less so once the share is lowered', () => {
    const state = book(TEN);
    const made = outcomeOf(state, {
      type: 'accept',
      at: at(state, '甲'),
      scope: 'gap',
      seen: null,
    });
    const read = (depth) => state.trying(withSpending(state, made as never, { share: 0.4, depth }));
    expect([0.4, 0.1].map((share) => doubts(read(LEVELS), share))).toEqual([[2, 4, 6], [2]]);
    expect(standing(read(LEVELS)).breaks.spent).toEqual({ 0.4: 1 });
    expect(standing(read(levelOf(0.2))).breaks.spent).toEqual({});
  });

  test('is no share of text that left the model no choice', () =>
    expect(doubts(book(`${TEN}\n子丑寅卯，辰巳午未，申酉。`), 0.2)).toEqual([2, 6]));

  test('leaves the errors of what it does not reach, and of what was accepted unread', () => {
    const left = (state, depth) => errorsLeft(standing(state).breaks, depth);
    const all = 0.1 + 0.2 + 0.3 + 0.4;
    expect(left(book(TEN), levelOf(0.25))).toBeCloseTo(0.1 + 0.2, 1);
    expect(left(book(TEN), LEVELS)).toBe(0);
    expect(left(accept(book(TEN), '乙'), 0)).toBeCloseTo(all - 0.4, 1);
    expect(left(accept(book(TEN), '乙', 'passage'), LEVELS)).toBeCloseTo(all);
  });

  test('takes text that has no suggestions yet to be like the rest', () => {
    const [known, waiting] = [standing(book(TEN)), standing(stateOf('子丑寅卯辰巳午未申酉'))];
    const both = sumOf([known, waiting]);
    expect([both.suggested, both.gaps]).toEqual([false, 20]);
    expect(depthFor(both.breaks, 0.2)).toBe(depthFor(known.breaks, 0.2));
    expect(errorsLeft(both.breaks, 0)).toBeCloseTo(2 * errorsLeft(known.breaks, 0));
  });

  test('is scored against the gold', () => {
    const scorecard = new Scorecard();
    const passage = passageOf('甲乙丙丁，戊己，庚辛，壬癸。');
    scorecard.add({ ...proofOf(TEN), passage }, { work: '書' });
    const { breakErrors, breakErrorsFound, breakErrorsLeft } = scorecard.result();
    expect([breakErrors, ...[10, 20, 30].map((read) => breakErrorsFound[read])]).toEqual([
      3, 33.33, 33.33, 66.67,
    ]);
    expect(breakErrorsLeft).toContainEqual({ read: 10, expected: 1, actual: 2 });
    expect(breakErrorsLeft).toContainEqual({ read: 30, expected: 0, actual: 1 });
  });
});

test('each pass has its own doubts', () => {
  const plain = proofOf('甲乙，4丙丁。戊《己庚》辛壬癸。');
  plain.suggestion.chances.set([0, 0.45, 0.55], 4 * LABELS);
  const names = [0.5, 0.9].map((confidence, nth) => ({ from: 7 + nth, to: 8 + nth, confidence }));
  const proof = {
    ...plain,
    passage: { ...plain.passage, certainty: 0.5 },
    suggestion: { ...plain.suggestion, names },
  };
  const doubts = (pass, threshold = 0.75) => doubtsIn(proof, pass, { depth: LEVELS, threshold });
  expect(['breaks', 'stops', 'pairs', 'names'].map((pass) => doubts(pass))).toEqual([
    ...[[0, 2], [4], [], [8]],
  ]);
  expect(doubts('pairs', 0.95)).toEqual([5, 7]);
});

describe('a choice between readings', () => {
  test.each([
    ['民可，4使3由之', 2, ['民可，使由之', '民可使，由之', '民可使由之']],
    ['民可，4使3由之', 3, ['民可，使由之', '民可使，由之', '民可使由之']],
    ['民2可使4由之', 1, ['民可使由之', '民可使，由之', '民，可使由之']],
    ['民，2可使。4由之', 1, ['民，可使。由之', '民，可使由之', '民可使。由之']],
    [
      '《民可》4使，3「由」之',
      2,
      ['《民可》使，「由」之', '《民可》，使「由」之', '《民可》使「由」之'],
    ],
    ['民，4可使由3之', 1, undefined],
    ['民4可，使3由之', 1, undefined],
    ['民2可使，4由5之', 1, undefined],
  ])('in %s at %d', (text, gap, readings) => {
    const proof = proofOf(`曰${text}也`);
    const choice = choiceAt(proof, gap + 1, LEVELS);
    expect(choice?.readings.map((reading) => spelt(proof, reading).slice(1, -1))).toEqual(readings);
  });

  test('confirms both gaps, and passes over one that was decided meanwhile', () => {
    const state = book('民可，4使3由之');
    const stops = [
      { at: at(state, '可'), stop: null },
      { at: at(state, '使'), stop: '，' },
    ];
    const take = (from) => proofsOf(run(from, { type: 'stops', purpose: 'reading', stops }))[0];
    expect(shown(take(state))).toBe('民可使，由之');
    expect([2, 3].map((gap) => take(state).decisions.get(gap).review)).toEqual([
      ...['confirmed', 'confirmed'],
    ]);
    expect(shown(take(accept(state, '可')))).toBe('民可，使，由之');
  });
});

describe('a fix offers itself', () => {
  /** The first line is corrected so, after each piece of text. */
  function offers(text, fixes, prepare = (state) => state) {
    const first = prepare(book(text));
    const stops = Object.entries(fixes).map(([before, stop]) => ({ at: at(first, before), stop }));
    const state = run(first, { type: 'stops', purpose: 'reading', stops });
    const proofs = proofsOf(state);
    const keys = proofs.map(({ passage }) =>
      Int32Array.from(passage.units, (unit: string) => unit.codePointAt(0)),
    );
    const gaps = stops.map((stop) => state.locate(stop.at).gap);
    return repeatsOf(proofs, keys, 0, gaps).map(({ passage, reading }) =>
      spelt(proofs[passage], reading),
    );
  }

  test.each([
    ['甲遣使入貢乙\n丙遣使入貢丁', { 使: '，' }, ['丙遣使，入貢丁']],
    ['甲遣使入貢乙\n丙丁使入貢乙戊', { 使: '，' }, ['丙丁使，入貢乙戊']],
    ['甲遣使入貢乙\n丙遣使入朝丁', { 使: '，' }, []],
    ['甲遣使，入貢乙\n丙遣使。入貢丁\n戊遣使入貢己', { 使: null }, ['丙遣使入貢丁']],
    ['甲遣使，入貢乙\n丙遣使，入貢丁', { 使: '，' }, []],
    ['甲遣使，入貢乙\n丙遣使，入貢丁\n丙遣使，入貢乙戊', { 使: '、' }, ['丙遣使、入貢乙戊']],
    ['甲遣，使入貢乙\n丙遣，使入貢丁', { 遣: null, 使: '，' }, ['丙遣使，入貢丁']],
    ['子曰學而甲\n子曰學之乙\n丙子曰學之', { 曰: '：' }, ['子曰：學之乙']],
  ])('in %j with %j', (text, fixes, places) => expect(offers(text, fixes)).toEqual(places));

  test('never inside a name that the scholar drew', () => {
    const text = '甲遣使入貢乙\n丙遣使入貢丁\n戊遣使入貢己';
    const drawn = (state) =>
      run(state, { type: 'underline', line: 'name', ...stretchIn(state, '使入貢丁') });
    expect(offers(text, { 使: '，' }, drawn)).toEqual(['戊遣使，入貢己']);
  });

  test('never at a gap that is decided, even unread', () => {
    const text = '甲遣使入貢乙\n丙遣使入貢丁\n戊遣使入貢己\n庚遣使入貢辛';
    const decided = (state) => accept(accept(state, '丙遣使'), '戊', 'passage');
    expect(offers(text, { 使: '，' }, decided)).toEqual(['庚遣使，入貢辛']);
  });
});
