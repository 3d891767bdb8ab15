// Finds where a phrase that the scholar has just corrected recurs, still marked otherwise.
import { admits } from '../edits/draft';
import { stopOf, type Stop } from '../text/marks';
import { isAnswered, marksAt, type Proof } from '../marks/proof';
import { FURTHEST_RIVAL, type StopsAtGaps } from '../review/readings';

/**
 * The units that a place must share around the gap, one at least on each side, for its break to be
 * changed. One kind of stop for another takes one more. `npm run bench review` weighs the lengths.
 */
const SHARED = 4;
/** Stands for the unit beyond either end of a passage. */
const EDGE = 0;

export interface Repeat {
  readonly passage: number;
  /** Only the gaps that would change. */
  readonly reading: StopsAtGaps;
}

/** A gap, with its passage's folded units. */
interface Site {
  readonly proof: Proof;
  readonly text: Int32Array;
  readonly gap: number;
}

const stopAt = (proof: Proof, gap: number): Stop | null => stopOf(marksAt(proof, gap)) ?? null;
const unitAt = (text: Int32Array, at: number): number =>
  at >= 0 && at < text.length ? text[at]! : EDGE;

/** Whether the scholar has drawn a line, or made an emendation, across the gap. */
const isHeldTogether = ({ remarks }: Proof, gap: number): boolean =>
  remarks.some(
    ({ kind, from, to }) =>
      (kind === 'underline' || kind === 'emendation') && from < gap && gap < to,
  );

/** Whether the scholar confirmed another stop here than the one that was shown. */
export function isCorrected({ decisions }: Proof, gap: number): boolean {
  const { review, marks = [], answered } = decisions.get(gap) ?? {};
  return review === 'confirmed' && (!answered || stopOf(answered.marks) !== stopOf(marks));
}

/** The first gap beyond `from` that lies between these two units, or 0. It reads the whole book, so is kept tight. */
function nextBetween(text: Int32Array, from: number, before: number, after: number): number {
  for (let gap = from + 1; gap <= text.length; gap++)
    if (text[gap - 1] === before && unitAt(text, gap) === after) return gap;
  return 0;
}

/** How many units two gaps share on one side, up to `most`. Ending together counts for one. */
function agreeing(a: Site, b: Site, step: 1 | -1, most: number): number {
  for (let count = 0; count < most; count++) {
    const far = step > 0 ? count : -1 - count;
    const unit = unitAt(a.text, a.gap + far);
    if (unit !== unitAt(b.text, b.gap + far)) return count;
    if (unit === EDGE) return count + 1;
  }
  return most;
}

/** The stops that a place would take from a fix: none, unless it shares enough and is marked otherwise. */
function changesAt(fix: Site, place: Site, shared: number): [number, Stop | null][] {
  const [before, after] = [agreeing(fix, place, -1, shared), agreeing(fix, place, 1, shared)];
  const { proof } = place;
  if (before + after < shared || proof.passage.kind === 'heading') return [];
  const differs = (far: number, byKind: boolean): boolean => {
    const gap = place.gap + far;
    if (gap < 1 || proof.decisions.has(gap) || !isAnswered(proof, gap)) return false;
    if (fix.proof.decisions.get(fix.gap + far)?.review !== 'confirmed') return false;
    const [wanted, shown] = [stopAt(fix.proof, fix.gap + far), stopAt(proof, gap)];
    if (wanted && !admits({ block: 0, proof, gap }, wanted)) return false;
    if (wanted && !shown && isHeldTogether(proof, gap)) return false;
    return byKind ? wanted !== shown : !wanted !== !shown;
  };
  if (!differs(0, before + after > shared)) return [];
  const changes: [number, Stop | null][] = [];
  const last = Math.min(FURTHEST_RIVAL, after - 1);
  for (let far = -Math.min(FURTHEST_RIVAL, before - 1); far <= last; far++)
    if (far === 0 || differs(far, false))
      changes.push([place.gap + far, stopAt(fix.proof, fix.gap + far)]);
  return changes;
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
  const fixes = gaps
    .map((gap) => ({ proof: proofs[source]!, text: keys[source]!, gap }))
    .filter(({ proof, gap }) => gap > 0 && isCorrected(proof, gap));
  const found = new Map<string, Repeat & { shift: number }>();
  for (const fix of fixes) {
    const [before, after] = [unitAt(fix.text, fix.gap - 1), unitAt(fix.text, fix.gap)];
    keys.forEach((text, passage) => {
      for (let gap = 0; (gap = nextBetween(text, gap, before, after));) {
        const changes = changesAt(fix, { proof: proofs[passage]!, text, gap }, shared);
        if (changes.length === 0) continue;
        // Two gaps of one fix may each find the same place.
        const shift = gap - fix.gap;
        const earlier = found.get(`${passage} ${shift}`)?.reading ?? [];
        const reading = new Map([...earlier, ...changes]);
        found.set(`${passage} ${shift}`, { passage, shift, reading });
      }
    });
  }
  return [...found.values()].sort((a, b) => a.passage - b.passage || a.shift - b.shift);
}
