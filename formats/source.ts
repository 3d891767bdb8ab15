import type { Annotation } from '../core/spans/span';
import { assemble, assembleWhole, type Reading } from '../core/text/assemble';
import { OPENING, type Book, type Passage } from '../core/text/book';
import { divide } from '../core/structure/divide';
import { Refusal } from '../core/messages/refusal';
import { hasHan } from '../core/text/units';
import { inMegabytes, LARGEST_FILE } from './limits';
import { readCorpus } from './read/corpus';
import { decode } from './read/decode';
import { DOCUMENT_PART, readDocx, unpack } from './read/docx';
import type { LineMode } from './read/lines';
import { isMandoku, readMandoku } from './read/mandoku';
import { readMarkdown } from './read/markdown';
import { readPlain } from './read/plain';
import { csvRows, jsonlRows } from './read/rows';
import { readTei } from './read/tei';
import { DECLARED_ENCODING } from './read/xml';
import { isZip } from './zip';

export const FORMATS = ['plain', 'mandoku', 'markdown', 'tei', 'docx', 'jsonl', 'csv'] as const;
export type Format = (typeof FORMATS)[number];

export interface ReadOptions {
  readonly encoding?: string;
  readonly format?: Format;
  readonly lines?: LineMode;
  /** The field that holds the text of a JSONL or CSV corpus. */
  readonly field?: string;
}

/** One file of a book, with all that it takes to read it the same way again. */
export interface SourceFile extends Required<ReadOptions> {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The decoded text; of a Word document, its main part. */
  readonly source: string;
}

const NOT_TEXT: readonly [RegExp, string][] = [
  [/^%PDF/, 'it is a PDF; save or recognise its text as a text file first'],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP)/s,
    'it is an image; recognise its text as a text file first',
  ],
  [
    // eslint-disable-next-line no-control-regex -- the signature is binary
    /^\xd0\xcf\x11\xe0/,
    'it is an encrypted or old-format Word document; save it as .docx without a password',
  ],
  [/^\{\\rtf/, 'it is RTF; save it as .docx or text'],
];

/** A Kanripo file with a header and no text, of which a checkout holds many. */
export class NoText extends Refusal {}

export function refuseIfTooLarge(name: string, size: number): void {
  if (size > LARGEST_FILE)
    throw new Refusal(
      `${name}: the file is ${inMegabytes(size)}, and the limit is ${inMegabytes(LARGEST_FILE)}`,
    );
}

export function formatOf(name: string, source: string): Format {
  if (/\.xml$/i.test(name) || /^\s*(<\?xml|<!DOCTYPE TEI|<TEI[\s>])/.test(source)) return 'tei';
  if (/\.(md|markdown)$/i.test(name)) return 'markdown';
  if (/\.(jsonl|ndjson)$/i.test(name) || /^\s*\{\s*"/.test(source)) return 'jsonl';
  if (/\.[ct]sv$/i.test(name)) return 'csv';
  return isMandoku(source) ? 'mandoku' : 'plain';
}

/** Decodes a file and tells its format. */
export function openSource(name: string, bytes: Uint8Array, options: ReadOptions = {}): SourceFile {
  refuseIfTooLarge(name, bytes.length);
  if (bytes.length === 0) throw new Refusal(`${name}: the file is empty`);
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  const cause = NOT_TEXT.find(([signature]) => signature.test(head))?.[1];
  if (cause) throw new Refusal(`${name}: ${cause}`);

  const chosen = { name, bytes, lines: options.lines ?? 'auto', field: options.field ?? 'text' };
  if (isZip(bytes) || /\.docx$/i.test(name))
    return {
      ...chosen,
      format: 'docx',
      ...decode(name, unpack(name, bytes)[DOCUMENT_PART]!, 'UTF-8'),
    };
  const decoded = decode(name, bytes, options.encoding ?? DECLARED_ENCODING.exec(head)?.[2]);
  const format = options.format ?? formatOf(name, decoded.source);
  // Standard input has no extension to tell a table by.
  return {
    ...chosen,
    ...decoded,
    format: format === 'plain' && options.field && name === '-' ? 'csv' : format,
  };
}

function read({ name, bytes, source, format, lines, field }: SourceFile): Reading {
  switch (format) {
    case 'plain':
      return readPlain(source, lines);
    case 'mandoku':
      return readMandoku(source, lines);
    case 'markdown':
      return readMarkdown(source, lines);
    case 'tei':
      return readTei(name, source);
    case 'docx':
      return readDocx(name, source, unpack(name, bytes));
    case 'jsonl':
      return readCorpus(name, source, jsonlRows(name, source), field);
    case 'csv':
      return readCorpus(name, source, csvRows(name, source), field);
  }
}

const isChinese = ({ units }: Passage): boolean => units.some(hasHan);

function noHanIn(files: readonly SourceFile[]): Refusal {
  const { name, format } = files[0]!;
  if (format === 'mandoku') return new NoText(`${name}: the text has no Han characters`);
  const blank = files.every(({ source }) => !source.trim());
  return new Refusal(
    `${name}: ${blank ? 'the file is empty but for white space' : 'the text has no Han characters'}`,
  );
}

/** Reads files as one book, divided as the scholar has corrected it. */
export function readBook(
  files: readonly SourceFile[],
  divisions: readonly Annotation[] = [],
): Book {
  let title: string | null = null;
  function* readings(): Generator<{ source: string; paragraphs: Reading['paragraphs'] }> {
    for (const [index, file] of files.entries()) {
      const reading = read(file);
      title ??= reading.title;
      const { source } = file;
      yield {
        source,
        paragraphs:
          divisions.length > 0
            ? divide(source, index, reading.paragraphs, divisions)
            : reading.paragraphs,
      };
    }
  }
  const passages = assembleWhole(readings());
  if (!passages.some(isChinese)) throw noHanIn(files);
  return { title, passages };
}

/** Reads a file a paragraph at a time, so that a long one is never held whole as passages. */
export function streamBook(file: SourceFile): { opening: Book; paragraphs: Iterable<Passage[]> } {
  const { title, paragraphs } = read(file);
  const rest = assemble([{ source: file.source, paragraphs }]);
  const first: Passage[][] = [];
  let chinese = false;
  while (!chinese || first.length < OPENING) {
    const { done, value } = rest.next();
    if (done) break;
    first.push(value);
    chinese ||= value.some(isChinese);
  }
  if (!chinese) throw noHanIn([file]);
  function* all(): Generator<Passage[]> {
    yield* first;
    yield* rest;
  }
  return { opening: { title, passages: first.flat() }, paragraphs: all() };
}
