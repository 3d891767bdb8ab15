import { decodeHTML } from 'entities/decode';
import { Parser } from 'htmlparser2';
import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { hasHan } from '../../core/text/units';
import type { Account } from './conservation';
import { paragraphsIn } from './layout';
import type { LineMode } from './lines';
import { PageLines } from './page-lines';

/** Reads one page within the source, and returns its title. */
export function readPage(lines: PageLines, source: string, page: Extent, xml: boolean): string {
  let [title, inside] = ['', ''];
  const here = (): Extent => ({
    start: page.start + parser.startIndex,
    end: page.start + parser.endIndex + 1,
  });
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        inside = name === 'title' && title ? '' : name;
        lines.openTag(name, attributes, here());
      },
      onclosetag(name, implied) {
        const { start, end } = here();
        inside = '';
        lines.closeTag(name, { start, end: implied ? start : end });
      },
      ontext(text) {
        if (inside === 'title') title += decodeHTML(text);
        if (inside === 'style') lines.sizes.add(text);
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

export function readHtml(name: string, source: string, mode: LineMode, account: Account): ReadFile {
  const page = new PageLines(name, source, account);
  const xml = /\.xhtml$/i.test(name) || /^\ufeff?<\?xml/.test(source);
  const title = readPage(page, source, { start: 0, end: source.length }, xml);
  return {
    title: hasHan(title) ? title : null,
    paragraphs: paragraphsIn(source, page.lines(), mode),
  };
}
