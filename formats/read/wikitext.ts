// Wikisource's markup. Templates are not expanded: those that wrap text are known by name.
import { Refusal } from '../../core/messages/refusal';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { lostCharacter } from '../../core/text/pieces';
import { DEEPEST_XML, tooDeep } from '../limits';
import { lineAt } from './decode';
import { PageLines } from './html';
import { paragraphsIn } from './layout';
import type { LineMode } from './lines';

/** Some text, or a pair of signs with the fields that bars divide it into. */
type Node = Extent & { readonly sign?: string; readonly fields?: Node[][] };

const CLOSERS: Partial<Record<string, string>> = { '{{': '}}', '[[': ']]', '-{': '}-' };
const SIGNS =
  /<!--[^]*?(?:-->|$)|<(nowiki|math|gallery|syntaxhighlight|source|score|templatestyles)\b[^<>]*(?<!\/)>[^]*?(?:<\/\1>|$)|\{\{|\}\}|\[\[|\]\]|-\{(?!\{)|\}-|\|/gi;

/** Pairs the signs as MediaWiki's preprocessor does. */
function parsed(name: string, source: string): Node[] {
  const root = { sign: '', start: 0, fields: [[]] as Node[][] };
  const open = [root];
  let at = 0;
  for (const { 0: sign, index } of source.matchAll(SIGNS)) {
    const inner = open.at(-1)!;
    const closes = CLOSERS[inner.sign] === sign;
    if (!closes && !CLOSERS[sign] && sign[0] !== '<' && (sign !== '|' || inner === root)) continue;
    if (index > at) inner.fields.at(-1)!.push({ start: at, end: index });
    at = index + sign.length;
    if (closes)
      open
        .at(-2)!
        .fields.at(-1)!
        .push({ ...open.pop()!, end: at });
    else if (sign === '|') inner.fields.push([]);
    else if (CLOSERS[sign] && open.push({ sign, start: index, fields: [[]] }) > DEEPEST_XML)
      throw tooDeep(name, DEEPEST_XML);
  }
  const { sign, start } = open.at(-1)!;
  if (sign)
    throw new Refusal(
      '{0}: line {1}: malformed wikitext: {2} is never closed',
      name,
      lineAt(source, start),
      sign,
    );
  return [...root.fields[0]!, { start: at, end: source.length }];
}

const NOTES = /^(\*|注|註|小字|small|smaller|annotate|sk notes|雙行註文|双行注文|dl)$/;
/** Each shows its first field, and may say more of it in the others. */
const WRAPPERS =
  /^(!|另2?|參|参|校|ruby|propernoun|專|专|書|书|ul|u|du|wavybookmark|yl|pl|nowrap|larger|big|center|c|right|\+|-|~~|sk anchor)$/;
const LOST = /^(\?|？|skchar|skchar2|缺字|pua)$/;
const NOT_LINKS = /^(category|file|image|media|分[類类]|文件|檔案|[圖图]像|[a-z]{2,3}(-[a-z]+)*):/i;
const TOKENS =
  /(?<tag><(?<slash>\/?)(?<element>[A-Za-z][A-Za-z\d]*)\b[^<>]*>)|(?<end>\r\n?|\n)|(?<cell>\|\||!!)|'{2,}|__[A-Z]+__|\[(?:https?:)?\/\/[^\]\n]{0,500}\]|https?:\/\/\S+|={1,6}(?=[ \t]*(?:[\r\n]|$))/g;
const LINE_START =
  /(?<heading>={1,6})(?=.*=[ \t]*$)|\{\|.*|\|[-}].*|(?<row>[|!])\+?|#(?:REDIRECT|重定向).*|[:;*#]+|-{4,}/imy;
const CELL_ATTRIBUTES = /[^|\n[{=]{1,40}=[^|\n[{]{0,400}\|(?!\|)/y;
const HAS_CONTENT =
  /^(ref|poem|small|sub|center|div|p|span|ruby|rt|rp|del|code|pre|h[1-6]|td|th|li|blockquote)$/;

class WikiReader {
  private level: number | undefined;
  private inRow = false;
  private readonly tags: string[] = [];

  constructor(
    private readonly source: string,
    private readonly lines: PageLines,
  ) {}

  private spelt(field: readonly Node[] = []): string {
    return this.source.slice(field[0]?.start ?? 0, field.at(-1)?.end ?? 0).trim();
  }

  private matchAt(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.source);
  }

  endLine(): void {
    this.lines.endLine(this.level === undefined ? {} : { level: this.level });
    this.level = undefined;
  }

  private beginLine(at: number): number {
    const found = this.matchAt(LINE_START, at);
    const { heading, row } = found?.groups ?? {};
    // One sign is kept for the page's own title.
    if (heading) this.level = Math.max(heading.length - 1, 1);
    this.inRow = row !== undefined;
    return this.pastAttributes(at + (found?.[0].length ?? 0));
  }

  private pastAttributes(at: number): number {
    return at + ((this.inRow && this.matchAt(CELL_ATTRIBUTES, at)?.[0].length) || 0);
  }

  private tag(element: string, closes: boolean, span: Extent): void {
    const name = element === 'ref' ? 'small' : element;
    const whole = this.source[span.end - 2] === '/';
    if (element === 'br') return this.endLine();
    if (whole || !HAS_CONTENT.test(element)) return;
    if (!closes) {
      this.tags.push(name);
      return this.lines.openTag(name, {}, span);
    }
    const depth = this.tags.lastIndexOf(name);
    if (depth >= 0)
      for (const open of this.tags.splice(depth).reverse()) this.lines.closeTag(open, span);
  }

  private text({ start, end }: Extent): void {
    const { source, lines } = this;
    let at = start === 0 ? this.beginLine(Number(source[0] === '\ufeff')) : start;
    for (const { 0: found, index, groups } of source.slice(start, end).matchAll(TOKENS)) {
      const span = { start: start + index, end: start + index + found.length };
      if (span.start < at || (groups!.cell && !this.inRow) || (found[0] === '=' && !this.level))
        continue;
      lines.text({ start: at, end: span.start });
      at = span.end;
      if (groups!.tag) this.tag(groups!.element!.toLowerCase(), groups!.slash === '/', span);
      else if (groups!.cell) at = (this.endLine(), this.pastAttributes(at));
      else if (groups!.end && !this.tags.includes('small'))
        at = (this.endLine(), this.beginLine(at));
    }
    if (at < end) lines.text({ start: at, end });
  }

  /** No mark goes between a link's words and its brackets, where it would change the link. */
  private wrapped(node: Node, field: readonly Node[]): void {
    if (field.length === 0) return;
    this.lines.add({ kind: 'prefix', start: node.start, end: field[0]!.start });
    this.read(field);
    this.lines.add({ kind: 'suffix', start: field.at(-1)!.end, end: node.end });
  }

  /** Words that are also the name of a page or a rule, so that no mark may go within them. */
  private unbroken(node: Node, field: readonly Node[]): void {
    this.lines.add({ kind: 'seal', sealed: true, start: node.start, end: node.start });
    this.wrapped(node, field);
    this.lines.add({ kind: 'seal', sealed: false, start: node.end, end: node.end });
  }

  private template(node: Node, fields: readonly Node[][]): void {
    const name = this.spelt(fields[0]).toLowerCase();
    const first = fields.slice(1).find((field) => !/^[^=<{[]*=/.test(this.spelt(field))) ?? [];
    if (LOST.test(name)) this.lines.add(lostCharacter(node));
    else if (WRAPPERS.test(name)) this.wrapped(node, first);
    else if (NOTES.test(name) && first.length > 0) {
      this.tag('small', false, { start: node.start, end: first[0]!.start });
      for (const field of /^(dl|雙|双)/.test(name) ? fields.slice(1) : [first]) this.read(field);
      this.tag('small', true, { start: node.end - 2, end: node.end });
    }
  }

  read(nodes: readonly Node[]): void {
    for (const node of nodes) {
      const { sign, fields = [] } = node;
      const last = fields.at(-1) ?? [];
      if (!sign) this.text(node);
      else if (sign === '{{') this.template(node, fields);
      else if (sign === '-{') this.converted(node, fields);
      else if (NOT_LINKS.test(this.spelt(fields[0])) && !/^[ws]:/.test(this.spelt(fields[0])))
        continue;
      else if (fields.length > 1) this.wrapped(node, last);
      else this.unbroken(node, last);
    }
  }

  /** `-{云}-` keeps a character from conversion, and `-{zh-hans:云;zh-hant:雲}-` gives each form. */
  private converted(node: Node, fields: readonly Node[][]): void {
    if (fields.length > 1 && /[HT-]/.test(this.spelt(fields[0]))) return;
    const field = fields.at(-1)!;
    const rule =
      field[0] && /^(\s*zh[a-z-]*:)[^;]*/.exec(this.source.slice(field[0].start, field[0].end));
    if (!rule) return this.wrapped(node, field);
    const { start } = field[0]!;
    this.unbroken(node, [{ start: start + rule[1]!.length, end: start + rule[0].length }]);
  }
}

export function readWikitext(name: string, source: string, mode: LineMode): ReadFile {
  const page = new PageLines(name, source);
  const reader = new WikiReader(source, page);
  reader.read(parsed(name, source));
  reader.endLine();
  const title = /\{\{\s*header[^]{0,500}?\|\s*title\s*= *([^|\n{}[\]<]+)/i.exec(source)?.[1];
  return { title: title?.trim() || null, paragraphs: paragraphsIn(source, page.lines, mode) };
}
