import { mainText, type Piece } from '../text/pieces';

/** Without the spaces of a line that is typed with one between every two characters. Wider ones stay. */
export function withoutLetterSpacing(source: string, pieces: readonly Piece[]): readonly Piece[] {
  if (!pieces.some(({ kind }) => kind === 'space')) return pieces;
  const parts = mainText(source, pieces).trim().split(' ');
  const single = parts.filter((part) => [...part].length === 1).length;
  if (single < 3 || single < 0.8 * parts.length) return pieces;

  const runs: Piece[][] = [];
  pieces.forEach((piece, at) => {
    if (piece.kind !== 'space') return;
    if (pieces[at - 1]?.kind === 'space') runs.at(-1)!.push(piece);
    else runs.push([piece]);
  });
  const widths = runs.map((run) => cellsOfSpaces(run));
  const usual = [...widths].sort((a, b) => a - b)[(widths.length - 1) >> 1]!;
  const narrow = new Set(runs.filter((_, at) => widths[at]! <= usual).flat());
  return pieces.filter((piece) => !narrow.has(piece));
}

const CELLS: Partial<Record<string, number>> = { '\u3000': 1, '\t': 2, ' ': 0.5, '\u00a0': 0.5 };

/** How many character cells the spaces among some pieces take. */
export function cellsOfSpaces(pieces: readonly Piece[]): number {
  let cells = 0;
  for (const piece of pieces)
    if (piece.kind === 'space') for (const space of piece.text) cells += CELLS[space] ?? 0;
  return cells;
}
