// Brings an index up to date with files and folders.
import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { piecesOf, type Piece } from '../../core/references/texts';
import { withTheirNotes } from '../../core/text/book';
import {
  NoText,
  openSource,
  streamBook,
  type ReadOptions,
  type SourceFile,
} from '../../formats/source';
import { makeFolder, naming, sha256 } from '../files';
import { isSqliteError, type Database } from '../library/sqlite';
import { failureOf, findBooks, type Failure, type Found } from '../pipelines/batch/walk';
import { readUnpacked, recordsOf } from '../pipelines/gold';
import { unwatched, type Progress } from '../progress';
import { closeAfterWriting, openToWrite, refusalOfIndex } from './file';
import { workOf, workTitleOf } from './own';
import { sortStored } from './runs';
import { dropFile, storeFile } from './storing';

export interface Indexed {
  readonly added: number;
  readonly unchanged: number;
  /** Files that the index had, and that have gone from their folders. */
  readonly dropped: number;
  /** In the files that were added. */
  readonly characters: number;
  readonly failures: readonly Failure[];
}

/** The share of the work that is reading. The rest is sorting. */
const READING = 0.85;
const CORPORA = ['*.jsonl', '*.jsonl.xz'];

function* piecesIn(file: SourceFile): Generator<Piece> {
  if (file.format === 'jsonl' || file.format === 'csv') {
    for (const { passages, provenance, own } of recordsOf(file))
      yield* piecesOf(withTheirNotes(passages), own?.titles?.[0] ?? workTitleOf(provenance.work));
    return;
  }
  const { opening, paragraphs } = streamBook(file);
  const { work, section } = workOf(resolve(file.name), opening.title);
  yield* piecesOf(paragraphs, work, section);
}

async function filesIn(paths: readonly string[], field: string | undefined) {
  const books = await findBooks(paths, { field });
  const corpora = await findBooks(paths, { include: CORPORA });
  const found = [...books.books, ...corpora.books].map((one) => [resolve(one.path), one] as const);
  return { files: new Map(found), failures: books.failures };
}

export const isUnder = (file: string, folder: string): boolean =>
  `${file}${sep}`.startsWith(resolve(folder).replace(/[\\/]?$/, sep));

/** A file in a folder that could not be read may only be out of reach, and is kept. */
function dropVanished(
  db: Database,
  paths: readonly string[],
  { files, failures }: Awaited<ReturnType<typeof filesIn>>,
) {
  const gone = db
    .prepare<[], string>('SELECT path FROM files')
    .pluck()
    .all()
    .filter((file) => !files.has(file) && paths.some((folder) => isUnder(file, folder)))
    .filter((file) => !failures.some((failure) => isUnder(file, failure.file)))
    .filter((file) => !existsSync(file));
  db.transaction(() => gone.forEach((file) => dropFile(db, file))).immediate();
  return gone.length;
}

/** Returns how many units were stored, or undefined if the index has the file as it is. */
async function addFile(db: Database, found: Found, options: ReadOptions, progress: Progress) {
  const path = resolve(found.path);
  const { size, mtimeMs } = await stat(found.location).catch(naming(found.path));
  const reading = JSON.stringify([options.encoding, options.lines ?? 'auto', options.field]);
  const stamp = `${reading} ${size} ${mtimeMs}`;
  const known = db
    .prepare<[string], { stamp: string; hash: string }>(
      'SELECT stamp, hash FROM files WHERE path = ?',
    )
    .get(path);
  if (known?.stamp === stamp) return undefined;
  const { name, bytes } = await readUnpacked(found.path, found.location);
  const hash = sha256(bytes);
  if (known?.hash === hash && known.stamp.startsWith(reading)) {
    db.prepare('UPDATE files SET stamp = ? WHERE path = ?').run(stamp, path);
    return undefined;
  }
  const file = openSource(name, bytes, options);
  return storeFile(db, { path, stamp, hash }, piecesIn(file), (units) =>
    progress(Math.min(units / file.source.length, 1)),
  );
}

/** Opens an index to change it, and makes it if there is none. What `change` stores must then be sorted. */
export async function changingIndex<T>(
  index: string,
  change: (db: Database) => Promise<T>,
): Promise<T> {
  await makeFolder(dirname(index)).catch(naming(index));
  const db = await openToWrite(index);
  try {
    return await change(db);
  } catch (error) {
    throw refusalOfIndex(index, error);
  } finally {
    closeAfterWriting(db);
  }
}

/**
 * Adds the files that are new or changed, and drops those that have gone from the folders. A bad file
 * is listed, and keeps the text that it had. If this is cut short, the same call goes on from there.
 */
export async function indexWorks(
  index: string,
  paths: readonly string[],
  options: ReadOptions = {},
  progress: Progress = unwatched,
): Promise<Indexed> {
  const found = await filesIn(paths, options.field);
  const { files, failures } = found;
  if (files.size === 0 && !existsSync(index))
    throw failures[0]
      ? Refusal.from(failures[0].message)
      : new Refusal('{0}: the folder holds no books', paths[0]!);
  return changingIndex(index, async (db) => {
    const counts = {
      added: 0,
      unchanged: 0,
      characters: 0,
      dropped: dropVanished(db, paths, found),
    };
    const total = [...files.values()].reduce((sum, { size }) => sum + size, 0) || 1;
    let done = 0;
    for (const file of files.values()) {
      const within: Progress = (share) => progress((READING * (done + share * file.size)) / total);
      await within(0);
      try {
        const units = await addFile(db, file, options, within);
        counts[units === undefined ? 'unchanged' : 'added']++;
        counts.characters += units ?? 0;
      } catch (error) {
        // A fault of the index is no fault of the file. Nor is a cancelling, which is thrown again here.
        if (isSqliteError(error)) throw error;
        await within(0);
        if (!(error instanceof NoText && file.walked)) failures.push(failureOf(file.path, error));
      }
      done += file.size;
    }
    await sortStored(db, (share) => progress(READING + (1 - READING) * share));
    return { ...counts, failures };
  });
}
