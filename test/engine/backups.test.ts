import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { backupsIn, backupsOf, setSecondFolder } from '../../engine/library/backup-folders';
import { backUp, backUpDaily, copyToSecondFolder } from '../../engine/library/backups';
import { BookStore } from '../../engine/library/books';
import { Journal } from '../../engine/library/journal';
import { libraryIn, openDatabase } from '../../engine/library/database';
import { lossesOf, restore } from '../../engine/library/restore';
import { connect, usingFile } from '../../engine/library/sqlite';
import { bundled } from '../support/bundle';
import { startEngine } from '../support/engine';
import { fixture, MANDOKU, scratch, SOAK } from '../support/files';

const titlesAt = (path) =>
  usingFile(path, (db) => {
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    return db.prepare('SELECT DISTINCT title FROM books').pluck().all();
  });

/** A library whose books are all called 甲. */
async function library() {
  const path = libraryIn(
    scratch({ 'library.sqlite': readFileSync(fixture('format-1/library.sqlite')) }),
  );
  const db = await openDatabase(path);
  onTestFinished(() => void db.close());
  rmSync(join(dirname(path), 'backups'), { recursive: true, force: true });
  const work = (title) => {
    db.prepare('UPDATE books SET title = ?').run(title);
    const journal = new Journal(db, 1, new BookStore(db).record(1).revision);
    journal.record(journal.signed({ action: 'mark', gaps: [], spans: [] }));
  };
  work('甲');
  return { path, db, work };
}

const onDay = (day, hour = 12) => new Date(2100, 0, day, hour);
const daysOf = (backups) => backups.map(({ madeAt }) => new Date(madeAt).getDate()).join('');

test('the first day’s work is backed up on quitting', async () => {
  const { open, mark, services, home } = await startEngine();
  await open(MANDOKU);
  await mark('吾日三', '！');
  await services.quit();
  const [backup] = await backupsOf(libraryIn(home));
  expect(await lossesOf(libraryIn(home), backup)).toEqual({ books: 1, losses: [] });
});

test('restoring says what will go, and the replaced library can be restored in turn', async () => {
  const { open, mark, text, api } = await startEngine();
  const id = await open(MANDOKU);
  await api.backUpNow();
  await mark('吾日三', '！');
  await open('天下皆知美之為美', '老子.txt');
  const newest = async () => (await api.backups()).backups[0];
  const { path } = await newest();
  expect((await api.inspectBackup(path)).losses).toEqual([
    { title: expect.stringContaining('論語'), whole: false, edits: 1 },
    { title: '老子', whole: true, edits: 0 },
  ]);
  await api.restoreBackup(path);
  expect(await api.books()).toHaveLength(1);
  expect(await text(id)).not.toContain('三！');
  expect((await newest()).reason).toBe('replaced');
  await api.restoreBackup((await newest()).path);
  expect(await api.books()).toHaveLength(2);
  expect(await text(id)).toContain('三！');
});

test('a commit is flushed past the drive’s cache', async () => {
  const { db } = await library();
  expect(['synchronous', 'fullfsync'].map((name) => db.pragma(name, { simple: true }))).toEqual([
    2, 1,
  ]);
});

test('the last backup of each of seven working days is kept, in both folders', async () => {
  const { path, db, work } = await library();
  const second = scratch({ '筆記.sqlite': 'not ours' });
  await setSecondFolder(path, second);
  for (const [nth, day] of [1, 2, 3, 4, 5, 6, 7, 8, 8].entries()) {
    work(`第${nth}`);
    await backUpDaily(db, onDay(day, nth));
    await copyToSecondFolder(db);
  }
  await backUpDaily(db, onDay(9));
  expect(daysOf(await backupsOf(path))).toBe('88776655443322');
  expect(await titlesAt((await backupsIn(second))[0].path)).toEqual(['第8']);
  expect(readdirSync(second)).toHaveLength(8);

  rmSync(second, { recursive: true });
  await backUp(db, 'manual', onDay(10));
  await expect(copyToSecondFolder(db)).rejects.toThrow(`${second}: no such file`);
  expect(existsSync(second)).toBe(false);
});

test('a backup with books that the library has lost is never pushed out', async () => {
  const { path, db, work } = await library();
  await backUpDaily(db, onDay(1));
  db.exec("UPDATE books SET fingerprint = 'another book'");
  for (const day of [2, 3, 4, 5, 6, 7, 8, 9]) {
    work('乙');
    await backUpDaily(db, onDay(day));
  }
  expect(daysOf(await backupsOf(path))).toBe('98765431');
});

test('a backup with an edit that the library lacks is never pushed out, however much was done since', async () => {
  const { path, db, work } = await library();
  await backUpDaily(db, onDay(1));
  db.exec(
    "UPDATE edits SET uid = 'made on another computer' WHERE id = (SELECT max(id) FROM edits)",
  );
  for (const day of [2, 3, 4, 5, 6, 7, 8, 9]) {
    work('乙');
    await backUpDaily(db, onDay(day));
  }
  expect(daysOf(await backupsOf(path))).toBe('98765431');
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2), 'damaged'],
  ['overwritten in part', (bytes) => bytes.fill(0xff, 4096, 8192), 'damaged'],
  ['empty', () => '', 'empty'],
  ['no database', () => '學而時習之'.repeat(400), 'damaged'],
  ['from a newer release', (bytes) => bytes.fill(99, 63, 64), 'newer release'],
])('a backup that is %s is refused, and nothing changes', async (_, spoil, cause) => {
  const { path, db, work } = await library();
  await backUp(db, 'manual');
  work('乙');
  const [backup] = await backupsOf(path);
  writeFileSync(backup.path, spoil(readFileSync(backup.path)));
  for (const act of [lossesOf, restore])
    await expect(act(path, backup, () => true)).rejects.toThrow(
      new RegExp(`${backup.name}: .*${cause}`),
    );
  expect(await titlesAt(path)).toEqual(['乙']);
  expect(readdirSync(dirname(backup.path))).toEqual([backup.name]);
});

test('a restore forgets the models that are gone, and reads what release 0.1 left aside', async () => {
  const name = 'library-replaced-2026-01-02T03-04-05-678Z.sqlite';
  const home = scratch({ [name]: readFileSync(fixture('format-1/library.sqlite')) });
  await usingFile(join(home, name), (db) =>
    db.exec(`REPLACE INTO preferences VALUES (1, '{"model":"gone","size":30}');
             UPDATE books SET settings = json_set(settings, '$.model', 'gone')`),
  );
  const { api, services, events } = await startEngine(home);
  services.listen((event) => events.push(event));
  await api.restoreBackup(join(home, name));
  expect(services.preferences).toMatchObject({ model: 'punctuation', size: 30 });
  const models = services.db.prepare("SELECT DISTINCT settings ->> 'model' FROM books");
  expect(models.pluck().all()).toEqual([null]);
  expect(events).toEqual([{ kind: 'reopened' }]);
});

test('a library that another program is writing is not reported as restored', async () => {
  const { path, db, work } = await library();
  await backUp(db, 'manual');
  work('乙');
  const [backup] = await backupsOf(path);
  const other = await connect(path);
  other.exec('BEGIN IMMEDIATE');
  await expect(restore(path, backup, () => true)).rejects.toThrow('another program');
  other.exec('COMMIT');
  await restore(path, backup, () => true);
  expect(other.prepare('SELECT title FROM books').pluck().get()).toBe('甲');
  other.close();
});

describe.each([
  ['backup', '乙'],
  ['restore', '甲'],
  ['migration', 'migrated'],
])('during a %s', (job, done) => {
  const UPKEEP = bundled('upkeep');

  /** Gives fresh copies of a library of 乙 that holds 4 MB, and whose backup of 甲 holds 8. */
  async function copies() {
    const { path, db, work } = await library();
    db.exec('CREATE TABLE ballast AS SELECT randomblob(8e6) AS bytes');
    await backUp(db, 'manual');
    db.exec('UPDATE ballast SET bytes = randomblob(4e6); VACUUM');
    work('乙');
    db.close();
    return (home = scratch()) => (
      cpSync(dirname(path), home, { recursive: true }),
      libraryIn(home)
    );
  }

  /** The library is as before or as after, every backup is sound, and 乙 can still be had. */
  async function expectWhole(path) {
    const titles = await titlesAt(path);
    expect([['乙'], [done]]).toContainEqual(titles);
    const kept = await Promise.all((await backupsOf(path)).map((backup) => titlesAt(backup.path)));
    expect([...titles, ...kept.flat()]).toContain('乙');
    return titles[0];
  }

  test('a kill loses nothing', { timeout: SOAK ? 3_600_000 : 120_000 }, async () => {
    const copy = await copies();
    const run = async (patience) => {
      const path = copy();
      const child = spawn(process.execPath, [UPKEEP, job, path]);
      const closed = once(child, 'close');
      await once(child.stdout, 'data');
      const began = performance.now();
      if (patience !== undefined) await setTimeout(patience).then(() => child.kill('SIGKILL'));
      await closed;
      const took = performance.now() - began;
      const title = await expectWhole(path);
      rmSync(dirname(path), { recursive: true });
      return { took, title };
    };
    const whole = await run();
    expect(whole.title).toBe(done);
    const kills = SOAK ? 100 : 5;
    for (let nth = 0; nth < kills; nth++) await run((whole.took * (nth + 0.5)) / kills);
  });

  // A disk of its own, which is seen by one shell only.
  const mounts =
    spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratch()]).status === 0;

  test.skipIf(!mounts)('a full disk is reported, and loses nothing', async () => {
    const copy = await copies();
    const refused = [];
    // From no room to spare, through each step of the job, to room enough.
    for (let megabytes = 13; refused.at(-1) !== false; megabytes += 3) {
      const [path, disk] = [copy(), scratch()];
      const { status, stderr } = spawnSync(
        'unshare',
        ['-rm', 'bash', '-ec', SMALL_DISK, '-', `${megabytes}m`, dirname(path), disk].concat([
          process.execPath,
          UPKEEP,
          job,
          libraryIn(disk),
        ]),
        { encoding: 'utf8' },
      );
      refused.push(status !== 0);
      if (status !== 0) expect(stderr).toMatch(/^Refusal: .*\.sqlite: .*(is full|no space left)/);
      expect(await expectWhole(path)).toBe(status === 0 ? done : '乙');
      expect(readdirSync(join(dirname(path), 'backups')).join()).not.toContain('partial');
      rmSync(dirname(path), { recursive: true });
    }
    expect(refused[0]).toBe(true);
  });
});

/** Moves a home to a disk of some size, runs a command, and moves it back. */
const SMALL_DISK = `size=$1 home=$2 disk=$3; shift 3
  mount -t tmpfs -o size=$size none "$disk"
  mv "$home"/* "$disk"
  trap 'mv "$disk"/* "$home"' EXIT
  "$@"`;
