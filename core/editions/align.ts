// Aligns two texts, given as folded characters. Runs that occur once in each are matched first,
// and the short stretches between them by edit distance, so time grows about linearly.
import { firstWhere } from '../text/address';
import { hashOf } from '../model/ngrams';

const RUN_LENGTHS = [8, 4];
/** A stretch of at most this many cells is aligned by edit distance at once. */
const SMALL = 2 ** 12;
const LARGEST_TABLE = 2 ** 20;

type Box = readonly [aFrom: number, aTo: number, bFrom: number, bTo: number];

function uniqueRuns(
  text: Int32Array,
  from: number,
  to: number,
  length: number,
): Map<number, number> {
  const starts = new Map<number, number>();
  for (let start = from; start + length <= to; start++) {
    const hash = hashOf(text, start, length) >> 1;
    starts.set(hash, starts.has(hash) ? -1 : start);
  }
  return starts;
}

/** The most pairs that rise in both texts. They come sorted by their second place. */
function longestRising(
  pairs: readonly (readonly [number, number])[],
): (readonly [number, number])[] {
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

class Aligner {
  readonly match: Int32Array;

  constructor(
    private readonly a: Int32Array,
    private readonly b: Int32Array,
  ) {
    this.match = new Int32Array(b.length).fill(-1);
  }

  fill([aFrom, aTo, bFrom, bTo]: Box, sliding = true): void {
    const { a, b, match } = this;
    while (aFrom < aTo && bFrom < bTo && a[aFrom] === b[bFrom]) match[bFrom++] = aFrom++;
    while (aFrom < aTo && bFrom < bTo && a[aTo - 1] === b[bTo - 1]) match[--bTo] = --aTo;
    const box = [aFrom, aTo, bFrom, bTo] as const;
    const cells = (aTo - aFrom) * (bTo - bFrom);
    if (cells === 0 || (cells > SMALL && RUN_LENGTHS.some((length) => this.byRuns(box, length))))
      return;
    if (cells <= LARGEST_TABLE) this.byDistance(box);
    else if (sliding) this.bySliding(box);
  }

  private byRuns([aFrom, aTo, bFrom, bTo]: Box, length: number): boolean {
    const { a, b } = this;
    const inA = uniqueRuns(a, aFrom, aTo, length);
    const pairs: [number, number][] = [];
    for (const [hash, inB] of uniqueRuns(b, bFrom, bTo, length)) {
      const at = inB < 0 ? -1 : (inA.get(hash) ?? -1);
      if (at >= 0 && a[at] === b[inB] && a[at + length - 1] === b[inB + length - 1])
        pairs.push([at, inB]);
    }
    const anchors = longestRising(pairs);
    // A few runs in a long stretch are stock phrases, or chance slips in a text that repeats.
    if (anchors.length < Math.max(1, Math.min(aTo - aFrom, bTo - bFrom) / 50)) return false;
    for (const [inA, inB] of anchors) {
      this.fill([aFrom, inA, bFrom, inB]);
      this.match[inB] = inA;
      [aFrom, bFrom] = [inA + 1, inB + 1];
    }
    this.fill([aFrom, aTo, bFrom, bTo]);
    return true;
  }

  /** For a text that repeats itself: within a short reach, its runs are unique again. */
  private bySliding([aFrom, aTo, bFrom, bTo]: Box): void {
    const reach = Math.sqrt(LARGEST_TABLE) / 4;
    while (aFrom < aTo && bFrom < bTo) {
      const end = Math.min(bFrom + reach, bTo);
      this.byDistance([aFrom, Math.min(aFrom + reach, aTo), bFrom, end]);
      let last = end === bTo ? end - 1 : bFrom + reach / 2;
      while (last >= bFrom && this.match[last]! < 0) last--;
      if (last < bFrom) break;
      this.match.fill(-1, last + 1, end);
      [aFrom, bFrom] = [this.match[last]! + 1, last + 1];
    }
    // What is left may still share one passage with the other text.
    this.bySparseRuns([aFrom, aTo, bFrom, bTo]);
  }

  private bySparseRuns([aFrom, aTo, bFrom, bTo]: Box): void {
    const length = 12;
    const inA = uniqueRuns(this.a, aFrom, aTo, length);
    const pairs = [...uniqueRuns(this.b, bFrom, bTo, length)]
      .map(([hash, inB]) => [inB < 0 ? -1 : (inA.get(hash) ?? -1), inB] as const)
      .filter(
        ([at, inB]) =>
          at >= 0 &&
          this.a[at] === this.b[inB] &&
          this.a[at + length - 1] === this.b[inB + length - 1],
      );
    const anchors = longestRising(pairs);
    for (const [at, inB] of anchors) {
      this.fill([aFrom, at, bFrom, inB], false);
      [aFrom, bFrom] = [at, inB];
    }
    if (anchors.length > 0) this.fill([aFrom, aTo, bFrom, bTo], false);
  }

  /** Keeps the alignment only if it is close: unrelated stretches also have a least distance. */
  private byDistance([aFrom, aTo, bFrom, bTo]: Box): void {
    const { a, b, match } = this;
    const [rows, columns] = [aTo - aFrom, bTo - bFrom];
    const width = columns + 1;
    const cost = new Uint32Array((rows + 1) * width);
    const swap = (row: number, column: number): number =>
      a[aFrom + row - 1] === b[bFrom + column - 1] ? 0 : 3;
    for (let row = 0; row <= rows; row++)
      for (let column = 0, at = row * width; column <= columns; column++, at++)
        cost[at] =
          row === 0 || column === 0
            ? 2 * (row + column)
            : Math.min(
                cost[at - width - 1]! + swap(row, column),
                cost[at - width]! + 2,
                cost[at - 1]! + 2,
              );
    let same = 0;
    for (let [row, column] = [rows, columns]; row > 0 && column > 0;) {
      const at = row * width + column;
      if (cost[at] === cost[at - width - 1]! + swap(row, column)) {
        same += Number(swap(row, column) === 0);
        match[bFrom + --column] = aFrom + --row;
      } else if (cost[at] === cost[at - width]! + 2) row--;
      else column--;
    }
    const isSlip = Math.max(rows, columns) <= 4;
    if (!isSlip && same < Math.min(rows, columns) / 2) match.fill(-1, bFrom, bTo);
  }
}

/** For each character of `b`, its place in `a`, or -1. A changed character matches the one it replaces. */
export function align(a: Int32Array, b: Int32Array): Int32Array {
  const aligner = new Aligner(a, b);
  aligner.fill([0, a.length, 0, b.length]);
  return aligner.match;
}
