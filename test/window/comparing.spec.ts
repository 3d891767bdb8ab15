import { expect, test } from './judou';

/** A hand never holds the mouse quite still. */
async function doubleClick(page, button) {
  const { x, y, width, height } = await button.boundingBox();
  for (const clickCount of [1, 2]) {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down({ clickCount });
    await page.mouse.move(x + width / 2 + 2, y + height / 2 + 1);
    await page.mouse.up({ clickCount });
  }
}

const BOOK = `客乘丹夜渡，雨風大至，日暮乃止。明旦登山寺，讀《孝經》，遂歸於家。
故曰天子，之孝也。此言天子，之孝矣。蓋天子之孝乎？`;
const OTHER = `客乘舟夜渡，風雨大至；日晚乃止。明旦登山寺，讀孝經，遂還於家！
故曰天子，之孝也。此言天子，之孝矣。蓋天子之孝乎。`;

test('variants keep what was typed, take one decision a double click, and follow a new siglum', async ({
  judou,
}) => {
  const page = await judou.open(judou.write('書.txt', BOOK));
  const button = (name) => page.getByRole('button', { name });
  await judou.command('Add a witness');
  await judou.picking(judou.write('宋.txt', OTHER), () => button('Choose its files').click());
  await page.getByRole('dialog').getByRole('button', { name: 'Collate' }).click();
  await expect(page.getByText('4 of 4 left')).toBeVisible();

  await judou.clickAfter('日暮');
  const kept = page.getByLabel('The note if the base is kept');
  await expect(kept).toHaveValue('「暮」，宋本作「晚」。');
  await kept.fill('「暮」，宋本作「晚」，義同。');
  await judou.clickAfter('客乘丹');
  await expect(kept).toHaveValue('「丹」，宋本作「舟」。');
  await doubleClick(page, button('Adopt the reading'));
  await expect(kept).toHaveValue(/^「雨風」/);
  await doubleClick(page, button('Dismiss the variant'));
  await expect(kept).toHaveValue('「暮」，宋本作「晚」，義同。');
  await expect(page.getByText('2 of 4 left')).toBeVisible();
  await judou.keys('k');
  await expect(page.getByText('1 of 4 left')).toBeVisible();

  await judou.clickAfter('客乘');
  await judou.keys('i');
  await expect(page.locator('.pages .supplied')).toHaveCount(0);
  await judou.clickAfter('日暮');
  await judou.keys('i');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();

  await button('Rename 宋').click();
  await page.getByLabel('Siglum').fill('蜀');
  await judou.look('siglum');
  await judou.keys('Enter');
  await expect(page.getByText('「暮」，蜀本作「晚」，義同。')).toBeVisible();
  await judou.keys('Control+z');
  await expect(button('Rename 宋')).toBeVisible();
});

test('punctuation is compared with another edition’s, and with the book’s own', async ({
  judou,
}) => {
  const page = await judou.open(judou.write('書.txt', BOOK));
  const button = (name) => page.getByRole('button', { name });
  await judou.command('Compare');
  await judou.picking(judou.write('別本.txt', OTHER), () => button('With another edition').click());
  await expect(page.getByText('Places punctuated differently: 5.')).toBeVisible();
  await expect(page.locator('.sides .reading')).toHaveText([/大至，日暮/, /大至；日暮/]);
  await judou.look('compare-readings');
  await doubleClick(page, page.locator('.sides button').last());
  await expect(page.getByText('Places punctuated differently: 4.')).toBeVisible();
  await expect(page.locator('.sides .reading')).toHaveText([/讀《孝經》，/, /讀孝經，/]);

  await judou.keys('Control+f');
  await button('Find phrases punctuated in two ways').click();
  await expect(page.locator('.inconsistent .han')).toHaveText(['天子，之孝', '天子之孝']);
  await judou.look('inconsistent');
  await page.locator('.inconsistent button').click();
  await page.locator('.ways button').last().click();
  await page.getByLabel('Punctuate as').press('Enter');
  await expect(
    page.getByText('Places changed: 2. Already so, and now confirmed: 1.'),
  ).toBeVisible();
  await judou.look('applied');
  await button('Back to the inconsistent phrases').click();
  await expect(page.getByText('None was found.')).toBeVisible();
});

test('Y confirms only the repeats that show, and a ban offers to redo the unread', async ({
  judou,
}) => {
  const lines = [...'甲乙丙丁戊己庚辛壬癸子丑'].map((year) => `${year}年夏國遣使入貢於朝廷也`);
  const page = await judou.open(judou.write('書.txt', lines.join('\n\n')));
  await judou.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setContentSize(1024, 640),
  );
  await judou.command('History');
  await judou.clickAfter('甲年夏國遣');
  await judou.keys('!');
  const places = page.locator('.repeats li');
  await expect(places).toHaveCount(8);
  for (const layout of ['vertical', 'horizontal']) {
    await judou.command('Vertical');
    await expect(page.locator('.repeats.beside')).toHaveCount(Number(layout === 'vertical'));
    for (const place of await places.all()) await expect(place).toBeInViewport({ ratio: 0.99 });
    await judou.look(`repeats-${layout}`);
  }
  await page.locator('.repeats input').first().uncheck();
  await doubleClick(page, page.getByRole('button', { name: 'Fix 7' }));
  await expect(places).toHaveCount(3);
  const fixes = async () => (await judou.shown()).split('遣！').length - 1;
  await expect.poll(fixes).toBe(8);
  await judou.keys('y');
  await expect.poll(fixes).toBe(11);
  await expect(places).toHaveCount(0);

  await judou.command('Accept everything above');
  await page.getByRole('slider', { name: 'Confidence' }).fill('0');
  await page.getByRole('button', { name: 'Accept unread' }).click();
  await judou.sees('。', '.unread');
  await judou.command('House style');
  await page.getByRole('checkbox', { name: '。' }).uncheck();
  await expect(page.locator('.outdated')).toContainText(/now forbids: \d+/);
  await judou.look('outdated');
  await page.getByRole('button', { name: 'Redo them' }).click();
  await expect.poll(() => judou.shown('.mark')).not.toContain('。');
  await expect(page.locator('.outdated')).toHaveCount(0);
});
