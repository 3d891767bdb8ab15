import { decodeHTML } from 'entities/decode';
import { Parser } from 'htmlparser2';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { lostCharacter, type Piece } from '../../core/text/pieces';
import { hasHan } from '../../core/text/units';
import { DEEPEST_HTML, tooDeep } from '../limits';
import { scanEscaped, type Escaping } from './escapes';
import { paragraphsIn, typedLine, type Look } from './layout';
import type { Line, LineMode } from './lines';
import { namesIn } from './xml';

export const ENTITIES: Escaping = {
  pattern: /&(#\d+|#[xX][\da-fA-F]+|[A-Za-z][A-Za-z\d]*);?/g,
  unescape: (escape) => decodeHTML(escape),
};

const LEFT_ALONE = namesIn(
  'title script style noscript template textarea select button nav svg math code kbd samp rt rp rtc del iframe object xmp noembed noframes',
);
const BLOCKS = namesIn(
  'html body div p h1 h2 h3 h4 h5 h6 li ul ol dl dt dd table tr td th caption blockquote pre section article aside header footer main figure figcaption address center hr form details summary poem',
);
const BLOCKS_THAT_STAND_OUT = namesIn('center th caption');
const NOTE_CLASS = /(^|[\s_-])(note|notes|annotation|comment|commentary|zhu|warichu)($|[\s_-])/i;
const VERSE_CLASS = /(^|[\s_-])(poem|poetry|verse|stanza|lg)($|[\s_-])/i;
const TALLEST_GLYPH = 64;

type Attributes = Readonly<Partial<Record<string, string>>>;

function isLeftAlone(name: string, attributes: Attributes): boolean {
  const { style = '', role = '', 'epub:type': type = '', class: classes = '' } = attributes;
  return (
    LEFT_ALONE.has(name) ||
    'hidden' in attributes ||
    /display: *none/.test(style) ||
    /noteref|pagebreak|backlink/.test(type + role) ||
    /\b(reference|mw-editsection|noprint)\b/.test(classes)
  );
}

interface Element {
  readonly skipped: boolean;
  readonly note: boolean;
  readonly inNote: boolean;
  readonly preformatted: boolean;
  readonly look: Look;
}

/** Gathers lines from tags and text as they are met. Wikitext has HTML's tags among its own. */
export class PageLines {
  readonly lines: Line[] = [];
  private pieces: Piece[] = [];
  private readonly open: Element[] = [];
  /** A picture is a character only where text stands beside it. */
  private pictures = 0;

  constructor(
    private readonly name: string,
    private readonly source: string,
  ) {}

  private get within(): Element {
    return (
      this.open.at(-1) ?? {
        skipped: false,
        note: false,
        inNote: false,
        preformatted: false,
        look: {},
      }
    );
  }

  add(piece: Piece): void {
    if (!this.within.skipped) this.pieces.push(piece);
  }

  endLine(look: Look = {}): void {
    if (this.within.skipped || this.pieces.length === 0) return;
    const units = this.pieces.filter((piece) => 'units' in piece).length;
    if (units > this.pictures || this.pieces.some(({ kind }) => kind === 'page'))
      this.lines.push(typedLine(this.source, this.pieces, { ...this.within.look, ...look }));
    [this.pieces, this.pictures] = [[], 0];
  }

  openTag(name: string, attributes: Attributes, span: Extent): void {
    const outer = this.within;
    const { class: classes = '', style = '', align, title, height } = attributes;
    const block = BLOCKS.has(name);
    if (block || (name === 'br' && !outer.inNote)) this.endLine();
    if (/pagebreak/.test(attributes['epub:type'] ?? attributes.role ?? '') && title)
      this.add({ kind: 'page', label: title, ...span });
    if (name === 'img' && !outer.skipped && !(Number(height) > TALLEST_GLYPH)) {
      this.add(lostCharacter(span));
      this.pictures++;
    }
    const note = !block && (name === 'small' || name === 'sub' || NOTE_CLASS.test(classes));
    const first = this.source.slice(span.end, span.end + 1);
    const element = {
      skipped: outer.skipped || isLeftAlone(name, attributes) || (name === 'sup' && !hasHan(first)),
      note: note && !outer.skipped && !/^[（(【〔]/.test(first),
      inNote: outer.inNote || note,
      preformatted: outer.preformatted || name === 'pre',
      look: { ...outer.look },
    };
    if (/^h[1-6]$/.test(name)) element.look.level = Number(name[1]);
    if (block && (name === 'poem' || VERSE_CLASS.test(classes))) element.look.verse = true;
    if (BLOCKS_THAT_STAND_OUT.has(name) || align === 'center' || /text-align: *center/.test(style))
      element.look.prominent = true;
    if (this.open.push(element) > DEEPEST_HTML) throw tooDeep(this.name, DEEPEST_HTML);
    if (element.note) this.add({ kind: 'open', text: '（', ...span });
  }

  closeTag(name: string, span: Extent): void {
    if (this.within.note) this.add({ kind: 'close', text: '）', ...span });
    if (BLOCKS.has(name)) this.endLine();
    this.open.pop();
    const last = this.pieces.at(-1);
    if (name === 'ruby' && last && 'units' in last && span.end > last.end)
      this.add({ kind: 'suffix', start: last.end, end: span.end });
  }

  /** A line end in the file is white space, of which a browser shows none between Han characters. */
  text(span: Extent): void {
    if (this.within.skipped) return;
    scanEscaped(this.source, span, ENTITIES).forEach((line, nth, all) => {
      if (nth > 0 && this.within.preformatted) this.endLine();
      line.forEach((piece, at) => {
        const atEdge = (at === 0 && nth > 0) || (at === line.length - 1 && nth < all.length - 1);
        const blank = piece.kind === 'space' && piece.text[0]! <= ' ';
        if (!blank || !(atEdge || this.pieces.length === 0)) this.pieces.push(piece);
      });
    });
  }
}

/** Reads one page within the source, and returns its title. */
export function readPage(lines: PageLines, source: string, page: Extent, xml: boolean): string {
  let [title, inTitle] = ['', false];
  const here = (): Extent => ({
    start: page.start + parser.startIndex,
    end: page.start + parser.endIndex + 1,
  });
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        inTitle = name === 'title' && !title;
        lines.openTag(name, attributes, here());
      },
      onclosetag(name, implied) {
        const { start, end } = here();
        inTitle = false;
        lines.closeTag(name, { start, end: implied ? start : end });
      },
      ontext(text) {
        if (inTitle) title += decodeHTML(text);
        const end = page.start + parser.endIndex + 1;
        // What is left of a tag that the file cuts short is given as text.
        if (source.startsWith(text, end - text.length) && !/<[!/?A-Za-z]/.test(text))
          lines.text({ start: end - text.length, end });
      },
    },
    { decodeEntities: false, recognizeSelfClosing: xml },
  );
  parser.end(source.slice(page.start, page.end));
  lines.endLine();
  return title.trim();
}

export function readHtml(name: string, source: string, mode: LineMode): ReadFile {
  const page = new PageLines(name, source);
  const xml = /\.xhtml$/i.test(name) || /^\ufeff?<\?xml/.test(source);
  const title = readPage(page, source, { start: 0, end: source.length }, xml);
  return {
    title: hasHan(title) ? title : null,
    paragraphs: paragraphsIn(source, page.lines, mode),
  };
}
