import type { Reading } from '../../core/text/assemble';
import { scan, type Piece } from '../../core/text/pieces';
import { followsRespect, joinColumns, looksWrapped } from './columns';
import { asParagraphs } from './headings';
import { lineOf, spansOfLines, type Line, type LineMode } from './lines';

const cellsOf = (pieces: readonly Piece[]): number =>
  pieces.reduce(
    (sum, piece) => sum + ('units' in piece ? piece.units : piece.kind === 'space' ? 0 : 1),
    0,
  );

const join = (lines: readonly Line[]): readonly Piece[] =>
  lines.length === 1 ? lines[0]!.pieces : lines.flatMap(({ pieces }) => pieces);

function byLine(source: string, lines: readonly Line[], mode: LineMode): Line[][] {
  const groups: Line[][] = [];
  lines.forEach((line, at) => {
    if (mode === 'auto' && at > 0 && followsRespect(source, lines[at - 1]!, line))
      groups.at(-1)!.push(line);
    else groups.push([line]);
  });
  return groups;
}

/** A paragraph to a line, or hard-wrapped to a column. 殆知阁 files are of the first kind. */
export function readPlain(source: string, mode: LineMode): Reading {
  const lines = Array.from(spansOfLines(source), (span) => lineOf(scan(source, span), cellsOf));
  const wrapped =
    mode === 'wrapped' ||
    (mode === 'auto' && lines.some(({ width }) => width > 0) && looksWrapped(lines));
  const groups = wrapped ? joinColumns(source, lines) : byLine(source, lines, mode);
  return { title: null, paragraphs: asParagraphs(source, groups, join, mode === 'paragraphs') };
}
