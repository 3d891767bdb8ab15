import type { Reading } from '../../../core/text/assemble';
import type { LineMode } from '../lines';
import { joinNotes, mandokuLines, mandokuTitle } from '../mandoku';
import { joinColumns } from './columns';
import { asParagraphs } from './headings';

export function readMandoku(source: string, mode: LineMode): Reading {
  const lines = mandokuLines(source, false, (pieces) => pieces);
  const prose = mode === 'paragraphs';
  const groups = prose ? lines.map((line) => [line]) : joinColumns(source, lines);
  const paragraphs = asParagraphs(source, groups, (group) => joinNotes(source, group), prose);
  return { title: mandokuTitle(source), paragraphs };
}
