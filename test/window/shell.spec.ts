import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, fixture, test } from './judou';

const drop = (page, name, text) =>
  page.evaluate(
    ([file, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], file));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    [name, text],
  );

async function makeSmall({ app, page }) {
  await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setContentSize(1024, 640),
  );
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(1024);
}

/** What the notices lie over, and the cursor if it is out of sight. */
function covered() {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return [
    ...['header', 'footer', '.pages', '.caret'].filter((one) =>
      meet(boxOf(one), boxOf('.notices')),
    ),
    ...(meet(boxOf('.caret'), boxOf('.pages')) ? [] : ['the cursor']),
  ];
}

test('notices stay with their book, and cover nothing', async ({ judou }) => {
  const page = await judou.open(judou.write('甲.txt', '天下皆知美之為美斯惡已\n'.repeat(60)));
  await makeSmall(judou);
  const alerts = page.getByRole('alert');
  for (const layout of ['horizontal', 'vertical']) {
    await judou.keys(
      'Control+Home',
      ...Array(24).fill(layout === 'vertical' ? 'ArrowLeft' : 'ArrowDown'),
    );
    for (const [nth, name] of ['一', '二', '三'].entries()) {
      await drop(page, `${name}.jsonl`, '{"text":');
      await expect(alerts).toHaveCount(nth + 1);
    }
    await expect.poll(() => page.evaluate(covered)).toEqual([]);
    await judou.look(`notices-${layout}`);
    if (layout === 'vertical') break;
    for (let nth = 0; nth < 3; nth++) await alerts.first().getByRole('button').click();
    await judou.keys('v');
    await expect(page.locator('.pages.vertical')).toBeVisible();
  }
  await expect(alerts.first().locator('samp')).toBeHidden();
  await alerts.first().getByText('Details', { exact: true }).click();
  await expect(alerts.first().locator('samp')).toContainText('JSON');

  await drop(page, '乙.txt', '學而時習之不亦說乎');
  await judou.sees('學而時習之');
  await expect(alerts).toHaveCount(0);

  // Back with a dialog open.
  await judou.keys('c');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(alerts).toHaveCount(3);
  await judou.keys('Control+l');
  await expect(page.locator('h1')).toHaveText('Library');
  await expect(alerts).toHaveCount(0);

  await page.evaluate(() => (location.hash = '#/book/99'));
  await expect(alerts).toContainText('there is no book 99');
  await expect(page.locator('h1')).toHaveText('Library');
});

test('the palette renames, backs up and changes the language, and a restore can be left', async ({
  judou,
}) => {
  const page = await judou.open(fixture('mandoku.txt'));
  await makeSmall(judou);
  await judou.command('rename');
  const title = page.getByLabel('Title', { exact: true });
  await title.fill('　');
  await judou.keys('Control+Enter');
  expect(await title.evaluate((field: HTMLInputElement) => field.validationMessage)).toBe(
    'This cannot be left empty.',
  );
  await title.fill('論語注');
  await judou.keys('Enter');
  await expect(page.locator('h1')).toHaveText('論語注');
  await judou.command('backup');
  await expect(page.getByText('The library is backed up.')).toBeVisible();

  await drop(page, '乙.txt', '學而時習之不亦說乎');
  await expect(page.locator('h1')).toHaveText('乙');
  await judou.keys('Control+l');
  await page.locator('.book', { hasText: '乙' }).getByRole('button', { name: 'Remove' }).click();
  await judou.command('语言 繁体');
  await expect(page.locator('h1')).toHaveText('書庫');
  await judou.keys('Control+f');
  await page.keyboard.insertText('论语');
  await expect(page.locator('.book')).toHaveText([/論語注/]);

  await judou.keys('Control+k');
  await page.keyboard.insertText('恢复');
  await judou.keys('Enter');
  await page.getByRole('listitem').filter({ hasText: '手動' }).getByRole('button').click();
  await expect(page.getByRole('dialog').getByRole('listitem').first()).toHaveText(
    /乙\s*在已移除的書中/,
  );
  await judou.keys('Escape');
  await expect(page.getByRole('dialog', { name: '備份', exact: true })).toBeVisible();
  await judou.look('backups-chinese');
});

test('a dropped table is analysed, and no screen shows jargon until asked', async ({ judou }) => {
  const page = await judou.open(fixture('mandoku.txt'));
  await makeSmall(judou);
  const JARGON = /@\d|CPU|UTF-8|F1|##|`|\.sqlite/;
  for (const title of ['Source and encoding', 'Settings', 'Back up or restore']) {
    await judou.command(title);
    await expect(page.locator('dialog')).toContainText(title.slice(0, 4));
    await expect(page.locator('dialog')).not.toContainText(JARGON, { useInnerText: true });
    await judou.look(`plain-${title.split(' ')[0].toLowerCase()}`);
    await judou.keys('Escape');
  }
  await judou.command('House style');
  await expect(page.getByLabel('Model', { exact: true })).toContainText('Standard model');
  await judou.command('Models');
  const model = page.locator('.model').first();
  await expect(model).toContainText('Suggests stops');
  await expect(page.locator('main')).not.toContainText(JARGON, { useInnerText: true });
  await model.getByText('Details', { exact: true }).click();
  await expect(model.getByRole('heading', { name: 'Data and terms' })).toBeVisible();
  await expect(model).toContainText(/punctuation@\d/);
  await judou.look('model-card');

  const folder = join(judou.folder, 'model');
  cpSync(fixture('format-1/classifier'), folder, { recursive: true });
  const card = '# 甲\n\n**乙** <img src=x> [丙](https://example.org) ![丁](x.png)';
  judou.write('model/README.md', card);
  await judou.picking(folder, () => judou.command('Import a model folder'));
  await expect(page.locator('.arrived strong')).toHaveText('乙');
  await expect(page.locator('.arrived')).toContainText('<img src=x>');
  await expect(page.locator('.arrived :is(img, a)')).toHaveCount(0);

  await page.getByRole('link', { name: 'Analysis' }).click();
  await expect(page.locator('h1')).toHaveText('Analysis');
  await drop(page, '評.csv', 'text\n好吃！\n好吃？\n');
  const corrected = page.locator('td', { hasText: 'corrected' });
  await page.getByTitle('Correct the label').first().click();
  await page.getByRole('dialog').getByLabel('Label').selectOption('negative');
  await expect(corrected).toHaveCount(2);
  await judou.look('withdraw');
  await page.getByRole('button', { name: 'Withdraw my correction' }).click();
  await expect(page.getByRole('button', { name: 'Withdraw my correction' })).toHaveCount(0);
  await judou.keys('Escape');
  await expect(corrected).toHaveCount(0);
  await judou.look('plain-analysis');
});
