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
    .locator('header button')
    .evaluateAll((all) => all.map((one) => one.title || one.textContent.trim()));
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
  const run = async (title) => {
    await judou.keys('Control+k');
    await page.locator('dialog li button').nth(titles.indexOf(title)).click();
  };
  const expectToFit = async (name) => {
    for (const zoom of [1, 1.5]) {
      await judou.app.evaluate(({ BrowserWindow }, factor) => {
        const [window] = BrowserWindow.getAllWindows();
        window.setContentSize(1024, 640);
        window.webContents.setZoomFactor(factor);
      }, zoom);
      await expect.poll(() => page.evaluate(() => innerWidth)).toBeCloseTo(1024 / zoom, -1);
      await expect.soft
        .poll(() => page.evaluate(unreachable), { message: `${name} at ${zoom}`, timeout: 3000 })
        .toEqual([]);
    }
  };
  const panels = await page
    .locator('header button[aria-pressed]')
    .evaluateAll((all) => all.map((one) => one.title).filter(Boolean));
  const screens = ['書庫', '批次', '分析', '模型'];
  for (const title of [...panels, ...titles.filter((one) => one.endsWith('…')), '設定', '快捷鍵']) {
    await run(title);
    await expectToFit(title);
    if (await page.locator('dialog').count()) await judou.keys('Escape');
  }
  for (const title of screens) {
    await judou.keys('Control+k');
    await page.locator('dialog li button').getByText(title).first().click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await expectToFit(title);
  }
});

test('a file whose encoding cannot be told is previewed in each, and refusals are in Chinese', async ({
  judou,
}) => {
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
