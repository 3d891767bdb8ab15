// The commands that act on the marks of one gap.
import { isStop, pairKind, stopOf, type Mark } from '../text/marks';
import type { PlacedMark } from '../marks/proof';
import type { Located } from './book-state';
import { admits, byScholar, decide, pairAt, type Draft } from './draft';
import type { Outcome } from './outcome';
import { claimed, moveEnd, removePair } from './pairing';
import { addressIn } from './selection';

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

/** `any` is the stop, or else the last mark. A pair goes whole. An empty gap is confirmed so. */
export function deleteMark(draft: Draft, at: Located, which: 'any' | 'stop' | 'pair'): Outcome {
  const marks = draft.confirm(at).marksAt(at);
  const paired = marks.findLastIndex(({ mark }) => pairKind(mark));
  if (which === 'stop' || (stopOf(marks) && (which === 'any' || paired < 0))) draft.clearStop(at);
  else {
    const nth = which === 'pair' && paired >= 0 ? paired : marks.length - 1;
    const pair = paired === nth && nth >= 0 && pairAt(draft.state, at, nth);
    if (pair) removePair(draft, pair);
    else draft.replace({ address: addressIn(at), nth }, null);
  }
  return { action: 'delete' };
}

/**
 * Moves the mark on the side that it moves to, or the nearest that is `which`. A stop goes on to the
 * next gap that has none, and a paired mark never crosses another pair.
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

  const isTaken = (gap: Located): boolean =>
    !admits(gap, placed.mark) || (isStop(placed.mark) && stopOf(draft.marksAt(gap)) !== undefined);
  let to = { ...at, gap: at.gap + step };
  while (to.gap > 0 && to.gap < at.proof.passage.units.length && isTaken(to))
    to = { ...to, gap: to.gap + step };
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

/** Makes a gap read as another edition, or the model, has it. A mark that it has keeps its origin. */
export function setMarks(
  draft: Draft,
  at: Located,
  marks: readonly Mark[],
  origin: 'transfer' | 'scholar',
): Outcome {
  const own = draft.marksAt(at);
  const placed = marks.map(
    (mark) => own.find((other) => other.mark === mark) ?? { mark, origin, confidence: 1 },
  );
  const misplaced = (mark: Mark): boolean =>
    !own.some((other) => other.mark === mark) && !admits(at, mark);
  return marks.some(misplaced)
    ? { objection: 'noPlaceForMark' }
    : { action: 'compare', gaps: decide(at, placed) };
}
