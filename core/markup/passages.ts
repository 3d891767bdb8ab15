// A Word export as an edition in its own right, to be aligned with a book or compared with it.
import { Alignment } from '../editions/alignment';
import { EMPTY_GAP, type Passage, type SourceGap } from '../text/book';
import type { Fold } from '../text/folding';
import { returnedAt } from './carrying';
import type { Changes } from './changes';
import type { Printed } from './printed';

/** The units of each passage, as they were printed. */
export function printedUnits({ passages, pieces }: Printed): string[][] {
  const units = passages.map(({ ids }) => ids.map(() => ' '));
  for (const { role, passage, gap, parts } of pieces)
    if (role === 'units') parts.forEach((unit, nth) => (units[passage]![gap + nth] = unit));
  return units;
}

/** With a reader's changes made. Without any, the passages have no marks. */
export function returnedPassages(
  printed: Printed,
  { rewordings, markings }: Omit<Changes, 'unplaced'> = { rewordings: [], markings: [] },
): Passage[] {
  const units = printedUnits(printed);
  const own = units.map((): (typeof rewordings)[number][] => []);
  for (const rewording of rewordings) own[rewording.passage]!.push(rewording);
  own.forEach((all, passage) => {
    for (const { from, to, words } of [...all].reverse())
      units[passage] = [...units[passage]!.slice(0, from), ...words, ...units[passage]!.slice(to)];
  });
  /** Where a printed gap now is. One among words that were cut short goes to their end. */
  const moved = (passage: number, gap: number): number => {
    let shift = 0;
    for (const { from, to, words } of own[passage]!.filter(({ from }) => from < gap))
      shift += gap < to ? Math.min(from + words.length - gap, 0) : words.length - (to - from);
    return gap + shift;
  };

  const gaps = units.map(() => new Map<number, SourceGap>());
  const change = (passage: number, gap: number, how: (old: SourceGap) => Partial<SourceGap>) => {
    const old = gaps[passage]!.get(gap) ?? EMPTY_GAP;
    gaps[passage]!.set(gap, { ...old, ...how(old) });
  };
  for (const marking of markings)
    returnedAt(printed, marking).forEach((marks, nth) =>
      change(marking.passage, moved(marking.passage, marking.from) + nth, () => ({
        marks: marks.map(({ mark }) => ({ mark, spelling: mark, start: 0, end: 0 })),
      })),
    );
  return printed.passages.map(({ parent: old }, index): Passage => {
    const parent = old && { passage: old.passage, gap: moved(old.passage, old.gap) };
    if (parent) change(parent.passage, parent.gap, ({ notes }) => ({ notes: [...notes, index] }));
    const { length } = units[index]!;
    return {
      ...{ kind: parent ? 'note' : 'paragraph', level: null, verse: false, file: 0, page: null },
      ...{ units: units[index]!, gaps: gaps[index]!, parent, brackets: ['', ''] },
      ...{
        ids: new Float64Array(length),
        starts: new Uint32Array(length),
        ends: new Uint32Array(length),
      },
    };
  });
}

/**
 * The same export, by the ids of a book whose addresses it does not know. A unit finds its id only where
 * the book still reads the same.
 */
export function realigned(
  printed: Printed,
  book: readonly Passage[],
  { keyOf }: Fold,
): { printed: Printed; alignment: Alignment } {
  const own = returnedPassages(printed);
  const alignment = new Alignment(book, own, keyOf, { excerpts: true });
  const passages = printed.passages.map((passage, index) => ({
    ...passage,
    ids: own[index]!.units.map((unit, nth) => {
      const place = alignment.before(index, nth);
      const twin = place && book[place.passage]!;
      return twin && keyOf(twin.units[place.gap]!) === keyOf(unit) ? twin.ids[place.gap]! : null;
    }),
  }));
  const comments = printed.comments.map(({ hash, resolved }) => ({ hash, resolved }));
  return { alignment, printed: { ...printed, passages, comments, emendations: undefined } };
}
