// How the scholar departs from the model beside particular characters of the open book. Each confirmed
// gap says what was chosen, less what was offered. That is summed for each phrase around the gap, and
// moves the chances wherever the phrase recurs. The offers already followed the earlier sums, so this
// is online logistic regression, with a step that shrinks as a phrase's evidence grows (AdaGrad).
import { labelOf, stopOf } from '../text/marks';
import { LABELS, type Decision } from '../marks/proof';
import type { Request } from './request';

/**
 * The units taken before and after a gap, the size of the first steps, and how much evidence counts
 * as little. `shorter` is a phrase that this one contains, so that a look-up can stop early. The
 * figures were chosen on dev and dev-long.
 */
const PHRASES = [
  { before: 0, after: 0, step: 0.4, prior: 100, shorter: 0 },
  { before: 1, after: 0, step: 0.3, prior: 5, shorter: 0 },
  { before: 0, after: 1, step: 0.3, prior: 5, shorter: 0 },
  { before: 2, after: 0, step: 0.4, prior: 1, shorter: 1 },
  { before: 1, after: 1, step: 0.4, prior: 1, shorter: 1 },
  { before: 0, after: 2, step: 0.4, prior: 1, shorter: 2 },
  { before: 3, after: 0, step: 0.5, prior: 1, shorter: 3 },
  { before: 2, after: 1, step: 0.5, prior: 1, shorter: 4 },
  { before: 1, after: 2, step: 0.5, prior: 1, shorter: 4 },
  { before: 0, after: 3, step: 0.5, prior: 1, shorter: 5 },
  { before: 2, after: 2, step: 0.65, prior: 1, shorter: 7 },
] as const;

/** A choice that the model was this sure of teaches nothing. */
const SURE = 0.99;
/** The sums are whole numbers of such parts, so that they are the same in whatever order they were made. */
const PARTS = 1000;
/** A sum for each label, and then that of their squares. */
const ROW = LABELS + 1;

/** Beyond either end of the passage, `keyAt` gives 0. */
function hashAt(nth: number, keyAt: (unit: number) => number, gap: number): number {
  const { before, after } = PHRASES[nth]!;
  let hash = nth + 1;
  for (let unit = gap - before; unit < gap + after; unit++) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + keyAt(unit);
    hash = Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
  }
  return hash >> 1;
}

export class Habits {
  /** For each kind of phrase, from its hash to where its row of `sums` begins. */
  private readonly rows = PHRASES.map(() => new Map<number, number>());
  private sums = new Int32Array(1024 * ROW);
  private used = 0;

  private rowFor(nth: number, hash: number): number {
    const rows = this.rows[nth]!;
    if (rows.has(hash)) return rows.get(hash)!;
    if (this.used === this.sums.length) {
      const grown = new Int32Array(2 * this.used);
      grown.set(this.sums);
      this.sums = grown;
    }
    rows.set(hash, this.used);
    return (this.used += ROW) - ROW;
  }

  /** With `times` at -1, takes back a decision that was counted. Returns whether it teaches anything. */
  count(decision: Decision, keyAt: (unit: number) => number, gap: number, times: 1 | -1): boolean {
    const { review, marks, answered } = decision;
    if (review !== 'confirmed' || !answered || gap === 0) return false;
    const chosen = labelOf(stopOf(marks));
    if (answered.chances[chosen]! >= SURE) return false;
    const errors = answered.chances.map((chance, label) => Number(label === chosen) - chance);
    const cells = [...errors, errors.reduce((sum, error) => sum + error * error, 0)];
    PHRASES.forEach((_, nth) => {
      const row = this.rowFor(nth, hashAt(nth, keyAt, gap));
      cells.forEach((cell, at) => (this.sums[row + at]! += times * Math.round(cell * PARTS)));
    });
    return true;
  }

  /** Moves the chances of a segment's undecided gaps, in place. */
  follow({ keys, givens }: Request, stops: Float32Array): void {
    if (this.used === 0) return;
    const keyAt = (unit: number): number => (unit >= 0 && unit < keys.length ? keys[unit]! : 0);
    const [shifts, known] = [new Float64Array(LABELS), new Uint8Array(PHRASES.length).fill(1)];
    for (let gap = 1; gap < givens.length; gap++) {
      if (givens[gap]!.stop === 'settled') continue;
      shifts.fill(0);
      for (let nth = 0; nth < PHRASES.length; nth++) {
        const { step, prior, shorter } = PHRASES[nth]!;
        const row = known[shorter] ? this.rows[nth]!.get(hashAt(nth, keyAt, gap)) : undefined;
        known[nth] = Number(row !== undefined);
        if (row === undefined) continue;
        const rate = step / Math.sqrt(prior + this.sums[row + LABELS]! / PARTS) / PARTS;
        for (let label = 0; label < LABELS; label++)
          shifts[label]! += rate * this.sums[row + label]!;
      }
      shift(stops, gap * LABELS, shifts);
    }
  }
}

function shift(chances: Float32Array, row: number, shifts: Float64Array): void {
  let [total, isMoved] = [0, false];
  for (let label = 0; label < LABELS; label++) {
    total += chances[row + label]! *= Math.exp(shifts[label]!);
    isMoved ||= shifts[label] !== 0;
  }
  for (let label = 0; label < LABELS && isMoved && total > 0; label++)
    chances[row + label]! /= total;
}
