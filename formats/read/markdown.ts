import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { Refusal } from '../../core/messages/refusal';
import type { Paragraph, ReadFile } from '../../core/text/assemble';
import type { Piece } from '../../core/text/pieces';
import { MOST_MARKDOWN_SIGNS } from '../limits';
import { scanEscaped, type Escaping } from './escapes';
import { spansOfLines, trimmed, type LineMode } from './lines';

const BACKSLASH: Escaping = { pattern: /\\[!-/:-@[-`{-~]/g, unescape: (escape) => escape.slice(1) };
const FRONT_MATTER = /^\ufeff?(---\r?\n[^]*?\n---(?=\r?\n))?/;
// Not text: what continues a quote or a list on a new line, and the footnotes and tables of GFM.
const CONTINUATION = /^[> \t]*/;
const EXTENSIONS = /\[\^[^\]]*\]:?|:?-{3,}:?|\|/g;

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

/** A hard line break ends a paragraph. */
export function readMarkdown(source: string, mode: LineMode): ReadFile {
  const base = FRONT_MATTER.exec(source)![0].length;
  const paragraphs: Paragraph[] = [];
  let pieces: Piece[] = [];
  const endParagraph = (kind: Paragraph['kind'], level?: number): void => {
    paragraphs.push({ kind, level, pieces: trimmed(pieces) });
    pieces = [];
  };
  const spanOf = ({ position }: Nodes): { start: number; end: number } => ({
    start: base + position!.start.offset!,
    end: base + position!.end.offset!,
  });

  const readText = (node: Nodes): void =>
    [...spansOfLines(source, spanOf(node))].forEach(({ start, end }, nth) => {
      const line = source.slice(start, end);
      if (nth > 0 && mode === 'paragraphs') endParagraph('paragraph');
      let at = start + (nth > 0 ? CONTINUATION.exec(line)![0].length : 0);
      const readTo = (stop: number): void =>
        scanEscaped(source, { start: at, end: stop }, BACKSLASH)
          .flat()
          .forEach((piece) => pieces.push(piece));
      for (const { 0: found, index } of line.matchAll(EXTENSIONS)) {
        readTo(start + index);
        if (found === '|') endParagraph('paragraph');
        at = start + index + found.length;
      }
      readTo(end);
    });

  const visit = (node: Nodes): void => {
    if (node.type === 'text') return readText(node);
    if (node.type === 'break' && mode !== 'wrapped') endParagraph('paragraph');
    if (!('children' in node) || node.children.length === 0) return;
    // A mark between a word and its asterisks would stop them from being emphasis.
    const wraps = ['strong', 'emphasis', 'link', 'linkReference'].includes(node.type);
    if (wraps)
      pieces.push({
        kind: 'prefix',
        start: spanOf(node).start,
        end: spanOf(node.children[0]!).start,
      });
    node.children.forEach(visit);
    if (wraps)
      pieces.push({
        kind: 'suffix',
        start: spanOf(node.children.at(-1)!).end,
        end: spanOf(node).end,
      });
    if (node.type === 'heading') endParagraph('heading', node.depth);
    if (node.type === 'paragraph') endParagraph('paragraph');
  };
  visit(fromMarkdown(source.slice(base)));
  return { title: null, paragraphs };
}
