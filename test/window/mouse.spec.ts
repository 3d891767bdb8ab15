// The pointer moves between press and release here, as a hand's does.
import { readFileSync } from 'node:fs';
import { expect, fixture, test } from './judou';

const BARE = readFileSync(fixture('punctuated.txt'), 'utf8').replace(/\P{sc=Han}/gu, '');

test('a press at the edge of the page leaves it still', async ({ judou }) => {
  const page = await judou.open(judou.write('書.txt', `${BARE.slice(0, 600)}\n`.repeat(6)));
  const { mouse } = page;
  const pages = page.locator('.pages');
  const scrolled = () => pages.evaluate(({ scrollTop, scrollLeft }) => scrollTop - scrollLeft);
  const selected = () =>
    page.evaluate(() => [...(CSS.highlights.get('selected') ?? [])].join('').length);
  const frames = () =>
    page.evaluate(async () => {
      for (let left = 8; left > 0; left--) await new Promise(requestAnimationFrame);
    });

  for (const vertical of [false, true]) {
    if (vertical) await judou.keys('v');
    await expect(page.locator('.pages.vertical')).toHaveCount(Number(vertical));
    await frames();
    await pages.evaluate((element) => element.scrollTo(-500, 500));
    await frames();
    const before = await scrolled();
    const { x, y, width, height } = await pages.boundingBox();
    const [across, down] = vertical ? [0, 1] : [1, 0];
    const edges = vertical
      ? [x + 14, x + width - 14].map((edge) => [edge, y + height / 2])
      : [y + 14, y + height - 14].map((edge) => [x + width / 2, edge]);
    for (const [left, top] of edges)
      for (const [reach, least, most] of [
        [3, 0, 0],
        [66, 1, 5],
      ]) {
        await mouse.move(left, top);
        await mouse.down();
        await frames();
        await mouse.move(left + across * reach, top + down * reach, { steps: 3 });
        await frames();
        await mouse.up();
        expect(await scrolled()).toBe(before);
        await expect.poll(selected).toBeGreaterThanOrEqual(least);
        expect(await selected()).toBeLessThanOrEqual(most);
      }

    // Beyond the edge, the page follows.
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(vertical ? x + width + 40 : x + width / 2, y - 20, { steps: 3 });
    await expect.poll(scrolled).toBeLessThan(before);
    await mouse.up();
  }
});

test('the context menu marks, moves and deletes', async ({ judou }) => {
  const page = await judou.open(judou.write('書.txt', '子曰學而時習之不亦說乎有朋自遠方來'));
  await judou.resize(1024, 640);
  const { mouse } = page;
  const menu = page.getByRole('menu');
  const choose = (name) => menu.getByRole('menuitem', { name, exact: true }).click();
  const openAfter = async (text) => {
    const { x, y } = await judou.pointAfter(text);
    await mouse.move(x, y);
    await mouse.down({ button: 'right' });
    await mouse.move(x + 1, y + 1);
    await mouse.up({ button: 'right' });
    await expect(menu).toBeVisible();
  };

  await openAfter('有朋');
  await choose('！');
  await judou.sees('有朋！');
  await openAfter('有朋');
  await judou.look('context-menu');
  await choose('Forward');
  await choose('Forward');
  await judou.sees('有朋自遠！');
  await judou.keys('Escape');
  await expect(menu).toHaveCount(0);

  const [from, to] = [await judou.pointAfter('不'), await judou.pointAfter('不亦說')];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
  await mouse.up();
  await openAfter('不亦');
  await judou.look('context-menu-selection');
  await choose('Put 《》 on the selection');
  await judou.sees('不《亦說》');
  await openAfter('不亦說');
  await menu.getByRole('group', { name: 'Move 》' }).getByText('Backward').click();
  await judou.sees('不《亦》說');
  await choose('Delete the pair');
  await judou.sees('不亦說');

  // The second click of a double click does not accept the next mark unseen.
  const confirmed = () => page.locator('.mark.confirmed').count();
  await judou.clickAfter('子曰學而時習之');
  await judou.keys(',');
  await judou.sees('時習之，');
  const before = await confirmed();
  await page.getByRole('button', { name: /^Accept/ }).dblclick();
  await judou.keys('Home', 'ArrowRight', '/');
  await judou.sees('子、');
  expect(await confirmed()).toBe(before + 1);

  await openAfter('說乎');
  await choose('This paragraph');
  await choose('Split the paragraph here');
  await expect(page.locator('.paragraph')).toHaveCount(2);

  // The keys are the text's again, and can open the menu too.
  await judou.clickAfter('學而');
  await judou.keys('ContextMenu');
  await choose('Comment…');
  await page.getByRole('dialog').getByRole('textbox').fill('待考');
  await judou.keys('Escape');
  await expect(page.locator('.pages')).toBeFocused();
  await judou.keys('c');
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('待考');
  await page.getByRole('button', { name: 'Save' }).click();
  await judou.keys(';');
  await judou.sees('學而；');
});
