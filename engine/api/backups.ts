import { resolve } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../core/messages/refusal';
import {
  backupsOf,
  firstFolder,
  secondFolder,
  setSecondFolder,
  type Backup,
} from '../library/backup-folders';
import { libraryIn } from '../library/database';
import { lossesOf } from '../library/restore';
import { checked } from './checked';
import type { Connection } from './connection';

export function backupsApi(connection: Connection) {
  const { services } = connection;
  const library = libraryIn(services.home);

  /** A window names a backup by its path, which must be one of those listed. */
  async function listed(path: string): Promise<Backup> {
    const backup = (await backupsOf(library)).find((found) => found.path === path);
    if (!backup) throw new Refusal('{0}: there is no such backup', path);
    return backup;
  }

  return {
    backups: checked([], async () => ({
      backups: await backupsOf(library),
      second: await secondFolder(library),
    })),
    backUpNow: checked([], () => services.backUpNow()),

    /** A backup is made there at once, which shows that the folder can take one. */
    chooseBackupFolder: checked([], async () => {
      const folder = await services.desktop?.choose('folder');
      if (!folder) return;
      if (resolve(folder) === resolve(firstFolder(library)))
        throw new Refusal('{0}: backups are kept there already; choose another folder', folder);
      await services.inTurn(setSecondFolder, library, folder);
      await services.backUpNow();
    }),
    forgetBackupFolder: checked([], () => services.inTurn(setSecondFolder, library, null)),

    inspectBackup: checked([z.string()], (path) =>
      services.inTurn(async () => lossesOf(library, await listed(path))),
    ),
    restoreBackup: checked([z.string()], async (path) => {
      const backup = await listed(path);
      connection.closeBook();
      await services.restore(backup);
    }),
  };
}
