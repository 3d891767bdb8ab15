// Does one job on a library, for a test to kill or to starve of disk. It prints a line as it begins.
import { writeSync } from 'node:fs';
import { backupsOf } from '../../engine/library/backup-folders';
import { backUp } from '../../engine/library/backups';
import { openDatabase } from '../../engine/library/database';
import { MIGRATIONS } from '../../engine/library/migrations';
import { restore } from '../../engine/library/restore';

const [job, path] = process.argv.slice(2);

const JOBS = {
  backup: async () => backUp(await openDatabase(path), 'manual'),
  restore: async () => restore(path, (await backupsOf(path)).at(-1), () => true),
  migration: () =>
    openDatabase(path, {
      migrations: [
        ...MIGRATIONS,
        `UPDATE books SET title = 'migrated';
         CREATE TABLE later AS SELECT randomblob(length(bytes)) FROM ballast, books`,
      ],
    }),
};

void import('better-sqlite3')
  .then(() => (writeSync(1, 'begun\n'), JOBS[job]()))
  .catch((error) => {
    writeSync(2, `${error.name}: ${error.message}`);
    process.exitCode = 1;
  });
