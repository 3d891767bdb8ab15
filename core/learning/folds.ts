// Deals lessons into the parts that are held out in turn.
import { taughtIn, UNTAUGHT, type Lesson } from '../model/book-counts';
import { hashOf } from '../text/hash';

const FOLDS = 5;
const LONGEST_LESSON = 500;
/** Two gaps with this many tokens in common on each side are the same place in the same text. */
const REACH = 8;

export type Folds = readonly (readonly Lesson[])[];

export const gapsIn = (lessons: readonly Lesson[]): number =>
  lessons.reduce((sum, lesson) => sum + taughtIn(lesson), 0);

/** A book of one long paragraph must still be dealt into folds. */
function* shortened({ tokens, labels }: Lesson): Generator<Lesson> {
  const size = Math.ceil(tokens.length / Math.ceil(tokens.length / LONGEST_LESSON));
  for (let from = 0; from < labels.length; from += size)
    yield {
      tokens: tokens.subarray(from, from + size + 1),
      labels: labels.subarray(from, from + size),
    };
}

/**
 * Consecutive lessons go together, and so do copies of one passage: either would flatter the scores.
 * Copies are parted only where there would be too few passages to deal.
 */
export function foldsOf(lessons: readonly Lesson[]): Folds {
  const pieces = lessons.flatMap((whole) => [...shortened(whole)]).filter(taughtIn);
  const byText = new Map<string, Lesson[]>();
  for (const piece of pieces) {
    const text = piece.tokens.join();
    if (!byText.get(text)?.push(piece)) byText.set(text, [piece]);
  }
  const groups = byText.size < FOLDS ? pieces.map((piece) => [piece]) : [...byText.values()];
  const gaps = gapsIn(groups.map((copies) => copies[0]!));
  const folds = Array.from({ length: FOLDS }, (): Lesson[] => []);
  let dealt = 0;
  for (const copies of groups) {
    for (const copy of copies) folds[Math.floor((FOLDS * dealt) / gaps)]!.push(copy);
    dealt += taughtIn(copies[0]!);
  }
  return folds.filter((fold) => fold.length > 0);
}

function placeOf(tokens: Int32Array, gap: number): number {
  const start = Math.max(gap + 1 - REACH, 0);
  const end = Math.min(gap + 1 + REACH, tokens.length);
  // Two hashes, since a long book's gaps would often collide in one.
  return hashOf(tokens, start, gap + 1 - start) * 2 ** 20 + (hashOf(tokens, gap, end - gap) >>> 12);
}

/**
 * For each of the folds, the `earlier` lessons that hold some of its text, each with only those gaps
 * taught. The text alone decides, so a mark that has since been changed still counts as seen. A
 * passage that is repeated is matched copy for copy, and any further copies go with the last.
 */
export function overlapsOf(earlier: readonly Lesson[], folds: Folds): Map<Lesson, Lesson>[] {
  const waiting = new Map<number, number[]>();
  folds.forEach((fold, nth) => {
    for (const { tokens, labels } of earlier.length > 0 ? fold : [])
      labels.forEach((label, gap) => {
        if (label === UNTAUGHT) return;
        const place = placeOf(tokens, gap);
        if (!waiting.get(place)?.push(nth)) waiting.set(place, [nth]);
      });
  });
  const overlaps = folds.map(() => new Map<Lesson, Lesson>());
  for (const lesson of earlier) {
    const { tokens, labels } = lesson;
    labels.forEach((label, gap) => {
      const copies = label === UNTAUGHT ? undefined : waiting.get(placeOf(tokens, gap));
      if (!copies) return;
      const overlap = overlaps[copies.length > 1 ? copies.shift()! : copies[0]!]!;
      if (!overlap.has(lesson)) overlap.set(lesson, { tokens, labels: labels.map(() => UNTAUGHT) });
      overlap.get(lesson)!.labels[gap] = label;
    });
  }
  return overlaps;
}
