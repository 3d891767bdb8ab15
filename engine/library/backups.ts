// Making backups, and thinning them out. A file has a backup's name only once it is whole and checked.
import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { naming, replace, writeWhole } from '../files';
import { backupsIn, firstFolder, secondFolder, stamp, type Reason } from './backup-folders';
import { copyDatabase, refusalFrom, refuseIfDamaged, usingFile, type Database } from './sqlite';

const DAYS_KEPT = 7;
const ABANDONED_MS = 600_000;
/** Edits are saved between one step of a copy and the next. */
const PAGES_AT_ONCE = 500;

/** Lends a path in the backups' folder, and clears away what a killed process left there. */
export async function usingScratch<T>(
  library: string,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const folder = firstFolder(library);
  await mkdir(folder, { recursive: true }).catch(naming(folder));
  for (const name of await readdir(folder)) {
    const about = await stat(join(folder, name)).catch(() => undefined);
    if (name.includes('.partial') && about && Date.now() - about.ctimeMs > ABANDONED_MS)
      await rm(join(folder, name), { force: true });
  }
  const path = join(folder, `${randomUUID()}.partial`);
  try {
    return await use(path);
  } finally {
    for (const suffix of ['', '-journal', '-wal', '-shm']) await rm(path + suffix, { force: true });
  }
}

/** Refuses a library that is damaged, so that it never takes a good backup's place. */
export function backUp(db: Database, reason: Reason, now = new Date()): Promise<void> {
  const path = join(firstFolder(db.name), `${stamp(now)}-${reason}.sqlite`);
  return usingScratch(db.name, async (partial) => {
    try {
      await copyDatabase(db, partial, PAGES_AT_ONCE);
      await usingFile(partial, (copy) => {
        // This makes it one file, which needs no log beside it, and flushes it.
        copy.pragma('journal_mode = DELETE');
        refuseIfDamaged(copy, db.name);
      });
    } catch (error) {
      throw refusalFrom(path, error);
    }
    await replace(partial, path);
  });
}

/** The ids of a library's books and edits, and the labels that were corrected in it. */
type Holdings = ReadonlyMap<string, string>;

/** Each has a state, in which an undo is a change though it adds nothing. */
const HOLDINGS = `SELECT uid || ' ' || fingerprint, '' FROM books
  UNION ALL SELECT books.uid || ' ' || edits.uid, group_concat(state) FROM edits JOIN books ON book = books.id GROUP BY 1
  UNION ALL SELECT model || ' ' || item, made_at FROM labels`;

const holdingsOf = (db: Database): Holdings =>
  new Map(db.prepare<[], [string, string]>(HOLDINGS).raw().all());

/** Undefined for a backup that cannot be read, or is of an earlier format. */
const holdingsAt = (path: string): Promise<Holdings | undefined> =>
  usingFile(path, holdingsOf).catch(() => undefined);

const hasAll = (holder: Holdings, held: Holdings | undefined): boolean =>
  held !== undefined && [...held.keys()].every((id) => holder.has(id));

const isUpToDate = (backup: Holdings, library: Holdings): boolean =>
  [...library].every(([id, state]) => backup.get(id) === state);

const dayOf = (time: string | Date): string => new Date(time).toDateString();

export const needsDailyBackup = async (library: string, now = new Date()): Promise<boolean> =>
  !(await backupsIn(firstFolder(library))).some(
    ({ reason, madeAt }) => reason === 'daily' && dayOf(madeAt) === dayOf(now),
  );

/**
 * Keeps the last daily backup of each of seven days. One that has work which the library lacks, as
 * after damage or from another computer, is kept too, and so is any made for another reason.
 */
async function thinOut(db: Database, folder: string): Promise<void> {
  const days = new Set<string>();
  for (const { reason, madeAt, path } of await backupsIn(folder)) {
    if (reason !== 'daily') continue;
    if (days.size < DAYS_KEPT && !days.has(dayOf(madeAt))) days.add(dayOf(madeAt));
    else if (hasAll(holdingsOf(db), await holdingsAt(path))) await rm(path).catch(naming(path));
  }
}

/** Backs up if there is work that the last daily backup lacks, and that is at least `rest` ms old. */
export async function backUpDaily(db: Database, now = new Date(), rest = 0): Promise<void> {
  const folder = firstFolder(db.name);
  const last = (await backupsIn(folder)).find(({ reason }) => reason === 'daily');
  if (last && Math.abs(now.getTime() - Date.parse(last.madeAt)) < rest) return;
  if (isUpToDate((last && (await holdingsAt(last.path))) ?? new Map(), holdingsOf(db))) return;
  await backUp(db, 'daily', now);
  await thinOut(db, folder);
}

/** Gives the second folder the newest backup. It is never created: its drive may be unplugged. */
export async function copyToSecondFolder(db: Database): Promise<void> {
  const [folder, [newest]] = [await secondFolder(db.name), await backupsIn(firstFolder(db.name))];
  if (!folder || !newest || existsSync(join(folder, newest.name))) return;
  await stat(folder).catch(naming(folder));
  await writeWhole(join(folder, newest.name), createReadStream(newest.path));
  await thinOut(db, folder);
}
