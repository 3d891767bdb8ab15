// Restoring a backup. It is checked and brought up to date in a copy, before the library is touched.
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { naming, replace } from '../files';
import { stamp, type Backup } from './backup-folders';
import { backUp, usingScratch } from './backups';
import { migrate, versionOf } from './database';
import { readPreferences, writePreferences } from './preferences';
import {
  copyDatabase,
  DamagedLibrary,
  refusalFrom,
  refuseIfDamaged,
  usingFile,
  type Database,
} from './sqlite';

const ALL_PAGES = 2 ** 31 - 1;

function usingCheckedCopy<T>(
  library: string,
  { path }: Backup,
  use: (copy: Database) => T | Promise<T>,
): Promise<T> {
  return usingScratch(library, async (partial) => {
    await copyFile(path, partial).catch(naming(library));
    if (existsSync(`${path}-wal`))
      await copyFile(`${path}-wal`, `${partial}-wal`).catch(naming(library));
    return usingFile(partial, (copy) => {
      refuseIfDamaged(copy, path, true);
      // To SQLite an empty file is a sound database.
      if (versionOf(copy, path) === 0) throw new Refusal('{0}: the backup is empty', path);
      migrate(copy);
      return use(copy);
    }).catch((error: unknown) => {
      throw refusalFrom(path, error);
    });
  });
}

export interface Loss {
  readonly title: string;
  /** Whether the backup lacks the book altogether. */
  readonly whole: boolean;
  readonly edits: number;
}

/** What the library has and the backup lacks. Refuses a backup that could not be restored. */
export function lossesOf(
  library: string,
  backup: Backup,
): Promise<{ books: number; losses: Loss[] | null }> {
  return usingCheckedCopy(library, backup, (copy) => {
    const books = copy.prepare<[], number>('SELECT count(*) FROM books').pluck().get()!;
    try {
      copy.prepare('ATTACH ? AS now').run(library);
      const rows = copy
        .prepare<[], { title: string; whole: number; edits: number }>(
          `SELECT title,
             NOT EXISTS (SELECT 1 FROM main.books WHERE (uid, fingerprint) = (b.uid, b.fingerprint)) AS whole,
             (SELECT count(*) FROM now.edits e WHERE book = b.id AND state = 'done' AND uid NOT IN
               (SELECT uid FROM main.edits WHERE state = 'done' AND book IN
                 (SELECT id FROM main.books WHERE uid = b.uid))) AS edits
           FROM now.books b WHERE whole OR edits ORDER BY edits DESC`,
        )
        .all();
      return { books, losses: rows.map((row) => ({ ...row, whole: row.whole === 1 })) };
    } catch {
      // The library cannot be read, which may be why it is being replaced.
      return { books, losses: null };
    }
  });
}

/** Whatever used a model that is gone goes back to the shipped one. */
function forgetModels(db: Database, exists: (model: string) => boolean): void {
  const preferences = readPreferences(db);
  if (!exists(preferences.model)) writePreferences(db, { ...preferences, model: 'punctuation' });
  const forget = db.prepare(
    "UPDATE books SET settings = json_set(settings, '$.model', NULL) WHERE settings ->> 'model' = ?",
  );
  const used = db.prepare<[], string | null>("SELECT DISTINCT settings ->> 'model' FROM books");
  for (const model of used.pluck().all()) if (model !== null && !exists(model)) forget.run(model);
}

/** Moves a closed, damaged library out of the way, with its log, and returns its new path. */
export async function setAside(library: string): Promise<string> {
  const aside = library.replace(/\.sqlite$/, `-damaged-${stamp(new Date())}.sqlite`);
  for (const suffix of ['-wal', '-shm', ''])
    if (existsSync(library + suffix)) await replace(library + suffix, aside + suffix);
  return aside;
}

/** Keeps the library that is about to be replaced: as a backup or, if it is damaged, as it is. */
async function keep(library: string): Promise<void> {
  try {
    if (existsSync(library)) await usingFile(library, (db) => backUp(db, 'replaced'));
  } catch (error) {
    if (!(refusalFrom(library, error) instanceof DamagedLibrary)) throw error;
    await setAside(library);
  }
}

/**
 * The caller must have closed the library. The backup goes into it in one transaction, so a kill or a
 * full disk leaves it as it was, and no file that another program has open is renamed.
 */
export function restore(
  library: string,
  backup: Backup,
  modelExists: (model: string) => boolean,
): Promise<void> {
  return usingCheckedCopy(library, backup, async (copy) => {
    forgetModels(copy, modelExists);
    try {
      await keep(library);
      await copyDatabase(copy, library, ALL_PAGES);
    } catch (error) {
      throw new Refusal('nothing was restored: {0}', causeOf(refusalFrom(library, error)));
    }
  });
}
