import type { Passage, Place } from '../text/book';
import { align } from '../text/align';
import { Strand } from './strand';

/** Below this share of the shorter text in common, two texts are not editions of one work. */
export const RELATED = 0.3;

/** Two editions laid side by side. */
export class Alignment {
  private readonly from: Strand;
  private readonly to: Strand;
  private readonly match: Int32Array;
  /** The share of the shorter text that is the same in both. */
  readonly shared: number;

  constructor(from: readonly Passage[], to: readonly Passage[], fold: (unit: string) => number) {
    [this.from, this.to] = [new Strand(from, fold), new Strand(to, fold)];
    this.match = align(this.from.keys, this.to.keys);
    const same = this.match.reduce(
      (sum, at, own) => sum + Number(at >= 0 && this.from.keys[at] === this.to.keys[own]),
      0,
    );
    this.shared = same / Math.min(this.from.keys.length, this.to.keys.length);
  }

  get related(): boolean {
    return this.shared >= RELATED;
  }

  /** In the first edition, the gap before the twin of one of the second's units. */
  before(passage: number, unit: number): Place | undefined {
    const position = this.match[this.to.positions[passage]![unit] ?? -1] ?? -1;
    return position < 0 ? undefined : this.from.before(position);
  }

  after(passage: number, unit: number): Place | undefined {
    const before = this.before(passage, unit);
    return before && { passage: before.passage, gap: before.gap + 1 };
  }

  /**
   * The first edition's gaps that answer to one of the second's: that for its closing marks, and
   * that for its opening ones. They are one gap unless a paragraph ends there in just one edition.
   * Undefined where the texts differ on either side of the gap.
   */
  twinsOf(
    from: readonly Passage[],
    passage: number,
    gap: number,
  ): { closing?: Place; opening?: Place } | undefined {
    const [closing, opening] = [this.after(passage, gap - 1), this.before(passage, gap)];
    if (gap === 0) return opening && { opening };
    if (gap === this.to.positions[passage]!.length) return closing && { closing };
    if (!closing || !opening) return undefined;
    const adjacent =
      closing.passage === opening.passage
        ? closing.gap === opening.gap
        : opening.gap === 0 || closing.gap === from[closing.passage]!.units.length;
    return adjacent ? { closing, opening } : undefined;
  }
}
