import { SaxesParser, type SaxesTagPlain } from 'saxes';
import type { Extent } from '../../core/text/book';
import { Refusal } from '../../core/messages/refusal';
import { scan, type Piece } from '../../core/text/pieces';
import { DEEPEST_XML } from '../limits';
import { scanEscaped, type Escaping } from './escapes';
import { spansOfLines } from './lines';

export interface XmlVisitor {
  open(tag: SaxesTagPlain, span: Extent): void;
  close(tag: SaxesTagPlain, span: Extent): void;
  /** Call `read` for the pieces of each line, if the text is wanted. */
  text(read: () => Piece[][]): void;
}

const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const XML: Escaping = {
  pattern: /&[^&;\s]+;/g,
  unescape: (escape) => {
    const name = escape.slice(1, -1);
    if (name.startsWith('#')) return String.fromCodePoint(Number(name.replace(/^#/, '0')));
    return Object.hasOwn(NAMED, name) ? NAMED[name]! : escape;
  },
};

/** The encoding that an XML declaration names. */
export const DECLARED_ENCODING = /^(\ufeff?<\?xml[^<>]*encoding=["'])([\w.-]+)/;

/** Visits a well-formed document with source offsets. No entity of a DTD is expanded or fetched. */
export function walkXml(name: string, source: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  let depth = 0;
  let textStart = 0;
  const refuse = (cause: string): never => {
    throw new Refusal(`${name}: line ${parser.line}, column ${parser.column}: ${cause}`);
  };
  /** Gives the text before the markup that was just read, and returns that markup's span. */
  const passMarkup = (): Extent => {
    const text = { start: textStart, end: source.indexOf('<', textStart) };
    if (depth > 0 && text.end > text.start) visitor.text(() => scanEscaped(source, text, XML));
    textStart = source.indexOf('>', parser.position - 1) + 1;
    return { start: text.end, end: textStart };
  };

  parser.on('error', ({ message }) =>
    refuse(`malformed XML: ${message.replace(/^\d+:\d+: /, '')}`),
  );
  parser.on('doctype', () => {
    // A declared entity stands for one rare character, and stays as it is spelt.
    parser.ENTITIES = new Proxy(NAMED, { get: (_, entity) => `&${String(entity)};` });
    passMarkup();
  });
  parser.on('xmldecl', passMarkup);
  parser.on('comment', passMarkup);
  parser.on('processinginstruction', passMarkup);
  parser.on('cdata', () => {
    const { start, end } = passMarkup();
    const inside = { start: start + '<![CDATA['.length, end: end - ']]>'.length };
    visitor.text(() => Array.from(spansOfLines(source, inside), (line) => scan(source, line)));
  });
  parser.on('opentag', (tag) => {
    visitor.open(tag, passMarkup());
    if (++depth > DEEPEST_XML) refuse(`elements are nested more than ${DEEPEST_XML} deep`);
  });
  parser.on('closetag', (tag) => {
    visitor.close(tag, tag.isSelfClosing ? { start: textStart, end: textStart } : passMarkup());
    depth--;
  });
  parser.write(source).close();
}
