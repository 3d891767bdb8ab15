// The twin of `lexicon.py` in the trainer.
import { Keys } from './ngrams';

/** People, places, offices, periods and titles. */
const KINDS = 5;
const TITLE = 1 << 4;
export const [SHORTEST, LONGEST] = [2, 8];
/** Two tokens, three, or more. */
const SIZES = 3;
/** A word's first token, an inner one, or its last. */
const PLACES = 3;

export const LEXICON_WIDTH = SIZES * PLACES * KINDS;

/** Listed names and known titles, which the network is shown as evidence. */
export class Lexicon {
  private readonly keys: Keys;
  private readonly kinds: Uint8Array;

  /** Sorted hashes, then a byte of kinds for each. `bytes` must start on a multiple of four. */
  constructor(bytes: Uint8Array) {
    const size = bytes.length / 5;
    if (!Number.isInteger(size)) throw new RangeError('the lexicon is cut short');
    this.keys = new Keys(new Uint32Array(bytes.buffer, bytes.byteOffset, size));
    this.kinds = bytes.subarray(4 * size);
  }

  hasTitle(word: Int32Array): boolean {
    const [found] = this.keys.find(word, word.length, 0, 0);
    return found! >= 0 && (this.kinds[found!]! & TITLE) > 0;
  }

  /** For tokens `from` to `to`: whether a word of each size and kind begins, goes on or ends. */
  input(tokens: Int32Array, from: number, to: number): Float32Array {
    const input = new Float32Array((to - from) * LEXICON_WIDTH);
    for (let length = SHORTEST; length <= LONGEST; length++) {
      const size = Math.min(length - SHORTEST, SIZES - 1);
      const first = Math.max(from + 1 - length, 0);
      const found = this.keys.find(tokens, length, first, Math.min(to - 1, tokens.length - length));
      found.forEach((word, nth) => {
        if (word < 0) return;
        const [start, end] = [first + nth, first + nth + length];
        for (let at = Math.max(start, from); at < Math.min(end, to); at++) {
          const place = at === start ? 0 : at === end - 1 ? 2 : 1;
          const cell = (at - from) * LEXICON_WIDTH + (size * PLACES + place) * KINDS;
          for (let kind = 0; kind < KINDS; kind++)
            if (this.kinds[word]! & (1 << kind)) input[cell + kind] = 1;
        }
      });
    }
    return input;
  }
}
