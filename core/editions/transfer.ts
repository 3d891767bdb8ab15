import type { Passage, Place } from '../text/book';
import { isCloser, isOpener, isStop, stopOf } from '../text/marks';
import { marksAt, type PlacedMark, type Proof } from '../marks/proof';
import { sides } from '../text/marks';
import { endsClause } from '../text/units';
import type { Alignment } from './alignment';

/** Editions that differ by this many units in a row still say how the place is punctuated. */
const SLIP = 2;
/** A passage as long as this with no marks was never punctuated. */
const UNPUNCTUATED = 12;

type Marks = readonly PlacedMark[];

/** The marks that `from` gives to one passage of another edition. Gaps that it cannot speak for are left out. */
function transferred(
  alignment: Alignment,
  from: readonly Proof[],
  passages: readonly Passage[],
  index: number,
  to: Passage,
  punctuated: (passage: number) => boolean,
): Map<number, Marks> {
  const at = ({ passage, gap }: Place): Marks => marksAt(from[passage]!, gap);
  const marks = new Map<number, Marks>();
  const give = (gap: number, given: Marks, speaker: Place): void => {
    if (punctuated(speaker.passage))
      marks.set(
        gap,
        given.map(({ mark }) => ({ mark, origin: 'transfer', confidence: 1 })),
      );
  };

  for (let gap = 0; gap <= to.units.length; gap++) {
    const twins = alignment.twinsOf(passages, index, gap);
    if (twins) {
      const { closing, opening } = twins;
      give(
        gap,
        [...(closing ? sides(at(closing))[0] : []), ...(opening ? sides(at(opening))[1] : [])],
        (closing ?? opening)!,
      );
      continue;
    }
    const left = alignment.after(index, gap - 1);
    let added = 0;
    while (gap + added < to.units.length && added <= SLIP && !alignment.before(index, gap + added))
      added++;
    const right = alignment.before(index, gap + added);
    const dropped = left && right?.passage === left.passage ? right.gap - left.gap : Infinity;
    if (!left || !right || added > SLIP || dropped > SLIP || dropped < 0) {
      // The texts part here. A mark still belongs with the unit that it leans on.
      const opening = alignment.before(index, gap);
      const leaning = [
        ...(left ? sides(at(left))[0] : []),
        ...(opening ? sides(at(opening))[1] : []),
      ];
      if (leaning.length > 0) give(gap, leaning, (left ?? opening)!);
      continue;
    }
    const between = Array.from({ length: dropped + 1 }, (_, nth) =>
      at({ passage: left.passage, gap: left.gap + nth }),
    ).flat();
    const stop = between.findLast(({ mark }) => isStop(mark));
    const closing = between.filter((placed) => placed === stop || isCloser(placed.mark));
    const opening = between.filter(({ mark }) => isOpener(mark));
    const late = stopOf(closing) && endsClause(to.units[gap + added - 1] ?? '□');
    for (let nth = 0; nth <= added; nth++)
      give(gap + nth, nth === (late ? added : 0) ? [...closing, ...opening] : [], left);
    gap += added;
  }
  return marks;
}

/** For each passage of `to`, the marks that `from` gives it. */
export function transfer(
  alignment: Alignment,
  from: readonly Proof[],
  to: readonly Passage[],
): Map<number, Marks>[] {
  const passages = from.map(({ passage }) => passage);
  const punctuated = from.map(
    (proof) =>
      proof.passage.units.length < UNPUNCTUATED ||
      proof.passage.units.some((_, unit) => marksAt(proof, unit + 1).length > 0),
  );
  return to.map((passage, index) =>
    passage.kind === 'heading'
      ? new Map<number, Marks>()
      : transferred(alignment, from, passages, index, passage, (speaker) => punctuated[speaker]!),
  );
}
