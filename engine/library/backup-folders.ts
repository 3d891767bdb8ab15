// Where backups are kept, and how they are named.
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { writeWhole } from '../files';

export type Reason = 'daily' | 'manual' | 'replaced' | `before-format-${number}`;

export interface Backup {
  readonly name: string;
  readonly path: string;
  readonly reason: Reason;
  readonly madeAt: string;
  readonly size: number;
}

const STAMP = String.raw`(?<day>\d{4}-\d\d-\d\d)T(?<time>\d\d-\d\d-\d\d)-(?<rest>\d{3}Z)`;
const BACKUP = new RegExp(
  String.raw`^${STAMP}-(?<reason>daily|manual|replaced|before-format-\d+)\.sqlite$`,
);
/** Release 0.1 left a replaced library beside the new one. */
const SET_ASIDE = new RegExp(String.raw`^library-(?<reason>replaced)-${STAMP}\.sqlite$`);

export const stamp = (date: Date): string => date.toISOString().replace(/[:.]/g, '-');

export const firstFolder = (library: string): string => join(dirname(library), 'backups');

// Not among the preferences, which are lost with the library just when this is needed.
const choicePath = (library: string): string => join(dirname(library), 'backups.json');

const secondFolderFile = z.object({
  folder: z.string().nullable(),
  /**
   * The names of this computer's backups that need not be copied there. Another computer may share the
   * folder, so only these are ever deleted from it.
   */
  ours: z.array(z.string()).optional(),
});

export type SecondFolder = z.infer<typeof secondFolderFile>;

export async function readSecondFolder(library: string): Promise<SecondFolder> {
  try {
    return secondFolderFile.parse(JSON.parse(await readFile(choicePath(library), 'utf8')));
  } catch {
    return { folder: null };
  }
}

export async function changeSecondFolder(
  library: string,
  change: Partial<SecondFolder>,
): Promise<void> {
  const changed = { ...(await readSecondFolder(library)), ...change };
  await writeWhole(choicePath(library), [JSON.stringify(changed)]);
}

export const secondFolder = async (library: string): Promise<string | null> =>
  (await readSecondFolder(library)).folder;

/** The folder is for new backups, so those made until now are not owed to it. */
export async function setSecondFolder(library: string, folder: string | null): Promise<void> {
  const { ours = [] } = await readSecondFolder(library);
  const made = (await backupsIn(firstFolder(library))).map(({ name }) => name);
  await changeSecondFolder(library, { folder, ours: [...new Set([...ours, ...made])] });
}

const newestFirst = (a: Backup, b: Backup): number => b.madeAt.localeCompare(a.madeAt);

/** Newest first. Other files are passed over, since the second folder is the scholar's own. */
export async function backupsIn(folder: string, pattern = BACKUP): Promise<Backup[]> {
  const describe = async (name: string): Promise<Backup[]> => {
    const { day, time, rest, reason } = pattern.exec(name)?.groups ?? {};
    const path = join(folder, name);
    const about = reason ? await stat(path).catch(() => undefined) : undefined;
    if (!about) return [];
    const madeAt = `${day}T${time!.replaceAll('-', ':')}.${rest}`;
    return [{ name, path, reason: reason as Reason, madeAt, size: about.size }];
  };
  const names = await readdir(folder).catch((): string[] => []);
  return (await Promise.all(names.map(describe))).flat().sort(newestFirst);
}

/** Newest first. One that is in both folders is listed twice, the first folder's copy first. */
export async function backupsOf(library: string): Promise<(Backup & { second?: true })[]> {
  const second = await secondFolder(library);
  const found = [
    await backupsIn(firstFolder(library)),
    await backupsIn(dirname(library), SET_ASIDE),
    (second ? await backupsIn(second) : []).map((backup) => ({ ...backup, second: true as const })),
  ];
  return found.flat().sort(newestFirst);
}
