import { SaxesParser, type SaxesTagPlain } from 'saxes';
import type { Extent } from '../../core/text/book';
import { xmlCause } from '../../core/messages/causes';
import { Refusal } from '../../core/messages/refusal';
import { scan, type Piece } from '../../core/text/pieces';
import { DEEPEST_XML, tooDeep } from '../limits';
import { scanEscaped, type Escaping } from './escapes';
import { spansOfLines } from './lines';

export interface XmlVisitor {
  open(tag: SaxesTagPlain, span: Extent): void;
  close(tag: SaxesTagPlain, span: Extent): void;
  /** Call `read` for the pieces of each line, if the text is wanted. */
  text(read: () => Piece[][], span: Extent): void;
}

const NAMED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
export const XML: Escaping = {
  pattern: /&[^&;\s]+;/g,
  unescape: (escape) => {
    const name = escape.slice(1, -1);
    if (name.startsWith('#')) return String.fromCodePoint(Number(name.replace(/^#/, '0')));
    return Object.hasOwn(NAMED, name) ? NAMED[name]! : escape;
  },
};

export const unescapeXml = (text: string): string => text.replace(XML.pattern, XML.unescape);

export const localName = ({ name }: SaxesTagPlain): string => name.slice(name.indexOf(':') + 1);

export const namesIn = (list: string): ReadonlySet<string> => new Set(list.split(' '));

export function refuseMalformed(name: string, parser: SaxesParser): void {
  parser.on('error', ({ message }) => {
    const cause = xmlCause(message.replace(/^\d+:\d+: /, ''));
    throw new Refusal(
      '{0}: line {1}, column {2}: malformed XML: {3}',
      name,
      parser.line,
      parser.column,
      cause,
    );
  });
}

/** The attributes of each element of this local name. */
export function elementsIn(name: string, source: string, wanted: string): Record<string, string>[] {
  const found: Record<string, string>[] = [];
  walkXml(name, source, {
    open: (tag) => void (localName(tag) === wanted && found.push(tag.attributes)),
    close() {},
    text() {},
  });
  return found;
}

/** Visits a well-formed document with source offsets. No entity of a DTD is expanded or fetched. */
export function walkXml(name: string, source: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser();
  let depth = 0;
  let textStart = 0;
  /** Gives the text before the markup that was just read, and returns that markup's span. */
  const passMarkup = (): Extent => {
    const text = { start: textStart, end: source.indexOf('<', textStart) };
    if (depth > 0 && text.end > text.start)
      visitor.text(() => scanEscaped(source, text, XML), text);
    textStart = source.indexOf('>', parser.position - 1) + 1;
    return { start: text.end, end: textStart };
  };

  refuseMalformed(name, parser);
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
    visitor.text(
      () => Array.from(spansOfLines(source, inside), (line) => scan(source, line)),
      inside,
    );
  });
  parser.on('opentag', (tag) => {
    visitor.open(tag, passMarkup());
    if (++depth > DEEPEST_XML) throw tooDeep(name, DEEPEST_XML);
  });
  parser.on('closetag', (tag) => {
    visitor.close(tag, tag.isSelfClosing ? { start: textStart, end: textStart } : passMarkup());
    depth--;
  });
  parser.write(source).close();
}
