import type { Passage, Place } from '../text/book';
import { align, type Hunk } from '../text/align';
import { coversOf, type Cover } from './covers';
import { piecesByMainText, wholeOf } from './excerpts';
import { piecesOf } from './pieces';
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
  /** The parts of the second edition that the first has, unless that is all of it. */
  readonly covers: readonly Cover[] | undefined;

  /** With `excerpts`, either text may be a small part of the other. */
  constructor(
    from: readonly Passage[],
    to: readonly Passage[],
    fold: (unit: string) => number,
    { excerpts = false } = {},
  ) {
    [this.from, this.to] = [new Strand(from, fold), new Strand(to, fold)];
    const { match, same, pieces } = (excerpts ? this.placings() : [[this.whole]])
      .map((placing) => this.alignedIn(placing))
      .reduce((best, next) => (next.same > best.same ? next : best));
    this.match = match;
    const shorter = (part: 'keys' | 'main'): number =>
      Math.min(this.from[part].length, this.to[part].length);
    // An excerpt with a commentary may have more of that than of the text.
    const inMain = excerpts
      ? this.to.main.filter((at) => this.agrees(match, at) && !this.from.inNote(match[at]!)).length
      : 0;
    this.shared = Math.max(same / shorter('keys'), inMain / (shorter('main') || 1));
    this.covers = coversOf(
      this.to,
      to,
      pieces.map(({ bFrom, bTo }) => [bFrom, bTo]),
    );
  }

  private get whole(): Hunk {
    return wholeOf(this.from, this.to).all;
  }

  /** An excerpt is sought with the notes too: it may be of a note, or print its notes as text. */
  private placings(): Hunk[][] {
    const { from, to } = this;
    const byMainText = piecesByMainText(from, to)?.map(({ all }) => all);
    if (!byMainText) return [[this.whole]];
    const hasNotes = [from, to].some(({ main, keys }) => main.length < keys.length);
    return hasNotes ? [byMainText, piecesOf(from, to) ?? [this.whole]] : [byMainText];
  }

  private agrees(match: Int32Array, position: number): boolean {
    return match[position]! >= 0 && this.from.keys[match[position]!] === this.to.keys[position];
  }

  private alignedIn(pieces: readonly Hunk[]) {
    const [a, b] = [this.from.keys, this.to.keys];
    const match = new Int32Array(b.length).fill(-1);
    for (const { aFrom, aTo, bFrom, bTo } of pieces)
      align(a.subarray(aFrom, aTo), b.subarray(bFrom, bTo)).forEach((inA, inB) => {
        if (inA >= 0) match[bFrom + inB] = aFrom + inA;
      });
    const same = match.reduce((sum, _, at) => sum + Number(this.agrees(match, at)), 0);
    return { match, same, pieces };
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
