import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { index } from '../../rpc/schemas';
import { decode } from '../../formats/read/decode';
import { LINE_MODES } from '../../formats/read/lines';
import { openSource, readBook, type ReadOptions, type SourceFile } from '../../formats/source';
import { findBooks } from '../pipelines/batch/walk';
import { readBytes } from '../files';
import { BOOK_EXTENSION, importBookFile } from '../library/book-file';
import { BookStore } from '../library/books';
import type { Upload } from '../models/registry';
import { PACKAGE_ROOT } from '../paths';
import { titleOf } from '../pipelines/punctuate';
import type { Services } from '../services';
import { checked, upload, uploads } from './checked';
import { justRead, type Connection } from './connection';

export const readOptions = z.object({
  encoding: z.string().optional(),
  lines: z.enum(LINE_MODES).optional(),
  field: z.string().optional(),
});

const SAMPLE = '桃花源記.txt';

/** The files of one work, in the order of their numbers. */
export const sourcesOf = (files: readonly Upload[], options: ReadOptions = {}): SourceFile[] =>
  [...files]
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .map(({ name, bytes }) => openSource(name, bytes, options));

/** The same files always give the same book. */
export function addBook(
  services: Services,
  given: readonly Upload[],
  options: ReadOptions = {},
): number {
  const [first] = given;
  if (first!.name.toLowerCase().endsWith(BOOK_EXTENSION))
    return importBookFile(services.db, first!.name, first!.bytes);
  const store = new BookStore(services.db);
  const files = sourcesOf(given, options);
  const known = store.find(files);
  if (known !== undefined) return known;
  const book = readBook(files);
  const id = store.add(
    files.length > 1 ? titleOf(book, files).replace(/ 卷.*/, '') : titleOf(book, files),
    files,
    book,
  );
  justRead.set(services, { id, files, book });
  return id;
}

/** Opens in the window a file, or a folder as one book, that was named to the app from outside. */
export async function openPath(services: Services, path: string): Promise<void> {
  try {
    const { books, failures } = await findBooks([path], {});
    if (failures[0] || books.length === 0)
      throw new Refusal(failures[0]?.message ?? `${path}: the folder holds no books`);
    const files = await Promise.all(
      books.map(async (found) => ({
        name: basename(found.path),
        bytes: await readBytes(found.path, found.location),
      })),
    );
    services.tell({ kind: 'open', book: addBook(services, files) });
  } catch (error) {
    services.tell({ kind: 'problem', message: messageOf(error) });
  }
}

export const booksApi = (connection: Connection) => ({
  books: checked([], () => connection.store.cards()),
  addBook: checked([uploads, readOptions], (files, options) =>
    addBook(connection.services, files, options),
  ),
  addSample: checked([], async () =>
    addBook(connection.services, [
      { name: SAMPLE, bytes: await readFile(join(PACKAGE_ROOT, 'resources', SAMPLE)) },
    ]),
  ),
  /** A small file's text, such as a list of terms, in whatever encoding it was saved. */
  readText: checked([upload], ({ name, bytes }) => decode(name, bytes).source),
  renameBook: checked([index, z.string().trim().min(1)], (id, title) =>
    connection.store.rename(id, title),
  ),
  removeBook: checked([index, z.boolean()], (id, removed) =>
    connection.store.setRemoved(id, removed),
  ),
});
