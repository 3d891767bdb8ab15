// Brings the library's own index into line with its folders and its books. It runs in a process of its
// own, which may be killed at any moment.
import { confirmedPiecesOf } from '../../core/references/confirmed';
import { sha256 } from '../files';
import { snapshotOf } from '../jobs/exporting';
import type { LendingBook } from '../library/references';
import type { Database } from '../library/sqlite';
import { failureOf, type Failure } from '../pipelines/batch/walk';
import { unwatched, type Progress } from '../progress';
import { changingIndex, indexWorks, isUnder } from './indexing';
import { BOOK_PREFIX, workTitleOf } from './own';
import { runsOf, sortStored } from './runs';
import { dropFile, storeFile } from './storing';

export interface UpdateOrder {
  readonly index: string;
  readonly folders: readonly string[];
  /** Whether the folders are searched for new and changed files. */
  readonly scan: boolean;
  readonly books: readonly LendingBook[];
}

export interface Updated {
  /** Whether the index may now give other answers. */
  readonly changed: boolean;
  readonly failures: readonly Failure[];
}

function contentsOf(db: Database): string {
  const files = db.prepare('SELECT hash, first FROM files WHERE last > first ORDER BY first').raw();
  return sha256(JSON.stringify([files.all(), runsOf(db)]));
}

async function storeBook(db: Database, library: Database, { id, path, stamp }: LendingBook) {
  const known = db
    .prepare<[string], { stamp: string; hash: string }>(
      'SELECT stamp, hash FROM files WHERE path = ?',
    )
    .get(path);
  if (known?.stamp === stamp) return;
  const { record, state } = snapshotOf(library, id);
  const pieces = [...confirmedPiecesOf(state.whole(), workTitleOf(record.title))];
  const hash = sha256(JSON.stringify(pieces));
  if (known?.hash === hash)
    db.prepare('UPDATE files SET stamp = ? WHERE path = ?').run(stamp, path);
  else await storeFile(db, { path, stamp, hash }, pieces, unwatched);
}

export async function updateIndex(
  library: Database,
  { index, folders, scan, books }: UpdateOrder,
  progress: Progress,
): Promise<Updated> {
  const failures: Failure[] = [];
  const scans = scan && folders.length > 0;
  const before = await changingIndex(index, async (db) => {
    const contents = contentsOf(db);
    const lending = new Set(books.map(({ path }) => path));
    const isWanted = (path: string): boolean =>
      path.startsWith(BOOK_PREFIX)
        ? lending.has(path)
        : folders.some((folder) => isUnder(path, folder));
    const paths = db.prepare<[], string>('SELECT path FROM files').pluck().all();
    db.transaction(() => paths.forEach((path) => isWanted(path) || dropFile(db, path))).immediate();
    for (const book of books)
      await storeBook(db, library, book).catch((error: unknown) => {
        // A fault of the index shows again at once. One of a book must not hold up the rest.
        contentsOf(db);
        failures.push(failureOf(book.path, error));
      });
    if (!scans) await sortStored(db, progress);
    return contents;
  });
  if (scans) failures.push(...(await indexWorks(index, folders, {}, progress)).failures);
  return {
    changed: before !== (await changingIndex(index, async (db) => contentsOf(db))),
    failures,
  };
}
