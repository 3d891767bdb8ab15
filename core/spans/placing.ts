// Which characters a span holds: all between its addresses, but for the notes that it passes over.
import { addressAfter, gapsWithin, placeOf, type Stretch } from '../text/address';
import type { Block } from '../text/blocks';
import type { PassageIndex } from '../text/book';
import type { Anchored, Remark } from './span';

/** The part of a remark that lies in one passage. `from` and `to` are gaps of that passage. */
export type PlacedRemark = Remark &
  Stretch & {
    readonly stored: Remark & Anchored;
    /** It goes on elsewhere. An emendation's reading and 校勘記 come with its last part alone. */
    readonly unfinished?: true;
  };

export const unfinished = (part: PlacedRemark): PlacedRemark => ({
  ...part,
  ...(part.kind === 'emendation' && { reading: '', collation: '' }),
  unfinished: true,
});

/** A note is passed over unless one of the span's ends is in it. */
export function partsIn(block: Block, stored: Remark & Anchored): [PassageIndex, PlacedRemark][] {
  const [start, end] = [placeOf(block, stored.from), placeOf(block, stored.to)];
  if (stored.from === stored.to)
    return end ? [[end.passage, { ...stored, from: end.gap, to: end.gap, stored }]] : [];

  const reached = new Set<PassageIndex>([0]);
  for (let place of [start, end])
    for (; place; place = block[place.passage]!.parent ?? undefined) reached.add(place.passage);
  const endsLater = block.every(
    (passage) => addressAfter(passage, passage.units.length - 1) < stored.to,
  );
  return [...reached].flatMap((index) => {
    const part = { ...stored, ...gapsWithin(block[index]!, stored), stored };
    if (part.from >= part.to) return [];
    return [[index, (end ? end.passage !== index : endsLater) ? unfinished(part) : part]];
  });
}

/** Whether two parts in one passage share a character, or one is a gap inside the other. */
export const overlap = (a: Stretch, b: Stretch): boolean =>
  (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to);

const ANCHORING = ['from', 'to', 'origin', 'state', 'stored', 'unfinished'];

/** What a remark says, without where it is or whose. */
export const contentOf = (remark: Remark): Remark =>
  Object.fromEntries(
    Object.entries(remark).filter(([field]) => !ANCHORING.includes(field)),
  ) as Remark;
