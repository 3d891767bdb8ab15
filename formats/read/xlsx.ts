// A workbook's column of text. A cell holds its string, or the number of one that cells share.
import { Refusal } from '../../core/messages/refusal';
import type { Paragraph, ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import type { Piece } from '../../core/text/pieces';
import { partText, type Unzipped } from '../zip';
import { elementsOf, entryAt, relationsOf, spansOfParts, type Archive } from './archive';
import { scanEscaped, type Escaping } from './escapes';
import { trimmed } from './lines';
import { LAST_HEADER_ROW, listed } from './rows';
import { localName, walkXml, XML } from './xml';

/** Excel spells a control character as `_x000D_`. */
const ESCAPES: Escaping = {
  pattern: /&[^&;\s]+;|_x[\dA-F]{4}_/g,
  unescape: (escape) =>
    escape[0] === '&' ? XML.unescape(escape) : String.fromCharCode(parseInt(escape.slice(2), 16)),
};
/** Excel cuts a longer one when it opens the file. */
const LONGEST_CELL = 32_767;

/** A `<c>` of a sheet or an `<si>` of the shared strings. Offsets are within its part. */
interface Holder extends Extent {
  readonly attributes: Record<string, string>;
  readonly inside: Extent;
  readonly row: number;
  readonly column: string;
  /** Of its text, without the phonetic guides. */
  readonly spans: readonly Extent[];
  readonly value: string;
}

function holdersIn(name: string, part: string): Holder[] {
  const holders: Holder[] = [];
  const path: string[] = [];
  let [row, place, value] = [0, 0, ''];
  let spans: Extent[] = [];
  let opening: Extent = { start: 0, end: 0 };
  walkXml(name, part, {
    open(tag, span) {
      const element = localName(tag);
      if (element === 'row') [row, place] = [Number(tag.attributes.r ?? row + 1), 0];
      if (element === 'c' || element === 'si') [opening, spans, value] = [span, [], ''];
      path.push(element);
    },
    close({ attributes }, { start, end }) {
      if (!/^(c|si)$/.test(path.pop()!)) return;
      const column = attributes.r?.replace(/\d/g, '') ?? String(++place);
      const inside = { start: opening.end, end: start };
      holders.push({ start: opening.start, end, inside, attributes, row, column, spans, value });
    },
    text(_, span) {
      if (path.at(-1) === 'v') value += part.slice(span.start, span.end);
      if (path.at(-1) === 't' && !path.includes('rPh')) spans.push(span);
    },
  });
  return holders;
}

const isShared = ({ attributes }: Holder): boolean => attributes.t === 's';

interface Part {
  readonly text: string;
  readonly holders: readonly Holder[];
}

function textOf(cell: Holder, sheet: Part, strings: Part): string {
  const { text } = isShared(cell) ? strings : sheet;
  const { spans = [] } = (isShared(cell) ? strings.holders[Number(cell.value)] : cell) ?? {};
  const spelt = spans.map(({ start, end }) => text.slice(start, end)).join('');
  return spelt.replace(ESCAPES.pattern, ESCAPES.unescape);
}

/** For each sheet, its cells of text below the header that names the field. */
function columnsOf(
  name: string,
  strings: Part,
  sheets: readonly Part[],
  field: string,
): Holder[][] {
  const headers = new Set<string>();
  let found = false;
  const columns = sheets.map((sheet) => {
    const names = (cell: Holder): boolean => {
      const header = textOf(cell, sheet, strings).trim();
      if (header && cell.row === sheet.holders[0]!.row) headers.add(header.slice(0, 40));
      return header.toLowerCase() === field.toLowerCase();
    };
    const header = sheet.holders.find((cell) => cell.row <= LAST_HEADER_ROW && names(cell));
    found ||= header !== undefined;
    return sheet.holders.filter(
      (cell) =>
        cell.column === header?.column &&
        cell.row > header.row &&
        (isShared(cell) ? strings.holders[Number(cell.value)] : cell.spans[0]),
    );
  });
  if (!found)
    throw new Refusal('{0}: it has no field "{1}"; it has {2}', name, field, listed(headers));
  return columns;
}

const partOf = (name: string, text: string): Part => ({ text, holders: holdersIn(name, text) });
const NO_STRINGS: Part = { text: '', holders: [] };
const isStrings = ({ text }: Part): boolean => /<(\w+:)?sst[\s>/]/.test(text.slice(0, 500));

/** Gives cells their own copies of the strings that they share. */
function inlined({ text }: Part, cells: readonly Holder[], strings: Part): string {
  let [result, copied] = ['', 0];
  for (const cell of cells.filter(isShared)) {
    const { inside } = strings.holders[Number(cell.value)]!;
    const opening = text
      .slice(cell.start, cell.inside.start)
      .replace(/ t=(["'])s\1/, ' t="inlineStr"');
    const prefix = /^<(\w+:)?/.exec(opening)![1] ?? '';
    result += `${text.slice(copied, cell.start)}${opening}<${prefix}is>${strings.text.slice(inside.start, inside.end)}</${prefix}is>`;
    copied = cell.inside.end;
  }
  return result + text.slice(copied);
}

/**
 * The shared strings and then the sheets. A shared string is marked where it lies only if that
 * changes no other cell and keeps the rows in order; otherwise the column's cells get copies.
 */
export function xlsxArchive(name: string, entries: Unzipped, main: string, field: string): Archive {
  const related = relationsOf(name, entries, main);
  const sheetParts = elementsOf(name, entries, main, 'sheet').flatMap((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1];
    const path = related.find((one) => one.id === id && one.type === 'worksheet')?.path;
    return path === undefined ? [] : entryAt(name, entries, path);
  });
  const shared = related
    .filter(({ type }) => type === 'sharedStrings')
    .map(({ path }) => entryAt(name, entries, path));
  const read = (part: string): Part => partOf(`${name}, ${part}`, partText(entries[part]!));
  const [strings, sheets] = [shared[0] ? read(shared[0]) : NO_STRINGS, sheetParts.map(read)];
  const columns = columnsOf(name, strings, sheets, field);

  const cells = columns.flat();
  const numbers = cells.filter(isShared).map(({ value }) => Number(value));
  const wanted = new Set(numbers);
  const uses = sheets
    .flatMap(({ holders }) => holders)
    .filter((cell) => isShared(cell) && wanted.has(Number(cell.value))).length;
  const inPlace =
    numbers.length === 0 ||
    (uses === cells.length &&
      numbers.length === cells.length &&
      numbers.every((number, at) => number > (numbers[at - 1] ?? -1)));
  const copies = inPlace
    ? []
    : sheetParts.map((part, at) => [
        part,
        Buffer.from(inlined(sheets[at]!, columns[at]!, strings)),
      ]);
  return {
    entries: { ...entries, ...Object.fromEntries(copies) },
    parts: [...shared.slice(0, 1), ...sheetParts],
  };
}

function workbookIn(name: string, source: string) {
  const parts = Array.from(spansOfParts(source), ({ start, end }) => ({
    ...partOf(name, source.slice(start, end)),
    start,
  }));
  const strings = parts[0] && isStrings(parts[0]) ? parts.shift()! : { ...NO_STRINGS, start: 0 };
  return { strings, parts };
}

/** Refuses the parts of a workbook that is about to be written, if Excel would cut one of its texts. */
export function refuseLongCells(name: string, source: string, field: string): void {
  const { strings, parts } = workbookIn(name, source);
  for (const [nth, cells] of columnsOf(name, strings, parts, field).entries())
    for (const cell of cells) {
      const { length } = textOf(cell, parts[nth]!, strings);
      if (length > LONGEST_CELL)
        throw new Refusal(
          '{0}: with its marks, row {1} has {2} characters, and a cell of Excel holds {3}; divide the row, or write another format',
          ...[name, cell.row, length, LONGEST_CELL],
        );
    }
}

/** Each line of a cell is a paragraph, and the row's number in its sheet is the page. */
export function readXlsx(name: string, source: string, field: string): ReadFile {
  const { strings, parts } = workbookIn(name, source);
  const paragraphs: Paragraph[] = [];
  columnsOf(name, strings, parts, field).forEach((cells, nth) => {
    for (const cell of cells) {
      const base = (isShared(cell) ? strings : parts[nth]!).start;
      const { spans, start } = isShared(cell) ? strings.holders[Number(cell.value)]! : cell;
      const label = String(cell.row);
      const lines: Piece[][] = [[{ kind: 'page', label, start: base + start, end: base + start }]];
      for (const span of spans) {
        const within = { start: base + span.start, end: base + span.end };
        const [first = [], ...rest] = scanEscaped(source, within, ESCAPES);
        lines.push(lines.pop()!.concat(first));
        for (const line of rest) lines.push(line);
        if (/(\n|&#10;)$/.test(source.slice(within.start, within.end))) lines.push([]);
      }
      for (const line of lines) paragraphs.push({ kind: 'paragraph', pieces: trimmed(line) });
    }
  });
  return { title: null, paragraphs };
}
