// The twin of `lexicon.py` in the trainer.
import { Keys, Ngrams } from './keys';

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
    const ngrams = new Ngrams(word);
    ngrams.findIn(this.keys, word.length);
    const found = ngrams.found[0] ?? -1;
    return found >= 0 && (this.kinds[found]! & TITLE) > 0;
  }

  /** For each token: whether a word of each size and kind begins, goes on or ends there. */
  input(tokens: Int32Array): Int8Array {
    const input = new Int8Array(tokens.length * LEXICON_WIDTH);
    const ngrams = new Ngrams(tokens);
    const { found } = ngrams;
    for (let length = SHORTEST; length <= LONGEST; length++) {
      const size = Math.min(length - SHORTEST, SIZES - 1);
      for (let start = ngrams.findIn(this.keys, length) - 1; start >= 0; start--) {
        if (found[start]! < 0) continue;
        const kinds = this.kinds[found[start]!]!;
        for (let at = start; at < start + length; at++) {
          const place = at === start ? 0 : at === start + length - 1 ? 2 : 1;
          const cell = at * LEXICON_WIDTH + (size * PLACES + place) * KINDS;
          for (let kind = 0; kind < KINDS; kind++) if (kinds & (1 << kind)) input[cell + kind] = 1;
        }
      }
    }
    return input;
  }
}
