import type { ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { countUnits, scan } from '../../core/text/pieces';
import { paragraphsIn, typedLine } from './layout';
import { spansOfLines, type Line, type LineMode } from './lines';

/** `T09n0262_p0001a01║`, or with the count of characters moved to end the line at a clause. */
const LINE_HEAD =
  /\ufeff?([A-Z]{1,2}\d{1,3}n[A-Z]?\d{3,4}[_A-Za-z]p[a-z\d]\d{3}[a-z]\d\d)(\(\d\d\))?[║∥‖]/y;

function headAt(source: string, start: number): RegExpExecArray | null {
  LINE_HEAD.lastIndex = start;
  return LINE_HEAD.exec(source);
}

/** A line of CBETA's is a column of the printed canon, in which marks take no room. */
function canonLine(source: string, { start, end }: Extent, head: RegExpExecArray): Line {
  const text = { start: start + head[0].length, end };
  const anchor = { kind: 'page', label: head[1]!, start, end: text.start } as const;
  const line = typedLine(source, [anchor, ...scan(source, text)]);
  const marks = line.pieces.filter(({ kind }) => kind === 'mark').length;
  return countUnits(line.pieces) > 0 ? { ...line, width: line.width - marks } : line;
}

/** 殆知阁's files have a paragraph to a line, and CBETA's are wrapped. */
export function readPlain(source: string, mode: LineMode): ReadFile {
  let heads = 0;
  const lines = Array.from(spansOfLines(source), (span) => {
    const head = headAt(source, span.start);
    if (head) heads++;
    return head ? canonLine(source, span, head) : typedLine(source, scan(source, span));
  });
  const canon = mode === 'auto' && heads > lines.length / 2;
  return { title: null, paragraphs: paragraphsIn(source, lines, canon ? 'wrapped' : mode) };
}
