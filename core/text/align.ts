// Aligns two texts, in time that grows about linearly.
//
// What the two have in common at either end is set aside. If the rest is long, it is cut at
// anchors: short runs that both texts have, of which the most that keep their order in both are
// taken. Each piece between anchors is treated in the same way, and there a run that recurred in
// the whole may be unique. A piece that is short, or has no anchors, goes to a table, which finds
// its cheapest differences. One that is too long for the table as well is a single difference.
import { firstWhere } from './address';
import { hashOf } from './hash';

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

type Anchor = readonly [inA: number, inB: number];

/** A stretch of at most this many cells goes to the table at once. */
const SMALL_TABLE = 2 ** 12;
const LARGEST_TABLE = 2 ** 20;

/** What the table charges for beginning a difference, and for each character changed or lacking. */
interface Costs {
  readonly opening: number;
  readonly change: number;
  readonly gap: number;
}

/** To an editor, one long difference is better than several short ones. */
const FEWEST_HUNKS: Costs = { opening: 9, change: 10, gap: 7 };
/** For carrying marks across, every character that agrees is worth having. */
const MOST_MATCHES: Costs = { opening: 0, change: 3, gap: 2 };

interface Runs {
  readonly length: number;
  /** Whether a run must occur just once in each text. */
  readonly unique: boolean;
  /** Anchors to a character. Fewer are stock phrases, or like slips in a text that repeats. */
  readonly leastDensity: number;
  /** They are tried only on a stretch of more cells than this. */
  readonly over: number;
}

/** The runs to anchor on, in the order in which they are tried. */
const RUNS: readonly Runs[] = [
  { length: 8, unique: true, leastDensity: 1 / 50, over: SMALL_TABLE },
  { length: 5, unique: true, leastDensity: 1 / 50, over: SMALL_TABLE },
  // For a text that repeats itself.
  { length: 12, unique: false, leastDensity: 1 / 50, over: LARGEST_TABLE },
  // For texts that share only a passage.
  { length: 12, unique: true, leastDensity: 0, over: LARGEST_TABLE },
];
/** Where both sides are longer than this, one unique run in `SAMPLING` gives anchors enough. */
const LONG = 2 ** 12;
const SAMPLING = 8;
/** So many characters without a shared run may replace as many. More are taken for an addition. */
const LONGEST_CHANGE = 64;
/** A difference of at most this many characters is a slip of the pen. */
const SLIP = 4;

export const sizeOf = ({ aFrom, aTo, bFrom, bTo }: Hunk): number =>
  Math.max(aTo - aFrom, bTo - bFrom);
const shorterOf = ({ aFrom, aTo, bFrom, bTo }: Hunk): number => Math.min(aTo - aFrom, bTo - bFrom);
const cellsOf = (hunk: Hunk): number => sizeOf(hunk) * shorterOf(hunk);

export function trimmed<T extends Hunk>({ same }: Pick<Sides, 'same'>, hunk: T): T {
  let { aFrom, aTo, bFrom, bTo } = hunk;
  for (; aFrom < aTo && bFrom < bTo && same(aFrom, bFrom); bFrom++) aFrom++;
  for (; aFrom < aTo && bFrom < bTo && same(aTo - 1, bTo - 1); bTo--) aTo--;
  return { ...hunk, aFrom, aTo, bFrom, bTo };
}

/** The most pairs that rise in both texts. They are given in the order of `b`. */
function longestRising(pairs: readonly Anchor[]): Anchor[] {
  const tails: number[] = [];
  const previous = pairs.map(([a], at) => {
    const length = firstWhere(tails.length, (index) => pairs[tails[index]!]![0] >= a);
    tails[length] = at;
    return tails[length - 1];
  });
  const rising = [];
  for (let at = tails.at(-1); at !== undefined; at = previous[at]) rising.push(pairs[at]!);
  return rising.reverse();
}

/**
 * Of a recurring run's places in `a`, the one that best goes on from the last anchor, if any is in
 * reach. The reach grows as `b` goes on without an anchor, so that a lost leaf is crossed in the
 * end, while a slip that `a` happens to have elsewhere leads nowhere.
 */
function following(
  places: readonly number[],
  [lastA, lastB]: Anchor,
  inB: number,
): number | undefined {
  const since = inB - lastB;
  const wanted = lastA + Math.min(since, LONGEST_CHANGE);
  const reach = Math.max(LONGEST_CHANGE, (since / 4) ** 2);
  const next = firstWhere(places.length, (nth) => places[nth]! >= wanted);
  const [before = -Infinity, after = Infinity] = [places[next - 1], places[next]];
  if (before > lastA && wanted - before < after - wanted) return before;
  return after - wanted <= reach ? after : undefined;
}

/**
 * Pairs runs of `b` with the same runs in `a`. One run in `sampling` is looked at, chosen by its
 * hash so that both texts choose the same.
 */
function sharedRuns(
  { a, b, same }: Sides,
  { aFrom, aTo, bFrom, bTo }: Hunk,
  { length, unique }: Runs,
  sampling: number,
): Anchor[] {
  // Halved, a hash is a small integer, which a Map looks up faster.
  const runAt = (text: Int32Array, start: number): number => hashOf(text, start, length) >> 1;
  const placesOf = new Map<number, number[]>();
  for (let inA = aFrom; inA + length <= aTo; inA++) {
    const run = runAt(a, inA);
    if (run % sampling !== 0) continue;
    const places = placesOf.get(run);
    if (places) places.push(inA);
    else placesOf.set(run, [inA]);
  }

  const pairs: Anchor[] = [];
  const timesPaired = new Uint32Array(aTo - aFrom);
  for (let inB = bFrom; inB + length <= bTo; inB++) {
    const run = runAt(b, inB);
    if (run % sampling !== 0) continue;
    const places = placesOf.get(run);
    if (!places || (unique && places.length > 1)) continue;
    const inA = unique ? places[0] : following(places, pairs.at(-1) ?? [aFrom - 1, bFrom - 1], inB);
    if (inA === undefined) continue;
    let agreeing = 0;
    while (agreeing < length && same(inA + agreeing, inB + agreeing)) agreeing++;
    if (agreeing < length) continue;
    pairs.push([inA, inB]);
    timesPaired[inA - aFrom]!++;
  }
  return unique ? pairs.filter(([inA]) => timesPaired[inA - aFrom] === 1) : pairs;
}

function anchorsIn(sides: Sides, stretch: Hunk): Anchor[] {
  for (const runs of RUNS) {
    if (cellsOf(stretch) <= runs.over) break;
    const sampling = runs.unique && shorterOf(stretch) > LONG ? SAMPLING : 1;
    const anchors = longestRising(sharedRuns(sides, stretch, runs, sampling));
    const density = (anchors.length * sampling) / shorterOf(stretch);
    if (density >= runs.leastDensity) return anchors;
  }
  return [];
}

/** The stretches that anchors cannot cut further, in order. Between them the texts agree. */
function* stretchesIn(
  sides: Sides,
  whole: Hunk = { aFrom: 0, aTo: sides.a.length, bFrom: 0, bTo: sides.b.length },
): Generator<Hunk> {
  const stretch = trimmed(sides, whole);
  const anchors = anchorsIn(sides, stretch);
  if (anchors.length === 0) {
    if (sizeOf(stretch) > 0) yield stretch;
    return;
  }
  let { aFrom, bFrom } = stretch;
  for (const [aTo, bTo] of [...anchors, [stretch.aTo, stretch.bTo] as const]) {
    if (aFrom < aTo || bFrom < bTo) yield* stretchesIn(sides, { aFrom, aTo, bFrom, bTo });
    [aFrom, bFrom] = [aTo + 1, bTo + 1];
  }
}

/** The cheapest differences within a stretch, by Gotoh's recurrence. */
function cheapest({ same }: Sides, stretch: Hunk, { opening, change, gap }: Costs): Hunk[] {
  if (cellsOf(stretch) <= 1 || cellsOf(stretch) > LARGEST_TABLE) return [stretch];
  const { aFrom, aTo, bFrom, bTo } = stretch;
  const [rows, columns] = [aTo - aFrom, bTo - bFrom];
  const width = columns + 1;
  const NEVER = 2 ** 30;
  // The least cost of the texts so far, by whether they end in agreement or inside a difference.
  const agreed = new Int32Array((rows + 1) * width).fill(NEVER);
  const apart = agreed.slice();
  const leaving = (at: number): number => Math.min(agreed[at]! + opening, apart[at]!);
  agreed[0] = 0;
  for (let row = 0, at = 0; row <= rows; row++)
    for (let column = 0; column <= columns; column++, at++) {
      const corner = at - width - 1;
      if (row > 0 && column > 0 && same(aFrom + row - 1, bFrom + column - 1))
        agreed[at] = Math.min(agreed[corner]!, apart[corner]!);
      apart[at] = Math.min(
        row > 0 && column > 0 ? leaving(corner) + change : NEVER,
        row > 0 ? leaving(at - width) + gap : NEVER,
        column > 0 ? leaving(at - 1) + gap : NEVER,
      );
    }

  const hunks: Hunk[] = [];
  let open: Hunk | undefined;
  for (let [row, column] = [rows, columns]; row > 0 || column > 0;) {
    const at = row * width + column;
    if (agreed[at]! + (open ? opening : 0) <= apart[at]!) {
      [row, column, open] = [row - 1, column - 1, undefined];
      continue;
    }
    if (!open) hunks.push((open = { aFrom, aTo: aFrom + row, bFrom, bTo: bFrom + column }));
    if (row > 0 && column > 0 && apart[at] === leaving(at - width - 1) + change)
      [row, column] = [row - 1, column - 1];
    else if (row > 0 && apart[at] === leaving(at - width) + gap) row--;
    else column--;
    [open.aFrom, open.bFrom] = [aFrom + row, bFrom + column];
  }
  return hunks.reverse();
}

/** Where the texts differ, in order. Between these hunks they agree, character for character. */
export function* hunksOf(sides: Sides): Generator<Hunk> {
  for (const stretch of stretchesIn(sides)) yield* cheapest(sides, stretch, FEWEST_HUNKS);
}

/** For each character of `b`, its place in `a`, or -1. A changed character matches the one it replaces. */
export function align(a: Int32Array, b: Int32Array): Int32Array {
  const sides: Sides = { a, b, same: (inA, inB) => a[inA] === b[inB] };
  const match = new Int32Array(b.length).fill(-1);
  let [inA, inB] = [0, 0];
  const matchUpTo = (bTo: number): void => {
    while (inB < bTo) match[inB++] = inA++;
  };
  for (const stretch of stretchesIn(sides)) {
    const hunks = cheapest(sides, stretch, MOST_MATCHES);
    const differing = hunks.reduce((sum, { bFrom, bTo }) => sum + bTo - bFrom, 0);
    const agreeing = stretch.bTo - stretch.bFrom - differing;
    // Unrelated stretches also have cheapest differences, between which they agree by chance.
    const isRelated = sizeOf(stretch) <= SLIP || agreeing >= shorterOf(stretch) / 2;
    for (const hunk of isRelated ? hunks : [stretch]) {
      matchUpTo(hunk.bFrom);
      // The last characters of a hunk's longer side replace those of its shorter.
      const replaced = isRelated ? shorterOf(hunk) : 0;
      [inA, inB] = [hunk.aTo - replaced, hunk.bTo - replaced];
    }
  }
  matchUpTo(b.length);
  return match;
}
