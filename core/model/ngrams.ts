// The twin of `ngrams.py` and `corpus_counts.py` in the trainer.
import { hashOf } from '../text/hash';
import { Keys, Ngrams } from './keys';
import type { Manifest } from './manifest';

/** What the network's input is, for each step of a count. */
export const COUNT_SCALE = 1 / 32;

/** What the tables say of a text, with a row for each token. */
export interface Looked {
  /** The bigram that ends at the token and the one that starts there. */
  readonly bigrams: Int32Array;
  /** Three figures from each n-gram that touches the gap after it. */
  readonly counts: Int8Array;
}

/** A row begins with its n-gram's count, as so many steps for each nat of `1 + count`. */
const STEPS_PER_NAT = 9;

const rowWidth = (order: number): number => 2 * order + 3;

/** The bigrams that have an embedding, and how the training corpus punctuates around n-grams. */
export class NgramTables {
  private readonly countsWidth: number;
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

  /** About how often the corpus has the `order` tokens from `start`. It is 0 for a rare n-gram. */
  countOf(tokens: Int32Array, start: number, order: number): number {
    const table = this.tables.find((one) => one.order === order);
    const row = table?.keys.indexOf(hashOf(tokens, start, order)) ?? -1;
    return row < 0 ? 0 : Math.expm1(table!.rows[row * rowWidth(order)]! / STEPS_PER_NAT);
  }

  lookUp(tokens: Int32Array): Looked {
    const { countsWidth } = this;
    const ngrams = new Ngrams(tokens);
    const { found } = ngrams;
    const bigrams = new Int32Array(2 * tokens.length);
    for (let start = ngrams.findIn(this.bigrams, 2) - 1; start >= 0; start--)
      bigrams[2 * start + 1] = bigrams[2 * start + 2] = found[start]! + 1;

    const counts = new Int8Array(tokens.length * countsWidth);
    const seen = new Int8Array(tokens.length);
    let column = 0;
    for (const { order, keys, rows } of this.tables) {
      const width = rowWidth(order);
      const count = ngrams.findIn(keys, order);
      // The rows' cache misses overlap in so short a loop.
      for (let start = 0; start < count; start++)
        seen[start] = rows[Math.max(found[start]!, 0) * width]!;
      for (let start = 0; start < count; start++) {
        const row = found[start]! * width;
        // The first token has no gap before it.
        for (let place = start === 0 ? 1 : 0; place <= order && row >= 0; place++) {
          const cell = (start + place - 1) * countsWidth + column + 3 * place;
          counts[cell] = seen[start]!;
          counts[cell + 1] = rows[row + 1 + 2 * place]!;
          counts[cell + 2] = rows[row + 2 + 2 * place]!;
        }
      }
      column += 3 * (order + 1);
    }
    return { bigrams, counts };
  }
}
