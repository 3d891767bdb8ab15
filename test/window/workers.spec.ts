import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '../support/processes';
import { expect, fixture, ROOT, test } from './judou';

test.skip(process.platform !== 'linux');

const TEXT = readFileSync(fixture('punctuated.txt'), 'utf8').replace(/\p{P}/gu, '');
const NAMES = Array.from({ length: 14 }, (_, nth) => `${10 + nth}.txt`);

/** The engine as it is on three cores, outside any container. */
const ON_THREE_CORES = `
  const [fs, os] = [require('node:fs'), require('node:os')];
  const { readFileSync } = fs;
  os.availableParallelism = () => 3;
  fs.readFileSync = (path, ...rest) => (path === '/proc/self/cgroup' ? '' : readFileSync(path, ...rest));
  require(${JSON.stringify(join(ROOT, 'dist', 'electron-engine.cjs'))});`;

test('a batch takes every core but one, survives a killed worker, and leaves none', async ({
  judou,
}) => {
  NAMES.forEach((name, nth) => judou.write(`in/${name}`, TEXT.repeat(2).slice(nth)));
  const page = await judou.start();
  await expect(page.getByRole('link', { name: 'Batch' })).toBeVisible();
  await judou.app.evaluate(
    ({ utilityProcess }, engine) => {
      const { fork } = utilityProcess;
      utilityProcess.fork = (path, ...rest) =>
        fork.call(utilityProcess, path.endsWith('engine.cjs') ? engine : path, ...rest);
    },
    judou.write('engine.cjs', ON_THREE_CORES),
  );
  process.kill((await judou.processes('Judou engine'))[0], 'SIGKILL');
  await expect(page.getByText('was started again')).toBeVisible();

  await judou.setUpBatch();
  await page.getByRole('button', { name: 'Add to the queue' }).click();
  const workers = () => judou.processes('Judou inference');
  await expect.poll(async () => (await workers()).length).toBeGreaterThan(1);
  process.kill((await workers())[0], 'SIGKILL');
  await expect(page.locator('.job')).toContainText(
    '14 punctuated, 0 unchanged, 0 skipped, 0 failed',
    // Workers give way to every other program.
    { timeout: 70_000 },
  );
  const command = [
    join(ROOT, 'dist', 'judou.cjs'),
    'punctuate',
    join(judou.folder, 'in', NAMES[3]),
  ];
  expect(readFileSync(join(judou.folder, 'out', NAMES[3]), 'utf8')).toBe(
    execFileSync(process.execPath, command, { encoding: 'utf8', env: judou.env }),
  );

  await expect.poll(workers).toHaveLength(2);
  const left = await workers();
  judou.app.process().kill('SIGKILL');
  await expect.poll(() => left.filter(isAlive)).toEqual([]);
});
