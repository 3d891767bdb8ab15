// The number by which a place is filed. Its highest bits come from the first two units there, and each
// further unit adds a few, so that all the places of a shorter phrase lie together in the order.
import { NOTHING } from './shelf';

/** How many units a gram is made from. */
export const GRAM = 7;
export const GRAMS = 2 ** 44;

/** A gram has two halves of this many bits: one for its first two units, and one for the rest. */
export const HALF = 22;
/** The bits of the second half that are still open in a phrase of each length. */
const OPEN_BITS = [22, 22, 22, 16, 12, 8, 4, 0];

const mixed = (key: number): number => Math.imul(key, 0x9e3779b1);

export function headAt(keys: Int32Array, at: number): number {
  const hash = mixed(mixed(keys[at]!) + keys[at + 1]!);
  return mixed(hash ^ (hash >>> 15)) >>> (32 - HALF);
}

export function tailAt(keys: Int32Array, at: number, length = GRAM): number {
  let tail = 0;
  for (let nth = 2; nth < length; nth++) {
    const bits = OPEN_BITS[nth]! - OPEN_BITS[nth + 1]!;
    tail |= (mixed(keys[at + nth] ?? NOTHING) >>> (32 - bits)) << OPEN_BITS[nth + 1]!;
  }
  return tail;
}

/** The first and the last gram that a phrase of two to GRAM units may be filed under. */
export function gramsOf(keys: Int32Array, at: number, length: number): [number, number] {
  const first = headAt(keys, at) * 2 ** HALF + tailAt(keys, at, length);
  return [first, first + 2 ** OPEN_BITS[length]! - 1];
}
