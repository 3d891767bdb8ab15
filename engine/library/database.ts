import { dirname, join } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { makeFolder, naming } from '../files';
import { backUp } from './backups';
import { MIGRATIONS } from './migrations';
import { connect, isSqliteError, refusalFrom, refuseIfDamaged, type Database } from './sqlite';

export { DamagedLibrary, refusalFrom } from './sqlite';
export type { Database };

export const libraryIn = (home: string): string => join(home, 'library.sqlite');

/** For a write that nobody waits on, such as the cursor's place: a full disk must not stop reading. */
export function ifPossible(write: () => unknown): void {
  try {
    write();
  } catch (error) {
    if (!isSqliteError(error)) throw error;
  }
}

/** The library's format, or 0 if it is new. One from a newer release is refused under this name. */
export function versionOf(db: Database, name: string, newest = MIGRATIONS.length): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > newest)
    throw new Refusal(
      '{0}: the library was made by a newer release of Judou (format {1}; this one reads up to {2})',
      name,
      version,
      newest,
    );
  return version;
}

/** All of it or none. */
export function migrate(db: Database, migrations = MIGRATIONS): void {
  db.transaction(() => {
    // Asked inside the transaction, in case another process migrated meanwhile.
    for (const migration of migrations.slice(versionOf(db, db.name, migrations.length)))
      db.exec(migration);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

interface OpenOptions {
  /** Read every page first. */
  readonly check?: boolean;
  readonly migrations?: typeof MIGRATIONS;
}

/** Opens the library, and brings it to this release's version. */
export async function openDatabase(
  path: string,
  { check, migrations = MIGRATIONS }: OpenOptions = {},
): Promise<Database> {
  await makeFolder(dirname(path)).catch(naming(dirname(path)));
  let database: Database | undefined;
  try {
    const db = (database = await connect(path));
    const version = versionOf(db, path, migrations.length);
    if (check) refuseIfDamaged(db, path);
    ifPossible(() => db.pragma('journal_mode = WAL'));
    if (version === migrations.length) return db;
    if (version > 0) await backUp(db, `before-format-${migrations.length}`);
    migrate(db, migrations);
    return db;
  } catch (error) {
    database?.close();
    throw refusalFrom(path, error);
  }
}
