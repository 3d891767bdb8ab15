import type { SaxesTagPlain } from 'saxes';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { countUnits, lostCharacter, type Piece } from '../../core/text/pieces';
import type { Archive } from './archive';
import { paragraphsIn, typedLine } from './layout';
import type { Line, LineMode } from './lines';
import { formattingOf, stylesOf, type Formatting } from './word-styles';
import { namesIn, walkXml, type XmlVisitor } from './xml';

// Deleted and moved text, ruby glosses, former formatting, and what Word stores twice.
const LEFT_ALONE = namesIn(
  'w:del w:moveFrom w:rt w:rubyPr w:txbxContent w:pPrChange w:rPrChange mc:Fallback',
);
/** A picture up to 48 points high, in EMU, stands for a character. */
const TALLEST_GLYPH = 48 * 12_700;

/** A line, with the least formatting that all its characters have. */
interface WordLine {
  readonly pieces: readonly Piece[];
  readonly formatting: Formatting;
}

class WordReader implements XmlVisitor {
  readonly lines: WordLine[] = [];
  private readonly path: string[] = [];
  private skipped = 0;
  private pieces: Piece[] = [];
  private paragraph: Formatting = {};
  private run: Formatting = {};
  private least: Formatting = {};
  private inNote = false;
  private picture: { start: number; glyph: boolean } | undefined;

  constructor(private readonly styled: (id: string) => Formatting) {}

  private setNote(inNote: boolean, at: number): void {
    if (inNote === this.inNote) return;
    const bracket = inNote
      ? ({ kind: 'open', text: '（' } as const)
      : ({ kind: 'close', text: '）' } as const);
    this.pieces.push({ ...bracket, start: at, end: at });
    this.inNote = inNote;
  }

  private add(pieces: readonly Piece[]): void {
    const { hidden, combined = false, bold, size = 0 } = { ...this.paragraph, ...this.run };
    if (hidden || pieces.length === 0) return;
    this.setNote(combined, combined ? pieces[0]!.start : (this.pieces.at(-1)?.end ?? 0));
    for (const piece of pieces) this.pieces.push(piece);
    if (combined || countUnits(pieces) === 0) return;
    const { least } = this;
    this.least = { bold: (least.bold ?? true) && !!bold, size: Math.min(least.size ?? size, size) };
  }

  private endLine(): void {
    this.setNote(false, this.pieces.at(-1)?.end ?? 0);
    this.lines.push({ pieces: this.pieces, formatting: { ...this.paragraph, ...this.least } });
    [this.pieces, this.least] = [[], {}];
  }

  private format(tag: SaxesTagPlain): void {
    const [owner, properties] = this.path.slice(-2);
    const styles = tag.name === 'w:pStyle' || tag.name === 'w:rStyle';
    const set = (): Formatting =>
      styles ? this.styled(tag.attributes['w:val'] ?? '') : formattingOf(tag);
    if (owner === 'w:p' && properties === 'w:pPr') Object.assign(this.paragraph, set());
    if (owner === 'w:r' && properties === 'w:rPr') Object.assign(this.run, set());
  }

  open(tag: SaxesTagPlain, span: Extent): void {
    const { name, attributes } = tag;
    if (LEFT_ALONE.has(name)) this.skipped++;
    if (!this.skipped) {
      this.format(tag);
      const inRun = this.path.at(-1) === 'w:r';
      // A page or column break may fall anywhere in a sentence.
      const breaks =
        name === 'w:cr' || (name === 'w:br' && !/page|column/.test(attributes['w:type'] ?? ''));
      if (name === 'w:r') this.run = {};
      else if (breaks && !this.run.hidden && !this.run.combined) this.endLine();
      else if (name === 'w:tab' && inRun) this.add([{ kind: 'space', text: '\u3000', ...span }]);
      else if (name === 'w:sym' || name === 'w:drawing' || name === 'w:pict' || name === 'w:object')
        this.picture = { start: span.start, glyph: name === 'w:sym' };
      else if (this.picture && name === 'wp:extent' && this.path.at(-1) === 'wp:inline')
        this.picture.glyph = Number(attributes.cy) <= TALLEST_GLYPH;
      else if (this.picture && name === 'v:shape')
        this.picture.glyph = isGlyphShape(attributes.style ?? '');
      else if (this.picture && name === 'wp:inline') this.picture.glyph = true;
    }
    this.path.push(name);
  }

  close({ name }: SaxesTagPlain, { end }: Extent): void {
    this.path.pop();
    if (LEFT_ALONE.has(name)) this.skipped--;
    if (this.skipped) return;
    if (this.picture && /^w:(sym|drawing|pict|object)$/.test(name)) {
      if (this.picture.glyph) this.add([lostCharacter({ start: this.picture.start, end })]);
      this.picture = undefined;
    }
    if (name !== 'w:p') return;
    this.endLine();
    this.paragraph = {};
  }

  text(read: () => Piece[][]): void {
    if (!this.skipped && this.path.at(-1) === 'w:t') this.add(read().flat());
  }
}

/** Of a picture as older versions of Word store it. */
const isGlyphShape = (style: string): boolean =>
  !style.includes('position:absolute') &&
  Number(/height:([\d.]+)pt/.exec(style)?.[1] ?? 0) * 12_700 <= TALLEST_GLYPH;

/** The size of type in which most of the text is set, or 0 where none is given. */
function usualSize(lines: readonly WordLine[]): number {
  const units = new Map<number, number>();
  for (const { pieces, formatting } of lines)
    units.set(formatting.size ?? 0, (units.get(formatting.size ?? 0) ?? 0) + countUnits(pieces));
  return [...units].reduce((most, entry) => (entry[1] > most[1] ? entry : most), [0, 0])[0];
}

/** Word's own default, 五號 or 10.5 points, with a point to spare. */
const DEFAULT_SIZE = 23;

/** `source` is the main part. Footnotes, comments and headers are in other parts. */
export function readDocx(name: string, source: string, archive: Archive, mode: LineMode): ReadFile {
  const main = archive.parts[0]!;
  const reader = new WordReader(stylesOf(name, archive.entries, main));
  walkXml(`${name}, ${main}`, source, reader);
  const usual = usualSize(reader.lines) || DEFAULT_SIZE;
  const lines = reader.lines.map(({ pieces, formatting }): Line => {
    const { level, centred, bold, size = 0, verse } = formatting;
    const prominent = centred || bold || size > usual + 1;
    return typedLine(source, pieces, { level: level === 0 ? undefined : level, prominent, verse });
  });
  return { title: null, paragraphs: paragraphsIn(source, lines, mode) };
}
