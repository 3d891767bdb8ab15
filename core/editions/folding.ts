import { entityOf } from '../text/entities';
import type { Fold } from '../text/folding';
import { isSimplified, lazy, mergers, sometimesOne, standardOf, taiwanForm } from '../text/forms';
import { areInterchanged, hasSound, isRare, likeness, soundAlike } from '../text/resemblance';
import type { FormPair } from '../text/respelling';

const standardPair = ([a, b]: FormPair): FormPair => [standardOf(a), standardOf(b)];

/** A glyph that the transcriber had no code for: an entity, a description, or private use. */
const UNENCODED = /^(&.+;$|[\u2ff0-\u2fff[].|\p{Co})/u;

function isUnencodedFormOf(odd: string, usual: string): boolean {
  if (!UNENCODED.test(odd) || !/^\p{sc=Han}|^&/u.test(usual)) return false;
  const candidates = [...(entityOf(odd)?.candidates ?? '')].map(standardOf);
  return candidates.length === 0 || candidates.includes(usual);
}

/** For a woodblock, where most differences are of form. In a typeset text such a spelling was chosen. */
function isCuttersFormOf(odd: string, usual: string): boolean {
  if (areInterchanged(odd, usual)) return true;
  if (!isRare(odd) || !/^\p{sc=Han}$/u.test(usual)) return false;
  return (
    sometimesOne(odd, usual) ||
    !hasSound(odd) ||
    soundAlike(odd, usual) ||
    (likeness(odd, usual) ?? 0) >= 0.5
  );
}

/** A transcription in which this share of the characters are 異體字 has not been regularised. */
const UNREGULARISED = 0.012;

const mergedPairs = lazy(() => new Set(mergers().map((pair) => standardPair(pair).join())));

/** Numbers the spellings of some editions, and says which of them are one character. */
export class Folding {
  readonly spellings: string[] = [];
  /** By spelling: its standard form, the scholar's pairs applied. */
  readonly standards: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly odd = new Map<number, boolean>();

  constructor(private readonly fold: Fold) {}

  readonly numberOf = (spelling: string): number => {
    let number = this.numbers.get(spelling);
    if (number === undefined) {
      this.numbers.set(spelling, (number = this.spellings.push(spelling) - 1));
      this.standards.push(this.fold.standardOf(spelling));
    }
    return number;
  };

  /** For aligning only: equal for any two spellings that simplified script could have merged. */
  looseKeys(): Int32Array {
    return this.fold.keysOf(this.spellings);
  }

  isCertain = (a: number, b: number): boolean => this.standards[a] === this.standards[b];

  /** One is a form that the tables lack, judged by its sound and shape. */
  isProbable(a: number, b: number, woodblock: boolean): boolean {
    const key = 2 * (a * 2 ** 20 + b) + Number(woodblock);
    let probable = this.odd.get(key);
    if (probable === undefined) {
      const [first, second] = [this.standards[a]!, this.standards[b]!];
      const tests = woodblock ? [isUnencodedFormOf, isCuttersFormOf] : [isUnencodedFormOf];
      probable = tests.some((test) => test(first, second) || test(second, first));
      this.odd.set(key, probable);
    }
    return probable;
  }

  /** Whether a text, given as spellings, keeps the forms that its woodblocks have. */
  isWoodblock(text: Int32Array): boolean {
    const odd = this.spellings.map((spelling) => Number(taiwanForm(spelling) !== spelling));
    return (
      text.reduce((sum, spelling) => sum + odd[spelling]!, 0) >=
      Math.max(5, UNREGULARISED * text.length)
    );
  }

  /** `simple` is what simplified script makes of `full`, though it is also another word. */
  isMerger = (simple: number, full: number): boolean =>
    mergedPairs().has(`${this.standards[simple]},${this.standards[full]}`);

  /**
   * Whether the second of two editions writes 后 for 後 because of its script. Woodblocks have some
   * simplified characters too, so it must have many, and merge about as often as it simplifies.
   */
  mergesScript(
    aligned: readonly (readonly [first: number, second: number, count: number])[],
  ): boolean {
    const full = new Set(mergers().map(([, character]) => standardOf(character)));
    let [all, simplified, mergeable, merged] = [0, 0, 0, 0];
    for (const [first, second, count] of aligned) {
      all += count;
      if (isSimplified(this.spellings[second]!) && !isSimplified(this.spellings[first]!))
        simplified += count;
      if (full.has(this.standards[first]!)) mergeable += count;
      if (!this.isCertain(first, second) && this.isMerger(second, first)) merged += count;
    }
    // A whole conversion simplifies about a quarter of the characters.
    const extent = Math.min(1, (4 * simplified) / all);
    return extent > 0.08 && merged >= (extent * mergeable) / 4;
  }
}
