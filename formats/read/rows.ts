// The records of a JSONL or CSV file, with the place in the source of each field.
import { parse } from 'csv-parse/sync';
import { parseTree, type Node } from 'jsonc-parser';
import type { Extent } from '../../core/text/book';
import { phrase, type Value } from '../../core/messages/phrase';
import { causeOf, Refusal } from '../../core/messages/refusal';
import type { Escaping } from './escapes';

export interface Cell extends Extent {
  readonly text: string;
  readonly escaping: Escaping;
  /** Of a list, where its strings are. */
  readonly items?: readonly Extent[];
}

export interface Row {
  /** From 1, a CSV header and the titles above it not counted. */
  readonly number: number;
  readonly cells: ReadonlyMap<string, Cell>;
}

export const JSON_STRING: Escaping = {
  pattern: /\\(u....|.)/g,
  unescape: (escape) => JSON.parse(`"${escape}"`) as string,
};
const QUOTED: Escaping = { pattern: /""/g, unescape: () => '"' };
const LITERAL: Escaping = { pattern: /(?!)/g, unescape: (escape) => escape };

/** Excel's users put a title above the header, so it is looked for down to this row. */
export const LAST_HEADER_ROW = 10;

/** The fields of a JSON object that was parsed at `index` of its source. */
function cellsOf(record: Node, index: number): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const { children: [key, value] = [] } of record.children!) {
    const start = index + value!.offset + 1;
    const end = value!.type === 'string' ? start + value!.length - 2 : start;
    cells.set(key!.value as string, {
      text: String((value!.value as unknown) ?? ''),
      start,
      end,
      escaping: JSON_STRING,
      items:
        value!.type === 'array'
          ? value!
              .children!.filter(({ type }) => type === 'string')
              .map(({ offset, length }) => ({
                start: index + offset + 1,
                end: index + offset + length - 1,
              }))
          : undefined,
    });
    // The fields of an object within go by a dotted name, and can be read but not punctuated.
    for (const { children: [inner, held] = [] } of value!.type === 'object' ? value!.children! : [])
      cells.set(`${key!.value as string}.${inner!.value as string}`, {
        text: String((held!.value as unknown) ?? ''),
        start,
        end,
        escaping: JSON_STRING,
      });
  }
  return cells;
}

/** The items of a JSON list, or of the one list that an object holds. A bare string is a `text`. */
export function jsonRows(name: string, source: string): Row[] {
  const json = source.replace(/^\ufeff/, ' ');
  let root: Node;
  try {
    JSON.parse(json);
    root = parseTree(json)!;
  } catch (error) {
    throw new Refusal('{0}: it is not JSON ({1})', name, causeOf(error));
  }
  const lists = (root.type === 'object' ? root.children! : [])
    .map(({ children }) => children![1]!)
    .filter(({ type, children }) => type === 'array' && children![0]?.type === 'object');
  const items =
    root.type === 'array' ? root.children! : lists.length === 1 ? lists[0]!.children! : [root];
  return items.map((item, at) => {
    if (item.type === 'object') return { number: at + 1, cells: cellsOf(item, 0) };
    if (item.type !== 'string')
      throw new Refusal(
        '{0}: the JSON is not a list of texts or records, nor an object that holds one such list',
        name,
      );
    const [start, end] = [item.offset + 1, item.offset + item.length - 1];
    const cell = { text: item.value as string, start, end, escaping: JSON_STRING };
    return { number: at + 1, cells: new Map([['text', cell]]) };
  });
}

export function* jsonlRows(name: string, source: string): Generator<Row, undefined> {
  let number = 0;
  for (const { 0: line, index } of source.matchAll(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g)) {
    number++;
    const json = line.replace(/^\ufeff/, ' ');
    if (!json.trim()) continue;
    try {
      JSON.parse(json);
    } catch (error) {
      throw new Refusal('{0}: line {1} is not JSON ({2})', name, number, causeOf(error));
    }
    const record = parseTree(json)!;
    if (record.type !== 'object')
      throw new Refusal('{0}: line {1} is not a JSON object', name, number);
    yield { number, cells: cellsOf(record, index) };
  }
}

const DELIMITERS = [',', ';', '\t'];

/**
 * The header is the first row that names one of the `fields`, and otherwise the first row. The
 * delimiter is the comma, semicolon or tab that it has most of.
 */
export function* csvRows(name: string, source: string, fields: readonly string[]): Generator<Row> {
  // Excel may name the delimiter on a line before the header.
  let at = /^\ufeff?(sep=.\r?\n)?/.exec(source)![0].length;
  const wanted = new Set(fields.map((field) => field.toLowerCase()));
  const isHeader = (cells: readonly string[]): boolean =>
    cells.some((cell) => wanted.has(cell.trim().toLowerCase()));
  const lines = source.slice(at).split(/\r\n?|\n/, LAST_HEADER_ROW);
  const header =
    lines.find((line) => DELIMITERS.some((one) => isHeader(line.replaceAll('"', '').split(one)))) ??
    lines[0]!;
  const delimiter = DELIMITERS.reduce((best, next) =>
    header.split(next).length > header.split(best).length ? next : best,
  );

  let records: string[][];
  try {
    records = parse(source.slice(at), {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_quotes: true,
      relax_column_count: true,
    });
  } catch (error) {
    throw new Refusal('{0}: malformed CSV: {1}', name, causeOf(error));
  }
  const titles = Math.max(records.slice(0, LAST_HEADER_ROW).findIndex(isHeader), 0);
  const columns = records[titles]?.map((column) => column.trim()) ?? [];
  for (const [nth, texts] of records.entries()) {
    const number = nth - titles;
    const cells = texts.map((text): Cell => {
      const inQuotes = `"${text.replaceAll('"', '""')}"`;
      const quoted = source.startsWith(inQuotes, at);
      if (!quoted && !source.startsWith(text, at))
        throw new Refusal(
          '{0}: malformed CSV: row {1} has a stray quote',
          name,
          Math.max(number, 0),
        );
      const [start, end] = quoted ? [at + 1, at + inQuotes.length - 1] : [at, at + text.length];
      at = end + Number(quoted);
      at += source.startsWith('\r\n', at) ? 2 : 1;
      return { text, start, end, escaping: quoted ? QUOTED : LITERAL };
    });
    if (number > 0 && cells.slice(columns.length).some(({ text }) => text))
      throw new Refusal(
        '{0}: row {1} has {2} fields, and the header has {3}',
        name,
        number,
        cells.length,
        columns.length,
      );
    const empty: Cell = { text: '', start: at, end: at, escaping: LITERAL };
    if (number > 0)
      yield { number, cells: new Map(columns.map((column, nth) => [column, cells[nth] ?? empty])) };
  }
}

/** A field's name is matched in any case, where no field has it exactly. */
export const findCell = ({ cells }: Row, field: string): Cell | undefined =>
  cells.get(field) ?? [...cells].find(([name]) => name.toLowerCase() === field.toLowerCase())?.[1];

/** Refuses a row that lacks the field, naming those that it has. */
export function cellOf(name: string, row: Row, field: string): Cell {
  const { number, cells } = row;
  const cell = findCell(row, field);
  if (cell) return cell;
  throw new Refusal(
    '{0}: row {1} has no field "{2}"; it has {3}',
    name,
    number,
    field,
    listed(cells.keys()),
  );
}

export const listed = (fields: Iterable<string>): Value =>
  Array.from(fields, (field) => `"${field}"`).join(', ') || phrase('none');
