import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { COMMAND, judou, launch, output, refusal } from '../support/command';
import { fixture, MANDOKU, PUNCTUATED, read, records, ROOT, scratch } from '../support/files';
import { bare } from '../support/notation';

const LINE = '三人行必有我師焉擇其善者而從之';

test('standard input comes back with marks', () => {
  const text = output('punctuate', { input: `\ufeff${LINE}\r\n` });
  expect(text).toMatch(/^\ufeff三人行.*師焉[，。].*。\r\n$/);
  expect(bare(text)).toBe(`\ufeff${LINE}\r\n`);
});

test('a line of JSONL has the fields of the contract', () => {
  const lines = records(output(['punctuate', fixture('mandoku.txt'), '--to', 'jsonl']));
  expect(Object.keys(lines[2])).toEqual([
    'file',
    'id',
    'page',
    'kind',
    'parent',
    'model',
    'text',
    'marks',
    'doubts',
    'names',
    'level',
    'verse',
    'source',
    'pages',
    'spaces',
  ]);
  expect(lines[0]).toMatchObject({ kind: 'heading', marks: [] });
  expect(lines[2].marks[0]).toEqual({
    at: 2,
    mark: '：',
    confidence: expect.any(Number),
    origin: 'model',
  });
  expect(lines[3]).toMatchObject({ kind: 'note', page: '1-1a', parent: { id: 2, at: 11 } });
});

test('half-width marks are kept, upgraded in place, or redone', () => {
  const input = '子曰.三人行必有我師焉.擇其善者.而從之.';
  const under = (existing) => output(`punctuate --marks stops --existing ${existing}`, { input });
  expect(bare(under('keep'))).toBe(input);
  expect(under('upgrade')).toMatch(/^子曰：三人行必有我師焉.擇其善者.而從之。$/);
  expect(under('redo')).toContain('善者而從');
});

test('bad input names the file and the cause; a wrong call exits with 2', () => {
  const cwd = scratch({ 'empty.txt': '', 'a.txt': LINE });
  expect(refusal('punctuate missing.txt', { cwd })).toContain('missing.txt: no such file');
  expect(refusal('punctuate empty.txt -o out.txt', { cwd })).toContain(
    'empty.txt: the file is empty',
  );
  expect(refusal('punctuate a.txt -o ./a.txt', { cwd })).toContain('never overwrites');
  expect(refusal('punctuate a.txt --device dml', { cwd })).toContain('dml cannot be used');
  expect(refusal('punctuate a.txt --to rtf', { cwd }, 2)).toContain('rtf');
  expect([readdirSync(cwd), read(cwd, 'a.txt')]).toEqual([['a.txt', 'empty.txt'], LINE]);

  cpSync(join(ROOT, 'models', 'punctuation'), join(cwd, 'model'), { recursive: true });
  truncateSync(join(cwd, 'model', 'model.int8.onnx'), 1000);
  expect(refusal('punctuate a.txt --model model', { cwd })).toMatch(/model\.int8\.onnx: .*damaged/);
});

test('a checkout is mirrored, a bad file stops nothing, and only changes are redone', () => {
  const cwd = scratch({
    'in/.git/HEAD.txt': LINE,
    'in/Readme.org': LINE,
    'in/甲/1.txt': MANDOKU,
    'in/2.txt': LINE,
    'in/bad.txt': Buffer.of(0, 1, 0, 0),
  });
  const run = (more = '') => judou(`punctuate in -o out${more}`, { cwd });
  expect(run()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/2 punctuated, 0 unchanged, 2 skipped, 1 failed\n.*bad\.txt/),
  });
  expect(bare(read(cwd, 'out/甲/1.txt'))).toBe(MANDOKU);
  expect(records(read(cwd, 'out/judou-manifest.jsonl'))[0]).toMatchObject({
    file: '2.txt',
    sha256: expect.stringMatching(/^\w{64}$/),
    device: 'cpu',
    options: { to: 'same' },
  });
  expect(read(cwd, 'out/judou-summary.csv')).toContain(`2.txt,${LINE.length},`);
  writeFileSync(join(cwd, 'in/2.txt'), `${LINE}也`);
  expect(run(' --exclude bad.txt')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('1 punctuated, 1 unchanged'),
  });
  expect(run(' --marks judou').stderr).toContain('2 punctuated, 0 unchanged');
});

const corpus = () =>
  scratch(
    Object.fromEntries(
      Array.from({ length: 24 }, (_, nth) => [
        `in/${nth}.txt`,
        bare(PUNCTUATED).repeat(6).slice(nth),
      ]),
    ),
  );
const results = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.startsWith('judou-'))
    .map((name) => [name, read(folder, name)]);

test('a killed run resumes, and shards under GNU Parallel give the same files', async ({
  skip,
}) => {
  const cwd = corpus();
  const killed = launch('punctuate in -o resumed', { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, 'resumed/1.txt')), {
    timeout: 60_000,
    interval: 1,
  });
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  expect(judou('punctuate in -o resumed', { cwd }).stderr).toMatch(
    /[1-9]\d* punctuated, [1-9]\d* unchanged/,
  );
  expect(results(join(cwd, 'resumed'))).toHaveLength(24);

  const { error, status } = spawnSync(
    'parallel',
    [
      process.execPath,
      COMMAND,
      ...'punctuate in -o sharded --threads 1 --shard {}/3 ::: 1 2 3'.split(' '),
    ],
    { cwd },
  );
  skip(Boolean(error) && !process.env.CI, 'GNU Parallel is not installed');
  expect(status).toBe(0);
  expect(results(join(cwd, 'sharded'))).toEqual(results(join(cwd, 'resumed')));
});

test('an export says how much of the source is not its text', () => {
  const file = join(scratch(), '記.md');
  writeFileSync(file, '---\ntitle: 桃花源\n---\n\n晉太元中武陵人捕魚為業\n');
  const said = /3 in headers/;
  expect(judou(['punctuate', file, '--to', 'txt']).stderr).toMatch(said);
  expect(judou(['punctuate', dirname(file), '--to', 'txt', '-o', scratch()]).stderr).toMatch(said);
  expect(judou(['punctuate', file]).stderr).not.toMatch(said);
});
