// Finds where a phrase that the scholar has just corrected recurs, still marked otherwise.
import { admits } from '../edits/draft';
import { stopOf, type Stop } from '../marks/marks';
import { isAnswered, marksAt, type Proof } from '../marks/proof';
import { FURTHEST_RIVAL, type Reading } from '../review/readings';

/**
 * The units that a place must share around the gap, one at least on each side, for its break to be
 * changed. One kind of stop for another takes one more. `npm run bench review` weighs the lengths.
 */
export const SHARED = 4;

export interface Repeat {
  readonly passage: number;
  /** Only the gaps that would change. */
  readonly reading: Reading;
}

const stopAt = (proof: Proof, gap: number): Stop | null => stopOf(marksAt(proof, gap)) ?? null;

/** Whether the scholar confirmed another stop here than the one that was shown. */
export function isCorrected({ decisions }: Proof, gap: number): boolean {
  const { review, marks = [], answered } = decisions.get(gap) ?? {};
  return review === 'confirmed' && (!answered || stopOf(answered.marks) !== stopOf(marks));
}

/** How far two texts agree from a unit of each, up to `most`. Ending together counts for one unit. */
function agreeing(a: Int32Array, i: number, b: Int32Array, j: number, step: number, most: number) {
  let count = 0;
  while (count < most && a[i + step * count] === b[j + step * count])
    if (a[i + step * count++] === undefined) break;
  return count;
}

/**
 * The places, in order, at which to offer what was done at some `gaps` of the `source` passage.
 * Breaks confirmed close by come along, so that one which was moved is moved there too. A decided
 * gap is never among them. `keys` holds each passage's folded units.
 */
export function repeatsOf(
  proofs: readonly Proof[],
  keys: readonly Int32Array[],
  source: number,
  gaps: readonly number[],
  shared = SHARED,
): Repeat[] {
  const [fixed, own] = [proofs[source]!, keys[source]!];
  const corrected = gaps.filter((gap) => gap > 0 && isCorrected(fixed, gap));
  const repeats: Repeat[] = [];
  if (corrected.length === 0) return repeats;

  keys.forEach((text, passage) => {
    /** By how far the place lies from the fix. */
    let places: Map<number, Map<number, Stop | null>> | undefined;
    for (const gap of corrected)
      for (let at = 0; (at = text.indexOf(own[gap - 1]!, at) + 1) > 0;) {
        if (text[at] !== own[gap]) continue;
        const proof = proofs[passage]!;
        const before = agreeing(own, gap - 1, text, at - 1, -1, shared);
        const after = agreeing(own, gap, text, at, 1, shared);
        const differs = (far: number, byKind: boolean): boolean => {
          const there = at + far;
          if (there < 1 || there > text.length || proof.passage.kind === 'heading') return false;
          if (proof.decisions.has(there) || !isAnswered(proof, there)) return false;
          if (fixed.decisions.get(gap + far)?.review !== 'confirmed') return false;
          const [wanted, shown] = [stopAt(fixed, gap + far), stopAt(proof, there)];
          if (wanted && !admits({ block: 0, proof, gap: there }, wanted)) return false;
          return byKind ? wanted !== shown : !wanted !== !shown;
        };
        if (before + after < shared || !differs(0, before + after > shared)) continue;
        const reading = (places ??= new Map()).get(at - gap) ?? new Map<number, Stop | null>();
        places.set(at - gap, reading);
        const last = Math.min(FURTHEST_RIVAL, after - 1);
        for (let far = -Math.min(FURTHEST_RIVAL, before - 1); far <= last; far++)
          if (far === 0 || differs(far, false)) reading.set(at + far, stopAt(fixed, gap + far));
      }
    for (const [, reading] of [...(places ?? [])].sort(([a], [b]) => a - b))
      repeats.push({ passage, reading });
  });
  return repeats;
}
