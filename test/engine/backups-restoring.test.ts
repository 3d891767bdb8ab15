// What backups hold besides edits, and what a restore does to them and to another process.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { backupsIn, setSecondFolder } from '../../engine/library/backup-folders';
import { backUpDaily, copyToSecondFolder } from '../../engine/library/backups';
import { libraryIn } from '../../engine/library/database';
import { restore } from '../../engine/library/restore';
import { usingFile } from '../../engine/library/sqlite';
import { startEngine } from '../support/engine';
import { fixture, read, scratch } from '../support/files';

const TEXT = '天地玄黃宇宙洪荒日月盈昃辰宿列張';
const onDay = (day, hour = 12) => new Date(2100, 0, day, hour);
const daysOf = (backups) => backups.map(({ madeAt }) => new Date(madeAt).getDate()).join('');

/** An engine with one book that has one edit. */
async function computer() {
  const engine = await startEngine();
  const { api, services, home } = engine;
  // The backup that is due at start-up is looked for before there is any work.
  await services.inTurn(() => undefined);
  const id = await engine.open(TEXT);
  await engine.mark('玄黃', '，');
  const folder = join(home, 'backups');
  const dailies = async () => (await backupsIn(folder)).filter(({ reason }) => reason === 'daily');
  const backUpNow = async () => {
    await api.backUpNow();
    return (await backupsIn(folder)).find(({ reason }) => reason === 'manual').path;
  };
  const endDay = (day, hour?) =>
    services.inTurn(async () => {
      await backUpDaily(services.db, onDay(day, hour));
      await copyToSecondFolder(services.db);
    });
  const workOn = async (days, hour?) => {
    for (const day of days) {
      await engine.mark(TEXT[day + 4], '、');
      await endDay(day, hour);
    }
  };
  return { ...engine, id, dailies, backUpNow, endDay, workOn };
}

const addModel = ({ home }) =>
  cpSync(fixture('format-1/adaptation'), join(home, 'models', 'mine'), { recursive: true });

const book = (loss) => [{ title: '書', whole: false, edits: 0, ...loss }];

describe.each([
  ['an edit', ({ mark }) => mark('洪荒', '。'), book({ edits: 1 })],
  ['an undo', ({ api, id }) => api.travel(id, 'undo'), book({ edits: 1 })],
  [
    'a rename',
    ({ api, id }) => api.renameBook(id, '千字文'),
    book({ title: '千字文', formerTitle: '書' }),
  ],
  ['a term', ({ api, id }) => api.configureBook(id, { terms: ['宇宙'] }), book({ terms: 1 })],
  [
    'a change of house style',
    ({ api, id }) => api.configureBook(id, { stops: ['。'] }),
    book({ settings: true }),
  ],
  [
    'a corrected label',
    ({ api }) => api.correctLabel('poem', { text: '白日依山盡' }, '', 'neutral', []),
    [{ model: 'poem', labels: 1 }],
  ],
  ['a preference', ({ api }) => api.setPreferences({ size: 30 }), [{ preferences: true }]],
])('%s', (_, work, losses) => {
  test('is backed up, listed before a restore, and its backup is kept after one', async () => {
    const it = await computer();
    await it.endDay(1);
    const [older] = await it.dailies();
    await work(it);
    await it.endDay(2);
    const [newer] = await it.dailies();
    expect(daysOf([newer])).toBe('2');
    expect((await it.api.inspectBackup(newer.path)).losses).toEqual([]);
    expect((await it.api.inspectBackup(older.path)).losses).toEqual(losses);

    await it.api.restoreBackup(older.path);
    await it.workOn([2, 3, 4, 5, 6, 7, 8, 9], 13);
    expect(daysOf(await it.dailies())).toBe('98765432');
    expect(await it.dailies()).toContainEqual(newer);
  });
});

test('a title, a term or a model that the scholar gave up keeps no old backup', async () => {
  const it = await computer();
  await it.api.configureBook(it.id, { terms: ['宇宙'] });
  addModel(it);
  await it.endDay(1);
  await it.api.configureBook(it.id, { terms: [] });
  await it.api.renameBook(it.id, '千字文');
  await it.api.removeModel('mine');
  await it.workOn([2, 3, 4, 5, 6, 7, 8]);
  expect(daysOf(await it.dailies())).toBe('8765432');
});

test('opening and reading a book is no reason for a backup, nor is setting what is set', async () => {
  const it = await computer();
  await it.endDay(1);
  await it.show(it.id);
  await it.api.noteCursor(it.id, it.after('宇宙'));
  await it.api.renameBook(it.id, '書');
  await it.endDay(2);
  expect(daysOf(await it.dailies())).toBe('1');
});

test('two computers with one second folder thin only their own backups', async () => {
  const [ours, theirs, second] = [await computer(), await computer(), scratch()];
  for (const { home } of [ours, theirs]) await setSecondFolder(libraryIn(home), second);
  await theirs.workOn([1, 2], 9);
  const left = readdirSync(second);
  // Ours now holds all of their work, so only whose they are can save them.
  await ours.api.restoreBackup((await backupsIn(second))[0].path);
  await ours.workOn([3, 4, 5, 6, 7, 8, 9, 10]);
  const dailies = (await backupsIn(second)).filter(({ reason }) => reason === 'daily');
  expect(dailies.map(({ name }) => name).sort()).toEqual(
    [...left, ...(await ours.dailies()).map(({ name }) => name)].sort(),
  );
  expect(daysOf(await ours.dailies())).toBe('10987654');
});

test('the second folder gets what was made while its drive was unplugged', async () => {
  const [it, drive, elsewhere] = [await computer(), scratch(), scratch()];
  await setSecondFolder(libraryIn(it.home), drive);
  const path = await it.backUpNow();
  cpSync(drive, elsewhere, { recursive: true });
  rmSync(drive, { recursive: true });
  await it.api.restoreBackup(path);
  await expect(it.workOn([1])).rejects.toThrow(drive);
  cpSync(elsewhere, drive, { recursive: true });
  await it.endDay(1);
  expect((await backupsIn(drive)).map(({ reason }) => reason).join()).toBe('daily,replaced,manual');
});

describe('own models', () => {
  test('are backed up on quitting, and come back on a new computer', async () => {
    const [old, second] = [await computer(), scratch()];
    await setSecondFolder(libraryIn(old.home), second);
    addModel(old);
    await old.api.configureBook(old.id, { model: 'mine' });
    await old.services.quit();

    const { api, home, connection, services } = await startEngine();
    await setSecondFolder(libraryIn(home), second);
    await api.restoreBackup((await api.backups()).backups[0].path);
    expect(connection.store.record(old.id).settings.model).toBe('mine');
    await services.models.punctuator('mine');
    const filesOf = (folder) => readdirSync(join(folder, 'models'), { recursive: true }).sort();
    expect(filesOf(home)).toEqual(filesOf(old.home));
    expect(() => services.db.exec('SELECT * FROM model_files')).toThrow('no such table');
  });

  test('are a reason for a backup, and a restore takes none away', async () => {
    const it = await computer();
    await it.endDay(1);
    addModel(it);
    await it.endDay(2);
    expect(daysOf(await it.dailies())).toBe('21');
    const [, older] = await it.dailies();
    await it.api.restoreBackup(older.path);
    expect(it.services.models.has('mine')).toBe(true);
  });

  test('are written nowhere but in their own folders', async () => {
    const it = await computer();
    addModel(it);
    const path = await it.backUpNow();
    await it.api.removeModel('mine');
    await usingFile(path, (db) =>
      db.exec(`UPDATE model_files SET name = '../../stray' WHERE name = 'README.md';
               UPDATE model_files SET model = '..' WHERE name = 'base/ngrams.bin'`),
    );
    await it.api.restoreBackup(path);
    expect(['stray', 'base'].filter((name) => existsSync(join(it.home, name)))).toEqual([]);
    expect(read(it.home, 'models/mine/manifest.json')).toContain('adaptation');
  });
});

test.each([1, 2])('a backup of format %i lacks nothing that its upgrade added', async (format) => {
  const library = readFileSync(fixture(`format-${format}/library.sqlite`));
  const { api, show, own } = await startEngine(scratch({ 'library.sqlite': library }));
  const texts = async () =>
    Promise.all((await api.books()).map(async ({ id }) => own(await show(id))));
  const before = await texts();
  const { path } = (await api.backups()).backups.find(({ reason }) => /before/.test(reason));
  expect((await api.inspectBackup(path)).losses).toEqual([]);
  await api.restoreBackup(path);
  expect((await texts()).sort()).toEqual(before.sort());
});

describe('a second process', () => {
  async function both() {
    const first = await computer();
    const path = await first.backUpNow();
    return { first, path, second: await startEngine(first.home) };
  }

  test('makes its next edit on the restored book, though that has as many edits as its own', async () => {
    const { first, path, second } = await both();
    await first.mark('洪荒', '！');
    await second.show(first.id);
    second.state().whole();
    await first.api.restoreBackup(path);
    await first.mark('盈昃', '；');
    await second.mark('列張', '。');
    const decided = ({ state }) => state().whole()[0].decisions;
    await first.show(first.id);
    expect(decided(second)).toEqual(decided(first));
    expect(await second.own()).toBe('天地玄黃，宇宙洪荒日月盈昃；辰宿列張。\n');
  });

  test('makes no edit in another book that has taken its book’s number', async () => {
    const { first, path, second } = await both();
    await second.show(await first.open('寒來暑往秋收冬藏'));
    const at = second.after('暑往');
    const { turns } = second.services.books.get(2);
    await first.api.restoreBackup(path);
    const id = await first.open('閏餘成歲律呂調陽');
    await expect(
      turns.send({ command: { type: 'mark', at, mark: '，' }, token: null }),
    ).rejects.toThrow('restored');
    expect(await first.own(id)).toBe('閏餘成歲律呂調陽\n');
  });

  test('tells its windows, unasked', async () => {
    const { first, path, second } = await both();
    second.services.listen((event) => second.events.push(event));
    await first.api.restoreBackup(path);
    await vi.waitFor(() => expect(second.events).toContainEqual({ kind: 'reopened' }), 60_000);
  });

  test('keeps the terms that the first has added', async () => {
    const { first, second } = await both();
    await second.show(first.id);
    await first.api.configureBook(first.id, { terms: ['宇宙'] });
    await second.api.configureBook(first.id, { scanOffset: 2 });
    expect(first.connection.store.record(first.id).settings.terms).toEqual(['宇宙']);
  });

  test('loses no work that it does while the backup goes in', async () => {
    const { first, second } = await both();
    const folder = join(first.home, 'backups');
    const backup = (await backupsIn(folder)).find(({ reason }) => reason === 'manual');
    let isOver = false;
    const restoring = restore(libraryIn(first.home), backup, () => true).finally(
      () => (isOver = true),
    );
    restoring.catch(() => undefined);
    while (!isOver && !readdirSync(folder).join().includes('replaced'))
      await new Promise(setImmediate);
    second.connection.store.rename(first.id, '千字文');
    await expect(restoring).rejects.toThrow('another program');
    expect((await first.api.books())[0].title).toBe('千字文');
  });
});
