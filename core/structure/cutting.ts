// Cuts and joins passages. Units keep their ids, and each mark stays with the unit it leans on.
import { sides } from '../text/marks';
import { EMPTY_GAP, sourceGap, type Passage, type SourceGap } from '../text/book';
import { lineAt, pageAt } from '../text/citing';
import { OPEN_BRACKETS } from '../text/pieces';

/** Units `from` to `to`, with the whole of the gap at either end. */
export function sliced(passage: Passage, from: number, to: number): Passage {
  if (to - from === passage.units.length) return passage;
  const gaps = new Map<number, SourceGap>();
  for (let gap = from; gap <= to && passage.gaps.size > 0; gap++)
    if (passage.gaps.has(gap)) gaps.set(gap - from, passage.gaps.get(gap)!);
  return {
    ...passage,
    units: passage.units.slice(from, to),
    // Copies, because a view of a typed array takes its whole buffer along to the window.
    ids: passage.ids.slice(from, to),
    starts: passage.starts.slice(from, to),
    ends: passage.ends.slice(from, to),
    gaps,
    page: pageAt(passage, from),
    line: lineAt(passage, from),
  };
}

export const withGap = (passage: Passage, gap: number, fields: Partial<SourceGap>): Passage => ({
  ...passage,
  gaps: new Map(passage.gaps).set(gap, { ...sourceGap(passage, gap), ...fields }),
});

/** The gap's notes stay with the first part. Either part may have no units. */
export function cut(passage: Passage, gap: number): [Passage, Passage] {
  const size = passage.units.length;
  const { marks, between, leading, page, line } = sourceGap(passage, gap);
  const [closing, opening] = gap === 0 ? [[], marks] : gap === size ? [marks, []] : sides(marks);
  const bracket = [...between].findIndex((character) => OPEN_BRACKETS.includes(character));
  const opens = bracket < 0 ? between.length : bracket;
  const after = { ...EMPTY_GAP, marks: opening, between: between.slice(opens), leading, page };
  const before = { marks: closing, between: between.slice(0, opens), leading: '', page: null };
  const begins = { page: page ?? pageAt(passage, gap), line: line ?? lineAt(passage, gap) };
  return [
    withGap(sliced(passage, 0, gap), gap, { ...before, line: undefined }),
    { ...withGap(sliced(passage, gap, size), 0, { ...after, line }), ...begins },
  ];
}

export const merged = (a: SourceGap, b: SourceGap): SourceGap => ({
  ...a,
  marks: [...a.marks, ...b.marks],
  notes: [...a.notes, ...b.notes],
  between: a.between + b.between,
  trailing: a.trailing + b.trailing,
  leading: a.leading + b.leading,
  page: b.page ?? a.page,
  line: b.line ?? a.line,
  sealed: a.sealed || b.sealed,
});

/** One passage of the first one's kind. */
export function joined(...parts: readonly Passage[]): Passage {
  if (parts.length === 1) return parts[0]!;
  const units = parts.flatMap((part) => part.units);
  const [starts, ends] = [new Uint32Array(units.length), new Uint32Array(units.length)];
  const ids = new Float64Array(units.length);
  const gaps = new Map<number, SourceGap>();
  let at = 0;
  for (const part of parts) {
    ids.set(part.ids, at);
    starts.set(part.starts, at);
    ends.set(part.ends, at);
    for (const [gap, source] of part.gaps)
      gaps.set(at + gap, gaps.has(at + gap) ? merged(gaps.get(at + gap)!, source) : source);
    at += part.units.length;
  }
  return { ...parts[0]!, units, ids, starts, ends, gaps };
}

/** A very short note takes no mark, as one that a reader finds does. */
export const sealed = (short: Passage, shut: boolean): Passage => ({
  ...short,
  gaps: new Map(
    Array.from({ length: short.units.length + 1 }, (_, gap) => [
      gap,
      { ...sourceGap(short, gap), sealed: shut },
    ]),
  ),
});
