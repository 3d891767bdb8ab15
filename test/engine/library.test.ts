import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { backupsOf } from '../../engine/library/backup-folders';
import { libraryIn, openDatabase } from '../../engine/library/database';
import { MIGRATIONS } from '../../engine/library/migrations';
import { Document } from '../../engine/document/document';
import { addressOf } from '../../core/text/address';
import { startEngine } from '../support/engine';
import { MANDOKU, read, ROOT, scratch, SOAK } from '../support/files';
import { seeded } from '../support/notation';

async function libraryWithAnEdit() {
  const engine = await startEngine();
  const id = await engine.open(MANDOKU);
  await engine.mark('吾日三', '！');
  return { ...engine, id, path: libraryIn(engine.home) };
}

test('a migration is preceded by a backup, and one that fails changes nothing', async () => {
  const { path, stop } = await libraryWithAnEdit();
  stop();
  await expect(
    openDatabase(path, { migrations: [...MIGRATIONS, 'DELETE FROM edits; nonsense'] }),
  ).rejects.toThrow(path);
  const db = await openDatabase(path, {
    migrations: [...MIGRATIONS, 'ALTER TABLE books ADD later TEXT'],
  });
  expect(db.prepare('SELECT count(*) FROM edits').pluck().get()).toBe(1);
  db.close();
  expect((await backupsOf(path))[0].name).toContain('before-format');
  await expect(openDatabase(path)).rejects.toThrow('newer release');
});

test('a damaged library is set aside as it is', async () => {
  const junk = 'not a library'.repeat(400);
  const { services, api } = await startEngine(scratch({ 'library.sqlite': junk }));
  expect(read(services.setAside)).toBe(junk);
  expect(await api.books()).toEqual([]);
});

test('a waiting edit that an earlier one has made impossible is reported', async () => {
  const { services, emend, id, api, own } = await libraryWithAnEdit();
  const told = [];
  services.listen((event) => told.push(event));
  services.db.pragma('query_only = ON');
  await emend('千乘', '萬乘');
  await emend('乘之', '誤');
  services.db.pragma('query_only = OFF');
  await api.retry(id, false);
  expect(await own()).toContain('（千乘）〔萬乘〕之');
  expect(told).toMatchObject([
    { kind: 'problem', message: { code: expect.stringContaining('was not made') } },
  ]);
});

test('an edit that a read-only library refuses is not made, and can be retried', async () => {
  const { services, mark, text, id, api, events } = await libraryWithAnEdit();
  services.db.pragma('query_only = ON');
  expect(await mark('吾日三省', '？')).toEqual({ unsaved: true });
  expect(events.at(-1).unsaved).toMatchObject({
    count: 1,
    cause: { code: expect.stringContaining('readonly') },
  });
  expect(await text(id)).not.toContain('三！省？');
  services.db.pragma('query_only = OFF');
  await api.closeBook(id);
  await api.retry(id, false);
  expect(await text(id)).toContain('三！省？');
});

const EDITOR = join(ROOT, 'node_modules', '.cache', 'streaming-editor.cjs');
buildSync({
  entryPoints: [join(ROOT, 'test/support/streaming-editor.ts')],
  outfile: EDITOR,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  external: ['better-sqlite3'],
});

async function expectAcknowledged(path, printed) {
  const db = await openDatabase(path);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  const { state, record } = new Document(db, 1);
  const decided = new Set(
    state
      .whole()
      .flatMap(({ passage, decisions }) =>
        Array.from(decisions.keys(), (gap) => addressOf(passage, gap)),
      ),
  );
  db.close();
  const acknowledged = printed.split('\n').slice(0, -1).map(Number);
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged.filter((address) => !decided.has(address))).toEqual([]);
  expect(record.decided).toBe(decided.size);
}

test(
  'every acknowledged decision outlives a kill',
  { timeout: SOAK ? 3_600_000 : 120_000 },
  async () => {
    const path = libraryIn(scratch());
    const random = seeded(3);
    let printed = '';
    for (let kill = 0; kill < (SOAK ? 200 : 4); kill++) {
      const editor = spawn(process.execPath, [EDITOR, path], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      editor.stdout.on('data', (lines) => (printed += lines));
      await once(editor.stdout, 'data');
      await setTimeout(40 * random());
      editor.kill('SIGKILL');
      await once(editor, 'close');
      await expectAcknowledged(path, printed);
    }
  },
);

test.skipIf(process.platform === 'win32')(
  'a disk with no more room refuses the edit and keeps the earlier ones',
  async () => {
    const path = libraryIn(scratch());
    // The system then fails each write past 2 MB, as a full disk does.
    const { stdout, stderr } = spawnSync(
      'bash',
      ['-c', 'ulimit -f 2048; exec "$@"', '-', process.execPath, EDITOR, path],
      { encoding: 'utf8' },
    );
    expect(stderr).toMatch(/SQLITE_(FULL|IOERR)/);
    await expectAcknowledged(path, stdout);
  },
);
