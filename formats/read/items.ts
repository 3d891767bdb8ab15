// Reads what is to be classified: lines of text, CSV, TSV, JSON, JSONL or ECISA XML.
import { SaxesParser } from 'saxes';
import type { Item } from '../../core/classify/items';
import { Refusal } from '../../core/messages/refusal';
import type { ClassifierManifest } from '../../core/model/manifest';
import { openSource } from '../source';
import { cellOf, csvRows, findCell, jsonlRows, jsonRows, type Cell, type Row } from './rows';
import { refuseMalformed } from './xml';

export interface ItemOptions {
  readonly encoding?: string;
  readonly field?: string;
  readonly pairField?: string;
  readonly labelField?: string;
}

const linesIn = (source: string): string[] =>
  source.replace(/^\ufeff|(\r\n?|\n)$/g, '').split(/\r\n?|\n/);

function ecisaItems(name: string, source: string): Item[] {
  const parser = new SaxesParser();
  const items: Item[] = [];
  let document = '';
  let sentences: { id: string; text: string; label?: string }[] = [];
  let inSentence = false;
  const addText = (text: string): void => void (inSentence && (sentences.at(-1)!.text += text));
  refuseMalformed(name, parser);
  parser.on('opentag', ({ name: element, attributes: { ID = '', label } }) => {
    if (element === 'Doc') [document, sentences] = [ID, []];
    if (element !== 'Sentence') return;
    inSentence = true;
    sentences.push({ id: `${document}:${ID}`, text: '', label });
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', ({ name: element }) => {
    if (element === 'Sentence') inSentence = false;
    const around = (from: number, to: number): string =>
      sentences
        .slice(Math.max(from, 0), to)
        .map(({ text }) => text)
        .join('');
    if (element === 'Doc')
      sentences.forEach(({ id, text, label }, at) =>
        items.push({
          id,
          text,
          before: around(at - 20, at),
          after: around(at + 1, at + 21),
          gold: label === undefined ? {} : { '': label },
        }),
      );
  });
  parser.write(source).close();
  if (items.length === 0)
    throw new Refusal(
      '{0}: the XML has no <Doc> of <Sentence> elements, so it is not in the ECISA format',
      name,
    );
  return items;
}

/** Research data sets are TSV with no quoting, and a spreadsheet's is quoted only where it must be. */
function* tsvRows(name: string, source: string, fields: readonly string[]): Generator<Row> {
  try {
    return yield* [...csvRows(name, source, fields)];
  } catch {
    yield* csvRows(
      name,
      linesIn(source)
        .map((line) =>
          line
            .split('\t')
            .map((cell) => `"${cell.replaceAll('"', '""')}"`)
            .join('\t'),
        )
        .join('\n'),
      fields,
    );
  }
}

const USUAL_FIELDS = ['text', 'content', 'poem', 'text_a', 'paragraphs'];

/** Collections of poems keep each line as a string of a list. */
const textOf = (source: string, { text, items }: Cell): string =>
  items?.map(({ start, end }) => JSON.parse(`"${source.slice(start, end)}"`) as string).join('') ??
  text;

function itemOf(
  name: string,
  source: string,
  row: Row,
  manifest: ClassifierManifest,
  options: ItemOptions,
): Item {
  const { fields, groups } = manifest;
  const value = (field: string): string | undefined => findCell(row, field)?.text;
  const field =
    options.field ??
    [fields.text, ...USUAL_FIELDS].find((usual) => findCell(row, usual)) ??
    fields.text;
  const pairField = options.pairField ?? fields.pair;
  const label = options.labelField
    ? cellOf(name, row, options.labelField).text
    : (value(fields.label) ?? value('setiments.holistic'));
  return {
    id: value('id') || String(row.number),
    text: textOf(source, cellOf(name, row, field)),
    pair: pairField ? cellOf(name, row, pairField).text : undefined,
    before: value('before'),
    after: value('after'),
    gold: Object.fromEntries(
      groups.map((group) => [group, (group ? value(group) : label)?.trim() ?? '']),
    ),
  };
}

/** An empty line or row is an item too, so that results line up with the file. */
export function readItems(
  name: string,
  bytes: Uint8Array,
  manifest: ClassifierManifest,
  options: ItemOptions = {},
): Item[] {
  const { source, format } = openSource(name, bytes, options);
  if (format === 'docx')
    throw new Refusal('{0}: a Word document cannot be classified; save it as text or CSV', name);
  if (format === 'epub' || format === 'xlsx')
    throw new Refusal(
      '{0}: a file of this kind cannot be classified; save it as text or CSV',
      name,
    );
  if (format === 'tei') return ecisaItems(name, source);
  if (format !== 'csv' && format !== 'jsonl' && format !== 'json')
    return linesIn(source).map((text, at) => ({ id: String(at + 1), text }));
  const rows = { json: jsonRows, jsonl: jsonlRows, csv: /\.tsv$/i.test(name) ? tsvRows : csvRows };
  const fields = options.field ? [options.field] : [manifest.fields.text, ...USUAL_FIELDS];
  return Array.from(rows[format](name, source, fields), (row) =>
    itemOf(name, source, row, manifest, options),
  );
}
