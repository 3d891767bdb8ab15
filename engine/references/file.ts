// The index of references: one SQLite file, which holds their text and says where each phrase stands.
//
// Every unit has a place. `blocks` hold the text by place, and a file's places are never given out
// again. A `run` is a range of places sorted by gram, and `pages` hold that order. So a file is added
// or dropped without touching any run, and a run can always be made again from the blocks.
import { existsSync } from 'node:fs';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { connect, isSqliteError, type Database } from '../library/sqlite';

/** "JdRf", by which the file is told from any other database. */
const APPLICATION = 0x4a645266;
const FORMAT = 1;

const SCHEMA = `
  CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    hash TEXT NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX files_by_hash ON files (hash);
  CREATE TABLE works (id INTEGER PRIMARY KEY, title TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE holdings (
    file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    work INTEGER NOT NULL REFERENCES works,
    units INTEGER NOT NULL,
    punctuated INTEGER NOT NULL,
    PRIMARY KEY (file, work)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE sections (place INTEGER PRIMARY KEY, heading TEXT) STRICT;
  CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,
    work INTEGER NOT NULL,
    punctuated INTEGER NOT NULL,
    text BLOB NOT NULL
  ) STRICT;
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    blocks INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE pages (id INTEGER PRIMARY KEY, entries BLOB NOT NULL) STRICT;
  CREATE TABLE state (next_place INTEGER NOT NULL, fold TEXT NOT NULL) STRICT;
  INSERT INTO state VALUES (0, '');
  PRAGMA application_id = ${APPLICATION};
  PRAGMA user_version = ${FORMAT};
`;

const notAnIndex = (path: string): Refusal =>
  new Refusal('{0}: it is not an index of references', path);

/** SQLite's own errors become refusals that name the index. */
export function refusalOfIndex(path: string, error: unknown): unknown {
  if (!isSqliteError(error)) return error;
  const { code } = error as { code: string };
  if (code === 'SQLITE_NOTADB') return notAnIndex(path);
  if (code.startsWith('SQLITE_BUSY'))
    return new Refusal('{0}: another program is adding to this index', path);
  return code.startsWith('SQLITE_CORRUPT')
    ? new Refusal('{0}: the index of references is damaged, and must be made again', path)
    : new Refusal('{0}: {1}', path, causeOf(error));
}

const BEYOND_REPAIR = [
  '{0}: it is not an index of references',
  '{0}: there is no such index of references',
  '{0}: the index of references is damaged, and must be made again',
  '{0}: the index of references is from a newer release of Judou',
];

/** Whether only a new index will help. */
export const isBeyondRepair = (error: unknown): boolean =>
  error instanceof Refusal && BEYOND_REPAIR.includes(error.code);

function refuseIfForeign(db: Database, path: string): void {
  if (db.pragma('application_id', { simple: true }) !== APPLICATION) throw notAnIndex(path);
  if (db.pragma('user_version', { simple: true }) !== FORMAT)
    throw new Refusal('{0}: the index of references is from a newer release of Judou', path);
}

async function opened(path: string, readonly: boolean, ready: (db: Database) => void) {
  let db: Database | undefined;
  try {
    ready((db = await connect(path, { readonly })));
    return db;
  } catch (error) {
    db?.close();
    throw refusalOfIndex(path, error);
  }
}

export function openToRead(path: string): Promise<Database> {
  if (!existsSync(path)) throw new Refusal('{0}: there is no such index of references', path);
  return opened(path, true, (db) => refuseIfForeign(db, path));
}

/** Makes the index if there is none. Any other file of that name is refused, and left as it is. */
export const openToWrite = (path: string): Promise<Database> =>
  opened(path, false, (db) => {
    if (db.pragma('page_count', { simple: true }) === 0) {
      db.pragma('auto_vacuum = INCREMENTAL');
      db.transaction(() => db.exec(SCHEMA))();
    }
    refuseIfForeign(db, path);
    // Readers go on meanwhile. A power cut may lose the last files, which are then read again.
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
  });

/** Leaves one plain file, which can be copied or read from a locked folder, unless it is still in use. */
export function closeAfterWriting(db: Database): void {
  try {
    if (db.inTransaction) db.exec('ROLLBACK');
    db.pragma('busy_timeout = 0');
    db.pragma('wal_checkpoint(TRUNCATE)');
    db.pragma('journal_mode = DELETE');
  } catch (error) {
    if (!isSqliteError(error)) throw error;
  } finally {
    db.close();
  }
}

/** Holds a transaction over work that yields. Nothing else may use the connection meanwhile. */
export async function inTransaction<T>(db: Database, work: () => Promise<T>): Promise<T> {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = await work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    if (db.inTransaction) db.exec('ROLLBACK');
    throw error;
  }
}
