import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { expect, fixture, ROOT, SWITCHES, test } from './judou';

const BOOK = fixture('mandoku.txt');
const COMMAND = join(ROOT, 'dist', 'judou.cjs');

test('a crash of the model, the engine or the page loses nothing', async ({ judou }) => {
  const page = await judou.open(BOOK);
  await judou.clickAfter('吾日三省');
  await judou.keys('!');
  await judou.sees('三省！');
  for (const [name, key, shown] of [
    ['Judou inference', '?', '三省？'],
    ['Judou engine', ';', '三省；'],
  ]) {
    const killed = await judou.processes(name);
    expect(killed).not.toEqual([]);
    for (const pid of killed) process.kill(pid, 'SIGKILL');
    await judou.keys(key);
    await judou.sees(shown);
    // The suggestions are there from before, so only a new process shows that the model is back.
    const others = async () => (await judou.processes(name)).filter((pid) => !killed.includes(pid));
    await expect.poll(others).not.toEqual([]);
  }
  await expect(page.getByRole('alert')).toHaveCount(0);

  // Playwright gives up on a page that has crashed, so the main process looks instead.
  process.kill((await judou.processes('Tab'))[0], 'SIGKILL');
  const state = () =>
    judou.app.evaluate(({ BrowserWindow }) =>
      Promise.race([
        new Promise((resolve) => setTimeout(resolve, 500)),
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(
          `document.querySelector('.caret')?.dataset.at + document.querySelector('.confirmed')?.textContent`,
        ),
      ]),
    );
  await expect.poll(state).toBe('7；');
});

test('an edit that cannot be saved is not shown as made, and is kept for a retry', async ({
  judou,
}) => {
  const page = await judou.open(BOOK);
  const other = new Sqlite(join(judou.home, 'library.sqlite'));
  await judou.clickAfter('吾日三省');
  other.exec(
    "CREATE TRIGGER refuse BEFORE INSERT ON edits BEGIN SELECT raise(FAIL, 'database or disk is full'); END",
  );
  await judou.keys('!');
  await expect(page.getByRole('alert')).toContainText(/Not saved.*disk is full/);
  expect(await judou.shown()).not.toContain('！');
  await judou.look('unsaved');
  other.exec('DROP TRIGGER refuse').close();
  await page.getByRole('button', { name: 'Retry' }).click();
  await judou.sees('三省！');
  expect(
    spawnSync(process.execPath, [COMMAND, 'export'], { env: judou.env, encoding: 'utf8' }).stdout,
  ).toContain('三省！');
});

test('a second launch goes to the first, and a damaged library is set aside and restored', async ({
  judou,
}) => {
  let page = await judou.start();
  await expect(page.getByRole('button', { name: 'Try the sample' })).toBeVisible();
  await once(
    spawn(await judou.app.evaluate(() => process.execPath), [...SWITCHES, ROOT, BOOK], {
      env: judou.env,
    }),
    'exit',
  );
  await judou.suggested();
  await judou.clickAfter('吾日三省');
  await judou.keys('!');
  await judou.sees('三省！');
  await judou.quit();
  await judou.start();
  const backups = join(judou.home, 'backups');
  await expect
    .poll(
      () =>
        existsSync(backups) && readdirSync(backups).some((name) => name.endsWith('daily.sqlite')),
    )
    .toBe(true);
  await judou.quit();

  writeFileSync(join(judou.home, 'library.sqlite'), 'not a library'.repeat(400));
  page = await judou.start();
  await page.getByRole('button', { name: 'Restore a backup' }).click();
  await page.getByRole('button', { name: 'Restore…' }).first().click();
  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  await page.getByRole('link', { name: /論語集解/ }).click();
  await judou.sees('三省！');
  expect(readdirSync(judou.home).join()).toContain('library-damaged-');
});

test('the page has no Node, and the app makes no network request', async ({ judou }) => {
  let heard = 0;
  const server = createServer((_, response) => response.end(String(++heard)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as { port: number }).port}/`;
  const page = await judou.start();
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await judou.suggested();
  expect(requested.length).toBeGreaterThan(0);
  expect(requested.filter((url) => !url.startsWith('judou://app/'))).toEqual([]);

  expect(await page.evaluate(() => [typeof globalThis.require, typeof globalThis.process])).toEqual(
    ['undefined', 'undefined'],
  );
  // Without `no-cors`, a fetch that did reach the server would be rejected all the same.
  const fetching = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'reached',
      () => 'blocked',
    );
  expect(await page.evaluate(fetching, address)).toBe('blocked');
  expect(await page.evaluate((url) => window.open(url) === null, address)).toBe(true);
  expect(
    await judou.app.evaluate(
      ({ net }, url) =>
        net.fetch(url).then(
          () => 'reached',
          () => 'blocked',
        ),
      address,
    ),
  ).toBe('blocked');
  expect(heard).toBe(0);
  expect(await (await fetch(address)).text()).toBe('1');
  server.close();
  expect(judou.errors.splice(0).join()).toContain('Content Security Policy');
});

test('the same app works in a browser, through judou serve', async ({ judou }) => {
  const server = spawn(process.execPath, [COMMAND, 'serve', BOOK], { env: judou.env });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  });
  try {
    judou.page = await browser.newPage({ locale: 'zh-TW' });
    judou.page.on('pageerror', (error) => judou.errors.push(error.message));
    await judou.page.goto(String((await once(server.stdout, 'data'))[0]));
    await judou.suggested();
    await judou.clickAfter('吾日三省');
    await judou.keys('!', 'v');
    await judou.sees('三省！');
    await judou.page.reload();
    await judou.sees('三省！');
    await expect(judou.page.getByRole('button', { name: '交稿' })).toBeVisible();
    await judou.look('browser');
    await judou.page.getByRole('button', { name: '更多' }).click();
    await judou.page.getByRole('menuitem', { name: '使用指南' }).click();
    await judou.page.getByRole('link', { name: '入門' }).click();
    await judou.page.locator('article img').evaluate((image) => image.decode());
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'exit');
  }
});
