import type { SaxesTagPlain } from 'saxes';
import { Refusal } from '../../core/messages/refusal';
import type { Paragraph, ReadFile } from '../../core/text/assemble';
import type { Extent, Pause } from '../../core/text/book';
import { lostCharacter, type Piece } from '../../core/text/pieces';
import { trimmed } from './lines';
import { localName, namesIn, walkXml, type XmlVisitor } from './xml';

const LEFT_ALONE = namesIn(
  'teiHeader back facsimile standOff rdg del fw figure mulu docNumber yin rt metamark desc figDesc certainty witDetail',
);
const BYLINES = namesIn('byline docAuthor');
const VOLUMES = namesIn('juan jhead docTitle trailer');
const BLOCKS = namesIn(
  'text front body p ab lg list item table row cell sp entry form def dialog opener closer head',
);
const DIVISION = /^div\d?$/;
/** No stop comes between a character and these, which are read with it. */
const RIDERS = namesIn('metamark ruby');
const APPARATUS = /^(orig|mod|add|star|equivalent|rest|cf)/;

function isLeftAlone(tag: SaxesTagPlain, parent: string | undefined): boolean {
  const { type = '', place = '', 'cb:type': kind, 'xml:lang': language = 'zh' } = tag.attributes;
  const name = localName(tag);
  if (name === 'note') return place.startsWith('foot') || APPARATUS.test(type);
  if (['sic', 'orig', 'abbr'].includes(name)) return parent === 'choice';
  // Of the renderings that CBETA's apparatus sets side by side, the Chinese is the text.
  if (name === 'tt') return type !== 'app';
  if (name === 't') return !/^(zh|lzh|chi)/.test(language) || place.startsWith('foot');
  return LEFT_ALONE.has(name) || kind === 'dharani' || type === 'dharani';
}

/** Sentences run through every element that is not a block or a note. */
class TeiReader implements XmlVisitor {
  readonly paragraphs: Paragraph[] = [];
  title: string | null = null;
  private readonly path: string[] = [];
  private pieces: Piece[] = [];
  private titlePieces: Piece[] | undefined;
  /** The depth of the element that is being left alone, if one is. */
  private skipping = Infinity;
  /** For each open element, where it starts and how many pieces came before it. */
  private readonly opened: { start: number; first: number }[] = [];
  /** How CBETA's line heads begin in this file, such as `T19n0920_`. */
  private work: string | undefined;

  constructor(
    private readonly name: string,
    private readonly source: string,
  ) {}

  private spelling(pieces: readonly Piece[]): string {
    return pieces
      .map((piece) => ('text' in piece ? piece.text : this.source.slice(piece.start, piece.end)))
      .join('');
  }

  private divides(element: string): boolean {
    if (element === 'l') return !this.path.includes('lg') && !this.path.includes('p');
    return DIVISION.test(element) || [BLOCKS, BYLINES, VOLUMES].some((set) => set.has(element));
  }

  private endParagraph(): void {
    const { path } = this;
    if (this.pieces.length === 0 || path.includes('note')) return;
    const pieces = trimmed(this.pieces);
    const depth = path.filter((element) => DIVISION.test(element)).length;
    if (path.some((element) => BYLINES.has(element)))
      this.paragraphs.push({ kind: 'heading', level: null, pieces });
    else if (path.some((element) => VOLUMES.has(element)))
      this.paragraphs.push({ kind: 'heading', level: 1, pieces });
    else if (path.includes('head'))
      this.paragraphs.push({ kind: 'heading', level: Math.max(depth, 1), pieces });
    else
      this.paragraphs.push({
        kind: 'paragraph',
        verse: path.includes('lg') || path.includes('l'),
        pieces,
      });
    this.pieces = [];
  }

  private pause(pause: Pause, { start }: Extent): void {
    this.pieces.push({ kind: 'pause', pause, start, end: start });
  }

  private anchor({ attributes }: SaxesTagPlain, element: string, span: Extent): void {
    const { n, ed, type } = attributes;
    if (!n || this.path.includes('back')) return;
    if (element === 'pb')
      this.pieces.push({ kind: 'page', label: n.replace(/^0+(?=\d)/, ''), ...span });
    else if (type !== 'old' && this.work?.startsWith(ed ?? ''))
      this.pieces.push({ kind: 'line', label: `${this.work}p${n}`, ...span });
  }

  open(tag: SaxesTagPlain, span: Extent): void {
    const { path } = this;
    const element = localName(tag);
    if (path.length === 0) {
      if (!/^(TEI|teiCorpus)/.test(element))
        throw new Refusal('{0}: the XML is not TEI: its root is <{1}>', this.name, tag.name);
      this.work = /^[A-Z]+\d+n\w+$/.exec(tag.attributes['xml:id'] ?? '')?.[0].replace(/\d$/, '$&_');
    }
    if (element === 'title' && this.title === null && path.includes('titleStmt'))
      this.titlePieces = [];
    if (element === 'pb' || element === 'lb') this.anchor(tag, element, span);
    if (this.skipping > path.length) {
      if (this.divides(element)) this.endParagraph();
      if (isLeftAlone(tag, path.at(-1))) this.skipping = path.length;
      else if (element === 'note') this.pieces.push({ kind: 'open', text: '（', ...span });
      else if (element === 'caesura') this.pause('caesura', span);
    }
    path.push(element);
    this.opened.push({ start: span.start, first: this.pieces.length });
  }

  close(tag: SaxesTagPlain, span: Extent): void {
    const element = localName(tag);
    const { start, first } = this.opened.pop()!;
    if (this.titlePieces && element === 'title')
      [this.title, this.titlePieces] = [this.spelling(this.titlePieces).trim(), undefined];
    if (this.skipping === Infinity) this.end(element, { start, end: span.end }, span, first);
    this.path.pop();
    if (this.skipping === this.path.length) this.skipping = Infinity;
    const last = this.pieces.at(-1);
    const rides = RIDERS.has(element) && (last?.kind === 'suffix' || (last && 'units' in last));
    if (rides && this.skipping === Infinity)
      this.pieces.push({ kind: 'suffix', start: last.end, end: span.end });
  }

  private end(element: string, whole: Extent, span: Extent, first: number): void {
    const { pieces } = this;
    if (element === 'note') pieces.push({ kind: 'close', text: '）', ...span });
    else if (element === 'g') {
      const inside = pieces.splice(first);
      const text = this.spelling(inside.filter(({ kind }) => kind !== 'page' && kind !== 'line'));
      pieces.push({ kind: 'spelt', units: 1, text: text || '□', ...whole });
    } else if (element === 'gap' || element === 'unclear' || element === 'graphic') {
      if (!pieces.slice(first).some((piece) => 'units' in piece)) pieces.push(lostCharacter(whole));
    } else if (this.divides(element)) this.endParagraph();
    else if (element === 'l') this.pause('line', span);
  }

  text(read: () => Piece[][]): void {
    this.titlePieces?.push(...read().flat());
    if (this.skipping !== Infinity) return;
    // Line ends, and the spaces that indent them, belong to the file and not to the text.
    for (const piece of read().flat())
      if (piece.kind !== 'space' || piece.text[0]! > ' ') this.pieces.push(piece);
  }
}

/** TEI P5, CBETA's included. */
export function readTei(name: string, source: string): ReadFile {
  const reader = new TeiReader(name, source);
  walkXml(name, source, reader);
  const title = reader.title?.replace(/^.*[A-Za-z\d.,] +(?=\p{sc=Han})/u, '') || null;
  return { title, paragraphs: reader.paragraphs };
}
