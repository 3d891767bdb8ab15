// The records of a JSONL or CSV file, with the place in the source of each field.
import { parse } from 'csv-parse/sync';
import { parseTree } from 'jsonc-parser';
import type { Extent } from '../../core/text/book';
import { messageOf, Refusal } from '../../core/messages/refusal';
import type { Escaping } from './escapes';

export interface Cell extends Extent {
  readonly text: string;
  readonly escaping: Escaping;
}

export interface Row {
  /** From 1, a CSV header not counted. */
  readonly number: number;
  readonly cells: ReadonlyMap<string, Cell>;
}

const JSON_STRING: Escaping = {
  pattern: /\\(u....|.)/g,
  unescape: (escape) => JSON.parse(`"${escape}"`) as string,
};
const QUOTED: Escaping = { pattern: /""/g, unescape: () => '"' };
const LITERAL: Escaping = { pattern: /(?!)/g, unescape: (escape) => escape };

export function* jsonlRows(name: string, source: string): Generator<Row> {
  let number = 0;
  for (const { 0: line, index } of source.matchAll(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g)) {
    number++;
    const json = line.replace(/^\ufeff/, ' ');
    if (!json.trim()) continue;
    try {
      JSON.parse(json);
    } catch (error) {
      throw new Refusal(`${name}: line ${number} is not JSON (${messageOf(error)})`);
    }
    const record = parseTree(json)!;
    if (record.type !== 'object') throw new Refusal(`${name}: line ${number} is not a JSON object`);
    const cells = new Map<string, Cell>();
    for (const { children: [key, value] = [] } of record.children!) {
      const start = index + value!.offset + 1;
      const end = value!.type === 'string' ? start + value!.length - 2 : start;
      cells.set(key!.value as string, {
        text: String((value!.value as unknown) ?? ''),
        start,
        end,
        escaping: JSON_STRING,
      });
      // The fields of an object within go by a dotted name, and can be read but not punctuated.
      for (const { children: [inner, held] = [] } of value!.type === 'object'
        ? value!.children!
        : [])
        cells.set(`${key!.value as string}.${inner!.value as string}`, {
          text: String((held!.value as unknown) ?? ''),
          start,
          end,
          escaping: JSON_STRING,
        });
    }
    yield { number, cells };
  }
}

/** The delimiter is the comma, semicolon or tab that the header has most of. */
export function* csvRows(name: string, source: string): Generator<Row> {
  // Excel may name the delimiter on a line before the header.
  let at = /^\ufeff?(sep=.\r?\n)?/.exec(source)![0].length;
  const header = /.*/.exec(source.slice(at))![0];
  const delimiter = [',', ';', '\t'].reduce((best, next) =>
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
    throw new Refusal(`${name}: malformed CSV: ${messageOf(error)}`);
  }
  const columns = records[0]?.map((column) => column.trim()) ?? [];
  for (const [number, fields] of records.entries()) {
    const cells = fields.map((text): Cell => {
      const inQuotes = `"${text.replaceAll('"', '""')}"`;
      const quoted = source.startsWith(inQuotes, at);
      if (!quoted && !source.startsWith(text, at))
        throw new Refusal(`${name}: malformed CSV: row ${number} has a stray quote`);
      const [start, end] = quoted ? [at + 1, at + inQuotes.length - 1] : [at, at + text.length];
      at = end + Number(quoted);
      at += source.startsWith('\r\n', at) ? 2 : 1;
      return { text, start, end, escaping: quoted ? QUOTED : LITERAL };
    });
    if (cells.slice(columns.length).some(({ text }) => text))
      throw new Refusal(
        `${name}: row ${number} has ${cells.length} fields, and the header has ${columns.length}`,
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
  const found = [...cells.keys()].map((key) => `"${key}"`).join(', ');
  throw new Refusal(`${name}: row ${number} has no field "${field}"; it has ${found || 'none'}`);
}
