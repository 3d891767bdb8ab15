import type { SaxesTagPlain } from 'saxes';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import type { Reason } from '../../core/text/set-aside';
import { countUnits, lostCharacter, textOf, type Piece } from '../../core/text/pieces';
import { hasHan } from '../../core/text/units';
import { partText, type Unzipped } from '../zip';
import { relationsOf, spansOfParts, type Archive } from './archive';
import { reasonsFor, type Account } from './conservation';
import { paragraphsIn, typedLine } from './layout';
import type { Line, LineMode } from './lines';
import { callAt, withFootnotes, withSmallTypeAsNotes, type SizedRun } from './notes';
import { wordsOfField } from './word-fields';
import { formattingOf, stylesOf, type Formatting } from './word-styles';
import { withTitleMarks } from './word-titles';
import { walkXml, type XmlVisitor } from './xml';

// The last are former formatting, and what Word stores twice.
const LEFT_ALONE = reasonsFor({
  deleted: 'w:del w:moveFrom',
  ruby: 'w:rt',
  markup: 'w:rubyPr w:pPrChange w:rPrChange mc:Fallback',
});
const NOTE = /^w:(foot|end)note(Reference)?$/;
/** Word's own default, 五號, in half points. */
const DEFAULT_SIZE = 21;
/** A picture up to 48 points high, in EMU, stands for a character. */
const TALLEST_GLYPH = 48 * 12_700;

/** A line, with the size of its first words, and bold if all are. */
interface WordLine {
  readonly pieces: readonly Piece[];
  readonly formatting: Formatting;
}

/** The line that is being read. One in a text box interrupts another. */
interface OpenLine {
  runs: SizedRun[];
  paragraph: Formatting;
  least: Formatting;
  inNote: boolean;
}

const newLine = (): OpenLine => ({ runs: [], paragraph: {}, least: {}, inNote: false });

class WordReader implements XmlVisitor {
  readonly lines: WordLine[] = [];
  /** The footnotes and endnotes, by their kinds and ids. */
  readonly notes = new Map<string, WordLine[]>();
  private readonly path: string[] = [];
  private readonly reasons: Reason[] = [];
  private line = newLine();
  private readonly interrupted: OpenLine[] = [];
  /** Where finished lines go. Those of a text box wait for the end of the paragraph that holds it. */
  private into = this.lines;
  private boxed: WordLine[] = [];
  private run: Formatting = {};
  /** A tracked change has taken out the end of this paragraph. */
  private runsOn = false;
  private picture: { start: number; glyph: boolean } | undefined;
  private field: { start: number; code: Extent[] } | undefined;
  /** Where the part that is being read begins in the source. */
  private base = 0;
  /** The pieces that have a 書名線. */
  private readonly lined = new Set<Piece>();

  constructor(
    private readonly source: string,
    private readonly styled: (id: string | null) => Formatting,
    private readonly account: Account,
    /** In other documents a wavy line may be emphasis. */
    private readonly drawsTitles: boolean,
  ) {}

  read(name: string, { start, end }: Extent): void {
    this.base = start;
    walkXml(name, this.source.slice(start, end), this);
  }

  private inSource({ start, end }: Extent): Extent {
    return { start: this.base + start, end: this.base + end };
  }

  private get formatting(): Formatting {
    return { size: this.styled(null).size, ...this.line.paragraph, ...this.run };
  }

  private get lastPiece(): Piece | undefined {
    return this.line.runs.at(-1)?.pieces.at(-1);
  }

  private push(piece: Piece, size = this.line.runs.at(-1)?.size ?? Infinity): void {
    const { runs } = this.line;
    if (runs.at(-1)?.size === size) runs.at(-1)!.pieces.push(piece);
    else runs.push({ pieces: [piece], size });
  }

  private setNote(inNote: boolean, at: number): void {
    if (inNote === this.line.inNote) return;
    const bracket = inNote
      ? ({ kind: 'open', text: '（' } as const)
      : ({ kind: 'close', text: '）' } as const);
    this.push({ ...bracket, start: at, end: at }, Infinity);
    this.line.inNote = inNote;
  }

  private add(pieces: readonly Piece[]): void {
    const { hidden, shifted, bold, size, line } = this.formatting;
    if (hidden || pieces.length === 0) return;
    if (this.drawsTitles && line === 'title') for (const piece of pieces) this.lined.add(piece);
    const text = shifted ? pieces.map((piece) => textOf(this.source, piece)).join('') : '';
    if (/^[\d\s,*]+$/.test(text))
      return this.push({ kind: 'sign', text, start: pieces[0]!.start, end: pieces.at(-1)!.end });
    const combined = this.formatting.combined || (hasHan(text) && text !== '臣');
    this.setNote(combined, combined ? pieces[0]!.start : (this.lastPiece?.end ?? 0));
    for (const piece of pieces) this.push(piece, combined ? Infinity : (size ?? DEFAULT_SIZE));
    if (combined || countUnits(pieces) === 0) return;
    const { least } = this.line;
    this.line.least = { bold: (least.bold ?? true) && !!bold, size: least.size ?? size ?? 0 };
  }

  /** No mark goes between the last words and the markup around them, which ends at `end`. */
  private enclose(end: number): void {
    const last = this.lastPiece;
    if (last && 'units' in last) this.push({ kind: 'suffix', start: last.end, end });
  }

  private endLine(): void {
    this.setNote(false, this.lastPiece?.end ?? 0);
    const { runs, paragraph, least } = this.line;
    const pieces = withTitleMarks(withSmallTypeAsNotes(this.source, runs), this.lined);
    const into = this.interrupted.length > 0 ? this.boxed : this.into;
    into.push({ pieces, formatting: { ...paragraph, ...least } });
    this.line = { ...newLine(), paragraph };
  }

  private format(tag: SaxesTagPlain): void {
    const [owner, properties] = this.path.slice(-2);
    const styles = tag.name === 'w:pStyle' || tag.name === 'w:rStyle';
    const set = (): Formatting =>
      styles ? this.styled(tag.attributes['w:val'] ?? '') : formattingOf(tag);
    if (owner === 'w:p' && properties === 'w:pPr') Object.assign(this.line.paragraph, set());
    if (owner === 'w:r' && properties === 'w:rPr') Object.assign(this.run, set());
  }

  private openPicture({ name, attributes }: SaxesTagPlain, start: number): void {
    if (/^w:(sym|drawing|pict|object)$/.test(name))
      this.picture = { start, glyph: name === 'w:sym' };
    else if (!this.picture) return;
    else if (name === 'wp:extent' && this.path.at(-1) === 'wp:inline')
      this.picture.glyph = Number(attributes.cy) <= TALLEST_GLYPH;
    else if (name === 'v:shape') this.picture.glyph = isGlyphShape(attributes.style ?? '');
    else if (name === 'wp:inline') this.picture.glyph = true;
    else if (name === 'w:txbxContent') this.picture = undefined;
  }

  private fieldSign(type: string | undefined, { start, end }: Extent): void {
    const { field } = this;
    this.field = type === 'begin' ? { start, code: [] } : undefined;
    const words =
      field && type !== 'begin' ? wordsOfField(this.source, field.code, this.account) : [];
    if (words.length === 0) return;
    this.add([{ kind: 'prefix', start: field!.start, end: words[0]!.start }, ...words]);
    this.enclose(end);
  }

  private openElement(tag: SaxesTagPlain, span: Extent): void {
    const { name, attributes } = tag;
    const [, kind, calls] = NOTE.exec(name) ?? [];
    // A page or column break may fall anywhere in a sentence.
    const breaks =
      name === 'w:cr' || (name === 'w:br' && !/page|column/.test(attributes['w:type'] ?? ''));
    if (name === 'w:r') this.run = {};
    else if (breaks && !this.run.hidden && !this.run.combined) this.endLine();
    else if (name === 'w:tab' && this.path.at(-1) === 'w:r')
      this.add([{ kind: 'space', text: '\u3000', ...span }]);
    else if (calls) this.push(callAt(span.start, `${kind} ${attributes['w:id']}`));
    else if (kind) this.notes.set(`${kind} ${attributes['w:id']}`, (this.into = []));
    else if (name === 'w:ruby') this.add([{ kind: 'prefix', ...span }]);
    else if (name === 'w:fldChar') this.fieldSign(attributes['w:fldCharType'], span);
    else if (name === 'w:fldSimple') {
      const start = this.source.indexOf('w:instr=', span.start) + 'w:instr="'.length;
      const end = this.source.indexOf(this.source[start - 1]!, start);
      if (start > span.start && end < span.end)
        this.add(wordsOfField(this.source, [{ start, end }], this.account));
    } else if (name === 'w:txbxContent') {
      this.interrupted.push(this.line);
      this.line = newLine();
    }
  }

  open(tag: SaxesTagPlain, span: Extent): void {
    const reason = LEFT_ALONE.get(tag.name);
    if (reason === 'deleted' && this.path.slice(-2).join() === 'w:pPr,w:rPr') this.runsOn = true;
    if (reason) this.reasons.push(reason);
    if (this.reasons.length === 0) {
      this.format(tag);
      this.openPicture(tag, this.base + span.start);
      this.openElement(tag, this.inSource(span));
    }
    this.path.push(tag.name);
  }

  close({ name }: SaxesTagPlain, span: Extent): void {
    const { end } = this.inSource(span);
    this.path.pop();
    if (LEFT_ALONE.has(name)) this.reasons.pop();
    if (this.reasons.length > 0) return;
    if (this.picture && /^w:(sym|drawing|pict|object)$/.test(name)) {
      if (this.picture.glyph) this.add([lostCharacter({ start: this.picture.start, end })]);
      this.picture = undefined;
    } else if (name === 'w:ruby') this.enclose(end);
    else if (name === 'w:txbxContent') this.line = this.interrupted.pop()!;
    else if (name === 'w:p' || (this.path.length === 0 && this.line.runs.length > 0)) {
      if (!this.runsOn) this.endLine();
      [this.line.paragraph, this.runsOn] = [{}, false];
      if (this.interrupted.length === 0) this.into.push(...this.boxed.splice(0));
    }
  }

  text(read: () => Piece[][], own: Extent): void {
    const [element, span] = [this.path.at(-1), this.inSource(own)];
    const { hidden, numbering } = this.formatting;
    const reason = this.reasons[0] ?? (hidden ? 'hidden' : numbering ? 'markup' : null);
    if (element === 'w:instrText' && !reason) return void this.field?.code.push(span);
    if (!/^(w:t|w:delText|m:t)$/.test(element!)) return;
    this.account.setAside(reason, span);
    if (!reason)
      this.add(
        read()
          .flat()
          .map((piece) => ({ ...piece, ...this.inSource(piece) })),
      );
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

/** The parts of a document that hold its footnotes and its endnotes. */
export function notePartsOf(name: string, entries: Unzipped, main: string): string[] {
  const related = relationsOf(name, entries, main);
  return ['footnotes', 'endnotes']
    .map((kind) => related.find(({ type }) => type === kind)?.path ?? `word/${kind}.xml`)
    .filter((part) => Object.hasOwn(entries, part));
}

function countMargins({ entries }: Archive, account: Account): void {
  for (const [entry, bytes] of Object.entries(entries)) {
    const kind = /^word\/(header|footer|comments)\d*\.xml$/.exec(entry)?.[1];
    if (kind)
      account.count(
        kind === 'comments' ? 'apparatus' : 'header',
        partText(bytes).replace(/<[^>]*>/g, ''),
      );
  }
}

/** `source` is the main part, and then those of the notes. */
export function readDocx(
  name: string,
  source: string,
  archive: Archive,
  mode: LineMode,
  account: Account,
): ReadFile {
  account.setAside('markup');
  countMargins(archive, account);
  const reader = new WordReader(
    source,
    stylesOf(name, archive.entries, archive.parts[0]!),
    account,
    partText(archive.entries['word/styles.xml'] ?? new Uint8Array()).includes('書名線'),
  );
  [...spansOfParts(source)].forEach((part, nth) =>
    reader.read(`${name}, ${archive.parts[nth]}`, part),
  );
  const take = (key: string): Piece[] => {
    const lines = reader.notes.get(key) ?? [];
    reader.notes.delete(key);
    return lines.flatMap(({ pieces }) => pieces);
  };
  // With a point to spare.
  const usual = usualSize(reader.lines) || DEFAULT_SIZE + 2;
  const lineOf = ({ pieces, formatting }: WordLine): Line => {
    const { level, centred, bold, size = 0, verse } = formatting;
    const prominent = centred || (bold && !formatting.classic) || size > usual + 1;
    const look = { level: level === 0 ? undefined : level, prominent, verse };
    return typedLine(source, withFootnotes(pieces, take), look);
  };
  const lines = reader.lines.map(lineOf);
  const uncalled = [...reader.notes.values()].flat().filter(({ pieces }) => countUnits(pieces) > 0);
  reader.notes.clear();
  return {
    title: null,
    paragraphs: paragraphsIn(source, [...lines, ...uncalled.map(lineOf)], mode),
  };
}
