// The units of a book that a press may be unable to set. Only a window can tell which its fonts have.
import { anchorsIn, type Address, type Stretch } from '../../core/text/address';
import type { BookState } from '../../core/edits/book-state';
import type { Block } from '../../core/text/blocks';
import { resolved } from '../../core/text/entities';
import { isRare } from '../../core/text/rare';
import { isMissing } from '../../formats/write/glyphs';

export interface RareUnit {
  /** As the window shows it. */
  readonly unit: string;
  /** A 缺字, which no font will cure. */
  readonly missing: boolean;
  readonly count: number;
}

type Found = ReadonlyMap<string, readonly Stretch<Address>[]>;

/** A block's text never changes, so an edit costs only the blocks that it reworded. */
const remembered = new WeakMap<Block, Found>();

function foundIn(block: Block): Found {
  const old = remembered.get(block);
  if (old) return old;
  const found = new Map<string, Stretch<Address>[]>();
  for (const passage of block)
    passage.units.forEach((spelling, from) => {
      if (spelling.length === 1 && !isRare(spelling)) return;
      const unit = resolved(spelling);
      if (!isRare(unit) && !isMissing(unit)) return;
      const place = anchorsIn(passage, { from, to: from + 1 });
      if (!found.get(unit)?.push(place)) found.set(unit, [place]);
    });
  remembered.set(block, found);
  return found;
}

/** In the order in which they first appear. */
export function rareUnitsOf({ blocks }: BookState): RareUnit[] {
  const counts = new Map<string, number>();
  for (const { passages } of blocks)
    for (const [unit, places] of foundIn(passages))
      counts.set(unit, (counts.get(unit) ?? 0) + places.length);
  return Array.from(counts, ([unit, count]) => ({ unit, missing: isMissing(unit), count }));
}

export const placesOfUnit = ({ blocks }: BookState, unit: string): Stretch<Address>[] =>
  blocks.flatMap(({ passages }) => foundIn(passages).get(unit) ?? []).sort((a, b) => a.to - b.to);
