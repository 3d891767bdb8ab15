// Restoring a backup. It is checked and brought up to date in a copy, before the library is touched.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { naming, replace } from '../files';
import { stamp, type Backup } from './backup-folders';
import { backUp, usingScratch } from './backups';
import { migrate, versionOf } from './database';
import { startGeneration } from './generation';
import { lossesBetween, type Loss } from './losses';
import { dropModels, unpackModels } from './packed-models';
import { readPreferences, writePreferences } from './preferences';
import { copyFiles } from './reading';
import {
  copyDatabase,
  DamagedLibrary,
  refusalFrom,
  refuseIfDamaged,
  usingFile,
  type Database,
} from './sqlite';
import { holds, storedWork, workOfBackup, type WorkIds } from './work-ids';

function usingCheckedCopy<T>(
  library: string,
  { path }: Backup,
  use: (copy: Database) => T | Promise<T>,
): Promise<T> {
  return usingScratch(library, async (partial) => {
    await copyFiles(path, partial).catch(naming(library));
    return usingFile(partial, (copy) => {
      refuseIfDamaged(copy, path, true);
      // To SQLite an empty file is a sound database.
      if (versionOf(copy, path) === 0) throw new Refusal('{0}: the backup is empty', path);
      migrate(copy);
      return use(copy);
    }).catch((error: unknown) => {
      const refusal = refusalFrom(path, error);
      throw refusal instanceof DamagedLibrary
        ? new Refusal('{0}: the backup is damaged ({1})', path, refusal.damage)
        : refusal;
    });
  });
}

/** What the library has and the backup lacks. Refuses a backup that could not be restored. */
export function lossesOf(
  library: string,
  backup: Backup,
): Promise<{ books: number; losses: Loss[] | null }> {
  return usingCheckedCopy(library, backup, async (copy) => ({
    books: copy
      .prepare<[], number>('SELECT count(*) FROM books WHERE removed_at IS NULL')
      .pluck()
      .get()!,
    // The library may be unreadable, and that may be why it is being replaced.
    losses: await usingFile(library, (db) => lossesBetween(db, copy)).catch(() => null),
  }));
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

/**
 * Keeps the library that is about to be replaced: as a backup or, if it is damaged, as it is. Gives the
 * work that the backup holds, where that can be told.
 */
async function keep(library: string): Promise<WorkIds | undefined> {
  if (!existsSync(library)) return undefined;
  try {
    return await workOfBackup(await usingFile(library, (db) => backUp(db, 'replaced')));
  } catch (error) {
    if (!(refusalFrom(library, error) instanceof DamagedLibrary)) throw error;
    await setAside(library);
    return undefined;
  }
}

/** Refuses if another process has done work since the library was kept, which nothing would then hold. */
function copyOver(library: string, copy: Database, kept: WorkIds | undefined): Promise<void> {
  if (!kept) return copyDatabase(copy, library);
  return usingFile(library, (db) => {
    const guard = (): void => {
      if (!holds(kept, storedWork(db)))
        throw new Refusal('{0}: another program is using the library', library);
    };
    return copyDatabase(copy, library, { guard });
  });
}

/**
 * The caller must have closed the library. The backup goes into it in one transaction, so a kill or a
 * full disk leaves it as it was, and no file that another program has open is renamed. The backup's
 * models are added to those beside the library.
 */
export function restore(
  library: string,
  backup: Backup,
  modelExists: (model: string) => boolean,
): Promise<void> {
  return usingCheckedCopy(library, backup, async (copy) => {
    try {
      await unpackModels(copy, dirname(library));
      dropModels(copy);
      forgetModels(copy, modelExists);
      startGeneration(copy);
      await copyOver(library, copy, await keep(library));
    } catch (error) {
      throw new Refusal('nothing was restored: {0}', causeOf(refusalFrom(library, error)));
    }
  });
}
