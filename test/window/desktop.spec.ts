import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, fixture, test } from './judou';

const BOOK = fixture('mandoku.txt');

test('an engine that keeps crashing is reported, and started again when asked', async ({
  judou,
}) => {
  const page = await judou.open(BOOK);
  await judou.clickAfter('吾日三省');
  await judou.keys('!');
  await judou.sees('三省！');
  const killed = [];
  const fresh = async () =>
    (await judou.processes('Judou engine')).filter((pid) => !killed.includes(pid));
  while (killed.length < 3) {
    await expect.poll(fresh).toHaveLength(1);
    killed.push(...(await fresh()));
    process.kill(killed.at(-1), 'SIGKILL');
    if (killed.length === 1) await expect(page.getByText('was started again')).toBeVisible();
  }
  await expect(page.getByRole('heading', { name: 'The engine keeps stopping' })).toBeVisible();
  expect(await fresh()).toEqual([]);
  expect(readFileSync(join(judou.home, 'crashes.log'), 'utf8').match(/engine:/g)).toHaveLength(3);
  await judou.look('halted');
  await page.getByRole('button', { name: 'Start it again' }).click();
  await page.getByRole('link', { name: /論語集解/ }).click();
  await judou.sees('三省！');
});

test('on a Mac, menus leave the book alone behind a dialog, and a field has its own undo', async ({
  judou,
}) => {
  const page = await judou.open(BOOK);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'platform', { value: 'MacIntel' }),
  );
  await page.reload();
  await judou.suggested();
  await judou.clickAfter('吾日三省');
  await judou.keys('!', 'Control+z', 'Control+k');
  await judou.sees('三省！');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  const undo = (click = false) =>
    judou.app.evaluate(({ Menu }, clicked) => {
      const lines = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
      const line = lines.find(({ label }) => label === 'Undo');
      if (clicked) line.click();
      return line.role ?? (line.enabled ? line.accelerator : 'disabled');
    }, click);
  await expect.poll(undo).toBe('CmdOrCtrl+z');
  await judou.keys('Meta+k');
  await expect.poll(undo).toBe('undo');
  await judou.keys('Escape', 'F1');
  await expect.poll(undo).toBe('disabled');
  await undo(true);
  await judou.look('shortcuts-mac');
  await judou.keys('Escape');
  await judou.clickAfter('吾日三');
  await judou.keys('?');
  await judou.sees('三？省！');
  await undo(true);
  await judou.sees('三省！');
});

test('dialogs open in the last folder, and a backup goes to a second one and is restored', async ({
  judou,
}) => {
  const [book, second] = [
    judou.write('書/老子.txt', '天下皆知美之為美斯惡已'),
    judou.write('乙/_', ''),
  ];
  let page = await judou.start();
  await judou.picking(dirname(book), () =>
    page.getByRole('button', { name: 'Open a folder' }).click(),
  );
  await judou.suggested();
  await judou.quit();
  expect(readdirSync(join(judou.home, 'backups'))).toEqual([expect.stringContaining('daily')]);

  page = await judou.open(book);
  await judou.command('Back up or restore');
  await judou.picking(dirname(second), () =>
    page.getByRole('button', { name: 'another disk' }).click(),
  );
  const copy = page.getByRole('listitem').filter({ hasText: 'Second folder' });
  await expect(copy).toContainText('Made by you');
  expect(await judou.app.evaluate(() => globalThis.asked.defaultPath)).toBe(dirname(book));
  await judou.look('backups');
  await judou.keys('Escape');
  await judou.clickAfter('天下皆');
  await judou.keys('!');
  await judou.sees('皆！');
  await judou.command('House style');
  await page.getByLabel('Names and terms').fill('天下');
  await judou.keys('Tab');

  const [daily] = readdirSync(join(judou.home, 'backups'));
  writeFileSync(join(judou.home, 'backups', daily), 'spoilt'.repeat(400));
  await judou.command('Back up or restore');
  await page.getByRole('button', { name: 'Restore…' }).last().click();
  await expect(page.getByRole('alert')).toContainText('damaged');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await copy.getByRole('button').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /老子\s*Edits: 1 · Terms: 1/,
  ]);
  await judou.look('restore');
  await page.getByRole('button', { name: 'Restore', exact: true }).click();
  await expect(page.getByText('The backup is restored.')).toBeVisible();
  await page.getByRole('link', { name: /老子/ }).click();
  await judou.sees('天下皆知');

  await judou.app.evaluate(({ session }) =>
    session.defaultSession.prependOnceListener('will-download', (_, item) =>
      item.once('done', () => (globalThis.asked = item.getSaveDialogOptions())),
    ),
  );
  await judou.export({});
  expect(dirname(await judou.app.evaluate(() => globalThis.asked.defaultPath))).toBe(
    dirname(second),
  );
});
