import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { naming } from '../files';
import { backUp } from './backups';
import { MIGRATIONS } from './migrations';

export type { Database };

export const libraryIn = (home: string): string => join(home, 'library.sqlite');

export class DamagedLibrary extends Refusal {}

const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

/** SQLite's own errors become refusals that name the file. */
export function refusalFrom(path: string, error: unknown): unknown {
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error)))
    return new DamagedLibrary(`${path}: the library is damaged (${messageOf(error)})`);
  return codeOf(error).startsWith('SQLITE_') ? new Refusal(`${path}: ${messageOf(error)}`) : error;
}

/** For a write that nobody waits on, such as the cursor's place: a full disk must not stop reading. */
export function ifPossible(write: () => unknown): void {
  try {
    write();
  } catch (error) {
    if (!codeOf(error).startsWith('SQLITE_')) throw error;
  }
}

interface Opening {
  readonly mustExist?: boolean;
  /** Read every page first. */
  readonly check?: boolean;
  readonly migrations?: readonly string[];
}

/** Opens the library, and brings it to this release's version. SQLite is loaded only here. */
export async function openDatabase(
  path: string,
  { mustExist, check, migrations = MIGRATIONS }: Opening = {},
): Promise<Database> {
  if (!process.versions.electron && parseInt(process.versions.node) < 22)
    throw new Refusal(
      `the library needs Node 22 or later, and this is Node ${process.versions.node}`,
    );
  if (mustExist && !existsSync(path)) throw new Refusal(`${path}: there is no library here yet`);
  await mkdir(dirname(path), { recursive: true }).catch(naming(dirname(path)));
  const { default: Sqlite } = await import('better-sqlite3');
  let database: Database | undefined;
  try {
    const db = (database = new Sqlite(path));
    const version = (): number => db.pragma('user_version', { simple: true }) as number;
    if (version() > migrations.length)
      throw new Refusal(
        `${path}: the library was made by a newer release of Judou (format ${version()}; this one reads up to ${migrations.length})`,
      );
    const verdict = check ? String(db.pragma('quick_check(1)', { simple: true })) : 'ok';
    if (verdict !== 'ok')
      throw new DamagedLibrary(`${path}: the library is damaged (${verdict.split('\n').at(-1)})`);
    ifPossible(() => db.pragma('journal_mode = WAL'));
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    if (version() === migrations.length) return db;
    if (version() > 0) await backUp(db, `before-format-${migrations.length}`);
    db.transaction(() => {
      // Asked again, in case another process migrated meanwhile.
      for (const migration of migrations.slice(version())) db.exec(migration);
      db.pragma(`user_version = ${migrations.length}`);
    }).immediate();
    return db;
  } catch (error) {
    database?.close();
    throw refusalFrom(path, error);
  }
}
