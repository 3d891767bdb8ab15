import type { SaxesTagPlain } from 'saxes';
import { Refusal } from '../../core/messages/refusal';
import type { Paragraph, ReadFile } from '../../core/text/assemble';
import type { Extent, Pause } from '../../core/text/book';
import type { Reason } from '../../core/text/set-aside';
import { MARK_SPELT } from '../../core/text/marks';
import { lostCharacter, type Piece } from '../../core/text/pieces';
import { hasHan } from '../../core/text/units';
import { reasonsFor, type Account } from './conservation';
import { trimmed } from './lines';
import { localName, namesIn, walkXml, type XmlVisitor } from './xml';

const LEFT_ALONE = reasonsFor({
  header: 'teiHeader fw docNumber',
  apparatus: 'back standOff rdg certainty witDetail',
  ruby: 'rt metamark',
  deleted: 'del',
  navigation: 'mulu',
  markup: 'facsimile desc figDesc',
});
const BYLINES = namesIn('byline docAuthor');
const VOLUMES = namesIn('juan jhead docTitle trailer');
const BLOCKS = namesIn(
  'text front body p ab lg list item table row cell sp entry form def dialog opener closer head',
);
const DIVISION = /^div\d?$/;
/** No stop comes between a character and these, which are read with it. */
const RIDERS = namesIn('metamark ruby');
const APPARATUS = /^(orig|mod|add|star|equivalent|rest|cf)/;

const NAMESPACE = 'http://www.tei-c.org/ns/1.0';

/** Why an element's words are not the text. In CBETA's files, and in Judou's own, the footnotes are the apparatus. */
function reasonFor(
  tag: SaxesTagPlain,
  parent: string | undefined,
  isCanon: boolean,
): Reason | undefined {
  const { type = '', place = '', resp, 'xml:lang': language = 'zh' } = tag.attributes;
  const name = localName(tag);
  const isApparatus =
    (name === 'note' &&
      (((isCanon || resp === '#scholar') && place.startsWith('foot')) || APPARATUS.test(type))) ||
    (['sic', 'orig', 'abbr'].includes(name) && parent === 'choice') ||
    // Of the renderings that CBETA sets side by side, the Chinese is the text.
    (name === 't' && (!/^(zh|lzh|chi)/.test(language) || place.startsWith('foot')));
  return isApparatus ? 'apparatus' : LEFT_ALONE.get(name);
}

/** CBETA's tone glosses, and words within a paragraph that are set small, are read as notes. */
function roleOf(tag: SaxesTagPlain): string {
  const [name, { rend = '', style = '' }] = [localName(tag), tag.attributes];
  const isSmall =
    /^(hi|seg)$/.test(name) && /\bsmall(er)?\b(?!-?caps)|小字|雙行|双行/.test(`${rend} ${style}`);
  return name === 'sg' || isSmall ? 'note' : name;
}

const isDharani = ({ attributes }: SaxesTagPlain): boolean =>
  attributes['cb:type'] === 'dharani' || attributes.type === 'dharani';

/** Sentences run through every element that is not a block or a note. */
class TeiReader implements XmlVisitor {
  readonly paragraphs: Paragraph[] = [];
  title: string | null = null;
  private readonly path: string[] = [];
  private pieces: Piece[] = [];
  private titlePieces: Piece[] | undefined;
  /** The depth of the element that is being left alone, if one is. */
  private skipping = Infinity;
  private reason: Reason | undefined;
  /** The depth of the dhāraṇī that is being read, if one is. */
  private dharani = Infinity;
  /** For each open element, where it starts and how many pieces came before it. */
  private readonly opened: { start: number; first: number }[] = [];
  /** How CBETA's line heads begin in this file, such as `T19n0920_`. */
  private work: string | undefined;
  private isCanon = false;

  constructor(
    private readonly name: string,
    private readonly source: string,
    private readonly account: Account,
  ) {}

  private spelling(pieces: readonly Piece[]): string {
    return pieces
      .map((piece) => ('text' in piece ? piece.text : this.source.slice(piece.start, piece.end)))
      .join('');
  }

  private divides(element: string): boolean {
    if (element === 'figure') return !this.path.includes('p');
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
    const { end } = this.pieces.at(-1)!;
    this.pieces = [];
    if (this.dharani < path.length) this.markDharani(true, end);
  }

  private markDharani(begins: boolean, at: number): void {
    this.pieces.push({ kind: 'dharani', begins, start: at, end: at });
  }

  /** `<c n="，"/>` holds a mark, or a character, in its attribute. */
  private spellOut({ attributes: { n = '' } }: SaxesTagPlain, whole: Extent): void {
    const mark = MARK_SPELT.get(n[0] ?? '');
    if (mark) this.pieces.push({ kind: 'mark', mark, ...whole });
    else if (hasHan(n)) this.pieces.push({ kind: 'spelt', units: 1, text: n, ...whole });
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
    const element = roleOf(tag);
    if (path.length === 0) {
      if (!/^(TEI|teiCorpus)/.test(element) && !Object.values(tag.attributes).includes(NAMESPACE))
        throw new Refusal('{0}: the XML is not TEI: its root is <{1}>', this.name, tag.name);
      this.isCanon = Object.values(tag.attributes).some((value) => value.includes('cbeta.org'));
      this.work = /^[A-Z]+\d+n\w+$/.exec(tag.attributes['xml:id'] ?? '')?.[0].replace(/\d$/, '$&_');
    }
    if (element === 'title' && this.title === null && path.includes('titleStmt'))
      this.titlePieces = [];
    if (element === 'pb' || element === 'lb') this.anchor(tag, element, span);
    if (this.skipping > path.length) {
      if (this.divides(element)) this.endParagraph();
      if (isDharani(tag) && this.dharani > path.length) {
        this.dharani = path.length;
        this.markDharani(true, span.start);
      }
      this.reason = reasonFor(tag, path.at(-1), this.isCanon || this.work !== undefined);
      if (this.reason) this.skipping = path.length;
      else if (element === 'note') this.pieces.push({ kind: 'open', text: '（', ...span });
      else if (element === 'caesura') this.pause('caesura', span);
    }
    path.push(element);
    this.opened.push({ start: span.start, first: this.pieces.length });
  }

  close(tag: SaxesTagPlain, span: Extent): void {
    const element = roleOf(tag);
    const { start, first } = this.opened.pop()!;
    if (this.titlePieces && element === 'title')
      [this.title, this.titlePieces] = [this.spelling(this.titlePieces).trim(), undefined];
    const [whole, isEmpty] = [{ start, end: span.end }, first === this.pieces.length];
    if (this.skipping === Infinity && isEmpty && (element === 'c' || element === 'pc'))
      this.spellOut(tag, whole);
    if (this.skipping === Infinity) this.end(element, whole, span, first);
    if (this.path.length === 1) this.endParagraph();
    this.path.pop();
    if (this.dharani === this.path.length) {
      this.dharani = Infinity;
      this.markDharani(false, span.end);
    }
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
    } else if (
      element === 'gap' ||
      element === 'unclear' ||
      (element === 'graphic' && !this.path.includes('figure'))
    ) {
      if (!pieces.slice(first).some((piece) => 'units' in piece)) pieces.push(lostCharacter(whole));
    } else if (this.divides(element)) this.endParagraph();
    else if (element === 'l') this.pause('line', span);
  }

  text(read: () => Piece[][], span: Extent): void {
    this.account.setAside(this.skipping === Infinity ? null : this.reason!, span);
    this.titlePieces?.push(...read().flat());
    if (this.skipping !== Infinity) return;
    // Line ends, and the spaces that indent them, belong to the file and not to the text.
    for (const piece of read().flat())
      if (piece.kind !== 'space' || piece.text[0]! > ' ') this.pieces.push(piece);
  }
}

/** TEI P5, CBETA's included. */
export function readTei(name: string, source: string, account: Account): ReadFile {
  account.setAside('markup');
  const reader = new TeiReader(name, source, account);
  walkXml(name, source, reader);
  const title = reader.title?.replace(/^.*[A-Za-z\d.,] +(?=\p{sc=Han})/u, '') || null;
  return { title, paragraphs: reader.paragraphs };
}
