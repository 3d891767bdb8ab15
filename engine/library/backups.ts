// Making backups, and thinning them out. A file has a backup's name only once it is whole and checked.
import { randomUUID } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { makeFolder, naming, replace, writeWhole } from '../files';
import {
  backupsIn,
  changeSecondFolder,
  firstFolder,
  readSecondFolder,
  stamp,
  type Backup,
  type Reason,
} from './backup-folders';
import { packModels } from './packed-models';
import {
  copyDatabase,
  DamagedLibrary,
  refusalFrom,
  refuseIfDamaged,
  usingFile,
  type Database,
} from './sqlite';
import { holds, workOfBackup, workOfLibrary } from './work-ids';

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
  await makeFolder(folder).catch(naming(folder));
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

/** Gives the backup's path. Refuses a library that is damaged, so that it never takes a good backup's place. */
export function backUp(db: Database, reason: Reason, now = new Date()): Promise<string> {
  const path = join(firstFolder(db.name), `${stamp(now)}-${reason}.sqlite`);
  return usingScratch(db.name, async (partial) => {
    try {
      await copyDatabase(db, partial, { pagesAtOnce: PAGES_AT_ONCE });
      await usingFile(partial, async (copy) => {
        // This makes it one file, which needs no log beside it, and flushes it.
        copy.pragma('journal_mode = DELETE');
        refuseIfDamaged(copy, db.name);
        await packModels(copy, dirname(db.name));
      });
    } catch (error) {
      // Damage came with the library's pages. Any other failure is in writing the backup.
      const refusal = refusalFrom(path, error);
      throw refusal instanceof DamagedLibrary
        ? new DamagedLibrary(db.name, refusal.damage)
        : refusal;
    }
    await replace(partial, path);
    return path;
  });
}

const isDaily = ({ reason }: Backup): boolean => reason === 'daily';
const dayOf = (time: string | Date): string => new Date(time).toDateString();

export const needsDailyBackup = async (library: string, now = new Date()): Promise<boolean> =>
  !(await backupsIn(firstFolder(library))).some(
    (backup) => isDaily(backup) && dayOf(backup.madeAt) === dayOf(now),
  );

/**
 * Keeps the last daily backup of each of seven days. Any other goes only if the `latest`, which is in the
 * same folder, holds all its work. So one with work that was lost to damage or to a restore stays.
 */
async function thinOut(backups: readonly Backup[], latest: string): Promise<void> {
  const [days, kept] = [new Set<string>(), await workOfBackup(latest)];
  for (const { madeAt, path } of backups.filter(isDaily)) {
    if (days.size < DAYS_KEPT && !days.has(dayOf(madeAt))) days.add(dayOf(madeAt));
    else if (kept && path !== latest) {
      const work = await workOfBackup(path);
      if (work && holds(kept, work)) await rm(path, { force: true }).catch(naming(path));
    }
  }
}

/** Backs up if there is work that the last daily backup lacks, and that is at least `rest` ms old. */
export async function backUpDaily(db: Database, now = new Date(), rest = 0): Promise<void> {
  const folder = firstFolder(db.name);
  const ageOf = ({ madeAt }: Backup): number => now.getTime() - Date.parse(madeAt);
  // One from the future was made while the clock was wrong.
  const last = (await backupsIn(folder)).find((backup) => isDaily(backup) && ageOf(backup) >= 0);
  if (last && ageOf(last) < rest) return;
  const saved = (last && (await workOfBackup(last.path))) ?? new Set<string>();
  if (holds(saved, await workOfLibrary(db))) return;
  const latest = await backUp(db, 'daily', now);
  await thinOut(await backupsIn(folder), latest);
}

/**
 * Gives the second folder the newest backup, and any that it has missed. The folder is never created:
 * its drive may be unplugged.
 */
export async function copyToSecondFolder(db: Database): Promise<void> {
  const made = await backupsIn(firstFolder(db.name));
  const names = made.map(({ name }) => name);
  const { folder, ours: noted } = await readSecondFolder(db.name);
  if (!folder || made.length === 0) return;
  await stat(folder).catch(naming(folder));
  const owed = made.filter(({ name }, nth) => nth === 0 || (noted && !noted.includes(name)));
  const missing = owed.filter(({ name }) => !existsSync(join(folder, name)));
  for (const { name, path } of missing)
    await writeWhole(join(folder, name), createReadStream(path));

  const isOurs = ({ name }: Backup): boolean => [...names, ...(noted ?? [])].includes(name);
  const copies = (await backupsIn(folder)).filter(isOurs);
  const ours = [...new Set([...names, ...copies.map(({ name }) => name)])];
  if (!isDeepStrictEqual(ours, noted)) await changeSecondFolder(db.name, { ours });
  const latest = missing.find(isDaily);
  if (latest) await thinOut(copies, join(folder, latest.name));
}
