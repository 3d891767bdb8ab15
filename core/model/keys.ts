import { hashWith } from '../text/hash';

const BUCKET_BITS = 18;
/** A short text is looked up sooner without buckets than they are made. */
const FEW = 20_000;

/** Sorted hashes, which are looked up many at a time. */
export class Keys {
  /** Where each value of the top bits begins. At first all are in one bucket. */
  private starts: Uint32Array;
  private asked = 0;

  constructor(private readonly sorted: Uint32Array) {
    this.starts = Uint32Array.of(0, sorted.length);
  }

  private makeBuckets(): void {
    const { sorted } = this;
    const starts = new Uint32Array(2 ** BUCKET_BITS + 1);
    for (let at = 0; at < sorted.length; at++) starts[(sorted[at]! >>> (32 - BUCKET_BITS)) + 1]!++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket]! += starts[bucket - 1]!;
    this.starts = starts;
  }

  /** The index of one hash, or -1. */
  indexOf(hash: number): number {
    const found = new Int32Array(1);
    this.find(Uint32Array.of(hash), 1, found);
    return found[0]!;
  }

  /**
   * Writes the index of each of the first `count` hashes, or -1, into `found`. The tables are far
   * larger than the cache, so each read has a short loop of its own, in which the misses overlap.
   */
  find(hashes: Uint32Array, count: number, found: Int32Array): void {
    if (this.asked <= FEW && (this.asked += count) > FEW) this.makeBuckets();
    const { sorted, starts } = this;
    const mask = starts.length - 2;
    for (let nth = 0; nth < count; nth++)
      found[nth] = starts[(hashes[nth]! >>> (32 - BUCKET_BITS)) & mask]!;
    // Many a bucket begins with a higher hash. Complements mark the places that need no search.
    for (let nth = 0; nth < count; nth++)
      found[nth]! ^= -Number(found[nth]! < sorted.length && sorted[found[nth]!]! > hashes[nth]!);
    for (let nth = 0; nth < count; nth++) {
      const hash = hashes[nth]!;
      let low = found[nth]!;
      let high = low < 0 ? low : starts[((hash >>> (32 - BUCKET_BITS)) & mask) + 1]!;
      found[nth] = -1;
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (sorted[middle] === hash) found[nth] = middle;
        if (sorted[middle]! < hash) low = middle + 1;
        else high = middle;
      }
    }
  }
}

/** The n-gram at each place of a text, looked up for one length after another. */
export class Ngrams {
  /** The index of the n-gram that starts at each place, or -1, after `findIn`. */
  readonly found: Int32Array;
  private readonly hashes: Uint32Array;
  private order = 0;

  constructor(private readonly tokens: Int32Array) {
    const { length } = tokens;
    const buffer = new ArrayBuffer(8 * length);
    this.hashes = new Uint32Array(buffer, 0, length);
    this.found = new Int32Array(buffer, 4 * length, length);
  }

  /** Returns how many n-grams of that order the text has. */
  findIn(keys: Keys, order: number): number {
    const { tokens, hashes } = this;
    const count = Math.max(tokens.length - order + 1, 0);
    if (order < this.order) {
      hashes.fill(0);
      this.order = 0;
    }
    for (let last = this.order; last < order; last++)
      for (let start = 0; start < count; start++)
        hashes[start] = hashWith(hashes[start]!, tokens[start + last]!);
    this.order = order;
    keys.find(hashes, count, this.found);
    return count;
  }
}
