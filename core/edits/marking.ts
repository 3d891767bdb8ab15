// The commands that act on the marks of one gap.
import { endsSentence, isOpener, isStop, pairKind, stopOf, type Mark } from '../text/marks';
import type { GapEnds } from '../editions/linked-ends';
import { sortOf } from '../marks/partial';
import { DOUBTFUL_BELOW, reviewOf, type PlacedMark } from '../marks/proof';
import type { BookState, Located } from './book-state';
import { admits, byScholar, pairAt, type Draft } from './draft';
import type { Outcome } from './outcome';
import { claimed, moveEnd, removePair } from './pairing';
import { addressIn, located } from './selection';

/** Entering the mark that a gap already shows accepts it. */
export function enterMark(draft: Draft, at: Located, mark: Mark): Outcome {
  if (!admits(at, mark)) return { objection: 'noPlaceForMark' };
  if (
    !draft
      .confirm(at)
      .marksAt(at)
      .some((placed) => placed.mark === mark)
  )
    draft.put(at, byScholar(mark));
  return { action: 'mark' };
}

/**
 * `any` is the stop, or else the last mark, and an empty gap is confirmed so. `pair` is the pair that
 * the model is least sure of there, or else the last. A pair goes whole.
 */
export function deleteMark(draft: Draft, at: Located, which: 'any' | 'stop' | 'pair'): Outcome {
  const marks = draft.confirm(at).marksAt(at);
  if (which === 'stop' || (which === 'any' && stopOf(marks))) {
    draft.clearStop(at);
    return { action: 'delete' };
  }
  const ends = marks.filter(({ mark }) => pairKind(mark));
  if (which === 'pair' && ends.length === 0) return { objection: 'noPair' };
  const certaintyOf = (end: PlacedMark): number =>
    reviewOf(at.proof, at.gap, end) ? 1 : Math.min(end.confidence / DOUBTFUL_BELOW, 1);
  const least = ends.sort((a, b) => certaintyOf(b) - certaintyOf(a)).at(-1)!;
  const nth = which === 'pair' ? marks.indexOf(least) : marks.length - 1;
  const pair = ends.length > 0 && pairAt(draft.state, at, nth);
  if (pair) removePair(draft, pair);
  else draft.replace({ address: addressIn(at), nth }, null);
  return { action: 'delete' };
}

/** The gap beyond a paragraph's break at which an end of a pair can stand. Headings are passed over. */
function beyondBreak({ blocks }: BookState, at: Located, step: 1 | -1, mark: Mark) {
  for (let block = at.block + step; blocks[block] && at.proof.index === 0; block += step) {
    const proof = blocks[block]!.proofs[0]!;
    const { kind, units, file } = proof.passage;
    if (file !== at.proof.passage.file) break;
    if (kind === 'heading' || units.length === 0) continue;
    const gap = step > 0 ? Number(!isOpener(mark)) : units.length - Number(isOpener(mark));
    if (admits({ block, proof, gap }, mark)) return { block, proof, gap };
  }
  return undefined;
}

/**
 * Moves the mark on the side that it moves to, or the nearest that is `which`. A stop goes on to the
 * next gap that has none. A paired mark goes over a paragraph's break, and never crosses another pair.
 * A closing quote's first step is over a sentence's stop beside it, which so goes inside or outside.
 */
export function moveMark(
  draft: Draft,
  at: Located,
  step: 1 | -1,
  which: Mark | 'pair' | null,
): Outcome {
  const marks = draft.marksAt(at);
  const nearest = (wanted: (placed: PlacedMark) => boolean): number =>
    step > 0 ? marks.findLastIndex(wanted) : marks.findIndex(wanted);
  const named = nearest(({ mark }) => (which === 'pair' ? !!pairKind(mark) : mark === which));
  const nth = named >= 0 || which === 'pair' ? named : nearest(() => true);
  const placed = marks[nth];
  if (!placed) return { objection: 'noPlaceForMark' };

  const isQuote = sortOf(placed.mark) === '」';
  if (isQuote && endsSentence(marks[nth + step]?.mark)) {
    draft.confirm(at).swap(at, nth, step);
    return { action: 'move', cursor: addressIn(at), moved: placed.mark };
  }

  const isTaken = (gap: Located): boolean =>
    !admits(gap, placed.mark) || (isStop(placed.mark) && stopOf(draft.marksAt(gap)) !== undefined);
  let to = { ...at, gap: at.gap + step };
  while (to.gap > 0 && to.gap < at.proof.passage.units.length && isTaken(to))
    to = { ...to, gap: to.gap + step };
  if (isTaken(to) && pairKind(placed.mark))
    to = beyondBreak(draft.state, at, step, placed.mark) ?? to;
  if (isTaken(to)) return { objection: 'noPlaceForMark' };

  const arrival = { action: 'move', cursor: addressIn(to) } as const;
  if (pairKind(placed.mark)) {
    const outcome = moveEnd(draft, at, nth, to);
    return 'action' in outcome ? { ...outcome, ...arrival } : outcome;
  }
  draft.confirm(at).replace({ address: addressIn(at), nth }, null);
  draft.confirm(to).put(to, claimed(placed));
  return { ...arrival, moved: placed.mark };
}

/** Takes the first such mark out of a list. */
function taken(marks: PlacedMark[], mark: Mark): PlacedMark | undefined {
  const nth = marks.findIndex((other) => other.mark === mark);
  return nth < 0 ? undefined : marks.splice(nth, 1)[0];
}

export interface Setting {
  readonly marks: readonly Mark[];
  readonly origin: 'transfer' | 'scholar';
  /** The ends, in this gap and others, that change with it so that every pair stays whole. */
  readonly ends?: readonly GapEnds[];
}

/** Makes a gap read as another edition, or the model, has it. A mark that it has keeps its origin. */
export function setMarks(
  draft: Draft,
  at: Located,
  { marks, origin, ends = [] }: Setting,
): Outcome {
  const isMisplaced = (gap: Located, mark: Mark): boolean =>
    !draft.marksAt(gap).some((other) => other.mark === mark) && !admits(gap, mark);
  if (marks.some((mark) => isMisplaced(at, mark))) return { objection: 'noPlaceForMark' };
  for (const { at: address, sort, marks: wanted } of ends) {
    const gap = located(draft.state, address);
    if (wanted.some((mark) => sortOf(mark) !== sort || isMisplaced(gap, mark)))
      return { objection: 'noPlaceForMark' };
    const there = [...draft.marksAt(gap)];
    const placed = wanted.map((mark): PlacedMark => {
      const same = taken(there, mark) ?? { mark, origin, confidence: 1 };
      return same.origin === 'source' ? same : { ...same, review: 'confirmed' };
    });
    draft.setEnds(gap, sort, placed);
  }
  const own = [...draft.marksAt(at)];
  const placed = marks.map((mark) => taken(own, mark) ?? { mark, origin, confidence: 1 });
  draft.confirm(at).set(at, placed);
  return { action: 'compare' };
}
