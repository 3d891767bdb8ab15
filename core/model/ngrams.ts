// The twin of `ngrams.py` and `corpus_counts.py` in the trainer.
import type { Manifest } from './manifest';

const INPUT_SCALE = 1 / 32;

export function hashOf(tokens: Int32Array, start: number, order: number): number {
  let hash = 0;
  for (let at = start; at < start + order; at++) {
    hash = Math.imul(hash + tokens[at]!, 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** The hash's index in the sorted keys, or -1. Hashes are uniform, so its value tells where to look. */
function find(keys: Uint32Array, hash: number): number {
  let at = Math.floor((hash / 2 ** 32) * keys.length);
  for (let round = 0; round < 2 && keys.length > 0; round++) {
    const off = Math.trunc(((hash - keys[at]!) / 2 ** 32) * keys.length);
    at = Math.min(Math.max(at + off, 0), keys.length - 1);
  }
  while (at > 0 && keys[at]! > hash) at--;
  while (at < keys.length && keys[at]! < hash) at++;
  return keys[at] === hash ? at : -1;
}

const rowWidth = (order: number): number => 2 * order + 3;

/** The bigrams that have an embedding, and how the training corpus punctuates around n-grams. */
export class NgramTables {
  readonly countsWidth: number;
  private readonly bigrams: Uint32Array;
  private readonly tables: readonly { order: number; keys: Uint32Array; rows: Int8Array }[];

  /** `bytes` must start on a multiple of four. Throws a RangeError if it is not of these sizes. */
  constructor(bytes: Uint8Array, { bigrams, counts }: Manifest['ngrams']) {
    const wanted = counts.reduce(
      (sum, { order, size }) => sum + size * (4 + rowWidth(order)),
      4 * bigrams,
    );
    if (bytes.length !== wanted)
      throw new RangeError('the n-gram tables are not the size that the manifest gives');
    let offset = bytes.byteOffset;
    const take = (size: number): number => (offset += size) - size;
    const keysOf = (size: number): Uint32Array =>
      new Uint32Array(bytes.buffer, take(4 * size), size);
    this.bigrams = keysOf(bigrams);
    const keys = counts.map(({ size }) => keysOf(size));
    this.tables = counts.map(({ order, size }, at) => {
      const length = size * rowWidth(order);
      return { order, keys: keys[at]!, rows: new Int8Array(bytes.buffer, take(length), length) };
    });
    this.countsWidth = counts.reduce((sum, { order }) => sum + 3 * (order + 1), 0);
  }

  /** For tokens `from` to `to`: the bigram that ends at each and the one that starts there. */
  bigramIds(tokens: Int32Array, from: number, to: number): Int32Array {
    const ids = new Int32Array(2 * (to - from));
    for (let start = Math.max(from - 1, 0); start < Math.min(to, tokens.length - 1); start++) {
      const id = find(this.bigrams, hashOf(tokens, start, 2)) + 1;
      if (start >= from) ids[2 * (start - from) + 1] = id;
      if (start + 1 < to) ids[2 * (start + 1 - from)] = id;
    }
    return ids;
  }

  /** For gaps `from` to `to`: three figures from each n-gram that touches the gap. */
  corpusCounts(tokens: Int32Array, from: number, to: number): Float32Array {
    const counts = new Float32Array((to - from) * this.countsWidth);
    let column = 0;
    for (const { order, keys, rows } of this.tables) {
      const last = Math.min(to, tokens.length - order);
      for (let start = Math.max(from + 1 - order, 0); start <= last; start++) {
        const row = find(keys, hashOf(tokens, start, order)) * rowWidth(order);
        if (row < 0) continue;
        for (let place = 0; place <= order; place++) {
          const gap = start + place - 1;
          if (gap < from || gap >= to) continue;
          const cell = (gap - from) * this.countsWidth + column + 3 * place;
          counts[cell] = rows[row]! * INPUT_SCALE;
          counts[cell + 1] = rows[row + 1 + 2 * place]! * INPUT_SCALE;
          counts[cell + 2] = rows[row + 2 + 2 * place]! * INPUT_SCALE;
        }
      }
      column += 3 * (order + 1);
    }
    return counts;
  }
}
