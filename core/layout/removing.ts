// Takes units out of a block's passages. The gaps on either side of them become one.
import { mergedMarks } from '../marks/merging';
import { merged } from '../structure/cutting';
import { gapsOf } from '../text/address';
import type { Block } from '../text/blocks';
import { sourceGap, type Passage, type SourceGap } from '../text/book';

/** Makes one gap of the `gaps` around the units with these `ids`. */
type Closing = (gaps: readonly SourceGap[], ids: readonly number[], begins: boolean) => SourceGap;

const together = (gaps: readonly SourceGap[]): SourceGap => ({
  ...gaps.reduce(merged),
  pause: gaps.findLast(({ pause }) => pause)?.pause ?? null,
  sealed: gaps[0]!.sealed && gaps.at(-1)!.sealed,
});

/** For words that an emendation deletes: the marks and spaces within them go too. */
export const asDeleted: Closing = (gaps, ids, begins) => {
  const gap = together(gaps);
  const marks = mergedMarks(
    gaps.map((one) => one.marks),
    begins,
  );
  const brackets = gaps.map(({ trailing, between, leading }, nth) =>
    nth === 0
      ? between + leading
      : nth === ids.length
        ? trailing + between
        : (trailing + between + leading).replace(/\s/g, ''),
  );
  const between = brackets.join('').replace(/[〔[［（(【][〕\]］）)】]/g, '');
  const [{ trailing }, { leading }] = [gaps[0]!, gaps.at(-1)!];
  return { ...gap, marks, trailing, between, leading, removed: ids };
};

/** For words that were supplied: the gap is again as the source has it. */
export const asNeverSupplied: Closing = together;

function passageWithout(passage: Passage, goes: (id: number) => boolean, close: Closing): Passage {
  if (!passage.ids.some(goes)) return passage;
  const kept = [...passage.ids.keys()].filter((unit) => !goes(passage.ids[unit]!));
  const gaps = new Map<number, SourceGap>();
  for (let gap = 0; gap <= kept.length; gap++) {
    const [first, last] = [(kept[gap - 1] ?? -1) + 1, kept[gap] ?? passage.units.length];
    if (first < last) {
      const old = gapsOf({ from: first, to: last }).map((at) => sourceGap(passage, at));
      gaps.set(gap, close(old, [...passage.ids.subarray(first, last)], gap === 0));
    } else if (passage.gaps.has(first)) gaps.set(gap, passage.gaps.get(first)!);
  }
  const placed = kept.length > 0 ? kept : [0];
  return {
    ...passage,
    units: kept.map((unit) => passage.units[unit]!),
    ids: Float64Array.from(placed, (unit) => passage.ids[unit]!),
    starts: Uint32Array.from(placed, (unit) => passage.starts[unit]!),
    ends: Uint32Array.from(placed, (unit) => passage.ends[unit]!),
    gaps,
  };
}

/** Each passage stays, even with no units. Every note is told its gap anew. */
export function without(block: Block, goes: (id: number) => boolean, close: Closing): Block {
  const passages = block.map((passage) => passageWithout(passage, goes, close));
  passages.forEach(({ gaps }, index) => {
    for (const [gap, { notes }] of gaps)
      for (const note of notes)
        if (passages[note]!.parent!.gap !== gap)
          passages[note] = { ...passages[note]!, parent: { passage: index, gap } };
  });
  return passages;
}
