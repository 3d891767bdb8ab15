// Which characters a span holds: all between its addresses, but for the notes that it passes over.
import { gapsWithin, placeOf, type Stretch } from '../text/address';
import { lastAddress, type Block } from '../text/blocks';
import type { PassageIndex } from '../text/book';
import type { Anchored, Remark } from './span';

/** The part of a remark that lies in one passage. `from` and `to` are gaps of that passage. */
export type PlacedRemark = Remark &
  Stretch & {
    readonly stored: Remark & Anchored;
    /** It goes on elsewhere. A 校勘記 comes with the last part alone. */
    readonly unfinished?: true;
    /** Of an emendation, which lies over its `reading`: the words that this part replaced. */
    readonly replaced?: string;
  };

export const unfinished = (part: PlacedRemark): PlacedRemark => ({
  ...part,
  ...(part.kind === 'emendation' && { collation: '' }),
  unfinished: true,
});

/**
 * A note is passed over unless one of the span's ends is in it. Where all its words were removed, a
 * line has no part, and any other remark stands at the gap that they left.
 */
export function partsIn(block: Block, stored: Remark & Anchored): [PassageIndex, PlacedRemark][] {
  const [start, end] = [placeOf(block, stored.from), placeOf(block, stored.to)];
  const atEnd: [PassageIndex, PlacedRemark][] = end
    ? [[end.passage, { ...stored, from: end.gap, to: end.gap, stored }]]
    : [];
  if (stored.from === stored.to) return atEnd;

  const reached = new Set<PassageIndex>([0]);
  for (let place of [start, end])
    for (; place; place = block[place.passage]!.parent ?? undefined) reached.add(place.passage);
  const endsLater = !end && lastAddress(block) < stored.to;
  return [...reached].flatMap((index) => {
    const part = { ...stored, ...gapsWithin(block[index]!, stored), stored };
    if (part.from >= part.to)
      return index === end?.passage && stored.kind !== 'underline' ? atEnd : [];
    return [[index, (end ? end.passage !== index : endsLater) ? unfinished(part) : part]];
  });
}

/** Whether two parts in one passage share a character, or one is a gap inside the other. */
export const overlap = (a: Stretch, b: Stretch): boolean =>
  (a.from < b.to && b.from < a.to) || (a.from === b.from && a.to === b.to);

const ANCHORING = [
  'from',
  'to',
  'origin',
  'state',
  'author',
  'stored',
  'unfinished',
  'replaced',
  'late',
];

/** What a remark says, without where it is or whose. */
export const contentOf = (remark: Remark): Remark =>
  Object.fromEntries(
    Object.entries(remark).filter(([field]) => !ANCHORING.includes(field)),
  ) as Remark;
