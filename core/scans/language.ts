// How well a character fits between its neighbours, by the counts of the punctuation model's corpus.
import type { NgramTables } from '../model/ngrams';
import type { Vocabulary } from '../model/vocabulary';

const LONGEST = 4;
/** How many characters on each side have a say. */
export const REACH = LONGEST - 1;
const CORPUS_SIZE = 1e8;
/** An n-gram that is not in the tables was seen less often than this. */
const LEAST_COUNT = 10;

/** The tables count no single characters. The vocabulary is in order of frequency, and this curve follows it. */
const countOfRank = (rank: number): number =>
  rank < 4 ? 20 : 20 + (2.2e7 / (rank + 12)) * Math.exp(-((rank / 3000) ** 1.6));

export class Language {
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly tables: NgramTables,
  ) {}

  /** The chance of the token at `at`, given those from `from`. Each longer history corrects the shorter. */
  private chanceOf(tokens: Int32Array, from: number, at: number): number {
    let chance = countOfRank(tokens[at]!) / CORPUS_SIZE;
    for (let start = at - 1; start >= Math.max(from, at - REACH); start--) {
      const length = at - start;
      const history =
        length === 1 ? countOfRank(tokens[start]!) : this.tables.countOf(tokens, start, length);
      if (history === 0) break;
      const count = this.tables.countOf(tokens, start, length + 1);
      const unseen = 2 * LEAST_COUNT + 3 * history ** 0.7;
      chance = (count + Math.min(unseen * chance, count || LEAST_COUNT / 2)) / (history + unseen);
    }
    return chance;
  }

  /** In nats: above 0 if the unit at `at` stands with its neighbours more often than by chance. */
  fitOf(units: readonly string[], at: number): number {
    const tokens = Int32Array.from(units, (unit) => this.vocabulary.idOf(unit));
    let fit = Math.log(this.chanceOf(tokens, 0, at) / this.chanceOf(tokens, at, at));
    for (let next = at + 1; next < tokens.length; next++)
      fit += Math.log(this.chanceOf(tokens, 0, next) / this.chanceOf(tokens, at + 1, next));
    return fit;
  }

  /** In nats, against a character of middling frequency. */
  commonnessOf(unit: string): number {
    return Math.log(countOfRank(this.vocabulary.idOf(unit)) / countOfRank(1500));
  }
}
