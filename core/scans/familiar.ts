// Wording that a page is likely to repeat: that of the book so far, of a witness, or of a parallel.
import { TABLES_ALONE } from '../text/folding';
import { hashOf } from '../text/hash';

const LONGEST = 5;
/** A witness is taken to have a page's words where so many characters agree, and for so many around. */
const SEED = 5;
const AROUND_SEED = 12;

/** A set of phrases, of two to five characters. Forms of one character are not told apart. */
export class Phrases {
  private readonly hashes = new Set<number>();

  add(units: readonly string[]): void {
    const keys = TABLES_ALONE.keysOf(units);
    for (let length = 2; length <= LONGEST; length++)
      for (let start = 0; start + length <= keys.length; start++)
        this.hashes.add(hashOf(keys, start, length) | 0);
  }

  /** The most neighbours that the unit at `at` has in any of the phrases. */
  neighboursOf(units: readonly string[], at: number): number {
    const keys = TABLES_ALONE.keysOf(units);
    for (let length = LONGEST; length >= 2; length--) {
      const last = Math.min(at, keys.length - length);
      for (let start = Math.max(at - length + 1, 0); start <= last; start++)
        if (this.hashes.has(hashOf(keys, start, length) | 0)) return length - 1;
    }
    return 0;
  }
}

/** Another text of the same work, in which a page's place is not known beforehand. */
export class Witness {
  private readonly seeds: Int32Array;

  constructor(private readonly units: readonly string[]) {
    this.seeds = Witness.seedsOf(units);
  }

  private static seedsOf(units: readonly string[]): Int32Array {
    const keys = TABLES_ALONE.keysOf(units);
    const length = Math.max(keys.length - SEED + 1, 0);
    return Int32Array.from({ length }, (_, start) => hashOf(keys, start, SEED));
  }

  /** The stretches that share words with some text. */
  stretchesLike(units: readonly string[]): string[][] {
    const wanted = new Set(Witness.seedsOf(units));
    const stretches: string[][] = [];
    this.seeds.forEach((seed, start) => {
      if (!wanted.has(seed)) return;
      const from = Math.max(start - AROUND_SEED, 0);
      stretches.push(this.units.slice(from, start + SEED + AROUND_SEED));
    });
    return stretches;
  }
}
