// The model reads each place of a repeated phrase in another context, and errs at few of them. So a
// doubtful gap moves towards what it made of the same gap at the other places.
import type { Given } from '../marks/givens';
import { LABELS } from '../marks/proof';
import type { Passage } from '../text/book';

/** Phrases are compared within sections of so many units. Longer ones gain little more. */
export const SECTION_UNITS = 32_000;

const STEPS = 255;
const SURE = 0.9;
/** The weights of places that share one unit on each side, two before, and two after. */
const WEIGHTS = [0.4, 0.5, 0.5];
/** How many places are looked at, in each direction. */
const NEAREST = 48;
const BUCKETS = 1 << 16;

/** What one passage tells the others. */
export interface Evidence {
  readonly keys: Int32Array;
  /** LABELS for the gap after each unit, out of STEPS, and all zero where the model had no say. */
  readonly chances: Uint8Array;
}

/** Verse and layout have rules of their own, so their gaps neither give evidence nor take it. */
export function evidenceOf(
  { verse, gaps }: Passage,
  keys: Int32Array,
  givens: readonly Given[],
  stops: Float32Array,
): Evidence {
  const chances = new Uint8Array(keys.length * LABELS);
  for (let gap = 1; !verse && gap < keys.length; gap++)
    if (givens[gap]!.stop === 'open' && !gaps.get(gap)?.pause)
      for (let cell = gap * LABELS; cell < (gap + 1) * LABELS; cell++)
        chances[cell - LABELS] = stops[cell]! * STEPS + 0.5;
  return { keys, chances };
}

/** The passages of a section, with the gaps that lie between the same two units chained together. */
export class Phrases {
  private readonly starts = new Map<Evidence, number>();
  /** The passages end to end, with a zero before each and after the last. */
  private readonly keys: Int32Array;
  private readonly chances: Uint8Array;
  /** For the gap after each key: the like gap before it and after it, or 0. */
  private readonly links: readonly [Int32Array, Int32Array];

  constructor(section: readonly Evidence[]) {
    const size = section.reduce((sum, { keys }) => sum + keys.length + 1, 1);
    const [keys, chances] = [new Int32Array(size), new Uint8Array(size * LABELS)];
    let start = 1;
    for (const evidence of section) {
      this.starts.set(evidence, start);
      keys.set(evidence.keys, start);
      chances.set(evidence.chances, start * LABELS);
      start += evidence.keys.length + 1;
    }
    [this.keys, this.chances] = [keys, chances];
    const [earlier, later] = (this.links = [new Int32Array(size), new Int32Array(size)]);
    const latest = new Int32Array(BUCKETS);
    for (let at = 1; at < size - 1; at++) {
      if (this.highest(at) === 0) continue;
      const bucket = Math.imul(Math.imul(keys[at]!, 40503) + keys[at + 1]!, 0x9e3779b1) >>> 16;
      later[(earlier[at] = latest[bucket]!)] = at;
      latest[bucket] = at;
    }
  }

  private highest(at: number): number {
    let most = 0;
    for (let cell = at * LABELS; cell < (at + 1) * LABELS; cell++)
      most = Math.max(most, this.chances[cell]!);
    return most;
  }

  /** Moves the chances of one of the section's passages, in place. */
  share(own: Evidence, stops: Float32Array): void {
    const { keys, chances } = this;
    const start = this.starts.get(own)!;
    const [sums, places] = [new Float32Array(WEIGHTS.length * LABELS), new Int32Array(3)];
    const count = (kind: number, other: number): void => {
      places[kind]!++;
      for (let label = 0; label < LABELS; label++)
        sums[kind * LABELS + label]! += chances[other * LABELS + label]!;
    };
    for (let at = start, row = LABELS; at < start + own.keys.length; at++, row += LABELS) {
      const highest = this.highest(at);
      if (highest === 0 || highest > SURE * STEPS) continue;
      sums.fill(0);
      places.fill(0);
      for (const link of this.links)
        for (let other = link[at]!, seen = 0; other && seen < NEAREST; other = link[other]!) {
          seen++;
          if (keys[other] !== keys[at] || keys[other + 1] !== keys[at + 1]) continue;
          count(0, other);
          if (keys[other - 1] === keys[at - 1]) count(1, other);
          if (keys[other + 2] === keys[at + 2]) count(2, other);
        }
      if (places[0] === 0) continue;
      let total = 0;
      for (let label = 0; label < LABELS; label++) {
        for (let kind = 0; kind < WEIGHTS.length; kind++)
          stops[row + label]! +=
            (WEIGHTS[kind]! * sums[kind * LABELS + label]!) / (STEPS * (places[kind]! + 1));
        total += stops[row + label]!;
      }
      for (let label = 0; label < LABELS; label++) stops[row + label]! /= total;
    }
  }
}
