// What becomes of marks when the text between some gaps goes, and when it comes back.
import { closerOf, isCloser, isOpener, isStop, pairKind, sides, type Mark } from '../text/marks';
import { quoteIn } from './style';

interface HasMark {
  readonly mark: Mark;
}

/** Where two stops meet, the one that comes first here stays. */
const STRONGEST_FIRST = '：？！。；，、';

const rankOf = (one: HasMark & { readonly origin?: string }): number =>
  STRONGEST_FIRST.indexOf(one.mark) - (one.origin === 'source' ? STRONGEST_FIRST.length : 0);

export const closes = (opener: Mark, closer: Mark): boolean =>
  quoteIn('corner', closerOf(opener)) === quoteIn('corner', closer);

/**
 * The marks that stay when consecutive gaps become one, each with the gap that it stood in. Stops and
 * whole pairs within the text go with it. An end of a pair that reaches outside stays, and so does one
 * stop from the two outer gaps, unless the gap now `begins` its passage.
 */
export function survivors<T extends HasMark>(
  gaps: readonly (readonly T[])[],
  begins: boolean,
): { one: T; gap: number }[] {
  const all = gaps.flatMap((marks, gap) => marks.map((one) => ({ one, gap })));
  if (gaps.length === 1) return all;
  const isOuter = ({ gap }: { gap: number }): boolean => gap === 0 || gap === gaps.length - 1;
  const [stop] = all
    .filter((entry) => !begins && isStop(entry.one.mark) && isOuter(entry))
    .sort((a, b) => rankOf(a.one) - rankOf(b.one));
  const kept: typeof all = [];
  for (const entry of all) {
    const { mark } = entry.one;
    const opener = isCloser(mark)
      ? kept.findLastIndex(({ one }) => isOpener(one.mark) && closes(one.mark, mark))
      : -1;
    if (opener >= 0) kept.splice(opener, 1);
    else if (isStop(mark) ? entry === stop : pairKind(mark) || isOuter(entry)) kept.push(entry);
  }
  const opens = ({ one }: { one: T }): number => Number(isOpener(one.mark));
  return kept.sort((a, b) => opens(a) - opens(b));
}

export const mergedMarks = <T extends HasMark>(
  gaps: readonly (readonly T[])[],
  begins: boolean,
): T[] => survivors(gaps, begins).map(({ one }) => one);

/** Which of several gaps takes a mark that none of them had. */
export interface Homes {
  readonly closing: number;
  readonly quote: number;
  readonly title: number;
}

/**
 * The reverse: deals one gap's `marks` among the gaps that it becomes, which hold `own` by themselves.
 * A mark goes where it, or the stop that it replaced, came from. What went with the text comes back.
 */
export function dealtMarks<T extends HasMark>(
  marks: readonly T[],
  own: readonly (readonly T[])[],
  homes: Homes,
  begins: boolean,
): (readonly T[])[] {
  if (own.length === 1) return [marks];
  const stayed = survivors(own, begins);
  const unclaimed = [...stayed];
  const dealt = own.map((): T[] => []);
  for (const one of marks) {
    const isTwin = ({ one: { mark } }: { one: T }): boolean =>
      mark === one.mark || (isStop(mark) && isStop(one.mark));
    const nth = unclaimed.findIndex(isTwin);
    const home = homes[isOpener(one.mark) ? pairKind(one.mark)! : 'closing'];
    dealt[nth < 0 ? home : unclaimed.splice(nth, 1)[0]!.gap]!.push(one);
  }
  return own.map((before, gap) => {
    const [here, kept] = [dealt[gap]!, stayed.filter((entry) => entry.gap === gap)];
    const isUnchanged =
      here.length === kept.length && here.every(({ mark }, nth) => mark === kept[nth]!.one.mark);
    if (isUnchanged)
      return before.map((one) => here[kept.findIndex((entry) => entry.one === one)] ?? one);
    const isStopped = here.some(({ mark }) => isStop(mark));
    const [closing, opening] = sides(
      before.filter(
        (one) => !kept.some((entry) => entry.one === one) && !(isStopped && isStop(one.mark)),
      ),
    );
    return [...closing, ...here, ...opening];
  });
}
