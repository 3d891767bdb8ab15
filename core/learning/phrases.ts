// How an editor departs from the model beside particular characters: what was confirmed there, less
// what the model expected, shrunk towards nothing where there is little evidence.
import { LABELS } from '../marks/proof';
import { hashOf } from '../text/hash';
import type { Example } from './head';

/** The tokens taken before and after a gap, and how many examples' worth of pull holds a shift at zero. */
const REACHES = [
  { before: 1, after: 0, pull: 25 },
  { before: 0, after: 1, pull: 25 },
  { before: 2, after: 0, pull: 5 },
  { before: 1, after: 1, pull: 5 },
  { before: 0, after: 2, pull: 5 },
] as const;
const SWEEPS = 3;

/** A shift of each label's logit, in the row of `shifts` that a phrase's key leads to. */
export interface PhraseShifts {
  readonly rows: ReadonlyMap<number, number>;
  readonly shifts: Float32Array;
}

/** Undefined where the passage ends too soon. */
function keyOf(
  tokens: Int32Array,
  gap: number,
  { before, after }: (typeof REACHES)[number],
): number | undefined {
  return before > gap + 1 || gap + after >= tokens.length
    ? undefined
    : (hashOf(tokens, gap + 1 - before, before + after) + before) | 0;
}

function shift(chances: Float32Array, shifts: Float32Array, row: number): void {
  let total = 0;
  for (let label = 0; label < LABELS; label++)
    total += chances[label]! *= Math.exp(shifts[row * LABELS + label]!);
  for (let label = 0; label < LABELS; label++) chances[label]! /= total;
}

/** Corrects one gap's chances in place. */
export function followPhrases(
  { rows, shifts }: PhraseShifts,
  chances: Float32Array,
  tokens: Int32Array,
  gap: number,
): void {
  for (const reach of REACHES) {
    const key = keyOf(tokens, gap, reach);
    const row = key === undefined ? undefined : rows.get(key);
    if (row !== undefined) shift(chances, shifts, row);
  }
}

/**
 * Minimises cross-entropy plus the pulls, by damped Newton steps for one reach at a time, and yields
 * after each. The examples' chances are corrected as it goes.
 */
export function* fitPhrases(examples: readonly Example[]): Generator<void, PhraseShifts> {
  const rows = new Map<number, number>();
  const rowsByReach = REACHES.map((reach) =>
    Int32Array.from(examples, ({ tokens, gap }) => {
      const key = keyOf(tokens, gap, reach);
      if (key === undefined) return -1;
      if (!rows.has(key)) rows.set(key, rows.size);
      return rows.get(key)!;
    }),
  );
  const [shifts, steps, variances] = Array.from(
    { length: 3 },
    () => new Float32Array(rows.size * LABELS),
  ) as [Float32Array, Float32Array, Float32Array];
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (const [nth, own] of rowsByReach.entries()) {
      const { pull } = REACHES[nth]!;
      own.forEach((row, at) => {
        const { chances, label: gold } = examples[at]!;
        for (let label = 0; row >= 0 && label < LABELS; label++) {
          steps[row * LABELS + label]! += Number(label === gold) - chances[label]!;
          variances[row * LABELS + label]! += chances[label]! * (1 - chances[label]!);
        }
      });
      for (const row of new Set(own))
        for (let cell = row * LABELS; row >= 0 && cell < (row + 1) * LABELS; cell++) {
          // Two rival labels move apart at once, so each takes half its step. A label that the
          // model never expected has no variance to hold it, so no step is over one.
          const step = (steps[cell]! - pull * shifts[cell]!) / (2 * variances[cell]! + pull);
          shifts[cell]! += steps[cell] = Math.max(-1, Math.min(step, 1));
        }
      own.forEach((row, at) => row >= 0 && shift(examples[at]!.chances, steps, row));
      steps.fill(0);
      variances.fill(0);
      yield;
    }
  return { rows, shifts };
}

/** Little-endian 32-bit words: every key, then every row of shifts. */
export function packPhrases({ rows, shifts }: PhraseShifts): Uint8Array {
  const bytes = new Uint8Array(4 * (rows.size + shifts.length));
  new Int32Array(bytes.buffer).set([...rows.keys()]);
  new Float32Array(bytes.buffer).set(shifts, rows.size);
  return bytes;
}

export function unpackPhrases(bytes: Uint8Array): PhraseShifts {
  const { buffer } = Uint8Array.from(bytes);
  const size = Math.floor(bytes.length / (4 * (1 + LABELS)));
  return {
    rows: new Map(Array.from(new Int32Array(buffer, 0, size), (key, row) => [key, row])),
    shifts: new Float32Array(buffer, 4 * size, size * LABELS),
  };
}
