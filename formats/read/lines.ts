import type { Extent } from '../../core/text/book';
import type { Piece } from '../../core/text/pieces';

export const LINE_MODES = ['auto', 'paragraphs', 'wrapped'] as const;
export type LineMode = (typeof LINE_MODES)[number];

/** One line of a file, or one column of a woodblock page. Sizes are in character cells. */
export interface Line {
  /** Without the spaces at either end. */
  readonly pieces: readonly Piece[];
  readonly indent: number;
  /** With the indent. 0 for a blank line. */
  readonly width: number;
  /** The file's markup says that it is a heading. */
  readonly titled: boolean;
}

/** Each line of a span, without its line end. */
export function* spansOfLines(
  source: string,
  within: Extent = { start: 0, end: source.length },
): Generator<Extent> {
  const lineEnd = /\r\n|[\n\r\f\v\u0085\u2028\u2029]/g;
  for (let start = within.start; start < within.end; start = lineEnd.lastIndex) {
    lineEnd.lastIndex = start;
    const end = Math.min(lineEnd.exec(source)?.index ?? Infinity, within.end);
    yield { start, end };
    if (end === within.end) return;
  }
}

const cellsOfSpace = (text: string): number =>
  text === '\u3000' ? 1 : text === '\t' ? 2 : text === ' ' || text === '\u00a0' ? 0.5 : 0;

const isPrinted = ({ kind }: Piece): boolean => kind !== 'space' && kind !== 'page';

/** Without the spaces at either end. */
export function trimmed(pieces: readonly Piece[]): Piece[] {
  const [first, last] = [pieces.findIndex(isPrinted), pieces.findLastIndex(isPrinted)];
  return pieces.filter(({ kind }, at) => kind !== 'space' || (at > first && at < last));
}

const spacesIn = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, piece) => sum + (piece.kind === 'space' ? cellsOfSpace(piece.text) : 0), 0);

/** `cellsOf` measures whatever is not a space. */
export function lineOf(
  all: readonly Piece[],
  cellsOf: (pieces: readonly Piece[]) => number,
  titled = false,
): Line {
  const pieces = trimmed(all);
  const first = all.findIndex(isPrinted);
  if (first < 0) return { pieces, indent: 0, width: 0, titled };
  const indent = Math.floor(spacesIn(all.slice(0, first)));
  return { pieces, indent, width: indent + Math.ceil(spacesIn(pieces)) + cellsOf(pieces), titled };
}

/** The characters of some pieces that lie outside any bracket, with a space for each run of spaces. */
export function mainText(source: string, pieces: readonly Piece[]): string {
  let depth = 0;
  let text = '';
  for (const piece of pieces)
    if (piece.kind === 'open') depth++;
    else if (piece.kind === 'close') depth = Math.max(depth - 1, 0);
    else if (depth > 0) continue;
    else if (piece.kind === 'space') text += text.endsWith(' ') ? '' : ' ';
    else if (piece.kind === 'mark') text += piece.mark;
    else if (piece.kind === 'text') text += source.slice(piece.start, piece.end);
  return text;
}
