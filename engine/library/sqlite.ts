// One SQLite file, be it the library or a copy of it. SQLite is loaded only here.
import type { Database, Options } from 'better-sqlite3';
import { verbatim, type Phrase } from '../../core/messages/phrase';
import { causeOf, Refusal } from '../../core/messages/refusal';

export type { Database };

export class DamagedLibrary extends Refusal {
  constructor(
    path: string,
    readonly damage: Phrase,
  ) {
    super('{0}: the library is damaged ({1})', path, damage);
  }
}

const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

export const isSqliteError = (error: unknown): boolean => codeOf(error).startsWith('SQLITE_');

/** SQLite's own errors become refusals that name the file. */
export function refusalFrom(path: string, error: unknown): unknown {
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error)))
    return new DamagedLibrary(path, causeOf(error));
  return isSqliteError(error) ? new Refusal('{0}: {1}', path, causeOf(error)) : error;
}

/** A commit on this connection outlives a power cut. */
export async function connect(path: string, options: Options = {}): Promise<Database> {
  if (!process.versions.electron && parseInt(process.versions.node) < 22)
    throw new Refusal(
      'the library needs Node 22 or later, and this is Node {0}',
      process.versions.node,
    );
  const { default: Sqlite } = await import('better-sqlite3');
  const db = new Sqlite(path, options);
  try {
    db.pragma('synchronous = FULL');
    // On macOS a plain fsync leaves the data in the drive's cache.
    db.pragma('fullfsync = ON');
    db.pragma('foreign_keys = ON');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export async function usingFile<T>(
  path: string,
  use: (db: Database) => T | Promise<T>,
): Promise<T> {
  const db = await connect(path, { fileMustExist: true });
  try {
    return await use(db);
  } finally {
    db.close();
  }
}

/** Reads every page. The thorough check also holds each index against its table. */
export function refuseIfDamaged(db: Database, name: string, thorough = false): void {
  const verdict = String(
    db.pragma(thorough ? 'integrity_check(1)' : 'quick_check(1)', { simple: true }),
  );
  if (verdict !== 'ok') throw new DamagedLibrary(name, verbatim(verdict.split('\n').at(-1)!));
}

const ALL_PAGES = 2 ** 31 - 1;

interface CopyOptions {
  readonly pagesAtOnce?: number;
  /** Called before each step, while nothing else can write to the file. If it throws, nothing is copied. */
  readonly guard?: () => void;
}

/** Copies a whole database over another file, in one transaction on that file. */
export async function copyDatabase(
  db: Database,
  path: string,
  { pagesAtOnce = ALL_PAGES, guard }: CopyOptions = {},
): Promise<void> {
  const progress = (): number => {
    guard?.();
    return pagesAtOnce;
  };
  const { totalPages } = await db.backup(path, { progress });
  // better-sqlite3 reports a file that was locked as a copy of no pages.
  if (totalPages === 0) throw new Refusal('{0}: another program is using the library', path);
}
