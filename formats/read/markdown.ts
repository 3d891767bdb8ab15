import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFootnoteFromMarkdown } from 'mdast-util-gfm-footnote';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { Refusal } from '../../core/messages/refusal';
import { withHeadings } from '../../core/structure/headings';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { MOST_MARKDOWN_SIGNS } from '../limits';
import type { Account } from './conservation';
import type { Escaping } from './escapes';
import { blockOf } from './layout';
import { spansOfLines, type LineMode } from './lines';
import { LooseTags, TAG } from './loose-tags';
import { callAt } from './notes';
import { PageLines } from './page-lines';

const BACKSLASH: Escaping = { pattern: /\\[!-/:-@[-`{-~]/g, unescape: (escape) => escape.slice(1) };
const FRONT_MATTER = /^\ufeff?(---\r?\n[^]*?\n---(?=\r?\n))?/;
/** What continues a quote or a list on a new line. */
const CONTINUATION = /^[> \t]*/;
/** What the parser leaves in the text: wiki links, inline footnotes, highlights, calls for missing footnotes, and tables. */
const EXTENSIONS =
  /(?<lead>!?\[\[(?:[^[\]|]*\|)?)[^[\]|]+\]\]|(?<note>\^\[[^[\]]+\])|==|~~|\[\^[^\]]*\]:?|:?-{3,}:?|\|/g;
const TAG_OR_COMMENT = new RegExp(`<!--[^]*?(?:-->|$)|${TAG.source}`, 'g');
/** A mark between a word and its asterisks would stop them from being emphasis. */
const WRAPPERS = ['strong', 'emphasis', 'link', 'linkReference'];

/** The parser's time grows with the square of the brackets and asterisks in a paragraph. */
export function refuseIfTangled(name: string, source: string): void {
  let count = 0;
  for (const [found] of source.matchAll(/[[\]*_`<>]|\n[ \t\r]*(?=\n|[-*+] |#)/g))
    if (found.startsWith('\n')) count = 0;
    else if (++count > MOST_MARKDOWN_SIGNS)
      throw new Refusal(
        '{0}: a paragraph has more than {1} brackets and other signs of Markdown',
        name,
        MOST_MARKDOWN_SIGNS,
      );
}

class MarkdownReader {
  private readonly tags: LooseTags;

  constructor(
    private readonly source: string,
    /** Where the text that was parsed begins. */
    private readonly base: number,
    private readonly mode: LineMode,
    private readonly page: PageLines,
  ) {
    this.tags = new LooseTags(source, page, () => page.endLine());
  }

  private spanOf({ position }: Nodes): Extent {
    return { start: this.base + position!.start.offset!, end: this.base + position!.end.offset! };
  }

  /** A wiki link's words name a page, unless it has others to show. One with a ! is a picture. */
  private wikiLink({ start, end }: Extent, lead: string): void {
    if (lead.startsWith('!')) return;
    const { page } = this;
    page.add({ kind: 'seal', sealed: !lead.endsWith('|'), start, end: start });
    page.add({ kind: 'prefix', start, end: start + lead.length });
    page.text({ start: start + lead.length, end: end - 2 }, BACKSLASH);
    page.add({ kind: 'suffix', start: end - 2, end });
    page.add({ kind: 'seal', sealed: false, start: end, end });
  }

  private inlineNote({ start, end }: Extent): void {
    this.tags.open('small', { start, end: start + 2 });
    this.page.text({ start: start + 2, end: end - 1 }, BACKSLASH);
    this.tags.close('small', { start: end - 1, end });
  }

  private text(span: Extent, eachLineEnds = this.mode === 'paragraphs'): void {
    const { source, page } = this;
    [...spansOfLines(source, span)].forEach(({ start, end }, nth) => {
      const line = source.slice(start, end);
      if (nth > 0 && eachLineEnds) page.endLine();
      let at = start + (nth > 0 ? CONTINUATION.exec(line)![0].length : 0);
      for (const { 0: found, index, groups } of line.matchAll(EXTENSIONS)) {
        page.text({ start: at, end: start + index }, BACKSLASH);
        at = start + index + found.length;
        if (found === '|') page.endLine();
        else if (groups!.note) this.inlineNote({ start: start + index, end: at });
        else if (groups!.lead) this.wikiLink({ start: start + index, end: at }, groups!.lead);
      }
      page.text({ start: at, end }, BACKSLASH);
    });
  }

  private html({ start, end }: Extent): void {
    let at = start;
    for (const { 0: found, index } of this.source.slice(start, end).matchAll(TAG_OR_COMMENT)) {
      this.page.text({ start: at, end: start + index });
      at = start + index + found.length;
      if (found[1] !== '!') this.tags.read({ start: start + index, end: at });
    }
    this.page.text({ start: at, end });
  }

  /** Chinese paragraphs are often indented, which Markdown takes for code. Fenced code is code. */
  private code(span: Extent): void {
    if (/^\s*(`|~~~)/.test(this.source.slice(span.start, span.start + 8)))
      return this.page.account.setAside('code', span);
    this.text(span, true);
    this.page.endLine();
  }

  private children(node: Nodes): void {
    if (!('children' in node) || node.children.length === 0) return;
    const { start, end } = this.spanOf(node);
    const wraps = WRAPPERS.includes(node.type);
    if (wraps) this.page.add({ kind: 'prefix', start, end: this.spanOf(node.children[0]!).start });
    for (const child of node.children) {
      this.read(child);
      if (child.type === 'html' && /root|blockquote|listItem/.test(node.type)) this.page.endLine();
    }
    if (wraps)
      this.page.add({ kind: 'suffix', start: this.spanOf(node.children.at(-1)!).end, end });
  }

  read(node: Nodes): void {
    const [span, { page }] = [this.spanOf(node), this];
    if (node.type === 'text') this.text(span);
    else if (node.type === 'html') this.html(span);
    else if (node.type === 'code' || node.type === 'inlineCode') this.code(span);
    else if (node.type === 'footnoteReference') page.add(callAt(span.start, node.identifier));
    else if (node.type === 'footnoteDefinition')
      page.footnote(node.identifier, () => this.children(node));
    else this.children(node);
    if (node.type === 'heading') page.endLine({ level: node.depth });
    if (node.type === 'paragraph' || (node.type === 'break' && this.mode !== 'wrapped'))
      page.endLine();
  }
}

/** A hard line break ends a paragraph. */
export function readMarkdown(
  name: string,
  source: string,
  mode: LineMode,
  account: Account,
): ReadFile {
  const base = FRONT_MATTER.exec(source)![0].length;
  const page = new PageLines(name, source, account);
  account.setAside('header', { start: 0, end: base });
  const options = { extensions: [gfmFootnote()], mdastExtensions: [gfmFootnoteFromMarkdown()] };
  new MarkdownReader(source, base, mode, page).read(fromMarkdown(source.slice(base), options));
  const blocks = page.lines().map((line) => blockOf([line]));
  // A file that marks its headings has no others.
  const guesses = mode !== 'paragraphs' && blocks.every(({ level }) => level === undefined);
  return { title: null, paragraphs: withHeadings(source, blocks, guesses) };
}
