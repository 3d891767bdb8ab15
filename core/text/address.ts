import type { Passage, Place } from './book';

/**
 * A gap's lasting name, which survives a new division into passages. It packs the file, the source
 * offset at which the unit before the gap ends, and a flag for a passage's first gap, which has no
 * such unit and takes the offset at which the next one starts. Addresses sort in source order.
 */
export type Address = number;

const FILE = 2 ** 32;

export const addressAt = (file: number, offset: number, opens: boolean): Address =>
  file * FILE + 2 * offset + Number(opens);

export const addressOf = ({ file, starts, ends }: Passage, gap: number): Address =>
  gap === 0 ? addressAt(file, starts[0]!, true) : addressAt(file, ends[gap - 1]!, false);

export const fileOf = (address: Address): number => Math.floor(address / FILE);
export const offsetOf = (address: Address): number => Math.floor((address % FILE) / 2);

/** The first of `count` indexes for which `past` holds, or `count`. It must hold for all later ones. */
export function firstWhere(count: number, past: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (past(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Null where no unit of these passages ends, or starts, at the address. */
export function placeOf(passages: readonly Passage[], address: Address): Place | null {
  const [file, offset] = [fileOf(address), offsetOf(address)];
  const opens = address % 2 === 1;
  const paragraphOf = (index: number): Passage => {
    const { parent } = passages[index]!;
    return parent ? paragraphOf(parent.passage) : passages[index]!;
  };
  // A note may begin before its paragraph's first unit, so the next paragraph is searched too.
  const after = firstWhere(passages.length, (index) => addressOf(paragraphOf(index), 0) > address);
  let first = Math.max(after - 1, 0);
  while (passages[first]?.parent) first = passages[first]!.parent!.passage;
  for (let index = first; index < passages.length; index++) {
    const passage = passages[index]!;
    if (index > after && !passage.parent) break;
    const offsets = opens ? passage.starts : passage.ends;
    const unit = firstWhere(offsets.length, (at) => offsets[at]! >= offset);
    if (passage.file === file && offsets[unit] === offset)
      return { passage: index, gap: opens ? unit : unit + 1 };
  }
  return null;
}
