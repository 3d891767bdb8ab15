// The small model of a book's structure. `training/structure` fits it, and `docs/developing/figures.md` scores it.
import stored from './weights.json';

/** Each table has two to this power weights. */
export const TABLE_BITS = { heading: 17, byline: 14, verse: 15, opening: 16, joint: 16 } as const;
export type Table = keyof typeof TABLE_BITS;

/** A weight is stored in a byte, as a multiple of this. */
export const WEIGHT_STEP = 1 / 32;

/** A feature's hash. A table keeps as many of its low bits as it has room for. */
export function hashOf(kind: number, a = 0, b = 0, c = 0): number {
  let hash = Math.imul(kind + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ a ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ b ^ (hash >>> 13), 0xc2b2ae35);
  hash = Math.imul(hash ^ c ^ (hash >>> 16), 0x27d4eb2f);
  return (hash ^ (hash >>> 15)) >>> 0;
}

const unpacked = new Map<Table, Int8Array>();

function weightsOf(table: Table): Int8Array {
  if (!unpacked.has(table)) {
    const bytes = atob(stored.tables[table]);
    const weights = new Int8Array(bytes.length);
    for (let at = 0; at < bytes.length; at++) weights[at] = bytes.charCodeAt(at);
    unpacked.set(table, weights);
  }
  return unpacked.get(table)!;
}

/** The log odds that a table gives to some features. */
export function oddsOf(table: Table, features: readonly number[]): number {
  const weights = weightsOf(table);
  let sum = 0;
  for (const feature of features) sum += weights[feature & (weights.length - 1)]!;
  return sum * WEIGHT_STEP;
}

/** A network with one hidden layer. A row of weights ends with its bias. */
export interface Layers {
  readonly hidden: readonly (readonly number[])[];
  readonly output: readonly (readonly number[])[];
}

export const CONTEXT: Layers = stored.context;

export function weigh(row: readonly number[], inputs: readonly number[]): number {
  let sum = row[inputs.length]!;
  for (let at = 0; at < inputs.length; at++) sum += row[at]! * inputs[at]!;
  return sum;
}

export const chanceOf = (odds: number): number => 1 / (1 + Math.exp(-odds));
