import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, fixture, ROOT, test } from './judou';

const BOOK = fixture('mandoku.txt');

test('marks are transferred, compared, and carried to a revised source', async ({ judou }) => {
  const page = await judou.open(BOOK);
  await judou.picking(fixture('punctuated.txt'), () => judou.command('Transfer marks'));
  await judou.sees('吾日三省吾身：為人謀而不忠乎？', '.transferred');
  await expect(page.locator('.note .suggested').first()).toBeVisible();

  const other = judou.write(
    '別本.txt',
    readFileSync(fixture('punctuated.txt'), 'utf8').replace('鮮矣；', '鮮矣！'),
  );
  await judou.command('Compare');
  await judou.picking(other, () =>
    page.getByRole('button', { name: 'With another edition' }).click(),
  );
  await expect(page.getByText('Places punctuated differently: 1.')).toBeVisible();
  await judou.look('compare');
  await judou.keys('b');
  await judou.sees('鮮矣！不好');

  await judou.select('巧言令色鮮');
  await judou.keys('f');
  const revised = judou.write(
    'revised.txt',
    readFileSync(BOOK, 'utf8')
      .replace(/子曰巧言.*\n/, '')
      .replace('學而第一', '學而篇第一'),
  );
  await judou.command('Source and');
  await judou.picking(revised, () => page.getByRole('button', { name: 'Update source' }).click());
  await expect(page.getByRole('dialog')).toContainText('found no place');
  await page.getByRole('button', { name: 'Open the revised book' }).click();
  await judou.sees('學而篇第一');
  await judou.sees('鮮矣！不好');
});

test('the scan follows the cursor, from images or a PDF', async ({ judou }) => {
  const page = await judou.open(BOOK);
  for (const name of ['1', '2', '10'])
    copyFileSync(join(ROOT, 'resources', 'icon.png'), judou.write(`scans/${name}.png`, ''));
  await judou.command('Page scan');
  await judou.choosing(join(judou.folder, 'scans'));
  await page.getByRole('button', { name: 'Link a folder' }).click();
  await judou.clickAfter('曾子');
  await expect(page.locator('.sheet')).toHaveAttribute('data-page', '2');
  await page.getByLabel('Offset').fill('-1');
  await expect(page.locator('.sheet')).toHaveAttribute('data-page', '1');

  await judou.choosing(
    judou.write('scan.pdf', (await judou.export({ Format: 'PDF', Layout: 'Vertical' })).bytes),
  );
  await page.getByRole('button', { name: 'Unlink' }).click();
  await page.getByRole('button', { name: 'Link a PDF' }).click();
  await expect(page.locator('.sheet')).toHaveAttribute('data-page', '1');
  await judou.look('scan');
});
