// HTML's tags as wikitext and Markdown have them: among other markup, and not always in pairs.
import { Parser } from 'htmlparser2';
import type { Extent } from '../../core/text/book';
import type { Attributes, PageLines } from './page-lines';

export const TAG = /<\/?[A-Za-z][A-Za-z\d]*\b[^<>]*>/;
const HAS_CONTENT =
  /^(ref|poem|small|su[bp]|center|div|p|span|font|a|ruby|rt|rp|del|code|pre|h[1-6]|td|th|li|blockquote|script|style)$/;

function attributesOf(tag: string): Attributes {
  let found: Attributes = {};
  new Parser({ onopentag: (_, attributes) => void (found = attributes) }).end(tag);
  return found;
}

export class LooseTags {
  private readonly names: string[] = [];

  constructor(
    private readonly source: string,
    private readonly lines: PageLines,
    private readonly endLine: () => void,
    /** The element that each of the format's own is read as. */
    private readonly aliases: Partial<Record<string, string>> = {},
  ) {}

  get inNote(): boolean {
    return this.names.includes('small');
  }

  open(name: string, span: Extent, attributes: Attributes = {}): void {
    this.names.push(name);
    this.lines.openTag(name, attributes, span);
  }

  /** Closes the elements within it too. */
  close(name: string, span: Extent): void {
    const depth = this.names.lastIndexOf(name);
    if (depth >= 0)
      for (const open of this.names.splice(depth).reverse()) this.lines.closeTag(open, span);
  }

  read(span: Extent): void {
    const tag = this.source.slice(span.start, span.end);
    const element = /\w+/.exec(tag)![0].toLowerCase();
    const name = this.aliases[element] ?? element;
    if (element === 'br') return this.inNote ? undefined : this.endLine();
    if (tag.endsWith('/>') || !HAS_CONTENT.test(element)) return;
    if (tag[1] === '/') this.close(name, span);
    else this.open(name, span, tag.includes('=') ? attributesOf(tag) : {});
  }
}
