import { assemble, assembleWhole, type ReadFile } from '../core/text/assemble';
import { OPENING, type Book, type Passage } from '../core/text/book';
import { Refusal } from '../core/messages/refusal';
import { totalOf } from '../core/text/set-aside';
import { hasHan } from '../core/text/units';
import { inMegabytes, LARGEST_FILE, MOST_MARKS_IN_A_ROW } from './limits';
import { PART_BREAK } from './read/archive';
import { Account } from './read/conservation';
import { readCorpus } from './read/corpus';
import { declaredEncoding, decode } from './read/decode';
import { readDocx } from './read/docx';
import { readEpub } from './read/epub';
import { ARCHIVE_NAME, archiveOf, formatOf, type Format } from './read/format';
import { readHtml } from './read/html';
import { readJson } from './read/json';
import { paragraphsShaped } from './read/layout';
import type { LineMode } from './read/lines';
import { readMandoku } from './read/mandoku';
import { readMarkdown, refuseIfTangled } from './read/markdown';
import { readPlain } from './read/plain';
import { csvRows, jsonlRows } from './read/rows';
import { readTei } from './read/tei';
import { readWikitext } from './read/wikitext';
import { readXlsx } from './read/xlsx';
import { isZip } from './zip';

export { FORMATS, formatOf, type Format } from './read/format';

export interface ReadOptions {
  readonly encoding?: string;
  readonly format?: Format;
  readonly lines?: LineMode;
  /** The field that holds the text of a table or a JSON corpus. */
  readonly field?: string;
  /** Those of an archive that were taken to hold its text when its book was added. */
  readonly parts?: readonly string[];
}

/** One file of a book, with all that it takes to read it the same way again. */
export interface SourceFile extends Required<ReadOptions> {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The decoded text; of an archive, the `parts` that hold it, with a NUL between them. */
  readonly source: string;
}

const NOT_TEXT: readonly [RegExp, (name: string) => Refusal][] = [
  [
    /^%PDF/,
    (name) =>
      new Refusal('{0}: it is a PDF; save or recognise its text as a text file first', name),
  ],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP)/s,
    (name) => new Refusal('{0}: it is an image; recognise its text as a text file first', name),
  ],
  [
    // eslint-disable-next-line no-control-regex -- the signature is binary
    /^\xd0\xcf\x11\xe0/,
    (name) =>
      new Refusal(
        '{0}: it is an encrypted or old-format Office file; save it as .docx or .xlsx without a password',
        name,
      ),
  ],
  [/^\{\\rtf/, (name) => new Refusal('{0}: it is RTF; save it as .docx or text', name)],
];

/** A Kanripo file with a header and no text, of which a checkout holds many. */
export class NoText extends Refusal {}

export function refuseIfTooLarge(name: string, size: number): void {
  if (size > LARGEST_FILE)
    throw new Refusal(
      '{0}: the file is {1}, and the limit is {2}',
      name,
      inMegabytes(size),
      inMegabytes(LARGEST_FILE),
    );
}

const headOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 2048));

/** Decodes a file and tells its format. */
export function openSource(name: string, bytes: Uint8Array, options: ReadOptions = {}): SourceFile {
  refuseIfTooLarge(name, bytes.length);
  if (bytes.length === 0) throw new Refusal('{0}: the file is empty', name);
  const head = headOf(bytes);
  const refusal = NOT_TEXT.find(([signature]) => signature.test(head))?.[1];
  if (refusal) throw refusal(name);

  const { lines = 'auto', field = 'text' } = options;
  const chosen = { name, bytes, lines, field };
  if (isZip(bytes) || (ARCHIVE_NAME.test(name) && !options.format)) {
    const { format, entries, parts: found } = archiveOf(chosen);
    const parts = options.parts ?? found;
    if (!parts.every((part) => Object.hasOwn(entries, part)))
      throw new Refusal('{0}: the archive lacks a part that its book was read from', name);
    const texts = parts.map((part) => decode(`${name}, ${part}`, entries[part]!, 'UTF-8').source);
    return { ...chosen, format, parts, encoding: 'UTF-8', source: texts.join(PART_BREAK) };
  }
  const decoded = decode(name, bytes, options.encoding ?? declaredEncoding(head, bytes));
  const format = options.format ?? formatOf(name, decoded.source);
  // Standard input has no extension to tell a table by.
  return {
    ...chosen,
    ...decoded,
    parts: [],
    format: format === 'plain' && options.field && name === '-' && !options.format ? 'csv' : format,
  };
}

/** Their text is in one field. */
const TABLES: readonly Format[] = ['jsonl', 'csv', 'json', 'xlsx'];
const TEX = /^\s*\\(documentclass|usepackage|begin\{document\}|starttext)/m;

function readFormat(file: SourceFile, account: Account): ReadFile {
  const { name, source, format, lines, field } = file;
  if (TABLES.includes(format)) account.setAside('field');
  switch (format) {
    case 'plain':
      return readPlain(source, lines);
    case 'mandoku':
      return readMandoku(source, lines, account);
    case 'markdown':
      refuseIfTangled(name, source);
      return readMarkdown(name, source, lines, account);
    case 'tei':
      return readTei(name, source, account);
    case 'docx':
      return readDocx(name, source, { ...archiveOf(file), parts: file.parts }, lines, account);
    case 'jsonl':
      return readCorpus(name, source, jsonlRows(name, source), field);
    case 'csv':
      return readCorpus(name, source, csvRows(name, source, [field]), field);
    case 'html':
      return readHtml(name, source, lines, account);
    case 'epub':
      return readEpub(name, source, { ...archiveOf(file), parts: file.parts }, lines, account);
    case 'wikitext':
      return readWikitext(name, source, lines, account);
    case 'json':
      return readJson(name, source, field);
    case 'xlsx':
      return readXlsx(name, source, field);
  }
}

const tooManyMarks = ({ name }: SourceFile): Refusal =>
  new Refusal('{0}: it has more than {1} marks in a row', name, MOST_MARKS_IN_A_ROW);

/** The source is looked at before it is cut into pieces, and the pieces for marks between markup. */
function readWithinLimits(file: SourceFile, account: Account): ReadFile {
  const mayBeTex = file.format === 'plain' || file.format === 'wikitext';
  if (mayBeTex && (/\.(la)?tex$/i.test(file.name) || TEX.test(file.source.slice(0, 4000))))
    throw new Refusal(
      '{0}: it is TeX, which Judou does not read; save its text as a text file',
      file.name,
    );
  for (const [run] of file.source.matchAll(/[，。、；：？！「」『』《》]{100,}/g))
    if (run.length > MOST_MARKS_IN_A_ROW) throw tooManyMarks(file);
  const reading = readFormat(file, account);
  for (const { pieces } of reading.paragraphs) {
    let marks = 0;
    for (const piece of pieces)
      if ('units' in piece) marks = 0;
      else if (piece.kind === 'mark' && ++marks > MOST_MARKS_IN_A_ROW) throw tooManyMarks(file);
  }
  return reading;
}

/** Every reader's result comes through here, where the conservation law is kept. */
function read(file: SourceFile): ReadFile & Pick<Book, 'setAside'> {
  try {
    const account = new Account(file.source);
    const { title, paragraphs: found } = readWithinLimits(file, account);
    const { paragraphs, setAside } = account.conserved(found);
    return { title, setAside, paragraphs: paragraphsShaped(file.source, paragraphs) };
  } catch (error) {
    // The parsers of JSON and Markdown call themselves for each level.
    if (error instanceof RangeError && error.message.includes('call stack'))
      throw new Refusal('{0}: it is nested too deeply to be read', file.name);
    throw error;
  }
}

const isChinese = ({ units }: Passage): boolean => units.some(hasHan);

function noHanIn(files: readonly SourceFile[]): Refusal {
  const { name, format } = files[0]!;
  if (files.every(({ source }) => !source.trim()))
    return new Refusal('{0}: the file is empty but for white space', name);
  return format === 'mandoku'
    ? new NoText('{0}: the text has no Han characters', name)
    : new Refusal('{0}: the text has no Han characters', name);
}

function readOrPlain(file: SourceFile): ReturnType<typeof read> {
  try {
    return read(file);
  } catch (error) {
    if (error instanceof Refusal) return readPlain(file.source, file.lines);
    throw error;
  }
}

/** Reads files as one book. `orAsPlainText` is for files that hold someone's work, and cannot be refused. */
export function readBook(files: readonly SourceFile[], { orAsPlainText = false } = {}): Book {
  let title: string | null = null;
  const counts: Book['setAside'][] = [];
  function* readings(): Generator<{ source: string; paragraphs: ReadFile['paragraphs'] }> {
    for (const file of files) {
      const reading = orAsPlainText ? readOrPlain(file) : read(file);
      title ??= reading.title;
      counts.push(reading.setAside);
      yield { source: file.source, paragraphs: reading.paragraphs };
    }
  }
  const passages = assembleWhole(readings());
  if (orAsPlainText ? passages.length === 0 : !passages.some(isChinese)) throw noHanIn(files);
  return { title, passages, setAside: totalOf(counts) };
}

/** Reads a file a paragraph at a time, so that a long one is never held whole as passages. */
export function streamBook(file: SourceFile): { opening: Book; paragraphs: Iterable<Passage[]> } {
  const { title, paragraphs, setAside } = read(file);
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
  return { opening: { title, setAside, passages: first.flat() }, paragraphs: all() };
}
