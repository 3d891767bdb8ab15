// Reads punctuated text to score against or to learn from.
import { basename } from 'node:path';
import { XzReadableStream } from 'xz-decompress';
import { assembleWhole } from '../../core/text/assemble';
import type { Extent, Passage } from '../../core/text/book';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { stopOf } from '../../core/text/marks';
import { GROUPINGS, type Provenance } from '../../core/scoring/scorecard';
import {
  refuseIfTooLarge,
  openSource,
  readBook,
  type ReadOptions,
  type SourceFile,
} from '../../formats/source';
import { paragraphsShaped } from '../../formats/read/layout';
import { readPlain } from '../../formats/read/plain';
import { cellOf, csvRows, jsonlRows } from '../../formats/read/rows';
import { readBytes } from '../files';
import { ownOf, type Own } from '../references/own';
import { namesIn } from './gold-names';

export interface Gold {
  readonly passages: readonly Passage[];
  readonly provenance: Provenance;
  /** Where no row names the work: what stands for its file among references. */
  readonly own?: Own;
  /** Every name of the text, where it has them labelled. */
  readonly names?: readonly Extent[];
}

/** A file's bytes and name, with any `.xz` taken off both. */
export async function readUnpacked(
  path: string,
  location?: Buffer,
): Promise<{ name: string; bytes: Uint8Array }> {
  const packed = await readBytes(path, location);
  if (!path.endsWith('.xz')) return { name: path, bytes: packed };
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const piece of new XzReadableStream(
      new Blob([Uint8Array.from(packed)]).stream(),
    ) as unknown as AsyncIterable<Uint8Array>) {
      refuseIfTooLarge(path, (size += piece.length));
      pieces.push(piece.slice());
    }
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal('{0}: the xz file is damaged ({1})', path, causeOf(error));
  }
  return { name: path.slice(0, -'.xz'.length), bytes: Buffer.concat(pieces) };
}

export const hasStops = ({ gaps }: Passage): boolean =>
  [...gaps.values()].some(({ marks }) => stopOf(marks));

/** A row that names a `tune` is read as if it stood under that heading. */
function passagesOf(text: string, tune: string | undefined): Passage[] {
  const source = tune ? `${tune}\n${text}` : text;
  const paragraphs = readPlain(source, 'paragraphs').paragraphs.map((paragraph, at) =>
    tune && at === 0 ? { ...paragraph, kind: 'heading' as const } : paragraph,
  );
  return assembleWhole([{ source, paragraphs: paragraphsShaped(source, paragraphs) }]);
}

export function* recordsOf(file: SourceFile): Generator<Gold> {
  const { name, source, format, field } = file;
  if (format !== 'jsonl' && format !== 'csv') {
    const { passages, title } = readBook([file]);
    return yield { passages, provenance: { work: basename(name) }, own: ownOf(file, title) };
  }
  const own = ownOf(file, null);
  const lines = format === 'jsonl' ? source.split(/\r\n?|\n/) : [];
  for (const row of (format === 'csv' ? csvRows : jsonlRows)(name, source, [field])) {
    const { text } = cellOf(name, row, field);
    const given = GROUPINGS.flatMap((grouping) =>
      row.cells.get(grouping)?.text ? [[grouping, row.cells.get(grouping)!.text] as const] : [],
    );
    yield {
      passages: passagesOf(text, row.cells.get('tune')?.text),
      provenance: { work: basename(name), ...Object.fromEntries(given) },
      own: row.cells.get('work')?.text ? undefined : own,
      names: namesIn(`${name}: line ${row.number}`, lines[row.number - 1] ?? '', text),
    };
  }
}

/** A punctuated book as one record, or a corpus as one for each row. */
export function goldIn(name: string, bytes: Uint8Array, options: ReadOptions = {}): Gold[] {
  const records = [...recordsOf(openSource(name, bytes, options))];
  if (!records.some(({ passages }) => passages.some(hasStops)))
    throw new Refusal('{0}: the text has no punctuation marks, so it cannot serve as gold', name);
  return records;
}

export async function readGold(
  paths: readonly string[],
  options: ReadOptions = {},
): Promise<Gold[]> {
  const files = await Promise.all(paths.map((path) => readUnpacked(path)));
  return files.flatMap(({ name, bytes }) => goldIn(name, bytes, options));
}
