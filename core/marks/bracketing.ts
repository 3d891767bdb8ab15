// The brackets around a reading never cross a pair whose other end is just outside them.
import type { Stretch } from '../text/address';
import { isCloser, isOpener, type Mark } from '../text/marks';

/** How many of the last marks before a reading, and of the first after it, go inside its brackets. */
export function marksInBrackets(
  { from, to }: Stretch,
  marksAt: (gap: number) => readonly { readonly mark: Mark }[],
): { before: number; after: number } {
  let [unopened, unclosed] = [0, 0];
  for (let gap = from + 1; gap < to; gap++)
    for (const { mark } of marksAt(gap)) {
      if (isOpener(mark)) unclosed++;
      else if (isCloser(mark) && unclosed > 0) unclosed--;
      else if (isCloser(mark)) unopened++;
    }
  const openers = marksAt(from).filter(({ mark }) => isOpener(mark));
  const closers = marksAt(to).flatMap(({ mark }, nth) => (isCloser(mark) ? nth + 1 : []));
  return {
    before: Math.min(unopened, openers.length),
    after: closers.slice(0, unclosed).at(-1) ?? 0,
  };
}
