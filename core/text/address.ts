import type { Passage, Place } from './book';

/**
 * A gap's lasting name: one side of a unit, by that unit's id. Whatever has the address stays with
 * that unit, however the text is divided or emended. Addresses sort in reading order.
 */
export type Address = number & { readonly brand: 'address' };

/** The gaps at either end of some text, which are one gap where it is empty. */
export interface Stretch<T = number> {
  readonly from: T;
  readonly to: T;
}

export const gapsOf = ({ from, to }: Stretch): number[] =>
  Array.from({ length: to + 1 - from }, (_, nth) => from + nth);

/** Beyond every gap of any book. */
export const END = Number.MAX_SAFE_INTEGER as Address;

/** The base text's ids are multiples of this, which leaves room for supplied units between them. */
export const ID_STEP = 2 ** 23;
export const isSupplied = (id: number): boolean => id % ID_STEP !== 0;

export const beforeId = (id: number): Address => (2 * id + 1) as Address;
export const afterId = (id: number): Address => (2 * id + 2) as Address;
/** The id of the unit that an address goes by. */
export const idAt = (address: Address): number => Math.floor((address - 1) / 2);

export const addressBefore = ({ ids }: Passage, unit: number): Address => beforeId(ids[unit]!);
export const addressAfter = ({ ids }: Passage, unit: number): Address => afterId(ids[unit]!);
export const leansOnNext = (address: Address): boolean => address % 2 === 1;
/** The same side of another unit. */
export const besideId = (address: Address, id: number): Address =>
  leansOnNext(address) ? beforeId(id) : afterId(id);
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

/** Undefined unless the address goes by one of the passage's units, or by one removed from it. */
export function gapAt(passage: Passage, address: Address): number | undefined {
  const id = idAt(address);
  const unit = firstWhere(passage.units.length, (at) => passage.ids[at]! >= id);
  if (unit < passage.units.length && passage.ids[unit] === id)
    return leansOnNext(address) ? unit : unit + 1;
  return passage.gaps.get(unit)?.removed?.includes(id) ? unit : undefined;
}

/** The address of the gap of these passages that is nearest to one that they may no longer have. */
export function nearestIn(passages: readonly Passage[], address: Address): Address {
  const distance = (other: Address): number => Math.abs(other - address);
  return passages
    .flatMap((passage) => {
      const gap = gapsWithin(passage, { from: address, to: address }).to;
      return [gap, Math.min(gap + 1, passage.units.length)].map((one) => addressOf(passage, one));
    })
    .reduce((best, other) => (distance(other) < distance(best) ? other : best));
}

/** It tries each passage, so give it one paragraph and its notes. */
export function placeOf(passages: readonly Passage[], address: Address): Place | undefined {
  for (let passage = 0; passage < passages.length; passage++) {
    const gap = gapAt(passages[passage]!, address);
    if (gap !== undefined) return { passage, gap };
  }
  return undefined;
}
