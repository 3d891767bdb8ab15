import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, fixture, test } from './judou';

/** What runs off the window, or out of its own box, where no scrolling reaches it. */
function unreachable() {
  const scrolls = (element, axis) => /auto|scroll/.test(getComputedStyle(element)[axis]);
  const scope = document.querySelector('dialog') ?? document.body;
  const isCut = (element) => {
    let [across, down] = [element, element];
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (outer.matches('.pages')) return false;
      if (scrolls(outer, 'overflowY')) down = outer;
      if (scrolls(outer, 'overflowX') && outer.scrollWidth > outer.clientWidth + 1) across = null;
    }
    if (!across) return true;
    const { left, right, width } = across.getBoundingClientRect();
    const { top, bottom } = down.getBoundingClientRect();
    const squeezed = element.matches('button') && element.scrollWidth > element.clientWidth + 1;
    return (
      width > 0 &&
      (squeezed || left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1)
    );
  };
  return [...scope.querySelectorAll('button, a, input, select, textarea, h1, h2, p, .status')]
    .filter(isCut)
    .map((element) => element.outerHTML.slice(0, 120));
}

test('every command is in the palette, and every screen fits 1024 by 640, even at 150%', async ({
  judou,
}) => {
  test.setTimeout(240_000);
  const page = await judou.open(fixture('mandoku.txt'));
  await judou.keys('Control+,');
  await page.getByLabel('Language').selectOption({ label: '繁體中文' });
  await judou.keys('Escape', 'F1');
  const keyed = await page.locator('dialog .body .grow').allTextContents();
  await judou.keys('Escape');
  const buttons = await page
    .locator('header button:not([aria-haspopup])')
    .evaluateAll((all) => all.map((one) => one.textContent.trim()));
  await judou.keys('Control+k');
  const titles = await page
    .locator('dialog li button')
    .evaluateAll((all) => all.map((one) => one.firstChild.textContent.trim()));
  expect(keyed.length).toBeGreaterThan(50);
  expect(titles).toEqual(expect.arrayContaining([...keyed, ...buttons]));
  await judou.keys('Escape');

  await judou.app.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async () => ({ canceled: true, filePaths: [] });
  });
  const steps = await page.locator('header nav button').allInnerTexts();
  const panels =
    '目次 搜尋 專名索引 批注與校改 歷史 比對標點 異文 書影 分析所選文字 凡例 圖例'.split(' ');
  const dialogs = [...titles.filter((title) => /[^…]…$/.test(title)), '設定', '快捷鍵'];
  const screens = ['批次', '分析', '模型', '書庫'];

  const scale = async (zoom) => {
    await judou.app.evaluate(({ BrowserWindow }, factor) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setContentSize(1024, 640);
      window.webContents.setZoomFactor(factor);
    }, zoom);
    await expect.poll(() => page.evaluate(() => innerWidth)).toBeCloseTo(1024 / zoom, -1);
  };
  const expectToFit = async (title) => {
    const palette = page.getByRole('dialog', { name: '命令面板' });
    await expect(async () => {
      if (await page.locator('dialog').count()) await judou.keys('Escape');
      await judou.keys('Control+k');
      await expect(palette).toBeVisible({ timeout: 2000 });
    }).toPass();
    await page
      .locator('dialog li button')
      .evaluateAll(
        (all, wanted) => all.find((one) => one.firstChild.textContent.trim() === wanted).click(),
        title,
      );
    await expect(palette).toHaveCount(0);
    if (screens.includes(title)) await expect(page.locator('h1')).toHaveText(title);
    // Some of these open the system's dialog instead.
    if (dialogs.includes(title))
      await page.waitForSelector('dialog', { timeout: 500 }).catch(() => undefined);
    await expect.poll(() => page.evaluate(unreachable), { message: title }).toEqual([]);
  };
  await scale(1);
  await expectToFit(panels.at(-2));
  await scale(1.5);
  for (const title of [...steps, ...panels, ...dialogs]) await expectToFit(title);
  for (const title of screens) await expectToFit(title);
  await scale(1);
  for (const title of screens) await expectToFit(title);
});

test('a file whose encoding cannot be told is previewed in each', async ({ judou }) => {
  const page = await judou.start(judou.write('論語.txt', iconv.encode('學而', 'Big5')));
  await page.getByLabel('學而').check();
  await expect(page.getByRole('radio')).not.toHaveCount(1);
  await judou.look('encoding');
  await page.getByRole('dialog').getByRole('button', { name: 'Open', exact: true }).click();
  await judou.sees('學而');

  await judou.picking(
    [
      judou.write('卷1.txt', '天下皆知美之為美'),
      judou.write('卷2.txt', iconv.encode('時習', 'Big5')),
    ],
    () => judou.keys('Control+o'),
  );
  await page.getByLabel('時習').check();
  await judou.keys('Enter');
  await judou.sees('天下皆知美之為美時習');
});

test('refusals, failed files, devices and model cards are in the window’s language', async ({
  judou,
}) => {
  judou.write('in/空.txt', '');
  judou.write('in/一.txt', '天下皆知美之為美');
  const page = await judou.start(judou.write('書影.pdf', '%PDF-1.4'));
  await expect(page.getByRole('alert')).toContainText('書影.pdf: the PDF is damaged');
  await judou.keys('Control+,');
  await page.getByLabel('Language').selectOption({ label: '简体中文' });
  await expect(page.getByRole('option', { name: '处理器（CPU）' })).toBeAttached();
  await judou.keys('Escape');
  await expect(page.getByRole('alert')).toContainText('書影.pdf：PDF');
  await judou.picking(judou.write('空.txt', ''), () => judou.keys('Control+o'));
  await expect(page.getByRole('alert').last()).toContainText('空.txt：文件是空的');

  await page.locator('a[href="#/models"]').click();
  await expect(page.locator('.model').first()).toContainText('为文言文建议');
  await judou.look('models-chinese');
  await page.locator('a[href="#/batch"]').click();
  for (const [nth, folder] of ['in', 'out'].entries()) {
    const button = page.locator('.field button').nth(nth);
    await judou.picking(join(judou.folder, folder), () => button.click());
    await expect(button).toContainText(judou.folder);
  }
  await page.locator('button.primary').click();
  await expect(page.locator('.job')).toContainText('空.txt：文件是空的');
});
