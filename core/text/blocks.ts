// A block is a paragraph or a heading followed by its notes, which count their indexes from it.
// So it can be divided anew, or moved, without a change to any other.
import { addressBefore, type Address } from './address';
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

/** A note may come before its paragraph's first unit. */
export const firstAddress = (block: Block): Address =>
  block.reduce(
    (least, passage) => {
      const first = addressBefore(passage, 0);
      return first < least ? first : least;
    },
    addressBefore(block[0]!, 0),
  );
