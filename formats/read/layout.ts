// From the lines of any format to its paragraphs and headings.
import { withParts } from '../../core/structure/commentary';
import { withHeadings, type LineGroup } from '../../core/structure/headings';
import { cellsOfSpaces, withoutLetterSpacing } from '../../core/structure/spacing';
import { withVerse } from '../../core/structure/verse';
import type { Paragraph } from '../../core/text/assemble';
import { withCompounds } from '../../core/text/compounds';
import type { Piece } from '../../core/text/pieces';
import { joinColumns, looksWrapped } from './columns';
import { lineOf, typedCells, type Line, type LineMode } from './lines';
import { byLine } from './respect';
import { withTitlesApart } from './titles';

/** What a format's markup says of a line. */
export type Look = Pick<Line, 'level' | 'prominent' | 'verse'>;

/** Spaces between every two characters do not count towards its width. */
export function typedLine(source: string, pieces: readonly Piece[], look: Look = {}): Line {
  const line = lineOf(withCompounds(source, pieces), typedCells, look.level !== undefined);
  const meant = withoutLetterSpacing(source, line.pieces);
  const spacing = Math.ceil(cellsOfSpaces(line.pieces)) - Math.ceil(cellsOfSpaces(meant));
  return { ...line, width: line.width - spacing, ...look };
}

/** An empty cell at the head of a column within a paragraph may be 過片. It is no space otherwise. */
function withEmptyCells(lines: readonly Line[]): Line[] {
  return lines.map((line, at) => {
    const start = line.pieces[0]?.start ?? 0;
    const sunk =
      at > 0 && line.indent > Math.max(lines[at - 1]!.indent, lines[at + 1]?.indent ?? 0);
    const cell: Piece = { kind: 'space', text: '', start, end: start };
    return sunk && line.pieces[0]?.kind !== 'open'
      ? { ...line, pieces: [cell, ...line.pieces] }
      : line;
  });
}

export function blockOf(
  lines: readonly Line[],
  join = (some: readonly Line[]): readonly Piece[] => some.flatMap(({ pieces }) => pieces),
): LineGroup {
  const { pieces, indent, level, prominent, verse } = lines[0]!;
  const whole = lines.length === 1 ? pieces : join(withEmptyCells(lines));
  return { pieces: whole, indent, level, prominent, verse };
}

/** A paragraph to a line, or hard-wrapped to a column. */
export function paragraphsIn(source: string, lines: readonly Line[], mode: LineMode): Paragraph[] {
  const wrapped = mode === 'wrapped' || (mode === 'auto' && looksWrapped(source, lines));
  const groups = wrapped
    ? joinColumns(source, lines, false)
    : mode === 'auto'
      ? byLine(
          source,
          withTitlesApart(source, lines, () => false),
          true,
        )
      : byLine(source, lines, false);
  const blocks = groups.map((group) => blockOf(group));
  return withHeadings(source, blocks, mode !== 'paragraphs');
}

/** What is found alike in every format, once its paragraphs are known. */
export function paragraphsShaped(source: string, paragraphs: readonly Paragraph[]): Paragraph[] {
  const whole = paragraphs.map((one) => ({ ...one, pieces: withCompounds(source, one.pieces) }));
  return withParts(source, withVerse(source, whole));
}
