// No run harms a file in its output folder, whatever else runs there or is killed.
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { sha256 } from '../../engine/files';
import { judou, launch } from '../support/command';
import { PUNCTUATED, read, records, scratch, SOAK } from '../support/files';
import { bare } from '../support/notation';

const LINE = '三人行必有我師焉擇其善者而從之';
const MANIFEST = 'out/judou-manifest.jsonl';

function folderOf(files) {
  const cwd = scratch(files);
  return {
    cwd,
    run: (more = '') => judou(`punctuate in -o out --threads 1${more}`, { cwd }),
    write: (name, text) => writeFileSync(join(cwd, name), text),
  };
}

test('a file that the run did not write, or that was corrected, is replaced only on request', () => {
  const { cwd, run, write } = folderOf({
    ...{ 'in/a.txt': LINE, 'in/b.txt': LINE, 'in/c.txt': LINE, 'in/d.txt': LINE },
    'out/a.txt': '手稿',
  });
  expect(run()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/3 punctuated.* 1 failed\n.*a\.txt: .*did not write[^]*--overw/),
  });
  const marked = read(cwd, 'out/b.txt');
  expect(records(read(cwd, MANIFEST))[0].outputSha256).toBe(sha256(marked));
  write('out/b.txt', `${marked}！`);
  write('out/c.txt', '');
  expect(run().stderr).toMatch(/1 punctuated, 1 unchanged.* 2 failed[^]*b\.txt: .*changed/);
  expect(run(' --marks judou').stderr).toMatch(/2 punctuated.* 2 failed/);
  expect([read(cwd, 'out/a.txt'), read(cwd, 'out/b.txt')]).toEqual(['手稿', `${marked}！`]);

  expect(run(' --marks judou --overwrite')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('2 punctuated, 2 unchanged'),
  });
  expect(read(cwd, 'out/a.txt')).toBe(read(cwd, 'out/d.txt'));
  expect(records(read(cwd, MANIFEST))).toHaveLength(4);

  // What is already the result needs no record.
  rmSync(join(cwd, MANIFEST));
  expect(run(' --marks judou').status).toBe(0);
});

test('outputs that were recorded with no hash are told by their times', () => {
  const names = ['kept', 'holed', 'corrected', 'restored'];
  const { cwd, run, write } = folderOf(
    Object.fromEntries(names.map((name) => [`in/${name}.txt`, LINE])),
  );
  run();
  const marked = read(cwd, 'out/kept.txt');
  const lines = records(read(cwd, MANIFEST)).map((line) => ({ ...line, outputSha256: undefined }));
  write(MANIFEST, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const rewrite = (name, text, hours) => {
    const time = statSync(join(cwd, name)).mtimeMs / 1000 + 3600 * hours;
    write(name, text);
    utimesSync(join(cwd, name), time, time);
  };
  rewrite('out/holed.txt', `${'\0'.repeat(30)}之。`, 0);
  rewrite('out/corrected.txt', '校過', 1);
  rewrite('out/restored.txt', '舊校', -1);

  expect(run()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('1 punctuated, 3 unchanged'),
  });
  expect(read(cwd, 'out/holed.txt')).toBe(marked);
  // From now on a copy of the folder, with new times, is as good.
  rewrite('out/kept.txt', marked, 1);
  expect(run(' --marks judou').stderr).toMatch(/2 punctuated.* 2 failed/);
  expect([read(cwd, 'out/corrected.txt'), read(cwd, 'out/restored.txt')]).toEqual(['校過', '舊校']);
});

test('two sources of one output clash in different shards, and in different runs', () => {
  const { cwd, run } = folderOf({ 'in/a.md': LINE, 'in/a.txt': '天下皆知美之為美' });
  const shardOf = (name, count) => 1 + (parseInt(sha256(name).slice(0, 8), 16) % count);
  const count = [2, 3, 4, 5].find((n) => shardOf('a.md', n) !== shardOf('a.txt', n));
  const [second, first] = ['a.txt', 'a.md'].map((name) =>
    run(` --to txt --overwrite --shard ${shardOf(name, count)}/${count}`),
  );
  expect([first.status, second.status]).toEqual([0, 1]);
  expect(second.stderr).toMatch(/already that of .*a\.md/);
  expect(run(' --to txt --exclude a.md').stderr).toMatch(/1 failed\n.*output of a\.md/);
  expect(bare(read(cwd, 'out/a.txt'))).toContain(LINE);
});

test('standard input is refused at the limit, while more is still coming', async () => {
  const running = launch('punctuate');
  let said = '';
  running.stderr.on('data', (text) => (said += text));
  running.stdin.on('error', () => undefined);
  const piece = Buffer.alloc(2 ** 20, 'a');
  for (let nth = 0; nth < 260; nth++) running.stdin.write(piece);
  expect((await once(running, 'close'))[0]).toBe(1);
  expect(said).toContain('256 MB');
});

test('two batches on one folder, with one or both killed, leave only whole files', async () => {
  const text = bare(PUNCTUATED);
  const sources = Object.fromEntries(
    [8, 1, 1, 3, 1, 1].map((times, nth) => [`in/${nth}.txt`, text.repeat(times).slice(nth)]),
  );
  const outputsIn = (cwd) =>
    Object.fromEntries(
      readdirSync(join(cwd, 'out'))
        .filter((name) => !name.startsWith('judou-'))
        .map((name) => [name, read(cwd, 'out', name)]),
    );
  const alone = folderOf(sources);
  alone.run();
  const wanted = outputsIn(alone.cwd);

  for (let round = 0; round < (SOAK ? 60 : 2); round++) {
    const { cwd, run } = folderOf(sources);
    const both = [0, 1].map(() => launch('punctuate in -o out --threads 1', { cwd }));
    const ends = both.map((one) => once(one, 'exit'));
    const reached = join(cwd, round % 2 ? `out/${round % 5}.txt` : MANIFEST);
    await vi.waitUntil(() => existsSync(reached), { timeout: 100_000, interval: 1 });
    await setTimeout(Math.random() * 100);
    const killed = [1, 2, 0][round % 3];
    for (const one of both.slice(0, killed)) one.kill('SIGKILL');
    const statuses = (await Promise.all(ends)).map(([status]) => status);
    expect(statuses.slice(killed)).toEqual([0, 0].slice(killed));

    const left = Object.entries(outputsIn(cwd)).filter(([name]) => !name.startsWith('.'));
    expect(wanted).toMatchObject(Object.fromEntries(left));
    if (killed < 2) expect(left).toHaveLength(6);
    const { status, stderr } = run();
    expect(status, stderr).toBe(0);
    expect(stderr).toContain(`${left.length} unchanged`);
    expect(outputsIn(cwd)).toEqual(wanted);
    expect(records(read(cwd, MANIFEST))).toHaveLength(6);
  }
});
