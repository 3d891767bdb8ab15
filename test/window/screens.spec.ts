import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, fixture, test } from './judou';

test('the library: sample, paste, drop, rename, remove, languages and themes', async ({
  judou,
}) => {
  const page = await judou.start();
  await expect(page.getByRole('button', { name: 'Try the sample' })).toBeVisible();
  await judou.look('welcome');
  await page.getByRole('button', { name: 'Try the sample' }).click();
  await judou.suggested();
  await judou.keys('F1');
  await judou.look('shortcuts');
  await judou.keys('Escape', 'Control+n');
  await page.getByLabel('Text', { exact: true }).last().fill('<img src=x>天下皆知美之為美斯惡已');
  await page.getByRole('button', { name: 'Make a book' }).click();
  await judou.sees('<img src=x>天下');
  await judou.picking(
    [judou.write('卷10.txt', '其後十卷之文也'), judou.write('卷2.txt', '此第二卷之文也')],
    () => judou.keys('Control+o'),
  );
  await judou.sees('此第二卷之文也其後');
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['%PDF-1.4'], '書影.pdf'));
    window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await expect(page.getByRole('alert')).toContainText('書影.pdf: the PDF is damaged');
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await judou.keys('Control+l');
  await expect(page.locator('.book')).toHaveCount(3);
  await page.getByLabel('Search titles').fill('世說');
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Title', { exact: true }).fill('世說新語選注');
  await judou.keys('Enter');
  await page.getByRole('button', { name: 'Remove' }).click();
  await page.getByText('Removed books').click();
  await page.getByRole('button', { name: 'Put back' }).click();
  await page.getByLabel('Search titles').fill('');
  await judou.look('library');
  const menus = () =>
    judou.app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().items.flatMap(({ label, submenu }) => [
        label,
        ...submenu.items.flatMap((item) => item.submenu?.items.map((inner) => inner.label) ?? []),
      ]),
    );
  await page.getByRole('link', { name: /世說新語選注/ }).click();
  await expect.poll(menus).toEqual(expect.arrayContaining(['File', 'Decide', '世說新語選注']));

  await judou.command('Legend');
  await judou.keys('Control+,');
  await judou.look('settings');
  await page.getByLabel('Theme').selectOption({ label: 'Dark' });
  await page.getByLabel('Language').selectOption({ label: '简体中文' });
  await expect(page.getByRole('dialog')).toContainText('设置');
  await page.getByLabel('语言').selectOption({ label: '繁體中文' });
  await judou.keys('Escape');
  await expect.poll(menus).toContain('檔案');
  await judou.look('dark');
});

test('a batch is queued, paused, cancelled and reviewed', async ({ judou }) => {
  judou.write('in/甲/一.txt', '天下皆知美之為美斯惡已');
  judou.write('in/壞.txt', Buffer.from([0, 1, 2, 3]));
  const page = await judou.start();
  await judou.setUpBatch();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Add to the queue' }).dblclick();
  await page
    .locator('.job')
    .filter({ hasText: 'Paused' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(page.locator('.job')).toHaveText([
    /1 punctuated, 0 unchanged, 0 skipped, 1 failed/,
    /Cancelled/,
  ]);
  expect(readFileSync(join(judou.folder, 'out/甲/一.txt'), 'utf8')).toMatch(/^天下.*[，。]/);
  await judou.look('batch');
  await page.getByRole('button', { name: 'Review' }).click();
  await judou.sees('天下皆知');
});

test('texts are classified, and a label is corrected and exported', async ({ judou }) => {
  const page = await judou.open(
    judou.write('詩.txt', '白日依山盡，黃河入海流。欲窮千里目，更上一層樓。'),
  );
  await judou.command('Classify the');
  await expect(page.locator('section tbody tr')).toHaveCount(4);
  await judou.look('verse');

  await judou.command('Analysis');
  await expect(page.getByText('On classical prose it is a guess')).toBeVisible();
  await page.getByLabel('Model').selectOption({ label: 'reviews' });
  await judou.picking(
    judou.write(
      '評論.csv',
      'id;content\na;=停车很方便，服务员态度很好，就是价格太贵了。\nb;\nc;菜很难吃，环境又脏又吵，不会再来了。\n',
    ),
    () => page.getByRole('button', { name: 'Open a file' }).click(),
  );
  await expect(page.locator('tbody tr')).toHaveCount(3);
  await expect(page.locator('.bar.major')).toHaveCount(6);
  await judou.look('analysis');
  await page.getByTitle('Correct the label').first().click();
  await page.getByLabel('dish look').selectOption({ label: 'negative' });
  await judou.look('correction');
  await judou.keys('Escape');
  await page.getByLabel('Filter').fill('停车');
  const table = (
    await judou.saving(() => page.getByRole('button', { name: 'Export CSV' }).click())
  ).bytes.toString();
  expect(table.trim().split('\n').slice(1)).toEqual([expect.stringMatching(/^a,'=停车/)]);
  const corrections = await judou.saving(() =>
    page.getByRole('button', { name: 'Export my corrections' }).click(),
  );
  expect(JSON.parse(corrections.bytes.toString())).toMatchObject({
    content: expect.stringContaining('停车'),
    dish_look: 'negative',
  });
});

test('the model learns a house habit from confirmed text, and can be rolled back', async ({
  judou,
}) => {
  // This editor ends every clause with a semicolon, which the shipped model never would.
  const page = await judou.open(
    judou.write(
      '別裁.txt',
      readFileSync(fixture('punctuated.txt'), 'utf8')
        .replace(/[，。？！]/g, '；')
        .repeat(4),
    ),
  );
  await judou.command('Models');
  await page.getByRole('button', { name: 'Learn from my corrections' }).click();
  await page.getByRole('button', { name: 'Learn', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('Confirm some passages');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await judou.keys('Escape');
  await page.goBack();
  await judou.suggested();
  await expect(async () => {
    await judou.keys('Shift+Enter', 'Shift+Enter');
    await expect(page.locator('.status')).toContainText('100% decided', { timeout: 300 });
  }).toPass({ timeout: 60_000, intervals: [0] });

  await judou.command('Models');
  await page.getByRole('button', { name: 'Learn from my corrections' }).click();
  await expect(page.getByRole('checkbox')).toBeChecked();
  await page.getByRole('button', { name: 'Learn', exact: true }).click();
  await judou.keys('Escape');
  await expect(page.getByText('Learning was stopped')).toBeVisible();
  await expect(page.locator('.model').first()).toContainText('The default');
  await page.getByRole('button', { name: 'Learn from my corrections' }).click();
  await page.getByRole('button', { name: 'Learn', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('is now the default');
  await judou.keys('Escape');
  const mine = page.locator('.model').filter({ hasText: /Yours/ });
  await expect(mine).toContainText('The default');
  await expect(page.locator('svg circle title')).toHaveCount(1);
  await judou.look('models');
  const exported = await judou.saving(() => mine.getByRole('button', { name: 'Export' }).click());
  await page.getByRole('button', { name: 'Make it the default' }).click();
  await expect(page.locator('.model').first()).toContainText('The default');
  await judou.picking(exported.path, () =>
    page.getByRole('button', { name: 'Import a zip' }).click(),
  );
  await expect(mine.getByRole('heading')).toHaveText(['My model', 'My model (2)']);
  await expect(page.getByText('Imported as “My model (2)”')).toBeVisible();
  await expect(mine.last()).toBeInViewport();
  await judou.look('model-imported');
});
