import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';

const DAILY_KEPT = 7;

export interface Backup {
  readonly name: string;
  readonly madeAt: string;
  readonly size: number;
}

const folderOf = (library: string): string => join(dirname(library), 'backups');
const stamp = (date: Date): string => date.toISOString().replace(/[:.]/g, '-');

export async function backUp(db: Database, reason: string, now = new Date()): Promise<void> {
  const path = join(folderOf(db.name), `${stamp(now)}-${reason}.sqlite`);
  await mkdir(dirname(path), { recursive: true });
  try {
    await db.backup(`${path}.partial`);
    await rename(`${path}.partial`, path);
  } finally {
    await rm(`${path}.partial`, { force: true });
  }
}

/** Newest first. */
export async function backupsOf(library: string): Promise<Backup[]> {
  const names = await readdir(folderOf(library)).catch((): string[] => []);
  const describe = async (name: string): Promise<Backup> => {
    const { size, mtime } = await stat(join(folderOf(library), name));
    return { name, size, madeAt: mtime.toISOString() };
  };
  return Promise.all(
    names
      .filter((name) => name.endsWith('.sqlite'))
      .sort()
      .reverse()
      .map(describe),
  );
}

export const needsDailyBackup = async (library: string, now = new Date()): Promise<boolean> =>
  !(await backupsOf(library)).some(
    ({ name }) => name.startsWith(stamp(now).slice(0, 10)) && name.endsWith('-daily.sqlite'),
  );

/** One a day, of which the last seven are kept. Those made for other reasons are never removed. */
export async function backUpDaily(db: Database, now = new Date()): Promise<void> {
  // An empty library, such as follows a damaged one, must not push the good backups out.
  if (!db.prepare('SELECT 1 FROM edits LIMIT 1').get() || !(await needsDailyBackup(db.name, now)))
    return;
  await backUp(db, 'daily', now);
  const daily = (await backupsOf(db.name)).filter(({ name }) => name.endsWith('-daily.sqlite'));
  for (const { name } of daily.slice(DAILY_KEPT)) await rm(join(folderOf(db.name), name));
}

/** Moves a closed library out of the way, with its log, and returns its new path. */
export async function setAside(library: string, reason: string): Promise<string> {
  const aside = library.replace(/\.sqlite$/, `-${reason}-${stamp(new Date())}.sqlite`);
  for (const suffix of ['-wal', '-shm', ''])
    if (existsSync(library + suffix)) await rename(library + suffix, aside + suffix);
  return aside;
}

/** The library must be closed. It is set aside, not overwritten. */
export async function restore(library: string, backup: Backup): Promise<void> {
  await copyFile(join(folderOf(library), backup.name), `${library}.partial`);
  await setAside(library, 'replaced');
  await rename(`${library}.partial`, library);
}
