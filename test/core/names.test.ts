import { expect, test } from 'vitest';
import { suggest } from '../../core/decode/suggest';
import { givensOf } from '../../core/marks/givens';
import { freshProof, LABELS } from '../../core/marks/proof';
import { NameScorecard } from '../../core/scoring/names';
import { goldIn } from '../../engine/pipelines/gold';
import { passageOf, shown } from '../support/notation';

const DECODING = {
  noStopBelow: 0.55,
  quoteAbove: 0.4,
  titleAbove: 0.4,
  insideWeight: 0.02,
  nameAbove: 0.3,
  noStopInNameAbove: 0.8,
};
/** A unit's chances of being outside, beginning and inside. Small letters are in doubt. */
const TAGS = {
  O: [1, 0, 0],
  B: [0, 1, 0],
  I: [0, 0, 1],
  b: [0.4, 0.6, 0],
  i: [0.3, 0, 0.7],
  o: [0.8, 0.2, 0],
};

/** The punctuated text and then its names, where the network also believes in a comma at a gap. */
function decoded(source, tags, comma = -1) {
  const passage = passageOf(source);
  const gaps = passage.units.length + 1;
  const stops = new Float32Array(gaps * LABELS);
  for (let gap = 0; gap < gaps; gap++) stops[gap * LABELS + Number(gap === comma)] = 1;
  const names = Float32Array.from([...`O${tags}O`].flatMap((tag) => TAGS[tag]));
  const scores = { stops, pairs: new Float32Array(gaps * 10), names };
  const suggestion = suggest('m', givensOf(passage, new Map(), 'keep'), scores, DECODING);
  return [
    shown(freshProof(0, passage, suggestion)),
    ...suggestion.names.map(
      ({ from, to, confidence }) => passage.units.slice(from, to).join('') + confidence,
    ),
  ].join(' ');
}

test.each([
  ['adjacent names part', '吳郡陸機也', 'BIBIO', '吳郡陸機也 吳郡1 陸機1'],
  ['the likelier of two that overlap wins', '陸機也', 'BiO', '陸機也 陸機0.7'],
  ['an unlikely name is left out', '陸機也', 'oIO', '陸機也'],
  ["a source's mark ends a name", '秦、漢也', 'BIO', '秦、漢也 秦1'],
  ['a title holds no name', '秦《漢書》晉', 'BBOB', '秦《漢書》晉 秦1 晉1'],
])('%s', (_, source, tags, result) => expect(decoded(source, tags)).toBe(result));

test('a confident name takes no stop, and a doubtful one gives way', () => {
  expect(decoded('陸機也', 'BIO', 1)).toBe('陸機也 陸機1');
  expect(decoded('陸機也', 'bIO', 1)).toBe('陸，機也 陸0.6');
  expect(decoded('陸機也', 'BIO', 2)).toBe('陸機，也 陸機1');
});

const goldOf = (fields) =>
  goldIn(
    'a.jsonl',
    Buffer.from(`\n${JSON.stringify({ text: '𠮷王曰：吳郡陸機。', ...fields })}`),
  )[0];

test('names are scored by exact span, whatever their kind', () => {
  const { passages, names } = goldOf({
    labelled: ['name'],
    spans: [
      [0, 2, 'person'],
      [2, 3, 'title'],
      [4, 6, 'place'],
      [6, 8, 'name'],
    ],
  });
  const card = new NameScorecard();
  const found = [
    { from: 0, to: 2, confidence: 0.9 },
    { from: 3, to: 7, confidence: 0.5 },
  ];
  card.add(names, [{ passage: passages[0], names: found }]);
  expect(card.result()).toMatchObject({
    precision: 50,
    recall: 33.33,
    support: 3,
    calibration: { error: 30 },
  });
});

test('a text is gold for names only if it labels them all, within its bounds', () => {
  expect(goldOf({ labelled: ['person'], spans: [[0, 2, 'person']] }).names).toBeUndefined();
  expect(() => goldOf({ labelled: ['name'], spans: [[0, 10, 'name']] })).toThrow('a.jsonl: line 2');
});
