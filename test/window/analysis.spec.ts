import { expect, test } from './judou';

test('Analysis keeps its results, and exports the labels that it shows', async ({ judou }) => {
  const page = await judou.start();
  await page.getByRole('link', { name: 'Analysis' }).click();
  await page.getByLabel('Model').selectOption({ label: 'reviews' });
  const review = '停车很方便，服务员态度很好，就是价格太贵了。'.repeat(12);
  await page.getByLabel('Text', { exact: true }).fill(`${review}\n菜很难吃。\n${review}`);
  await page.getByRole('button', { name: 'Classify' }).click();
  const labels = page.getByTitle('Correct the label');
  await labels.first().click();
  await page.getByLabel('dish look').selectOption({ label: 'negative' });
  await expect(labels.first()).toContainText('dish look −');
  await judou.keys('Escape');
  await expect.soft(labels.last()).toContainText('dish look −');

  await judou.command('Settings');
  await page.getByLabel('Language').selectOption('zh-Hant');
  await judou.keys('Escape');
  const column = page.getByRole('columnheader', { name: '標籤' });
  expect.soft((await column.boundingBox()).width).toBeGreaterThan(200);

  await page.getByPlaceholder('篩選').fill('停车');
  await page.getByRole('link').first().click();
  await expect(column).toHaveCount(0);
  await page.getByRole('link', { name: '分析' }).click();
  await expect(page.locator('tbody tr')).toHaveCount(2);
  await judou.look('analysis-chinese');
  const { bytes } = await judou.saving(() => page.getByRole('button', { name: 'JSONL' }).click());
  const lines = bytes.toString().trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).aspects.dish_look.label)).toEqual([
    'negative',
    'negative',
  ]);

  const many = Array.from({ length: 5000 }, (_, nth) => `${nth}${review}`);
  await judou.picking(judou.write('多.txt', many.join('\n')), () =>
    page.getByRole('button', { name: '開啟檔案…' }).click(),
  );
  await page.getByRole('button', { name: '取消' }).click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(page.locator('tbody tr')).toHaveCount(2);
});
