// Reading a library never writes to it, nor beside it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '../../engine/files';
import { libraryIn } from '../../engine/library/database';
import { readingLibrary } from '../../engine/library/reading';
import { bundled } from '../support/bundle';
import { COMMAND, judou, output, refusal } from '../support/command';
import { startEngine } from '../support/engine';
import { fixture, MANDOKU, scratch } from '../support/files';

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const path = join(folder, name);
    return [name, statSync(path).isFile() && sha256(readFileSync(path))];
  });

const homeOfFormat = (format) =>
  scratch({ 'library.sqlite': readFileSync(fixture(`format-${format}/library.sqlite`)) });
const from = (home, more = {}) => ({ env: { ...process.env, JUDOU_HOME: home, ...more } });

/** As a killed app leaves it: the last edit is only in the log. */
async function killedHome() {
  const [{ open, mark, home }, copy] = [await startEngine(), scratch()];
  await open(MANDOKU);
  await mark('吾日三', '！');
  for (const name of readdirSync(home).filter((name) => name.startsWith('library')))
    spawnSync(process.execPath, ['-e', COPY, join(home, name), join(copy, name)]);
  return copy;
}
// In a process of its own, since closing a file drops the locks that SQLite holds on it.
const COPY = 'fs.copyFileSync(process.argv[1], process.argv[2])';

test.each([
  ['of format 1', () => homeOfFormat(1), /[，。]/],
  ['of format 2', () => homeOfFormat(2), /[，。]/],
  ['that a killed app left', killedHome, /吾日三！/],
])('a library %s is read, and left as it was', async (_, make, text) => {
  const [home, temporary] = [await make(), scratch()];
  chmodSync(libraryIn(home), 0o444);
  const before = contentsOf(home);
  const options = from(home, { TMPDIR: temporary, TEMP: temporary });
  expect(output('export --to txt', options)).toMatch(text);
  expect(output(['export', '--list', '--library', libraryIn(home)])).toContain('decided');
  expect(refusal(['learn', '--from-library', '-o', scratch()], options)).toMatch(
    /library\.sqlite: .*more are needed/,
  );
  expect(contentsOf(home)).toEqual(before);
  expect(readdirSync(temporary).filter((name) => name.startsWith('judou'))).toEqual([]);
});

test('a library that is being written to is read as it stood at one moment', async () => {
  const path = libraryIn(scratch());
  const editor = spawn(process.execPath, [bundled('streaming-editor'), path]);
  onTestFinished(() => void editor.kill('SIGKILL'));
  let saved = 0;
  editor.stdout.on('data', (lines) => (saved += String(lines).split('\n').length - 1));
  await once(editor.stdout, 'data');
  for (let nth = 0; nth < 20; nth++) {
    const before = saved;
    await readingLibrary(path, async ({ db }) => {
      const [edits, revision] = ['count(*) FROM edits', 'revision FROM books'].map((what) =>
        db.prepare(`SELECT ${what}`).pluck().get(),
      );
      expect([db.pragma('integrity_check', { simple: true }), revision]).toEqual(['ok', edits]);
      expect(edits).toBeGreaterThanOrEqual(before);
    });
  }
});

const mounts =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratch()]).status === 0;

test.skipIf(!mounts).each([
  ['of format 2', () => homeOfFormat(2)],
  ['that a killed app left', killedHome],
])('a library %s is read from a read-only mount', async (_, make) => {
  const home = await make();
  const call = ['export', '--no-suggestions', '--library', libraryIn(home)];
  const script = 'mount --bind -o ro "$0" "$0"; "$@"';
  const { stdout, stderr } = spawnSync(
    'unshare',
    ['-rm', 'bash', '-ec', script, home, process.execPath, COMMAND, ...call],
    { encoding: 'utf8' },
  );
  expect(stdout, stderr).toBe(output(call));
});

test('a book’s own model is found in the backup, beside the library, or at home', async () => {
  const { open, api, home, services } = await startEngine();
  const id = await open(MANDOKU);
  await api.configureBook(id, { model: 'mine' });
  await api.backUpNow();
  cpSync(fixture('format-1/semicolons'), join(home, 'models', 'mine'), { recursive: true });
  await api.backUpNow();
  const [full, bare] = (await api.backups()).backups.map(({ path }) => path);
  services.close();
  const away = (path) => libraryIn(scratch({ 'library.sqlite': readFileSync(path) }));
  const exported = (path, options = {}) => {
    const { stdout, stderr } = judou(['export', '--library', path], options);
    return { stdout, stderr };
  };

  const wanted = exported(libraryIn(home));
  const without = exported(away(bare));
  expect([wanted.stderr, without.stderr]).toEqual(['', expect.stringContaining('mine')]);
  expect(without.stdout).not.toBe(wanted.stdout);
  expect(exported(bare)).toEqual(wanted);
  expect(exported(away(bare), from(home))).toEqual(wanted);
  rmSync(join(home, 'models'), { recursive: true });
  expect(exported(full)).toEqual(wanted);
});

test.each([
  ['', 'not a library'],
  ['學而時習之'.repeat(400), 'damaged'],
])('a file that is no library is refused by name, and left alone', (content, cause) => {
  const folder = scratch({ '筆記.sqlite': content });
  const before = contentsOf(folder);
  expect(refusal(['export', '--library', join(folder, '筆記.sqlite')])).toMatch(
    new RegExp(`筆記.sqlite: .*${cause}`),
  );
  expect(contentsOf(folder)).toEqual(before);
});
