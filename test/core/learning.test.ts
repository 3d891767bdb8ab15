import { expect, test } from 'vitest';
import { corrected, fitCorrection, weakened } from '../../core/learning/correction';
import { foldsOf, gapsIn, overlapsOf } from '../../core/learning/folds';
import { packPhrases, unpackPhrases } from '../../core/learning/phrases';

/** The tokens `from` to `to` of one endless text, every gap taught with this label. */
const lesson = (from, to, label = 0) => ({
  tokens: Int32Array.from({ length: to - from + 1 }, (_, at) => 10 + from + at),
  labels: new Uint8Array(to - from).fill(label),
});
const passages = (count) =>
  Array.from({ length: count }, (_, nth) => lesson(100 * nth, 100 * nth + 99));
const seenIn = (earlier, folds) =>
  overlapsOf(earlier, folds).map((overlap) => gapsIn([...overlap.values()]));

test('a passage and its copy are held out together', () => {
  const folds = foldsOf([...passages(5), ...passages(5)]);
  expect(folds.map((fold) => fold.map(({ tokens }) => tokens[0]))).toEqual(
    [10, 110, 210, 310, 410].map((first) => [first, first]),
  );
});

test('text counts as seen whatever its marks, its copies or its paragraphs', () => {
  const folds = foldsOf(passages(5));
  expect(seenIn([lesson(900, 999)], folds)).toEqual([0, 0, 0, 0, 0]);
  expect(seenIn([lesson(100, 199, 2), lesson(100, 199)], folds)).toEqual([0, 198, 0, 0, 0]);
  // Only the gaps beside the join are missed.
  expect(seenIn([lesson(200, 399)], folds)).toEqual([0, 0, 92, 92, 0]);
});

/** A gap between two tokens, where the model expects a comma. */
const gap = (before, after, label) => ({
  tokens: Int32Array.of(before, after),
  gap: 0,
  label,
  chances: Float32Array.of(0.1, 0.6, 0.25, 0.01, 0.01, 0.01, 0.01, 0.01),
  hidden: new Float32Array(),
});

function fit(examples) {
  const steps = fitCorrection(examples);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

test('a phrase moves its own gaps, as far as its evidence goes', () => {
  const correction = fit([gap(5, 6, 2), ...Array.from({ length: 12 }, () => gap(7, 8, 2))]);
  const fullStop = (before, after, by = correction) =>
    corrected(by, gap(before, after, 0)).chances[2];
  expect(fullStop(3, 4)).toBe(0.25);
  expect(fullStop(5, 6)).toBeGreaterThan(0.25);
  expect(fullStop(5, 6)).toBeLessThan(0.4);
  expect(fullStop(7, 8)).toBeGreaterThan(0.6);
  expect(fullStop(7, 8, weakened(correction, 0.5))).toBeLessThan(fullStop(7, 8) - 0.1);
  expect(unpackPhrases(packPhrases(correction.phrases))).toEqual(correction.phrases);
});
