import type { Reading } from '../../../core/text/assemble';
import { scan, type Piece } from '../../../core/text/pieces';
import { byLine } from '../respect';
import { joinColumns, looksWrapped } from './columns';
import { asParagraphs } from './headings';
import { lineOf, spansOfLines, typedCells, type Line, type LineMode } from '../lines';

const join = (lines: readonly Line[]): readonly Piece[] =>
  lines.length === 1 ? lines[0]!.pieces : lines.flatMap(({ pieces }) => pieces);

/** A paragraph to a line, or hard-wrapped to a column. 殆知阁 files are of the first kind. */
export function readPlain(source: string, mode: LineMode): Reading {
  const lines = Array.from(spansOfLines(source), (span) => lineOf(scan(source, span), typedCells));
  const wrapped =
    mode === 'wrapped' ||
    (mode === 'auto' && lines.some(({ width }) => width > 0) && looksWrapped(lines));
  const groups = wrapped ? joinColumns(source, lines) : byLine(source, lines, mode === 'auto');
  return { title: null, paragraphs: asParagraphs(source, groups, join, mode === 'paragraphs') };
}
