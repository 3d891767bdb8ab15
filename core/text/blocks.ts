// A block is a paragraph or a heading followed by its notes, which count their indexes from it.
// So it can be divided anew, or moved, without a change to any other.
import { afterId, beforeId, ID_STEP, type Address } from './address';
import { withTheirNotes, type Passage } from './book';

export type Block = readonly Passage[];

/** The same passages, as they are when they lie `by` places later in their list. */
function shifted(passages: readonly Passage[], by: number): readonly Passage[] {
  if (by === 0 || passages.length === 1) return passages;
  return passages.map((passage) => ({
    ...passage,
    parent: passage.parent && { ...passage.parent, passage: passage.parent.passage + by },
    gaps: new Map(
      Array.from(passage.gaps, ([gap, source]) => [
        gap,
        source.notes.length > 0
          ? { ...source, notes: source.notes.map((note) => note + by) }
          : source,
      ]),
    ),
  }));
}

export function blocksOf(passages: readonly Passage[]): Block[] {
  let next = 0;
  return withTheirNotes(passages).map((block) =>
    shifted(block, block.length - (next += block.length)),
  );
}

export function passagesOf(blocks: readonly Block[]): Passage[] {
  let next = 0;
  return blocks.flatMap((block) => shifted(block, (next += block.length) - block.length));
}

/** A note may come before its paragraph's first unit, and so may text that was removed. */
export const firstAddress = (block: Block): Address =>
  beforeId(
    block.reduce(
      (least, { ids, gaps }) => Math.min(least, ids[0]!, gaps.get(0)?.removed?.[0] ?? least),
      Infinity,
    ),
  );

export const lastAddress = (block: Block): Address =>
  afterId(
    block.reduce(
      (most, { ids, units, gaps }) =>
        Math.max(most, ids.at(-1)!, gaps.get(units.length)?.removed?.at(-1) ?? most),
      0,
    ),
  );

/**
 * Fills in the ids of a paragraph and its notes in reading order, and returns the next free one. One
 * id is left unused at the end of each passage, so that text supplied there sorts before the next
 * passage's. `first` is the paragraph's index in the list by which its gaps name its notes.
 */
export function numberUnits(passages: readonly Passage[], id: number, first = 0): number {
  const number = ({ ids, gaps }: Passage): void => {
    for (let gap = 0; gap <= ids.length; gap++, id += ID_STEP) {
      for (const note of gaps.get(gap)?.notes ?? []) number(passages[note - first]!);
      if (gap < ids.length) ids[gap] = id;
    }
  };
  number(passages[0]!);
  return id;
}
