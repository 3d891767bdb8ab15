// Reading a library never writes to it, nor beside it. SQLite would, even for a reader, and so would a
// migration, a book's upgrade and the cache of answers. So all reading is done in a copy.
import { existsSync, rmSync } from 'node:fs';
import { chmod, copyFile, mkdtemp, realpath, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Refusal } from '../../core/messages/refusal';
import { naming, readRange } from '../files';
import { homeFolder } from '../paths';
import { firstFolder } from './backup-folders';
import { migrate, versionOf } from './database';
import { unpackModels } from './packed-models';
import { connect, copyDatabase, refusalFrom, type Database } from './sqlite';

/** A database is its file with whichever log lies beside it. */
const SUFFIXES = ['', '-wal', '-journal'];
const LOG_HEADER_BYTES = 32;

/** Copies a database that nothing is writing to. The copy can be written, whatever the original's mode. */
export async function copyFiles(from: string, to: string): Promise<void> {
  for (const suffix of SUFFIXES.filter((suffix) => !suffix || existsSync(from + suffix))) {
    await copyFile(from + suffix, to + suffix);
    await chmod(to + suffix, 0o600);
  }
}

/** It changes with any write. The log's header tells of a new log where the file's times are coarse. */
async function signatureOf(path: string): Promise<string> {
  const times = SUFFIXES.map((suffix) =>
    stat(path + suffix).then(({ mtimeMs, size }) => [mtimeMs, size], String),
  );
  const header = readRange(`${path}-wal`, 0, LOG_HEADER_BYTES).then(({ bytes }) => bytes, String);
  return String(await Promise.all([...times, header]));
}

/** Only a library that an app is writing to at this moment is opened, since its files cannot be copied. */
async function copyAsItStands(path: string, to: string): Promise<void> {
  const before = await signatureOf(path);
  const copying = copyFiles(path, to);
  await Promise.allSettled([copying]);
  if ((await signatureOf(path)) === before) return copying;
  for (const suffix of SUFFIXES) await rm(to + suffix, { force: true });
  const live = await connect(path, { fileMustExist: true, readonly: true });
  await copyDatabase(live, to).finally(() => live.close());
}

export interface LibraryCopy {
  /** Of the present format. What is written to it is thrown away. */
  readonly db: Database;
  /** The folders whose models its books may use, the likeliest first. */
  readonly homes: () => Promise<[string, ...string[]]>;
}

/** Lends a copy of a library or a backup. */
export async function readingLibrary<T>(
  path: string,
  read: (copy: LibraryCopy) => Promise<T>,
): Promise<T> {
  if (!existsSync(path)) throw new Refusal('{0}: there is no library here yet', path);
  if (!(await stat(path).catch(naming(path))).isFile())
    throw new Refusal('{0}: it is a folder, and a file is wanted here', path);
  const real = await realpath(path).catch(naming(path));
  const scratch = await mkdtemp(join(tmpdir(), 'judou-')).catch(naming(tmpdir()));
  const copy = join(scratch, 'copy.sqlite');
  let db: Database | undefined;
  const clear = (): void => {
    db?.close();
    rmSync(scratch, { recursive: true, force: true });
  };
  process.once('exit', clear);
  try {
    await copyAsItStands(real, copy).catch((error: NodeJS.ErrnoException) =>
      naming(/^E(NOSPC|DQUOT)$/.test(error.code ?? '') ? tmpdir() : path)(error),
    );
    const opened = (db = await connect(copy));
    opened.pragma('synchronous = OFF');
    opened.pragma('journal_mode = MEMORY');
    // Where an open file can lose its name, even a kill leaves no copy of the scholar's work behind.
    if (process.platform !== 'win32') await rm(copy);
    if (versionOf(opened, path) === 0) throw new Refusal('{0}: it is not a library', path);
    migrate(opened);
    const homes: LibraryCopy['homes'] = async () => {
      await unpackModels(opened, scratch);
      const beside = dirname(real);
      const above = firstFolder(beside) === beside ? [dirname(beside)] : [];
      return [scratch, dirname(path), ...above, homeFolder()];
    };
    return await read({ db: opened, homes });
  } catch (error) {
    throw refusalFrom(path, error);
  } finally {
    process.off('exit', clear);
    clear();
  }
}
