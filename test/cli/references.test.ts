import { once } from 'node:events';
import { existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { judou, launch, output, refusal } from '../support/command';
import { PUNCTUATED, read, scratch } from '../support/files';

const bare = (text) => text.replace(/[^\p{sc=Han}\n]/gu, '');
/** Read backwards it leaves any model in doubt, so only a reference can tell its marks. */
const ODD = [...bare(PUNCTUATED).replaceAll('\n', '')].reverse().join('').slice(0, 210);
const ODD_MARKED = ODD.replace(/(.{3})(.{4})/g, '$1，$2。');

const cwd = scratch({
  'refs/論語.md': `# 論語\n\n## 學而\n\n${PUNCTUATED.replaceAll('\n', '\n\n')}`,
  'refs/corpus.jsonl': `${JSON.stringify({ work: '<b>倒書', text: ODD_MARKED })}\n`,
  'refs/山居錄.txt': '松風入戶，竹月當窗。客來煮茗，客去焚香。',
  'refs/壞.docx': 'PK',
  '札記.txt': `𠀀論語曰學而時習之（注）不亦悅乎有朋自遠方來此之謂也\n${ODD.slice(0, 21)}`,
  '倒.txt': ODD,
  'gold.jsonl': `${JSON.stringify({ work: '別本', text: ODD_MARKED })}\n`,
  'same.jsonl': `${JSON.stringify({ work: '<b>倒書', text: ODD_MARKED })}\n`,
});
const indexing = judou('index refs -o refs.index', { cwd });
const run = (call) => output(`${call} --references refs.index`, { cwd });

test('indexing lists a bad file, keeps the rest, and skips them the next time', () => {
  expect(indexing).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/壞.docx[^]*3 files added/),
  });
  expect(judou('index refs -o refs.index', { cwd }).stderr).toContain('3 unchanged');
  expect(refusal('index refs -o 倒.txt', { cwd })).toContain('倒.txt: it is not an index');
  expect(refusal('punctuate 倒.txt --references 無', { cwd })).toContain(
    '無: there is no such index',
  );
  expect(refusal('punctuate 倒.txt --references refs.index -o refs.index', { cwd })).toContain(
    'refs.index',
  );
});

test('the report gives sources and differences, counted as a collation counts them', () => {
  const [first] = JSON.parse(run('parallels 札記.txt --json')).parallels;
  expect(first).toMatchObject({
    ...{ start: 4, end: 20, work: '論語', section: '學而' },
    text: '學而時習之，不亦說乎？有朋自遠方來，',
    variants: [{ start: 12, end: 13, base: '悅', reading: '說', kind: 'change' }],
  });
  expect(run('parallels 札記.txt')).toContain('「悅」，《論語·學而》作「說」。');
  expect(run('parallels 札記.txt --to html')).toMatch(/不亦<b>悅<\/b>乎[^]*&lt;b&gt;倒書/);
  expect(JSON.parse(run('parallels refs/論語.md --json')).parallels).toEqual([]);
});

test('references improve the marks, but never those of their own work', () => {
  const score = (printed) => JSON.parse(printed).break.f1;
  const alone = score(output('evaluate gold.jsonl --json', { cwd }));
  expect(score(run('evaluate gold.jsonl --json'))).toBeGreaterThan(alone + 10);
  expect(score(run('evaluate same.jsonl --json'))).toBe(alone);
});

test('a named work gets its 《》', () => {
  const call = 'punctuate --text 余嘗過之山居錄云松風入戶竹月當窗客來煮茗客去焚香其趣可想也';
  expect(run(call)).toMatch(/《山居錄》云：「?松風入戶，竹月當窗。客來煮茗，客去焚香。/);
});

test('a quotation of a named work runs as far as its source does', () => {
  const text = '古之學者為己故論語云學而時習之不亦說乎有朋從遠方來不亦樂乎此言為學之序也';
  expect(run(`punctuate --text ${text}`)).toMatch(/云：「學而[^「」]*不亦樂乎？?」/);
});

test('the result is the same on any number of cores, and a batch follows the index', () => {
  const folder = scratch({
    'in/甲.txt': `${ODD}\n`.repeat(45),
    'in/乙.txt': `${ODD}\n`.repeat(20),
    '乙本.txt': ODD_MARKED,
  });
  const options = { cwd: folder };
  const batch = (threads) =>
    judou(`punctuate in -o out${threads} --references index --threads ${threads}`, options).stderr;
  output(['index', join(cwd, 'refs', '論語.md'), '-o', 'index'], options);
  batch(1);
  const before = read(folder, 'out1', '甲.txt');
  expect(batch(1)).toContain('2 unchanged');
  output('index 乙本.txt -o index', options);
  for (const threads of [1, 2]) expect(batch(threads)).toContain('2 punctuated');
  for (const name of ['甲.txt', '乙.txt'])
    expect(read(folder, 'out2', name)).toBe(read(folder, 'out1', name));
  expect(read(folder, 'out1', '甲.txt')).not.toBe(before);
  expect(bare(read(folder, 'out1', '甲.txt'))).toBe(bare(before));
});

test('a kill during indexing loses only the file in hand', async () => {
  const folder = scratch({ '札記.txt': ODD });
  for (let nth = 0; nth < 12; nth++)
    writeFileSync(join(folder, `書${nth}.md`), `${ODD_MARKED}\n\n`.repeat(150));
  const call = 'index . -o ./.index';
  const child = launch(call, { cwd: folder });
  const log = join(folder, '.index-wal');
  while (child.exitCode === null && !(existsSync(log) && statSync(log).size > 400_000))
    await setTimeout(5);
  child.kill('SIGKILL');
  expect((await once(child, 'exit'))[1]).toBe('SIGKILL');
  const { stderr, status } = judou(call, { cwd: folder });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/, [1-9]\d* unchanged/)]);
  const { parallels } = JSON.parse(
    output('parallels 札記.txt --references .index --json', { cwd: folder }),
  );
  expect(parallels[0].others).toHaveLength(11);
});
