import fc from 'fast-check';
import { expect, test } from 'vitest';
import { suggest } from '../../core/decode/suggest';
import { givensOf } from '../../core/marks/givens';
import { restrictStops } from '../../core/marks/house-style';
import { labelOf, stopOf } from '../../core/text/marks';
import { freshProof, LABELS, sourceMarksAt } from '../../core/marks/proof';
import { byScholar } from '../../core/edits/draft';
import { bare, passageOf, seeded, shown } from '../support/notation';

const DECODING = { noStopBelow: 0.55, quoteAbove: 0.4, titleAbove: 0.4, insideWeight: 0.02 };
const COLUMN = { '「': 0, '」': 1, '《': 2, '》': 3 };

/** The scores of a network that believes in these marks, whatever their order and balance. */
function believing(text) {
  const passage = passageOf(text);
  const gaps = passage.units.length + 1;
  const scores = {
    stops: new Float32Array(gaps * LABELS).fill(0.01),
    pairs: new Float32Array(gaps * 10),
  };
  for (let gap = 0; gap < gaps; gap++) {
    const marks = sourceMarksAt(passage, gap);
    scores.stops[gap * LABELS + labelOf(stopOf(marks))] = 0.93;
    for (const { mark } of marks)
      if (mark in COLUMN)
        scores.pairs[gap * 10 + COLUMN[mark] + (scores.pairs[gap * 10 + COLUMN[mark]] ? 4 : 0)] =
          0.7;
  }
  return scores;
}

function decoded(source, scores, existing = 'keep', decisions = new Map(), decoding = DECODING) {
  const passage = passageOf(source);
  return shown({
    ...freshProof(
      0,
      passage,
      suggest('m', givensOf(passage, decisions, existing), scores, decoding),
    ),
    decisions,
  });
}

test.each([
  ['曰「：學而」。', '曰：「學而。」'],
  ['謂「學而。」', '謂「學而」。'],
  ['曰：《「詩」》。', '曰：「《詩》。」'],
  ['曰：「詩云：「切磋。」」', '曰：「詩云：『切磋。』」'],
  ['曰：「學而。', '曰：學而。'],
  ['讀《詩。書》也', '讀詩。書也'],
])('belief in %s gives %s', (belief, result) =>
  expect(decoded(bare(belief), believing(belief))).toBe(result),
);

test.each([
  ['keep', '子曰。學而，時習之。'],
  ['upgrade', '子曰：學而時習之？'],
  ['redo', '子曰：學而，時習之？'],
])("the source's marks under %s", (existing, result) =>
  expect(decoded('子曰。學而時習之。', believing('子曰：學而，時習之？'), existing)).toBe(result),
);

test.each([
  ['one stop is likely', [0.5, 0.5, 0, 0], 0.5, '學而', '學，而。'],
  ['three stops share that chance', [0.5, 0.2, 0.15, 0.15], 0.5, '學而', '學而。'],
  [
    'they do, and the model does not weigh rivals',
    [0.5, 0.2, 0.15, 0.15],
    undefined,
    '學而',
    '學，而。',
  ],
  ['they do, and the source has a break', [0.5, 0.2, 0.15, 0.15], 1, '學。而', '學，而。'],
])('a doubtful gap where %s', (_, chances, rivalWeight, source, result) => {
  const scores = believing('學而。');
  scores.stops.fill(0, LABELS, 2 * LABELS).set(chances, LABELS);
  expect(decoded(source, scores, 'upgrade', new Map(), { ...DECODING, rivalWeight })).toBe(result);
});

test("a scholar's opener is given its closer", () => {
  const decisions = new Map([[1, { marks: [byScholar('「')] }]]);
  expect(decoded('謂學而也', believing('謂學而」也'), 'keep', decisions)).toBe('謂「學而」也');
});

test('whatever the scores, pairs balance and nest and the text is unchanged', () =>
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 40 }), (seed, size) => {
      const random = seeded(seed);
      const noise = (width, power) =>
        Float32Array.from({ length: (size + 1) * width }, () => random() ** power);
      const text = decoded('文'.repeat(size), { stops: noise(LABELS, 0.3), pairs: noise(10, 3) });
      let pairs = text.replace(/[文，。、；：？！]/g, '');
      for (let depth = 0; depth < 4; depth++) pairs = pairs.replace(/「」|『』|《》|〈〉/g, '');
      expect([bare(text), pairs]).toEqual(['文'.repeat(size), '']);
    }),
  ));

test("a banned stop's probability goes to its nearest allowed one", () => {
  const chances = Float32Array.of(0, 1, 2, 4, 8, 16, 32, 64);
  restrictStops(chances, ['，', '。']);
  expect([...chances]).toEqual([0, 29, 98, 0, 0, 0, 0, 0]);
});

test('nothing is suggested within other writing', () =>
  expect(decoded('★曰한글かな也', believing('★，曰：한、글，か、な，也。'))).toBe(
    '★曰：한글かな，也。',
  ));
