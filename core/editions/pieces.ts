// Finds where a short text stands in a long one, in one piece or several.
//
// The runs of characters that the two share are linked into chains, which go on through variants. The
// best chain takes its part of the short text first, so a phrase that recurs is placed by what is
// around it. What the chains skip in the long text is then either a lacuna, which stays within a
// piece, or beyond the short text's reach. Last, each piece takes in the variants at its edges.
import type { Hunk } from '../text/align';
import { hashOf } from '../text/hash';

/** A text as folded characters, each with the number of its passage. */
export interface Keyed {
  readonly keys: Int32Array;
  readonly passages: Uint32Array;
}

// Within this file, `a` is the short text and `b` the long one.
const lengthOf = ({ aFrom, aTo }: Hunk): number => aTo - aFrom;
const totalOf = (runs: readonly Hunk[]): number => runs.reduce((n, run) => n + lengthOf(run), 0);

/** Above this length a text has so many stock phrases that it is sought by longer runs. */
const LARGE = 50_000;
/** A run that the short text repeats is tried at so many of its places. */
const MOST_PLACES = 16;
/** A chain goes on from one of so many runs before. */
const LOOKBACK = 64;
/** A chain needs so many characters, or fewer, down to the least, if they are most of a passage. */
const [ENOUGH, LEAST] = [12, 6];
/** So many characters may be dropped from any text, however short, without making an excerpt of it. */
const SLIP = 24;
/** An edge moves by at most this much. */
const EDGE = 12;

/** More than this is no lost leaf or preface, but a part of the work that the other text never had. */
const longestLacuna = (long: number): number => Math.max(1000, Math.min(5000, long / 4));

/** Each as long as it can be, in the order of `b`. */
function sharedRuns(a: Int32Array, b: Int32Array): Hunk[] {
  const seed = a.length > LARGE ? 7 : 4;
  // Halved, a hash is a small integer, which a Map looks up faster.
  const seedAt = (text: Int32Array, at: number): number => hashOf(text, at, seed) >> 1;
  const placesOf = new Map<number, number[]>();
  for (let at = 0; at + seed <= a.length; at++) {
    const places = placesOf.get(seedAt(a, at));
    if (!places) placesOf.set(seedAt(a, at), [at]);
    else if (places.length < MOST_PLACES) places.push(at);
  }
  const runs: Hunk[] = [];
  /** By the distance between a run's two places, where in `b` the last such run ended. */
  const ends = new Int32Array(a.length + b.length);
  for (let bFrom = 0; bFrom + seed <= b.length; bFrom++)
    for (const aFrom of placesOf.get(seedAt(b, bFrom)) ?? []) {
      const distance = a.length + bFrom - aFrom;
      if (ends[distance]! > bFrom) continue;
      let [aTo, bTo] = [aFrom, bFrom];
      for (; aTo < a.length && a[aTo] === b[bTo]; bTo++) aTo++;
      ends[distance] = bTo;
      if (aTo - aFrom >= seed) runs.push({ aFrom, aTo, bFrom, bTo });
    }
  return runs;
}

/** The best first. A chain scores its characters, less a charge for what it skips. */
function* chainsOf(runs: readonly Hunk[]): Generator<Hunk[]> {
  const scores = Float64Array.from(runs, lengthOf);
  const previous = new Int32Array(runs.length).fill(-1);
  runs.forEach((run, nth) => {
    for (let earlier = Math.max(nth - LOOKBACK, 0); earlier < nth; earlier++) {
      const { aFrom, aTo, bTo } = runs[earlier]!;
      if (aFrom >= run.aFrom || aTo >= run.aTo || bTo >= run.bTo) continue;
      const [inA, inB] = [run.aFrom - aTo, run.bFrom - bTo];
      const between = Math.min(inA, inB);
      const charge = (between < 0 ? -between : between / 4) + Math.log2(1 + Math.abs(inA - inB));
      const score = scores[earlier]! + lengthOf(run) - charge;
      if (score > scores[nth]!) [scores[nth], previous[nth]] = [score, earlier];
    }
  });
  const used = new Uint8Array(runs.length);
  const lasts = [...runs.keys()].filter((nth) => scores[nth]! >= LEAST);
  for (const last of lasts.sort((x, y) => scores[y]! - scores[x]!)) {
    const chain = [];
    for (let nth = last; nth >= 0 && !used[nth]; nth = previous[nth]!) {
      used[nth] = 1;
      chain.push(runs[nth]!);
    }
    yield chain.reverse();
  }
}

/** How many characters from `at` on, going one way, are in its passage. It counts no further than `most`. */
function inPassage({ passages }: Keyed, at: number, step: 1 | -1, most: number): number {
  let count = 0;
  while (count < most && at in passages && passages[at + step * count] === passages[at]) count++;
  return count;
}

/** The runs that place the short text, each character of it at most once. */
function placingRuns(a: Keyed, b: Keyed): Hunk[] {
  const taken = new Uint8Array(a.keys.length);
  const placed: Hunk[] = [];
  for (const chain of chainsOf(sharedRuns(a.keys, b.keys))) {
    const free: Hunk[] = [];
    for (const run of chain) {
      let aFrom = Math.max(run.aFrom, free.at(-1)?.aTo ?? 0);
      while (aFrom < run.aTo && taken[aFrom]) aFrom++;
      let aTo = aFrom;
      while (aTo < run.aTo && !taken[aTo]) aTo++;
      const shift = run.bFrom - run.aFrom;
      if (aFrom < aTo) free.push({ aFrom, aTo, bFrom: aFrom + shift, bTo: aTo + shift });
    }
    if (free.length === 0) continue;
    const { aFrom } = free[0]!;
    const passage = inPassage(a, aFrom, 1, 2 * ENOUGH) + inPassage(a, aFrom, -1, 2 * ENOUGH) - 1;
    if (totalOf(free) < Math.min(ENOUGH, Math.max(LEAST, 0.6 * passage))) continue;
    free.forEach((run, nth) => {
      // Where the long text goes straight on, what the short one has between is an addition.
      const last = free[nth - 1];
      taken.fill(1, last && run.bFrom - last.bTo <= SLIP ? last.aTo : run.aFrom, run.aTo);
      placed.push(run);
    });
  }
  return placed;
}

const spanOf = (runs: readonly Hunk[]): Hunk =>
  runs.reduce((span, run) => ({
    aFrom: Math.min(span.aFrom, run.aFrom),
    aTo: Math.max(span.aTo, run.aTo),
    bFrom: Math.min(span.bFrom, run.bFrom),
    bTo: Math.max(span.bTo, run.bTo),
  }));

/**
 * Parts runs, which are in the order of `b`, at the widest gap for as long as that is too long for
 * a lacuna, or the gaps come to more than `mostLacking` of their stretch.
 */
function grouped(runs: readonly Hunk[], longest: number, mostLacking: number): Hunk[][] {
  const groups: Hunk[][] = [];
  const waiting = runs.length > 0 ? [[...runs]] : [];
  for (let group = waiting.pop(); group; group = waiting.pop()) {
    let [cut, widest, lacking, end] = [0, 0, 0, group[0]!.bTo];
    group.forEach(({ bFrom, bTo }, nth) => {
      if (bFrom - end > SLIP) lacking += bFrom - end;
      if (bFrom - end > widest) [cut, widest] = [nth, bFrom - end];
      end = Math.max(end, bTo);
    });
    if (widest > longest || lacking > mostLacking * (end - group[0]!.bFrom))
      waiting.push(group.slice(cut), group.slice(0, cut));
    else groups.push(group);
  }
  return groups;
}

/** Neighbours that the short text has in another order are a piece each, unless they interleave. */
function apart(runs: readonly Hunk[]): Hunk[] {
  const starts = [...runs.keys()].filter(
    (nth) => runs[nth]!.bTo <= (runs[nth - 1]?.bFrom ?? Infinity),
  );
  const pieces = starts.map((start, nth) => spanOf(runs.slice(start, starts[nth + 1])));
  const inOrder = [...pieces].sort((x, y) => x.bFrom - y.bFrom);
  const interleave = inOrder.some(({ bFrom }, nth) => bFrom < (inOrder[nth - 1]?.bTo ?? 0));
  return interleave ? [spanOf(runs)] : pieces;
}

/** A piece for each part of the short text whose runs are in one group, in the order of `a`. */
function piecesIn(groups: readonly Hunk[][]): Hunk[] {
  const runs = groups.flatMap((group) => group.map((run) => ({ run, group })));
  const parts: Hunk[][] = [];
  runs
    .sort((x, y) => x.run.aFrom - y.run.aFrom)
    .forEach(({ run, group }, nth) => {
      if (runs[nth - 1]?.group === group) parts.at(-1)!.push(run);
      else parts.push([run]);
    });
  return parts.filter((part) => totalOf(part) >= LEAST).flatMap(apart);
}

/** The edit distance from `words` to each beginning of `other`, by its length. */
function distances(words: readonly number[], other: readonly number[]): number[] {
  let row = Array.from({ length: other.length + 1 }, (_, length) => length);
  for (const key of words) {
    const next = [row[0]! + 1];
    other.forEach((its, at) =>
      next.push(Math.min(row[at]! + Number(key !== its), row[at + 1]! + 1, next[at]! + 1)),
    );
    row = next;
  }
  return row;
}

const EDGES = [
  { inA: 'aFrom', inB: 'bFrom', step: -1 },
  { inA: 'aTo', inB: 'bTo', step: 1 },
] as const;

/** Moves the edges of pieces, which are in the order of `a`, to the ends of passages that are near. */
function fitEdges(a: Keyed, b: Keyed, pieces: readonly Hunk[]): void {
  /** The first character beyond an edge. */
  const beyond = (edge: number, step: 1 | -1): number => (step > 0 ? edge : edge - 1);
  const restOf = (text: Keyed, edge: number, step: 1 | -1, most: number): number =>
    Math.max(inPassage(text, beyond(edge, step) - step, step, most + 1) - 1, 0);

  // A piece may run on by chance into the 子曰 with which the next one opens.
  for (const piece of pieces)
    for (const { inA, inB, step } of EDGES) {
      const over = inPassage(a, beyond(piece[inA], step) - step, step > 0 ? -1 : 1, LEAST);
      if (over >= Math.min(LEAST, lengthOf(piece), restOf(a, piece[inA], step, LEAST))) continue;
      piece[inA] -= step * over;
      piece[inB] -= step * over;
    }

  pieces.forEach((piece, nth) => {
    for (const { inA, inB, step } of EDGES) {
      const neighbour = pieces[nth + step]?.[step > 0 ? 'aFrom' : 'aTo'] ?? Infinity;
      const rest = Math.min(restOf(a, piece[inA], step, EDGE), Math.abs(neighbour - piece[inA]));
      const outwards = ({ keys }: Keyed, edge: number, length: number): number[] =>
        Array.from({ length }, (_, at) => keys[beyond(edge, step) + step * at]!);
      const costs = distances(
        outwards(a, piece[inA], rest),
        outwards(b, piece[inB], restOf(b, piece[inB], step, 2 * rest)),
      );
      const least = Math.min(...costs);
      if (least > Math.max(2, rest / 2)) continue;
      const [length] = [...costs.keys()]
        .filter((one) => costs[one] === least)
        .sort((x, y) => Math.abs(x - rest) - Math.abs(y - rest));
      piece[inA] += step * rest;
      piece[inB] += step * length!;
    }
  });
}

function shortInLong(a: Keyed, b: Keyed): Hunk[] | undefined {
  const [short, long] = [a.keys.length, b.keys.length];
  const longest = longestLacuna(long);
  const isMost = 2 * short >= long;
  if (long - short <= (isMost ? longest : SLIP)) return undefined;
  const runs = placingRuns(a, b).sort((x, y) => x.bFrom - y.bFrom);
  const pieces = piecesIn(grouped(runs, longest, isMost ? 1 : 1 / 4));
  if (pieces.length === 0) return isMost ? undefined : [];
  fitEdges(a, b, pieces);
  if (!isMost) return pieces;

  // Most of the work is there, so what it lacks at either end may be a preface or a colophon.
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  const { bFrom, bTo } = spanOf(pieces);
  const [opens, closes] = [bFrom <= longest, long - bTo <= longest];
  if (opens && closes && grouped(runs, longest, 1).length === 1) return undefined;
  if (opens && first.bFrom === bFrom) [first.aFrom, first.bFrom] = [0, 0];
  if (closes && last.bTo === bTo) [last.aTo, last.bTo] = [short, long];
  return pieces;
}

/**
 * The stretches in which two texts answer to each other, where one holds only a part of the other.
 * They are in the order of `a`, and do not overlap in the shorter text. Undefined where the two are
 * of about one extent, and are to be compared whole.
 */
export function piecesOf(a: Keyed, b: Keyed): Hunk[] | undefined {
  if (a.keys.length <= b.keys.length) return shortInLong(a, b);
  return shortInLong(b, a)
    ?.map(({ aFrom, aTo, bFrom, bTo }) => ({ aFrom: bFrom, aTo: bTo, bFrom: aFrom, bTo: aTo }))
    .sort((x, y) => x.aFrom - y.aFrom);
}
