// A pair is decided whole, from either end. The gap at its other end has not been read, so only the
// end is fixed there. Its stop, and its other sorts of end, are still the model's to suggest.
import { isOpener, isStop, pairKind, type Mark } from '../text/marks';
import type { Decision, PlacedMark } from './proof';
import { Quotations } from './quotations';

/** Each stands for every shape of one side of one kind of pair. They come in this order in a gap. */
export const END_SORTS = ['》', '」', '「', '《'] as const;
export type EndSort = (typeof END_SORTS)[number];

export function sortOf(mark: Mark): EndSort | undefined {
  const kind = pairKind(mark);
  if (!kind) return undefined;
  if (isOpener(mark)) return kind === 'quote' ? '「' : '《';
  return kind === 'quote' ? '」' : '》';
}

/** The sorts of end that a partial decision speaks for: those that it has, and those that it took away. */
export const sortsOf = ({ only = [], marks }: Pick<Decision, 'only' | 'marks'>): EndSort[] =>
  END_SORTS.filter(
    (sort) => only.includes(sort) || marks.some(({ mark }) => sortOf(mark) === sort),
  );

export const isAmong = (sorts: readonly EndSort[], mark: Mark): boolean =>
  sorts.some((sort) => sort === sortOf(mark));

type HasMark = Pick<PlacedMark, 'mark'>;

/** Stops and joining marks come between the closers and the openers. */
const rankOf = ({ mark }: HasMark): number => {
  const sort = sortOf(mark);
  return sort ? END_SORTS.indexOf(sort) : 1.5;
};

/** A gap's marks with some more, each after those of its own sort. */
export function withMarks<T extends HasMark>(marks: readonly T[], added: readonly T[]): T[] {
  const all = [...marks];
  for (const placed of added) {
    const next = all.findIndex((other) => rankOf(other) > rankOf(placed));
    all.splice(next < 0 ? all.length : next, 0, placed);
  }
  return all;
}

/** What a gap shows, where a partial decision lies over what is `offered` there. */
export function overlaid(offered: readonly PlacedMark[], partial: Decision): readonly PlacedMark[] {
  const sorts = sortsOf(partial);
  const ends = partial.marks.filter(({ mark }) => pairKind(mark));
  const replaced = offered.filter(({ mark }) => isAmong(sorts, mark));
  const spelt = (marks: readonly PlacedMark[]) => marks.map(({ mark }) => sortOf(mark)).join();
  if (spelt(replaced) === spelt(ends))
    return offered.map((placed) => ends[replaced.indexOf(placed)] ?? placed);

  const rest = offered.filter((placed) => !replaced.includes(placed));
  // The source's own stop keeps the side of a closer that it had.
  const isSources = rest.every(({ origin }) => origin === 'source');
  if (isSources && rest.length + ends.length === partial.marks.length) return partial.marks;
  const marks = withMarks(
    rest.filter(({ mark }) => !isStop(mark)),
    ends,
  );
  const stop = rest.find(({ mark }) => isStop(mark));
  if (!stop) return marks;
  return ends.length > 0 ? new Quotations().withStop(marks, stop) : rest;
}
