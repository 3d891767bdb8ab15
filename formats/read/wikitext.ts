// Wikisource's markup. Templates are not expanded, and one that is not known by name keeps its words.
import { Refusal } from '../../core/messages/refusal';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import type { Reason } from '../../core/text/set-aside';
import { lostCharacter } from '../../core/text/pieces';
import { languageOfText } from '../../core/text/script';
import { hasHan } from '../../core/text/units';
import { titlesVolume } from '../../core/structure/outline';
import { DEEPEST_XML, tooDeep } from '../limits';
import type { Account } from './conservation';
import { lineAt } from './decode';
import { paragraphsIn } from './layout';
import type { LineMode } from './lines';
import { LooseTags, TAG } from './loose-tags';
import { PageLines } from './page-lines';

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
    else if (/^<nowiki/i.test(sign))
      inner.fields.at(-1)!.push({ sign: 'nowiki', start: index, end: at });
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

// A template's name is matched in lower case, without its spaces.
const NOTES =
  /^(\*|注|註|小字|small|smaller|annotate|sknotes?|refn|efn|notetag|雙行註文|双行注文|dl)$/;
/** Each shows its first field, and says more of it in the others. */
const GLOSSED: readonly (readonly [RegExp, Reason])[] = [
  [/^(另2?|校)$/, 'apparatus'],
  [/^(ruby|rubyh|注音|拼音)$/, 'ruby'],
  [/^(!|僻字|yl|pl|tooltip|abbr)$/, 'markup'],
];
/** Each shows its first field, with a note in the others. */
const HOVERS = /^(參|参)$/;
/** Each shows its last field. With only one, that also names a page or a place in this one. */
const LINKS = /^(w|wp|sk?anchor|anchor\+)$/;
const LOST = /^(\?|？|skchar|skchar2|缺字|pua)$/;
/** What stands around a text, and is no part of it. */
const FURNITURE =
  /header|footer|^pd-|^(novel|textquality|textinfo|wikipedia|wikidata|檢索|检索|未校訂|未校订|noteta|anchor|reflist|otheruses|版權|版权)|作品$|^defaultsort:|^#/;
/** Fields that say how words are set, or where they lead. */
const SETTINGS =
  /^(style|class|font.*|face|colou?r|size|align|width|lang|link|alt|id|name|group|title)$/;
const NOT_LINKS = /^(category|file|image|media|分[類类]|文件|檔案|[圖图]像|[a-z]{2,3}(-[a-z]+)*):/i;
const TOKENS = new RegExp(
  `(?<tag>${TAG.source})|` +
    /(?<end>\r\n?|\n)|(?<cell>\|\||!!)|'{2,}|__[A-Z]+__|(?<link>\[(?:https?:)?\/\/[^\]\s]{0,500} ?)[^\]\n]{0,500}\]|https?:\/\/[!-~]+|={1,6}(?=[ \t]*(?:[\r\n]|$))/
      .source,
  'g',
);
const LINE_START =
  /(?<heading>={1,6})(?=.*=[ \t]*$)|\{\|.*|\|[-}].*|(?<row>[|!])\+?|#(?:REDIRECT|重定向).*|[:;*#]+|-{4,}/imy;
const CELL_ATTRIBUTES = /[^|\n[{=]{1,40}=[^|\n[{]{0,400}\|(?!\|)/y;
/** The pages of the 四庫全書 put their prose in `<poem>`, to keep its columns. */
const KEEPS_COLUMNS = /\{\{\s*SK(QS)?[ _]/i;

class WikiReader {
  private level: number | undefined;
  private inRow = false;
  private readonly tags: LooseTags;
  /** Which of a conversion's rules suit the page. */
  private readonly script: RegExp;

  constructor(
    private readonly source: string,
    private readonly lines: PageLines,
  ) {
    const aliases = { ref: 'small', ...(KEEPS_COLUMNS.test(source) && { poem: 'div' }) };
    this.tags = new LooseTags(source, lines, () => this.endLine(), aliases);
    const words = source.replace(/-\{[^{}]*\}-/g, '');
    this.script = languageOfText(words) === 'zh-Hans' ? /hans|cn|sg/ : /hant|tw|hk/;
  }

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

  private text({ start, end }: Extent): void {
    const { source, lines } = this;
    let at = start === 0 ? this.beginLine(Number(source[0] === '\ufeff')) : start;
    for (const { 0: found, index, groups } of source.slice(start, end).matchAll(TOKENS)) {
      const span = { start: start + index, end: start + index + found.length };
      if (span.start < at || (groups!.cell && !this.inRow) || (found[0] === '=' && !this.level))
        continue;
      lines.text({ start: at, end: span.start });
      at = span.end;
      if (groups!.tag) this.tags.read(span);
      else if (groups!.link)
        this.wrapped(span, [{ start: span.start + groups!.link.length, end: at - 1 }]);
      else if (groups!.cell) at = (this.endLine(), this.pastAttributes(at));
      else if (groups!.end && !this.tags.inNote) at = (this.endLine(), this.beginLine(at));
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

  /** The fields of a template that may be shown, without their names. */
  private valuesOf(fields: readonly Node[][]): Node[][] {
    return fields.flatMap((field) => {
      const [first, ...rest] = field;
      const named =
        first && !first.sign && /^([^=<]{1,40})=/.exec(this.source.slice(first.start, first.end));
      if (!named) return first ? [field] : [];
      if (SETTINGS.test(named[1]!.trim())) return [];
      return [[{ start: first.start + named[0].length, end: first.end }, ...rest]];
    });
  }

  /** An anchor with a line to itself is a heading. */
  private anchor(node: Node, field: readonly Node[]): void {
    const [before, after] = [
      this.source.slice(Math.max(node.start - 40, 0), node.start),
      this.source.slice(node.end, node.end + 40),
    ];
    if (/(^|[\n>])\s*$/.test(before) && /^[^\S\n]*($|[\n<]|\{\{)/.test(after))
      this.level ??= titlesVolume(this.spelt(field)) ? 1 : 2;
  }

  private note({ start, end }: Node, words: readonly Node[]): void {
    this.tags.open('small', { start, end: words[0]!.start });
    this.read(words);
    this.tags.close('small', { start: end - 2, end });
  }

  private template(node: Node, [head, ...fields]: readonly Node[][]): void {
    const { lines, tags } = this;
    const name = this.spelt(head).toLowerCase().replace(/[\s_]/g, '');
    const values = this.valuesOf(fields);
    const worded = values.filter((value) => /[^\p{ASCII}]|&#/u.test(this.spelt(value)));
    const gloss = GLOSSED.find(([names]) => names.test(name))?.[1];
    if (FURNITURE.test(name)) lines.account.setAside('header', node);
    else if (name === '*s') tags.open('small', node);
    else if (name === '*e') tags.close('small', node);
    else if (LOST.test(name) && !hasHan(this.spelt(values[0]))) lines.add(lostCharacter(node));
    else if (gloss || LOST.test(name)) {
      for (const value of values.slice(1))
        lines.account.setAside(gloss ?? 'markup', { start: value[0]!.start, end: node.end });
      this.wrapped(node, values[0] ?? []);
    } else if (worded.length === 0) return;
    else if (NOTES.test(name)) this.note(node, worded.flat());
    else if (HOVERS.test(name) && worded.length > 1) {
      this.wrapped(node, worded[0]!);
      this.note(node, worded.slice(1).flat());
    } else if (LINKS.test(name)) {
      if (name.includes('anchor')) this.anchor(node, worded.at(-1)!);
      if (values.length > 1) this.wrapped(node, worded.at(-1)!);
      else this.unbroken(node, worded[0]!);
    } else this.wrapped(node, worded.flat());
  }

  /** Its words are read as they stand. */
  private nowiki({ start, end }: Extent): void {
    const whole = this.source.slice(start, end);
    const closing = whole.search(/(<\/nowiki>)?$/i);
    this.lines.text({ start: start + whole.indexOf('>') + 1, end: start + closing });
  }

  read(nodes: readonly Node[]): void {
    for (const node of nodes) {
      const { sign, fields = [] } = node;
      const last = fields.at(-1) ?? [];
      if (!sign) this.text(node);
      else if (sign === '{{') this.template(node, fields);
      else if (sign === 'nowiki') this.nowiki(node);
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
    const { start, end } = field[0] ?? node;
    const rules = [...this.source.slice(start, end).matchAll(/(?<=^|;)(\s*zh[a-z-]*\s*:)[^;]*/g)];
    if (field.length === 0 || rules.length === 0) return this.wrapped(node, field);
    const {
      0: rule,
      1: name,
      index,
    } = rules.find(([, one]) => this.script.test(one!)) ?? rules[0]!;
    this.unbroken(node, [
      { start: start + index + name!.length, end: start + index + rule.length },
    ]);
  }
}

export function readWikitext(
  name: string,
  source: string,
  mode: LineMode,
  account: Account,
): ReadFile {
  const page = new PageLines(name, source, account);
  const reader = new WikiReader(source, page);
  reader.read(parsed(name, source));
  reader.endLine();
  const title = /\{\{\s*header[^]{0,500}?\|\s*title\s*= *([^|\n{}[\]<]+)/i.exec(source)?.[1];
  return { title: title?.trim() || null, paragraphs: paragraphsIn(source, page.lines(), mode) };
}
