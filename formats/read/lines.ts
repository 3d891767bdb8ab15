import { cellsOfSpaces } from '../../core/structure/spacing';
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
  /** It is known to be a title, so it is joined to no other line. */
  readonly titled: boolean;
  /** The level that the markup gives that heading, or null for a byline. */
  readonly level?: number | null;
  /** It is centred, bold or large. */
  readonly prominent?: boolean;
  /** The markup says that it is verse. */
  readonly verse?: boolean;
}

const MOST_EMPTY = 8;

/** Each line of a span, without its line end. Of many empty lines in a row, only the first few. */
export function* spansOfLines(
  source: string,
  within: Extent = { start: 0, end: source.length },
): Generator<Extent> {
  const lineEnd = /\r\n|[\n\r\f\v\u0085\u2028\u2029]/g;
  let empty = 0;
  for (let start = within.start; start < within.end; start = lineEnd.lastIndex) {
    lineEnd.lastIndex = start;
    const end = Math.min(lineEnd.exec(source)?.index ?? Infinity, within.end);
    empty = end > start ? 0 : empty + 1;
    if (empty <= MOST_EMPTY) yield { start, end };
    if (end === within.end) return;
  }
}

const isPrinted = ({ kind }: Piece): boolean =>
  kind !== 'space' && kind !== 'page' && kind !== 'line' && kind !== 'dharani';

/** Without the spaces at either end. */
export function trimmed(pieces: readonly Piece[]): Piece[] {
  const [first, last] = [pieces.findIndex(isPrinted), pieces.findLastIndex(isPrinted)];
  return pieces.filter(({ kind }, at) => kind !== 'space' || (at > first && at < last));
}

/** `cellsOf` measures whatever is not a space. */
export function lineOf(
  all: readonly Piece[],
  cellsOf: (pieces: readonly Piece[]) => number,
  titled = false,
): Line {
  const pieces = trimmed(all);
  const first = all.findIndex(isPrinted);
  if (first < 0) return { pieces, indent: 0, width: 0, titled };
  const indent = Math.floor(cellsOfSpaces(all.slice(0, first)));
  return {
    pieces,
    indent,
    width: indent + Math.ceil(cellsOfSpaces(pieces)) + cellsOf(pieces),
    titled,
  };
}

/**
 * The width that most lines are full at. Nothing is wider than a printed column, so there a greater
 * width that is also common is the column's, and the commonest is that of short entries or verse.
 */
export function columnWidth(lines: readonly Line[], printed: boolean): number {
  const tally = new Map<number, number>();
  for (const { width } of lines) tally.set(width, (tally.get(width) ?? 0) + width);
  const [usual, most] = [...tally].reduce(
    (best, entry) => (entry[1] > best[1] ? entry : best),
    [0, 0],
  );
  const wider = [...tally].filter(
    ([width, cells]) => printed && width > usual + 1 && cells >= Math.max(most / 3, 4 * width),
  );
  return wider.sort((a, b) => b[1] - a[1])[0]?.[0] ?? usual;
}

const firstPrinted = ({ pieces }: Line): Piece | undefined =>
  pieces.find(({ kind }) => kind !== 'page');
export const lastPrinted = ({ pieces }: Line): Piece | undefined =>
  pieces.findLast(({ kind }) => kind !== 'page');

export const isBlank = ({ width }: Line): boolean => width === 0;
export const opensNote = (line: Line): boolean => firstPrinted(line)?.kind === 'open';

/** In type, a mark or a bracket takes a cell as a character does. */
export const typedCells = (pieces: readonly Piece[]): number =>
  pieces.reduce(
    (sum, piece) => sum + ('units' in piece ? piece.units : Number(isPrinted(piece))),
    0,
  );
