// However many workers a command has, it writes the same bytes, and leaves none of them behind.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judou, launch } from '../support/command';
import { fixture, PUNCTUATED, read, records, ROOT, scratch, SOAK } from '../support/files';
import { bare } from '../support/notation';
import { childrenOf, isAlive } from '../support/processes';

const TINY = fixture('format-1/adaptation');
const TEXT = bare(PUNCTUATED);
/** No two are alike, so that a result in the wrong place shows. */
const lines = (count, first = 0) =>
  Array.from({ length: count }, (_, nth) => {
    const all = TEXT.replace(/\s/g, '');
    return `${(all + all).slice((first + nth) % all.length).slice(0, 30 + ((nth * 7) % 200))}\n`;
  }).join('');

/** What a call gave with one worker, having given the same with more. */
function alike(call, cwd, more?) {
  const [one, ...others] = (SOAK ? [1, 2, 3] : [1, 3]).map((threads) => {
    const { status, stdout, stderr } = judou([...call(threads), '--threads', threads], { cwd });
    const said = stderr.split('\n').filter((line) => line.startsWith('judou:'));
    return { status, stdout, said, ...more?.(threads) };
  });
  for (const other of others) expect(other).toEqual(one);
  return one;
}

test('a book of several sections is the same for any number of workers', () => {
  const cwd = scratch({ 'long.txt': lines(520), 'short.txt': lines(80) });
  const { stdout } = alike(() => ['punctuate', 'long.txt', '--to', 'jsonl', '--model', TINY], cwd);
  expect(
    records(stdout)
      .map(({ text }) => `${text}\n`)
      .join(''),
  ).toBe(lines(520));
  expect(alike(() => ['punctuate', 'short.txt'], cwd).stdout).toContain('。');
});

test('so is a corpus, with its order, its records and its failures', () => {
  const counts = [30, 1, 12, 2, 1, 25, 3, 1, 8, 1, 1, 20];
  const cwd = scratch({
    ...Object.fromEntries(counts.map((count, nth) => [`in/${10 + nth}.txt`, lines(count, nth)])),
    'in/10-latin.txt': 'no Han here',
    'in/11-header.txt': '# -*- mode: mandoku-view -*-\n#+TITLE: 論語\n',
  });
  const call = ['punctuate', 'in', '--model', TINY];
  const piped = alike(() => call, cwd);
  expect(bare(piped.stdout)).toBe(counts.map(lines).join(''));
  expect(piped.said).toEqual([expect.stringMatching(/10-latin\.txt: .*no Han/)]);

  const filesOf = (threads) => {
    const folder = join(cwd, `out${threads}`);
    const timeless = (name) => [name, read(folder, name).replace(/"time":"[^"]+"/g, '')];
    return Object.fromEntries(readdirSync(folder).map(timeless));
  };
  const mirrored = alike((threads) => [...call, '-o', `out${threads}`], cwd, filesOf);
  expect(mirrored.said[0]).toContain('12 punctuated, 0 unchanged, 1 skipped, 1 failed');
  expect(counts.map((_, nth) => mirrored[`${10 + nth}.txt`]).join('')).toBe(piped.stdout);
});

test('so are an evaluation and a classification', () => {
  const rows = Array.from({ length: 40 }, (_, nth) => ({
    text: PUNCTUATED.replace(/\s/g, '').slice(nth),
    work: `work ${nth % 9}`,
  }));
  const cwd = scratch({
    'gold.jsonl': rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
    'items.txt': lines(130),
  });
  const scores = alike(() => ['evaluate', 'gold.jsonl', '--json', '--model', TINY], cwd);
  expect(Object.keys(JSON.parse(scores.stdout).by.work)).toHaveLength(9);
  const verdicts = alike(() => ['classify', 'reviews', 'items.txt', '--to', 'jsonl'], cwd);
  expect(
    records(verdicts.stdout)
      .map(({ text }) => `${text}\n`)
      .join(''),
  ).toBe(lines(130));
});

test.skipIf(process.platform !== 'linux')(
  'no worker outlives a command that is killed',
  async () => {
    const cwd = scratch({ 'long.txt': lines(4000) });
    const running = launch('punctuate long.txt --threads 2', { cwd, stdio: 'ignore' });
    await expect.poll(() => childrenOf(running.pid), { timeout: 60_000 }).toHaveLength(2);
    const workers = childrenOf(running.pid);
    running.kill('SIGKILL');
    await once(running, 'exit');
    await expect.poll(() => workers.filter(isAlive), { timeout: 60_000 }).toEqual([]);
  },
);

test('a program starts workers for a long text alone, and ends whether it closes them early or never', () => {
  const program = `
    const processes = require('node:child_process');
    const { fork } = processes;
    let forks = 0;
    processes.fork = (...call) => (forks++, fork(...call));
    const options = { threads: 2, model: ${JSON.stringify(TINY)} };
    require(${JSON.stringify(join(ROOT, 'dist/index.cjs'))}).openJudou(options).then(async (judou) => {
      for (const name of ['short.txt', 'short.txt', 'long.txt']) {
        await judou.punctuate(require('node:fs').readFileSync(name, 'utf8'));
        console.log(String(forks));
      }
      const other = await require(${JSON.stringify(join(ROOT, 'dist/index.cjs'))}).openJudou(options);
      const late = other.punctuate(require('node:fs').readFileSync('long.txt', 'utf8'));
      setTimeout(other.close, 300);
      console.log((await late).trim().split('\\n').length + ' lines');
    });`;
  const cwd = scratch({ 'short.txt': lines(40), 'long.txt': lines(100), 'program.cjs': program });
  expect(
    spawnSync(process.execPath, ['program.cjs'], { cwd, encoding: 'utf8', timeout: 100_000 }),
  ).toMatchObject({ status: 0, stdout: '0\n0\n2\n100 lines\n' });
});
