import { readFileSync } from 'node:fs';
import { expect, test } from './judou';

const BOOK = readFileSync('test/fixtures/桃花源記.txt', 'utf8');
const EXCERPT = '林盡水源，便得一山。山有小穴，髣髴若有光。便捨船，從口入。';
const COVER = /overs only 「林盡水源便得……便捨船從口入」/;

test('an excerpt is collated, transferred and compared, and its reach is told', async ({
  judou,
}) => {
  const page = await judou.open(judou.write('陶集.txt', BOOK));
  const button = (name) => page.getByRole('button', { name });
  const excerpt = judou.write('類聚.txt', EXCERPT);

  await judou.command('Add a witness');
  await judou.picking(excerpt, () => button('Choose its files').click());
  await page.getByRole('dialog').getByRole('button', { name: 'Collate' }).click();
  await expect(page.locator('.pages .variant')).toHaveText(['口']);
  await expect(page.getByText(COVER)).toBeVisible();
  await judou.look('excerpt-witness');

  await judou.picking(excerpt, () => judou.command('Transfer marks'));
  await expect(page.getByText(/Marks transferred: 6\./)).toHaveText(COVER);

  await judou.command('Compare');
  await judou.picking(excerpt, () => button('With another edition').click());
  await expect(page.locator('p', { hasText: 'punctuated differently: 0.' })).toHaveText(COVER);
  await judou.look('excerpt-compare');
});
