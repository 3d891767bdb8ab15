import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { backupsIn, firstFolder, setSecondFolder } from '../../engine/library/backup-folders';
import { backUpDaily, copyToSecondFolder } from '../../engine/library/backups';
import { libraryIn, openDatabase } from '../../engine/library/database';
import { usingFile } from '../../engine/library/sqlite';
import { ownModelsIn } from '../../engine/models/folder';
import { bundled } from '../support/bundle';
import { fixture, read, scratch, SOAK } from '../support/files';

const WORKING_DAYS = bundled('working-days');
const [HOMES, KILLS] = SOAK ? [10, 10] : [1, 6];

/** It is read from the work itself, and not from the ids by which backups are compared. */
const workIn = (path) =>
  usingFile(path, (db) => {
    expect(db.pragma('integrity_check', { simple: true }), path).toBe('ok');
    // The backup from before the upgrade is older than any of the work.
    if (db.pragma('user_version', { simple: true }) === 2) return [];
    const models = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'model_files'").get();
    const query = `SELECT uid FROM edits UNION SELECT settings FROM books UNION SELECT item FROM labels
      ${models ? 'UNION SELECT model FROM model_files' : ''}`;
    return String(db.prepare(query).pluck().all()).match(/work-\d+/g) ?? [];
  });

const workOfAll = async (backups) =>
  (await Promise.all(backups.map(({ path }) => workIn(path)))).flat();
const dailiesIn = async (folder) =>
  (await backupsIn(folder)).filter(({ reason }) => reason === 'daily');

/** A library with one backup, which is in the second folder too. */
async function computer(second, day) {
  const bytes = readFileSync(fixture('format-2/library.sqlite'));
  const path = libraryIn(scratch({ 'library.sqlite': bytes }));
  const db = await openDatabase(path);
  await setSecondFolder(path, second);
  await backUpDaily(db, new Date(2099, 0, day));
  await copyToSecondFolder(db);
  db.close();
  return path;
}

/** Kills the program some milliseconds into one of its turns, and gives all that it had printed. */
async function killed(path, first, turns, delay) {
  const child = spawn(process.execPath, [WORKING_DAYS, path, String(first)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [closed, lines] = [once(child, 'close'), []];
  for await (const line of createInterface(child.stdout)) {
    lines.push(line);
    if (line === `turn ${first + turns}`) setTimeout(() => child.kill('SIGKILL'), delay);
  }
  await closed;
  expect(child.killed, 'it was still working').toBe(true);
  return lines;
}

test.each(Array.from({ length: HOMES }, (_, nth) => nth))(
  'backups across a restore: no kill loses work, or a backup that holds it (%i)',
  async (nth) => {
    const second = scratch();
    await computer(second, 1);
    const theirs = readdirSync(second);
    const path = await computer(second, 2);
    const [saved, backedUp] = [[], []];
    let turn = 1;
    for (let kill = 0; kill < KILLS; kill++) {
      const lines = await killed(path, turn, 2 + (kill % 3), (nth * 7 + kill * 13) % 50);
      lines.forEach((line, at) => {
        if (line.startsWith('turn')) turn = Number(line.slice(5)) + 1;
        if (line.startsWith('work')) saved.push(line);
        if (line === 'backed up') backedUp.push(lines[at - 1]);
      });

      const models = await ownModelsIn(dirname(path));
      for (const model of models)
        expect(read(dirname(path), 'models', model, 'head.bin')).toBe(model);
      const anywhere = [
        ...models,
        ...(await workIn(path)),
        ...(await workOfAll(await backupsIn(firstFolder(path)))),
      ];
      expect(saved.filter((work) => !anywhere.includes(work))).toEqual([]);
      // The backups made before each restore are left out here, since they would hide a wrong thinning.
      for (const folder of [firstFolder(path), second]) {
        const kept = await workOfAll(await dailiesIn(folder));
        expect(
          backedUp.filter((work) => !kept.includes(work)),
          folder,
        ).toEqual([]);
      }
      expect(readdirSync(second)).toEqual(expect.arrayContaining(theirs));
    }
    expect((await dailiesIn(firstFolder(path))).length, 'some were thinned').toBeLessThan(
      backedUp.length,
    );
  },
);
