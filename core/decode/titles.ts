// A title found at one place of a book is evidence for its other places.
import type { Given } from '../marks/givens';
import { isOpener, pairKind } from '../text/marks';
import { LABELS } from '../marks/proof';
import type { Stretch } from '../text/address';
import { isCitedAt } from './citations';
import { COLUMNS, PAIR_SCORES } from './pairs';
import type { Scores } from './suggest';
import type { Found } from './terms';

const { open: OPEN, close: CLOSE, inside: INSIDE } = COLUMNS.title;
export const LONGEST_TITLE = 12;
const LIKELY = 0.5;

/** The weight of a title that the source or the scholar marked. One that the model found has 1. */
export const MARKED = 2 ** 24;

/** The titles of a passage. The book and the chapter of 《晉書·樂志》 count apart. */
export function titlesIn(givens: readonly Given[], { pairs }: Scores): Found[] {
  const found: Found[] = [];
  let begun: Omit<Found, 'to'> | undefined;
  const close = (to: number): void => {
    if (begun && to > begun.from && to - begun.from <= LONGEST_TITLE) found.push({ ...begun, to });
    begun = undefined;
  };
  givens.forEach((given, gap) => {
    for (const { mark, origin } of given.marks) {
      const divides = mark === '·' && begun;
      if (!divides && pairKind(mark) !== 'title') continue;
      if (!isOpener(mark)) close(gap);
      if (divides || isOpener(mark)) begun = { from: gap, weight: origin === 'model' ? 1 : MARKED };
    }
    if (given.pairs === 'settled') return;
    if (pairs[gap * PAIR_SCORES + CLOSE]! > LIKELY) close(gap);
    if (pairs[gap * PAIR_SCORES + OPEN]! > LIKELY) begun = { from: gap, weight: 1 };
  });
  return found;
}

/** How much the model must make of a title's ends at a place for the evidence to carry it there. */
function leastScore({ from, to, weight }: Found, cited: boolean): number {
  // One character is far more often an ordinary word.
  if (to - from === 1) return cited ? (weight < MARKED ? 0.08 : 0.02) : weight < MARKED ? 1 : 0.16;
  if (weight < MARKED) return cited ? 0.01 : 0.12;
  return cited || to - from > 2 ? 0 : 0.02;
}

/** Raises the scores of known titles' ends, in place. They stay low enough to show as doubts. */
export function followTitles(
  { stops, pairs }: Scores,
  units: readonly string[],
  known: readonly Found[],
): void {
  const score = (gap: number, column: number): number => pairs[gap * PAIR_SCORES + column]!;
  const isWhole = ({ from, to }: Stretch): boolean => {
    for (let gap = from + 1; gap < to; gap++)
      if (stops[gap * LABELS]! < LIKELY || Math.max(score(gap, OPEN), score(gap, CLOSE)) > LIKELY)
        return false;
    const runsOn = (gap: number, end: number): boolean =>
      score(gap, INSIDE) > LIKELY && score(gap, OPEN) < LIKELY && score(gap, end) < LIKELY;
    // No longer title can have begun before the passage does.
    return (from === 0 || !runsOn(from, OPEN)) && !runsOn(to, CLOSE);
  };
  let reached = 0;
  for (const title of [...known].sort((a, b) => a.from - b.from || b.to - a.to)) {
    const { from, to, weight } = title;
    const cited = isCitedAt(units, to);
    const ends = Math.sqrt(score(from, OPEN) * score(to, CLOSE));
    if (from < reached || ends < leastScore(title, cited) || !isWhole(title)) continue;
    for (const cell of [from * PAIR_SCORES + OPEN, to * PAIR_SCORES + CLOSE])
      pairs[cell] = Math.max(pairs[cell]!, weight < MARKED ? 0.55 : 0.7);
    reached = to;
  }
}
