import { readFileSync } from 'node:fs';
import { expect, fixture, test } from './judou';

/** Read backwards, it leaves any model in doubt. */
const BARE = [...readFileSync(fixture('punctuated.txt'), 'utf8').replace(/\P{sc=Han}/gu, '')]
  .reverse()
  .join('');
const FORMULAS = ['春正月', '夏四月', '秋七月', '冬十月'].map(
  (month) => `${month}夏國遣使入貢於朝`,
);

test('a review takes readings, repeats a fix, and goes on to later passes', async ({ judou }) => {
  const page = await judou.open(judou.write('書.txt', [...FORMULAS, BARE].join('\n')));
  const count = async (selector) =>
    Number((await page.locator(selector).innerText()).replace(/\D/g, ''));

  await judou.clickAfter('春正月夏國遣');
  await judou.keys('!');
  await expect(page.locator('.repeats li')).toHaveCount(3);
  await page.locator('.repeats input').last().uncheck();
  await judou.look('repeats');
  await judou.keys('y');
  const fixes = async () => (await judou.shown()).split('遣！').length - 1;
  await expect.poll(fixes).toBe(3);
  await expect(page.locator('.repeats')).toHaveCount(0);
  await judou.keys('Control+z');
  await expect.poll(fixes).toBe(1);

  await judou.keys('r');
  const [doubts, errors] = [await count('.doubts'), await count('.expected')];
  await page.getByRole('slider', { name: 'Gaps to read' }).fill('0.3');
  await expect.poll(() => count('.doubts')).toBeGreaterThan(doubts);
  expect(await count('.expected')).toBeLessThan(errors);

  await page.locator('.pages').focus();
  await expect(async () => {
    await judou.keys('n');
    await expect(page.locator('.readings button')).toHaveCount(3, { timeout: 300 });
  }).toPass({ intervals: [0] });
  await judou.look('readings');
  const stop = await page.locator('.readings button').nth(1).locator('mark').innerText();
  const stops = () => page.locator('.mark.confirmed').getByText(stop).count();
  const before = await stops();
  await judou.keys('z');
  await judou.command('History');
  await expect(page.locator('.places li').first()).toContainText('Move a mark (2)');
  expect(await stops()).toBe(before + 1);
  await judou.keys('Control+z');
  await expect.poll(stops).toBe(before);

  await page.locator('.pages').focus();
  await judou.keys('m');
  await expect(page.getByRole('button', { pressed: true, name: 'Choice of stop' })).toBeVisible();
  await expect(page.locator('.readings')).toHaveCount(0);
});
