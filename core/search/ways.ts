// The ways in which a phrase is punctuated, apart from the sentences that it stands in.
import { marksAt, type Marked } from '../marks/proof';
import { isOpener, openerAt, closerOf, pairKind, sides, type Mark } from '../text/marks';

/** The marks at each gap of a phrase, from the one before it to the one after. */
export type Marking = readonly (readonly { readonly mark: Mark; readonly lone: boolean }[])[];

export interface Way {
  readonly text: string;
  readonly count: number;
}

/**
 * Of the marks at a phrase's two ends, only those of a pair that lies within it are its own. An end
 * inside it whose partner lies outside is `lone`.
 */
export function markingOver(proof: Marked, from: number, to: number): Marking {
  const open: { mark: Mark; lone: boolean }[] = [];
  return Array.from({ length: to - from + 1 }, (_, nth) => {
    const all = marksAt(proof, from + nth);
    const own = nth === 0 ? sides(all)[1] : from + nth === to ? sides(all)[0] : all;
    return own.map(({ mark }) => {
      const end = { mark, lone: pairKind(mark) !== undefined };
      if (isOpener(mark)) open.push(end);
      else if (open.length > 0 && closerOf(open.at(-1)!.mark) === mark)
        end.lone = open.pop()!.lone = false;
      return end;
    });
  }).map((marks, nth) =>
    nth > 0 && from + nth < to ? marks : marks.filter(({ mark, lone }) => pairKind(mark) && !lone),
  );
}

/** Equal for two gaps that differ at most in the shapes of their pairs, and in the side that a stop is on. */
export const essenceOf = (marks: readonly { readonly mark: Mark }[]): string =>
  marks
    .map(({ mark }) => {
      const kind = pairKind(mark);
      if (!kind) return mark;
      return isOpener(mark) ? openerAt(kind, 0) : closerOf(openerAt(kind, 0));
    })
    .sort()
    .join('');

/** The commonest first, each spelt with these units. */
export function waysOf(units: readonly string[], markings: readonly Marking[]): Way[] {
  const ways = new Map<string, { text: string; count: number }>();
  for (const marking of markings) {
    const key = marking.map(essenceOf).join(' ');
    if (!ways.has(key)) {
      const spelt = marking.map((marks, gap) => [...marks.map(({ mark }) => mark), units[gap]]);
      ways.set(key, { text: spelt.flat().join(''), count: 0 });
    }
    ways.get(key)!.count++;
  }
  return [...ways.values()].sort((a, b) => b.count - a.count);
}
