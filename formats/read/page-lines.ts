// Gathers lines from HTML's tags and text as they are met. Wikitext and Markdown have those tags too.
import { decodeHTML } from 'entities/decode';
import type { Extent } from '../../core/text/book';
import type { Reason } from '../../core/text/set-aside';
import { lostCharacter, textOf, type Piece } from '../../core/text/pieces';
import { DEEPEST_HTML, tooDeep } from '../limits';
import { reasonsFor, type Account } from './conservation';
import { TypeSizes, USUAL_SIZE } from './css';
import { scanEscaped, type Escaping } from './escapes';
import { typedLine, type Look } from './layout';
import type { Line } from './lines';
import { callAt, withFootnotes, withSmallTypeAsNotes, type SizedRun } from './notes';
import { namesIn } from './xml';

const ENTITIES: Escaping = {
  pattern: /&(#\d+|#[xX][\da-fA-F]+|[A-Za-z][A-Za-z\d]*);?/g,
  unescape: (escape) => decodeHTML(escape),
};

const LEFT_ALONE = reasonsFor({
  header: 'title',
  ruby: 'rt rp rtc',
  deleted: 'del',
  hidden: 'template noscript noembed noframes iframe object',
  navigation: 'nav select button textarea',
  code: 'script style svg math code kbd samp xmp',
});
const BLOCKS = namesIn(
  'html body div p h1 h2 h3 h4 h5 h6 li ul ol dl dt dd table tr td th caption blockquote pre section article aside header footer main figure figcaption address center hr form details summary poem',
);
const BLOCKS_THAT_STAND_OUT = namesIn('center th caption');
const NOTE_CLASS =
  /(^|[\s_-])(notes?|sidenote|annotation|comment|commentary|zhu|warichu|tooltip|tooltiptext)($|[\s_-])/i;
const VERSE_CLASS = /(^|[\s_-])(poem|poetry|verse|stanza|lg)($|[\s_-])/i;
/** What calls for a footnote, or leads back from one: [3], 〔一〕, 注1, an arrow or an icon. */
const CALL =
  /^[^\p{L}]*([注註][^\p{L}]*|[a-z]{1,4}[^\p{L}]*)?$|^[[［〔【(（][注註]?[一二三四五六七八九十百〇]+[\]］〕】)）]$/u;
const TALLEST_GLYPH = 64;

export type Attributes = Readonly<Partial<Record<string, string>>>;

function reasonFor(name: string, attributes: Attributes): Reason | undefined {
  const { style = '', role = '', 'epub:type': type = '', class: classes = '' } = attributes;
  if (/pagebreak|backlink/.test(type + role) || /\b(mw-editsection|noprint)\b/.test(classes))
    return 'navigation';
  // A footnote or a tooltip is hidden only until it is asked for.
  const isHidden = 'hidden' in attributes || /display: *none/.test(style);
  const isShownOnRequest = /note/.test(type + role) || NOTE_CLASS.test(classes);
  return LEFT_ALONE.get(name) ?? (isHidden && !isShownOnRequest ? 'hidden' : undefined);
}

/** What an element hands on to those inside it. */
interface Setting {
  readonly reason?: Reason;
  readonly inNote: boolean;
  readonly preformatted: boolean;
  readonly size: number;
  readonly look: Look;
}

interface Element extends Setting {
  readonly attributes: Attributes;
  readonly opensNote: boolean;
  /** Where it began: in the source, among the finished lines, and among the pieces of its line. */
  readonly start: number;
  readonly line: number;
  readonly piece: number;
}

const OUTERMOST: Setting = { inNote: false, preformatted: false, size: USUAL_SIZE, look: {} };

export class PageLines {
  readonly sizes = new TypeSizes();
  /** Gives the key of the place that a link leads to, or with `#id` the key of this page's element. */
  keyOf = (link: string): string => link.slice(link.indexOf('#'));
  private readonly finished: { pieces: Piece[]; look: Look }[] = [];
  private pieces: { piece: Piece; size: number }[] = [];
  private readonly open: Element[] = [];
  /** The lines that each element with an id holds or begins, where a footnote may be. */
  private readonly targets = new Map<string, { from: number; to: number; isNote?: true }>();
  private readonly pictures = new Set<Piece>();

  constructor(
    private readonly name: string,
    private readonly source: string,
    readonly account: Account,
  ) {
    account.setAside('markup');
  }

  private get within(): Setting {
    return this.open.at(-1) ?? OUTERMOST;
  }

  /** A picture is a character only where text stands beside it. */
  private hasText(before = Infinity): boolean {
    const first = this.pieces.findIndex(
      ({ piece }) => 'units' in piece && !this.pictures.has(piece),
    );
    return first >= 0 && first < before;
  }

  add(piece: Piece): void {
    const { reason, inNote, size } = this.within;
    // What the markup calls a note needs no brackets for its size.
    if (!reason) this.pieces.push({ piece, size: inNote ? Infinity : size });
  }

  endLine(look: Look = {}): void {
    if (this.within.reason || this.pieces.length === 0) return;
    const runs: SizedRun[] = [];
    for (const { piece, size } of this.pieces)
      if (runs.at(-1)?.size === size) runs.at(-1)!.pieces.push(piece);
      else runs.push({ pieces: [piece], size });
    if (this.hasText() || this.pieces.some(({ piece }) => piece.kind === 'page'))
      this.finished.push({
        pieces: withSmallTypeAsNotes(this.source, runs),
        look: { ...this.within.look, ...look },
      });
    this.pieces = [];
  }

  openTag(name: string, attributes: Attributes, span: Extent): void {
    const outer = this.within;
    const { class: classes = '', style = '', align, title, height } = attributes;
    const block = BLOCKS.has(name);
    if (block || (name === 'br' && !outer.inNote)) this.endLine();
    if (/pagebreak/.test(attributes['epub:type'] ?? attributes.role ?? '') && title)
      this.add({ kind: 'page', label: title, ...span });
    if (name === 'img' && !(Number(height) > TALLEST_GLYPH)) {
      const picture = lostCharacter(span);
      this.pictures.add(picture);
      this.add(picture);
    }
    const note = !block && (name === 'small' || name === 'sub' || NOTE_CLASS.test(classes));
    const look = { ...outer.look };
    if (/^h[1-6]$/.test(name)) look.level = Number(name[1]);
    if (block && (name === 'poem' || VERSE_CLASS.test(classes))) look.verse = true;
    if (BLOCKS_THAT_STAND_OUT.has(name) || align === 'center' || /text-align: *center/.test(style))
      look.prominent = true;
    const element = {
      ...{
        attributes,
        look,
        start: span.start,
        line: this.finished.length,
        piece: this.pieces.length,
      },
      reason: outer.reason ?? reasonFor(name, attributes),
      opensNote: note && !/^[（(【〔]/.test(this.source[span.end] ?? ''),
      inNote: outer.inNote || note,
      preformatted: outer.preformatted || name === 'pre',
      size: this.sizes.sizeOf(name, attributes, outer.size),
    };
    if (this.open.push(element) > DEEPEST_HTML) throw tooDeep(this.name, DEEPEST_HTML);
    if (element.opensNote) this.add({ kind: 'open', text: '（', ...span });
  }

  /** Takes out a note's number or icon. If it links to the note, that is to stand in its place. */
  private dropCall(
    name: string,
    { attributes: { href = '' }, start, line, piece }: Element,
    end: number,
  ): void {
    const links = name === 'a' && href.includes('#');
    if ((!links && name !== 'sup') || line !== this.finished.length) return;
    const held = this.pieces.slice(piece).map((one) => one.piece);
    if (!CALL.test(held.map((one) => textOf(this.source, one)).join(''))) return;
    if (held.some(({ kind }) => kind === 'mark') && !held.some((one) => 'units' in one)) return;
    this.pieces.length = piece;
    this.account.setAside('markup', { start, end });
    for (const one of held) if ('calls' in one) this.add(one);
    if (links && this.hasText()) this.add(callAt(start, this.keyOf(href)));
  }

  closeTag(name: string, span: Extent): void {
    const element = this.open.at(-1);
    if (!element) return;
    if (element.opensNote) this.add({ kind: 'close', text: '）', ...span });
    const block = BLOCKS.has(name);
    if (block) this.endLine();
    this.open.pop();
    const id = element.attributes.id ?? (name === 'a' ? element.attributes.name : undefined);
    if (id && (block || !this.hasText(element.piece)))
      this.targets.set(this.keyOf(`#${id}`), {
        from: element.line,
        to: this.finished.length + Number(!block),
      });
    if (!element.reason) this.dropCall(name, element, span.end);
    const last = this.pieces.at(-1)?.piece;
    if (name === 'ruby' && last && 'units' in last && span.end > last.end)
      this.add({ kind: 'suffix', start: last.end, end: span.end });
  }

  /** A line end in the file is white space, of which a browser shows none between Han characters. */
  text(span: Extent, escaping = ENTITIES): void {
    this.account.setAside(this.within.reason ?? null, span);
    if (this.within.reason) return;
    scanEscaped(this.source, span, escaping).forEach((line, nth, all) => {
      if (nth > 0 && this.within.preformatted) this.endLine();
      line.forEach((piece, at) => {
        const atEdge = (at === 0 && nth > 0) || (at === line.length - 1 && nth < all.length - 1);
        const blank = piece.kind === 'space' && piece.text[0]! <= ' ';
        if (!blank || !(atEdge || this.pieces.length === 0)) this.add(piece);
      });
    });
  }

  /** Reads some lines as the footnote of a key. */
  footnote(key: string, read: () => void): void {
    this.endLine();
    const from = this.finished.length;
    read();
    this.endLine();
    this.targets.set(key, { from, to: this.finished.length, isNote: true });
  }

  /** All of them, with each footnote at its place. One that nothing calls for stays where it is. */
  lines(): Line[] {
    const { finished, targets } = this;
    const taken = new Set<number>();
    const take = (key: string, caller: number): Piece[] => {
      const { from = 0, to = 0, isNote } = targets.get(key) ?? {};
      const held = finished.slice(from, to);
      const isFree = held.every(
        ({ look }, nth) => !taken.has(from + nth) && look.level === undefined,
      );
      // A link to an earlier place leads back from a note.
      if (!isFree || (from <= caller && !(isNote && to <= caller))) return [];
      held.forEach((_, nth) => taken.add(from + nth));
      return held.flatMap(({ pieces }) => pieces);
    };
    return finished
      .map(({ pieces, look }, at) => {
        const whole = taken.has(at) ? [] : withFootnotes(pieces, (key) => take(key, at));
        return typedLine(this.source, whole, look);
      })
      .filter((_, at) => !taken.has(at));
  }
}
