import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { phraseOf, Refusal, type Phrase } from '../../core/messages/refusal';
import { styleFor } from '../../core/marks/house-style';
import { isScanName } from '../../core/scans/names';
import { blocksOf } from '../../core/text/blocks';
import { hasHan } from '../../core/text/units';
import { inFileOrder } from '../../core/text/file-order';
import {
  leftOutOf,
  mayHoldWork,
  refuseIfTooLargeToEdit,
  refuseIfTooLongToEdit,
} from '../../core/text/work-files';
import { Document } from '../document/document';
import { bookSettings, index } from '../../rpc/schemas';
import { decode, UnknownEncoding } from '../../formats/read/decode';
import { LINE_MODES } from '../../formats/read/lines';
import { openSource, readBook, type ReadOptions, type SourceFile } from '../../formats/source';
import { findBooks } from '../pipelines/batch/walk';
import { readBytes } from '../files';
import { BOOK_EXTENSION, readBookFile } from '../library/book-file';
import { BookStore } from '../library/books';
import type { Upload } from '../models/registry';
import { PACKAGE_ROOT } from '../paths';
import { titleOf } from '../pipelines/punctuate';
import type { Services } from '../services';
import { checked, upload, uploads } from './checked';
import type { Connection } from './connection';
import { encodingQuestion } from './encodings';

export const readOptions = z.object({
  encoding: z.string().optional(),
  lines: z.enum(LINE_MODES).optional(),
  field: z.string().optional(),
  /** The name of the folder that the files were found in. */
  folder: z.string().optional(),
});

const SAMPLE = '世說新語選.txt';

/** The files of one work, in the order of their numbers. */
export function sourcesOf(given: readonly Upload[], options: ReadOptions = {}): SourceFile[] {
  refuseIfTooLargeToEdit(given.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const files = inFileOrder(given).map(({ name, bytes, encoding = options.encoding }) =>
    openSource(name, bytes, { ...options, encoding }),
  );
  refuseIfTooLongToEdit(files);
  return files;
}

/** The scholar's book of these files, unless it was read in another encoding than is now asked for. */
function knownBook(store: BookStore, given: readonly Upload[], options: ReadOptions) {
  const asked = given.flatMap(({ encoding = options.encoding }) => encoding ?? []);
  const isAsAsked = (id: number): boolean =>
    asked.every((encoding) => store.files(id).some((file) => file.encoding === encoding));
  // A book may have been stored with its files' names and not their folders.
  const bare = given.map((file) => ({ ...file, name: basename(file.name) }));
  return [inFileOrder(given), inFileOrder(bare), bare]
    .map((files) => store.find(files, isAsAsked))
    .find((id) => id !== undefined);
}

/** The same files always give the same book, unless it is to have a title of its own. */
export function addBook(
  services: Services,
  given: readonly Upload[],
  { folder = '', ...options }: z.infer<typeof readOptions> & ReadOptions = {},
  title?: string,
): number {
  const store = new BookStore(services.db);
  const known = knownBook(store, given, options);
  if (known !== undefined && (title ?? store.record(known).title) === store.record(known).title)
    return known;
  const files = sourcesOf(given, options);
  const book = readBook(files);
  // A folder that has a Chinese name is named for its work, and each file only for a part of it.
  if (files.length > 1 && hasHan(folder)) title ??= folder;
  title ??= files.length > 1 ? titleOf(book, files).replace(/ 卷.*/, '') : titleOf(book, files);
  const settings = bookSettings.parse(styleFor(book.passages));
  const text = blocksOf(book.passages);
  return services.books.offer(
    Document.create(services.db, { title, settings, files, text, setAside: book.setAside }),
  );
}

/** Always makes a new book, so that a colleague's decisions never replace the scholar's own. */
function importBook({ db, books }: Services, { name, bytes }: Upload): number {
  return books.offer(Document.create(db, { ...readBookFile(name, bytes), imported: true }));
}

/** Each book file is a book, and the other files are one work together. All are added, or none. */
function addBooks(
  services: Services,
  given: readonly Upload[],
  options: z.infer<typeof readOptions> = {},
  title?: string,
): number[] {
  const isBookFile = ({ name }: Upload): boolean => name.toLowerCase().endsWith(BOOK_EXTENSION);
  const texts = given.filter((file) => !isBookFile(file));
  return services.db.transaction(() => [
    ...given.filter(isBookFile).map((file) => importBook(services, file)),
    ...(texts.length > 0 ? [addBook(services, texts, options, title)] : []),
  ])();
}

/** Opens in the window a file, or a folder as one book, that was named to the app from outside. */
export async function openPath(services: Services, path: string): Promise<void> {
  let files: Upload[] = [];
  let leftOut: Phrase | undefined;
  const leaveToWindow = (): void =>
    services.tell({
      kind: 'undecided',
      leftOut,
      files: files.map(({ name, bytes }) => ({ name, bytes: Uint8Array.from(bytes) })),
    });
  try {
    const { books, failures, skipped } = await findBooks([path], {});
    if (failures[0]) throw Refusal.from(failures[0].message);
    const isScan = isScanName(path) || (books.length === 0 && skipped.some(isScanName));
    if (isScan) return services.tell({ kind: 'scan', scan: await services.scans.choose([path]) });
    if (books.length === 0) throw new Refusal('{0}: the folder holds no books', path);
    refuseIfTooLargeToEdit(books.map(({ relative, size }) => ({ name: relative, size })));
    leftOut = leftOutOf(skipped);
    files = await Promise.all(
      books.map(async (found) => ({
        name: found.relative,
        bytes: await readBytes(found.path, found.location),
      })),
    );
    if (files.length === 1 && mayHoldWork(path)) return leaveToWindow();
    services.tell({
      kind: 'open',
      book: addBooks(services, files, { folder: basename(path) })[0]!,
    });
    // Told afterwards, it is shown in the book.
    if (leftOut) services.tell({ kind: 'problem', message: leftOut });
  } catch (error) {
    if (error instanceof UnknownEncoding) leaveToWindow();
    else services.tell({ kind: 'problem', message: phraseOf(error) });
  }
}

export const booksApi = (connection: Connection) => ({
  books: checked([], () => connection.store.cards()),
  addBooks: checked(
    [uploads, readOptions, z.string().trim().min(1).optional()],
    (files, options, title) => addBooks(connection.services, files, options, title),
  ),
  encodingQuestion: checked([uploads], encodingQuestion),
  addSample: checked([], async () =>
    addBook(connection.services, [
      { name: SAMPLE, bytes: await readFile(join(PACKAGE_ROOT, 'resources', SAMPLE)) },
    ]),
  ),
  /** A small file's text, such as a list of terms, in whatever encoding it was saved. */
  readText: checked([upload], ({ name, bytes }) => decode(name, bytes).source),
  renameBook: checked([index, z.string().trim().min(1)], (id, title) => {
    connection.store.rename(id, title);
    connection.services.books.renamed(id, title);
    connection.services.references.takeInBooks();
  }),
  /** The scholar has seen the work that an upgrade moved. */
  forgetDisplaced: checked([index], (id) => connection.store.setDisplaced(id, [])),
  removeBook: checked([index, z.boolean()], (id, removed) => {
    connection.store.setRemoved(id, removed);
    connection.services.references.takeInBooks();
  }),
});
