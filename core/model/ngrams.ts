// The twin of `ngrams.py` and `corpus_counts.py` in the trainer.
import { hashOf } from '../text/hash';
import type { Manifest } from './manifest';

const INPUT_SCALE = 1 / 32;

const BUCKET_BITS = 18;

/** Sorted hashes, with the place where each value of their top bits begins. */
export class Keys {
  private readonly buckets = new Uint32Array(2 ** BUCKET_BITS);

  constructor(private readonly sorted: Uint32Array) {
    this.buckets.fill(sorted.length);
    for (let at = sorted.length - 1; at >= 0; at--)
      this.buckets[sorted[at]! >>> (32 - BUCKET_BITS)] = at;
  }

  /**
   * The index of the n-gram at each start from `first` to `last`, or -1. The tables are far larger
   * than the cache, so each read has a short loop of its own, in which the misses overlap.
   */
  find(tokens: Int32Array, order: number, first: number, last: number): number[] {
    const { sorted, buckets } = this;
    const [hashes, found, keys]: [number[], number[], number[]] = [[], [], []];
    for (let start = first; start <= last; start++) hashes.push(hashOf(tokens, start, order));
    for (let nth = 0; nth < hashes.length; nth++)
      found.push(buckets[hashes[nth]! >>> (32 - BUCKET_BITS)]!);
    for (let nth = 0; nth < hashes.length; nth++) keys.push(sorted[found[nth]!] ?? Infinity);
    for (let nth = 0; nth < hashes.length; nth++) {
      let key = keys[nth]!;
      while (key < hashes[nth]!) key = sorted[++found[nth]!] ?? Infinity;
      if (key !== hashes[nth]) found[nth] = -1;
    }
    return found;
  }
}

const rowWidth = (order: number): number => 2 * order + 3;

/** The bigrams that have an embedding, and how the training corpus punctuates around n-grams. */
export class NgramTables {
  readonly countsWidth: number;
  private readonly bigrams: Keys;
  private readonly tables: readonly { order: number; keys: Keys; rows: Int8Array }[];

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
    const keysOf = (size: number): Keys =>
      new Keys(new Uint32Array(bytes.buffer, take(4 * size), size));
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
    const first = Math.max(from - 1, 0);
    this.bigrams
      .find(tokens, 2, first, Math.min(to, tokens.length - 1) - 1)
      .forEach((found, nth) => {
        const start = first + nth;
        if (start >= from) ids[2 * (start - from) + 1] = found + 1;
        if (start + 1 < to) ids[2 * (start + 1 - from)] = found + 1;
      });
    return ids;
  }

  /** For gaps `from` to `to`: three figures from each n-gram that touches the gap. */
  corpusCounts(tokens: Int32Array, from: number, to: number): Float32Array {
    const counts = new Float32Array((to - from) * this.countsWidth);
    let column = 0;
    for (const { order, keys, rows } of this.tables) {
      const first = Math.max(from + 1 - order, 0);
      const found = keys.find(tokens, order, first, Math.min(to, tokens.length - order));
      const width = rowWidth(order);
      const seen = found.map((row) => (row < 0 ? 0 : rows[row * width]!));
      for (let nth = 0; nth < found.length; nth++) {
        const row = found[nth]! * width;
        for (let place = 0; place <= order && row >= 0; place++) {
          const gap = first + nth + place - 1;
          if (gap < from || gap >= to) continue;
          const cell = (gap - from) * this.countsWidth + column + 3 * place;
          counts[cell] = seen[nth]! * INPUT_SCALE;
          counts[cell + 1] = rows[row + 1 + 2 * place]! * INPUT_SCALE;
          counts[cell + 2] = rows[row + 2 + 2 * place]! * INPUT_SCALE;
        }
      }
      column += 3 * (order + 1);
    }
    return counts;
  }
}
