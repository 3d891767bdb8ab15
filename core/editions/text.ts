import { firstWhere } from '../text/address';
import { type Passage, type Place } from '../text/book';
import type { Folding } from './folding';
import { Strand } from './strand';

export interface PageTurn {
  readonly at: number;
  readonly page: string | null;
}

export const pageAt = (turns: readonly PageTurn[], position: number): string | null =>
  turns[firstWhere(turns.length, (nth) => turns[nth]!.at > position) - 1]?.page ?? null;

/** An edition in reading order. Its keys are the numbers that a `Folding` gives its spellings. */
export class Text extends Strand {
  private readonly pages: PageTurn[] = [];

  constructor(
    readonly book: readonly Passage[],
    readonly folding: Folding,
  ) {
    super(book, folding.numberOf);
    book.forEach(({ page, gaps, units }, index) => {
      const positions = this.positions[index]!;
      if (units.length > 0) this.pages.push({ at: positions[0]!, page });
      for (const [gap, { page }] of gaps)
        if (page && gap > 0)
          this.pages.push({ at: positions[gap] ?? positions[gap - 1]! + 1, page });
    });
    this.pages.sort((a, b) => a.at - b.at);
  }

  get length(): number {
    return this.keys.length;
  }

  unitsIn(from: number, to: number): string[] {
    return Array.from(this.keys.subarray(from, to), (key) => this.folding.spellings[key]!);
  }

  /** For each position, how many code points come before it. A unit may have several. */
  offsets(): Uint32Array {
    const sizes = this.folding.spellings.map((spelling) => [...spelling].length);
    const offsets = new Uint32Array(this.length + 1);
    this.keys.forEach((key, at) => (offsets[at + 1] = offsets[at]! + sizes[key]!));
    return offsets;
  }

  pageAt(position: number): string | null {
    return pageAt(this.pages, position);
  }

  /** The characters next to a stretch. Main text is never placed by a note. */
  around(from: number, to: number, note: boolean): { before: string; after: string } {
    const { main } = this;
    const nth = (position: number): number =>
      firstWhere(main.length, (at) => main[at]! >= position);
    const [before, after] = note ? [from - 1, to] : [main[nth(from) - 1], main[nth(to)]];
    const opens =
      from < to && this.before(from).gap === 0 && this.before(to - 1).passage === this.passages[to];
    const unit = (at = -1): string => this.folding.spellings[this.keys[at] ?? -1] ?? '';
    return { before: opens ? '' : unit(before), after: unit(after) };
  }

  /** The gaps at either end of a stretch. An empty one leans on the character before, of its own layer if it can. */
  edgesOf({ start, end, note }: { start: number; end: number; note: boolean }): [Place, Place] {
    const after = (position: number): Place => {
      const { passage, gap } = this.before(position);
      return { passage, gap: gap + 1 };
    };
    if (start < end) return [this.before(start), after(end - 1)];
    const leansOnNext =
      start === 0 ||
      (start < this.length && this.inNote(start) === note && this.inNote(start - 1) !== note);
    const place = leansOnNext ? this.before(start) : after(start - 1);
    return [place, place];
  }

  /** What follows a character of the main text: more of it, a note, or a new paragraph. */
  breakAfter(nth: number): 'none' | 'note' | 'paragraph' {
    const at = this.main[nth];
    if (at === undefined) return 'paragraph';
    if (this.passages[at + 1] === this.passages[at]) return 'none';
    return this.inNote(at + 1) ? 'note' : 'paragraph';
  }

  /** The position just after so many characters of the main text, before any note on them. */
  afterMain(count: number): number {
    return count > 0 ? this.main[count - 1]! + 1 : 0;
  }
}
