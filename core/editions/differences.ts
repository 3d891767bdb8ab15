// From a rough alignment of two texts to the stretches in which an editor would say they differ.
import { hashOf } from '../model/ngrams';

/** `a`'s stretch stands where `b`'s does. Either may be empty. */
export interface Hunk {
  aFrom: number;
  aTo: number;
  bFrom: number;
  bTo: number;
  transposed?: true;
}

/** Two texts as keys that are equal at least where the characters are one. */
export interface Sides {
  readonly a: Int32Array;
  readonly b: Int32Array;
  /** Whether the characters at two places are one. It may hold where the keys differ. */
  readonly same: (inA: number, inB: number) => boolean;
}

/** So many characters in a row agree by descent, not by chance. */
const SOLID = 5;
const RESUMING_RUN = 10;
const LARGEST_TABLE = 2 ** 20;
// Each difference has a cost of its own, so that one long gap beats several short ones.
const [OPENING, CHANGE, GAP] = [9, 10, 7];

const sizeOf = ({ aFrom, aTo, bFrom, bTo }: Hunk): number => Math.max(aTo - aFrom, bTo - bFrom);
const spanning = ({ aFrom, bFrom }: Hunk, { aTo, bTo }: Hunk): Hunk => ({ aFrom, aTo, bFrom, bTo });

export function trimmed<T extends Hunk>({ same }: Pick<Sides, 'same'>, hunk: T): T {
  let { aFrom, aTo, bFrom, bTo } = hunk;
  for (; aFrom < aTo && bFrom < bTo && same(aFrom, bFrom); bFrom++) aFrom++;
  for (; aFrom < aTo && bFrom < bTo && same(aTo - 1, bTo - 1); bTo--) aTo--;
  return { ...hunk, aFrom, aTo, bFrom, bTo };
}

/** What lies between the solid runs of a rough alignment. */
function* betweenRuns({ a, b, same }: Sides, match: Int32Array): Generator<Hunk> {
  let [aFrom, bFrom] = [0, 0];
  for (let start = 0; start < b.length;) {
    const inA = match[start]!;
    let run = 0;
    while (inA >= aFrom && match[start + run] === inA + run && same(inA + run, start + run)) run++;
    if (run >= SOLID) {
      yield { aFrom, aTo: inA, bFrom, bTo: start };
      [aFrom, bFrom] = [inA + run, start + run];
    }
    start += Math.max(run, 1);
  }
  yield { aFrom, aTo: a.length, bFrom, bTo: b.length };
}

/** The cheapest differences within a short stretch, by Gotoh's recurrence. */
function cheapest({ same }: Sides, { aFrom, aTo, bFrom, bTo }: Hunk): Hunk[] {
  const [rows, columns] = [aTo - aFrom, bTo - bFrom];
  const width = columns + 1;
  const NEVER = 2 ** 30;
  // The least cost of the texts so far, by whether they end in agreement or inside a difference.
  const agreed = new Int32Array((rows + 1) * width).fill(NEVER);
  const apart = agreed.slice();
  const leaving = (at: number): number => Math.min(agreed[at]! + OPENING, apart[at]!);
  agreed[0] = 0;
  for (let row = 0, at = 0; row <= rows; row++)
    for (let column = 0; column <= columns; column++, at++) {
      const corner = at - width - 1;
      if (row > 0 && column > 0 && same(aFrom + row - 1, bFrom + column - 1))
        agreed[at] = Math.min(agreed[corner]!, apart[corner]!);
      apart[at] = Math.min(
        row > 0 && column > 0 ? leaving(corner) + CHANGE : NEVER,
        row > 0 ? leaving(at - width) + GAP : NEVER,
        column > 0 ? leaving(at - 1) + GAP : NEVER,
      );
    }

  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (let [row, column] = [rows, columns]; row > 0 || column > 0;) {
    const at = row * width + column;
    if (agreed[at]! + (open ? OPENING : 0) <= apart[at]!) {
      [row, column, open] = [row - 1, column - 1, undefined];
      continue;
    }
    if (!open) hunks.push((open = { aFrom, aTo: aFrom + row, bFrom, bTo: bFrom + column }));
    if (row > 0 && column > 0 && apart[at] === leaving(at - width - 1) + CHANGE)
      [row, column] = [row - 1, column - 1];
    else if (row > 0 && apart[at] === leaving(at - width) + GAP) row--;
    else column--;
    [open.aFrom, open.bFrom] = [aFrom + row, bFrom + column];
  }
  return hunks.reverse();
}

/** The stretch up to the nearest run that both texts have, or all of it where there is none. */
function untilResumed({ a, b, same }: Sides, whole: Hunk): Hunk {
  const { aFrom, aTo, bFrom, bTo } = whole;
  const [seenInA, seenInB] = [new Map<number, number>(), new Map<number, number>()];
  const see = (text: Int32Array, at: number, to: number, seen: Map<number, number>): number => {
    if (at + RESUMING_RUN > to) return NaN;
    const hash = hashOf(text, at, RESUMING_RUN) >> 1;
    if (!seen.has(hash)) seen.set(hash, at);
    return hash;
  };
  const resumes = (inA?: number, inB?: number): boolean =>
    inA !== undefined && inB !== undefined && same(inA, inB) && same(inA + 1, inB + 1);
  for (let step = 0; step < sizeOf(whole); step++) {
    const [inA, inB] = [aFrom + step, bFrom + step];
    const [ofA, ofB] = [see(a, inA, aTo, seenInA), see(b, inB, bTo, seenInB)];
    if (resumes(inA, seenInB.get(ofA))) return { ...whole, aTo: inA, bTo: seenInB.get(ofA)! };
    if (resumes(seenInA.get(ofB), inB)) return { ...whole, aTo: seenInA.get(ofB)!, bTo: inB };
  }
  return whole;
}

/** A long stretch is one that the rough alignment gave up on, as it does where a text repeats. */
function* within(sides: Sides, stretch: Hunk): Generator<Hunk> {
  const cellsOf = ({ aFrom, aTo, bFrom, bTo }: Hunk): number => (aTo - aFrom) * (bTo - bFrom);
  for (let rest = trimmed(sides, stretch); sizeOf(rest) > 0;) {
    const first = cellsOf(rest) > LARGEST_TABLE ? untilResumed(sides, rest) : rest;
    const cells = cellsOf(first);
    yield* cells > 1 && cells <= LARGEST_TABLE ? cheapest(sides, first) : [first];
    rest = trimmed(sides, { ...rest, aFrom: first.aTo, bFrom: first.bTo });
  }
}

/** Whether these hunks together only put the same characters in another order. */
function reorders({ a, b }: Sides, hunks: readonly Hunk[]): boolean {
  if (hunks.reduce((sum, hunk) => sum + hunk.aTo - hunk.aFrom - hunk.bTo + hunk.bFrom, 0) !== 0)
    return false;
  const ofA = hunks.flatMap(({ aFrom, aTo }) => [...a.subarray(aFrom, aTo)]);
  const ofB = hunks.flatMap(({ bFrom, bTo }) => [...b.subarray(bFrom, bTo)]);
  // Equal keys in one order are two characters that simplified script merges.
  if (hunks.every(({ aFrom, bFrom }) => a[aFrom] === b[bFrom]) && ofA.join() === ofB.join())
    return false;
  return ofA.sort().join() === ofB.sort().join();
}

/** Joins the hunks that a transposition leaves, and those parted only by a chance agreement. */
function joined(sides: Sides, hunks: Iterable<Hunk>): Hunk[] {
  const all: Hunk[] = [];
  for (let hunk of hunks) {
    for (let last = all.at(-1); last; last = all.at(-1)) {
      const between = hunk.aFrom - last.aTo;
      if (between > SOLID || 3 * between > Math.min(sizeOf(last), sizeOf(hunk))) break;
      hunk = spanning(all.pop()!, hunk);
    }
    const isNear = (first: Hunk, nth: number, group: Hunk[]): boolean =>
      nth === group.length - 1 ||
      (!first.transposed && group[nth + 1]!.aFrom - first.aTo <= 4 * sizeOf(first));
    const group = [0, 1, 2]
      .map((earlier) => [...all.slice(Math.max(all.length - earlier, 0)), hunk])
      .find((some) => some.every(isNear) && reorders(sides, some));
    if (group) all.length -= group.length - 1;
    all.push(group ? { ...spanning(group[0]!, hunk), transposed: true } : hunk);
  }
  return all.map((hunk) => trimmed(sides, hunk));
}

/** In order. Between them the texts agree, character for character. `match` is what `align` gives. */
export function differences(sides: Sides, match: Int32Array): Hunk[] {
  function* found(): Generator<Hunk> {
    for (const stretch of betweenRuns(sides, match)) yield* within(sides, stretch);
  }
  return joined(sides, found());
}
