// An export may print a mark in another shape, as 。, as a line, or not at all. A reader's change to what
// was printed is carried over to the marks that it stood for.
import { withMarks } from '../marks/partial';
import { quoteIn } from '../marks/style';
import { isOpener, isStop, type Mark } from '../text/marks';
import type { Marking } from './changes';
import type { Printed } from './printed';

interface HasMark {
  readonly mark: Mark;
}

export const cornered = (mark: Mark): Mark => quoteIn('corner', mark);

export function takeFirst<T>(list: T[], wanted: (item: T) => boolean): T | undefined {
  const at = list.findIndex(wanted);
  return at < 0 ? undefined : list.splice(at, 1)[0];
}

/** The marks of each old gap, as the export's record has them. */
export const exportedAt = ({ passages }: Printed, { passage, from, was }: Marking): HasMark[][] =>
  was.map((_, nth) => (passages[passage]!.marks.get(from + nth) ?? []).map((mark) => ({ mark })));

/** The marks of each new gap, given those that each old gap really had. */
export function carried<T extends HasMark>(
  { was, marks }: Marking,
  real: readonly (readonly T[])[],
  make: (mark: Mark) => T,
): T[][] {
  const unprinted = real.map((own) => [...own]);
  const printed = was.flatMap((own, gap) =>
    own.map((mark) => ({
      mark: cornered(mark),
      real:
        takeFirst(unprinted[gap]!, (one) => cornered(one.mark) === cornered(mark)) ??
        takeFirst(unprinted[gap]!, (one) => isStop(one.mark) && isStop(mark)),
    })),
  );
  const [lastOld, lastNew] = [was.length - 1, marks.length - 1];
  const newGapOf = (gap: number, { mark }: HasMark): number =>
    gap === lastOld && (gap > 0 || isOpener(mark)) ? lastNew : Math.min(gap, lastNew);
  return marks.map((own, gap) => {
    const hidden = unprinted.flatMap((rest, old) =>
      rest.filter((one) => newGapOf(old, one) === gap),
    );
    const shown = own
      .map(cornered)
      .map(
        (mark) =>
          takeFirst(printed, (one) => one.mark === mark)?.real ??
          takeFirst(hidden, (one) => cornered(one.mark) === mark) ??
          make(mark),
      );
    return withMarks(shown, hidden);
  });
}

/** The new gaps' marks, as far as the export's record tells them. */
export const returnedAt = (printed: Printed, marking: Marking): HasMark[][] =>
  carried(marking, exportedAt(printed, marking), (mark) => ({ mark }));
