import type { Passage, Place } from './book';

/**
 * A gap's lasting name, which survives a new division into passages. It is a file and an offset in
 * its source: where the unit before the gap ends, or where the unit after it starts. Whatever has
 * the address stays with that unit. Addresses sort in source order.
 */
export type Address = number & { readonly brand: 'address' };

/** The gaps at either end of some text, which are one gap where it is empty. */
export interface Stretch<T = number> {
  readonly from: T;
  readonly to: T;
}

const FILE = 2 ** 32;

/** Beyond every gap of any book. */
export const END = Number.MAX_SAFE_INTEGER as Address;

// The lowest bit is set where the offset is a unit's start.
export const addressBefore = ({ file, starts }: Passage, unit: number): Address =>
  (file * FILE + 2 * starts[unit]! + 1) as Address;
export const addressAfter = ({ file, ends }: Passage, unit: number): Address =>
  (file * FILE + 2 * ends[unit]!) as Address;
export const leansOnNext = (address: Address): boolean => address % 2 === 1;
/** The opposite of `leansOnNext`, for the library's queries. */
export const leansOnPreviousSql = (column: string): string => `${column} % 2 = 0`;

/** A gap goes by the unit before it, if it has one. */
export const addressOf = (passage: Passage, gap: number): Address =>
  gap === 0 ? addressBefore(passage, 0) : addressAfter(passage, gap - 1);

/** The addresses that keep a span on the units between two gaps. */
export const anchorsIn = (passage: Passage, { from, to }: Stretch): Stretch<Address> => ({
  from: addressBefore(passage, from),
  to: addressAfter(passage, to - 1),
});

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

/** Of things in source order, the index of the last that begins by the address, or 0. */
export const indexAt = (sorted: readonly { readonly first: Address }[], address: Address): number =>
  Math.max(firstWhere(sorted.length, (index) => sorted[index]!.first > address) - 1, 0);

/** The gaps around those of a passage's units that lie between two addresses. */
export const gapsWithin = (passage: Passage, { from, to }: Stretch<Address>): Stretch => ({
  from: firstWhere(passage.units.length, (unit) => addressBefore(passage, unit) >= from),
  to: firstWhere(passage.units.length, (unit) => addressAfter(passage, unit) > to),
});

/** Undefined where no unit of the passage ends, or starts, at the address. */
export function gapAt(passage: Passage, address: Address): number | undefined {
  const side = leansOnNext(address) ? addressBefore : addressAfter;
  const unit = firstWhere(passage.units.length, (at) => side(passage, at) >= address);
  if (unit === passage.units.length || side(passage, unit) !== address) return undefined;
  return leansOnNext(address) ? unit : unit + 1;
}

/** It tries each passage, so give it one paragraph and its notes. */
export function placeOf(passages: readonly Passage[], address: Address): Place | undefined {
  for (let passage = 0; passage < passages.length; passage++) {
    const gap = gapAt(passages[passage]!, address);
    if (gap !== undefined) return { passage, gap };
  }
  return undefined;
}
