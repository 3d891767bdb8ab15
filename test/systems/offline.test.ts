import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { COMMAND } from '../support/command';
import { ROOT, scratch } from '../support/files';
import { CANNOT_WATCH, watch, WATCHED_MS } from '../support/offline';

const PROGRAM = `
  require(${JSON.stringify(join(ROOT, 'dist', 'index.cjs'))}).openJudou().then(async (judou) => {
    console.log(await judou.punctuate('三人行必有我師焉'));
    console.log(await judou.punctuate(await require('fs/promises').readFile('late.txt', 'utf8')));
    judou.close();
  });`;

test.skipIf(CANNOT_WATCH).concurrent.for([
  ['the command', [COMMAND, 'punctuate', 'first.txt', 'late.txt']],
  ['the Node API', ['program.cjs']],
  ['the Node API in a worker thread', ['-e', 'new worker_threads.Worker("./program.cjs")']],
])('%s opens no internet socket and leaves no file', async ([, call], { expect }) => {
  const folder = scratch({ 'first.txt': '三人行必有我師焉', 'program.cjs': PROGRAM });
  // The second text is a pipe, which keeps the program waiting with its model loaded.
  execFileSync('mkfifo', [join(folder, 'late.txt')]);
  const { hasModel, findings, printed } = watch(folder, [process.execPath, ...call]);
  await expect.poll(hasModel, { timeout: 120_000, interval: 500 }).toBe(true);
  await setTimeout(WATCHED_MS);
  await writeFile(join(folder, 'late.txt'), '學而時習之不亦說乎');
  expect(await findings()).toEqual({ sockets: [], files: [] });
  expect(printed.stdout, printed.stderr).toMatch(/三人行，[^]*學而時習之，/);
});
