import type { Paragraph, ReadFile } from '../../core/text/assemble';
import { scanEscaped } from './escapes';
import { cellOf, type Row } from './rows';
import { trimmed } from './lines';

/** Each line of a row's field is a paragraph, and the row's number is its page. */
export function readCorpus(
  name: string,
  source: string,
  rows: Iterable<Row>,
  field: string,
): ReadFile {
  const paragraphs: Paragraph[] = [];
  for (const row of rows) {
    const cell = cellOf(name, row, field);
    const page = {
      kind: 'page',
      label: String(row.number),
      start: cell.start,
      end: cell.start,
    } as const;
    paragraphs.push({ kind: 'paragraph', pieces: [page] });
    const spans = cell.items ?? [cell];
    for (const line of spans.flatMap((span) => scanEscaped(source, span, cell.escaping)))
      paragraphs.push({ kind: 'paragraph', pieces: trimmed(line) });
  }
  return { title: null, paragraphs };
}
