// The one place that says whether two units are the same character. No model has a say in it.
import { lazy, mergers, standardOf } from './forms';
import type { FormPair } from './respelling';

/** Gives every spelling that the pairs connect the same one of them. */
function joining(pairs: readonly FormPair[]): (spelling: string) => string {
  const next = new Map<string, string>();
  const last = (spelling: string): string =>
    next.has(spelling) ? last(next.get(spelling)!) : spelling;
  for (const [form, standard] of pairs) {
    const [from, to] = [last(standardOf(form)), last(standardOf(standard))];
    if (from !== to) next.set(from, to);
  }
  return last;
}

/** A code point stands for itself, and a longer spelling has a hash above them all. */
const numberOf = (spelling: string): number =>
  Array.from(spelling, (part) => part.codePointAt(0)!).reduce(
    (key, code) => (Math.imul(key, 31) + code) | 0x40000000,
  );

/** The tables' forms and the scholar's own pairs. */
export class Fold {
  private readonly joined;
  private readonly merged;
  private readonly keys = new Map<string, number>();

  constructor(pairs: readonly FormPair[] = []) {
    this.joined = lazy(() => joining(pairs));
    this.merged = lazy(() => joining([...pairs, ...mergers()]));
  }

  /** One spelling for all the units that are certainly one character. */
  readonly standardOf = (unit: string): string => this.joined()(standardOf(unit));

  /**
   * For finding and aligning text in either script: equal wherever `standardOf` is, and also for the
   * characters that simplified script merges, such as 后 and 後.
   */
  readonly keyOf = (unit: string): number => {
    let key = this.keys.get(unit);
    if (key === undefined)
      this.keys.set(unit, (key = numberOf(this.merged()(standardOf(unit)) || unit)));
    return key;
  };

  keysOf(units: readonly string[]): Int32Array {
    const keys = new Int32Array(units.length);
    for (let at = 0; at < keys.length; at++) keys[at] = this.keyOf(units[at]!);
    return keys;
  }
}

/** For a text that is in no library. */
export const TABLES_ALONE = new Fold();
