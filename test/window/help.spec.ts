import { expect, test } from './judou';

test('Help shows the guide in the window’s language, and the book keeps its place', async ({
  judou,
}) => {
  const page = await judou.start();
  await judou.resize(1024, 640);
  const help = page.getByRole('dialog');
  const heading = (name) => help.getByRole('heading', { name, exact: true });
  const pictureWidth = () => help.getByRole('img').evaluate((image) => image.naturalWidth);

  await page.getByRole('button', { name: 'Help' }).click();
  await help.getByRole('link', { name: 'Opening a book' }).click();
  await help.getByRole('link', { name: 'House style' }).click();
  await expect(heading('House style')).toBeInViewport();
  await expect(help.getByRole('cell', { name: 'Delete the mark' })).toBeAttached();
  await judou.keys('Escape');

  await page.getByRole('button', { name: 'Try the sample' }).click();
  await judou.suggested();
  await judou.clickAfter('寒雪日');
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Help' }).click();
  await expect(heading('Punctuation')).toBeVisible();
  await help.getByRole('button', { name: 'Getting started' }).click();
  await expect.poll(pictureWidth).toBeGreaterThan(0);
  await judou.look('help');
  await judou.keys('?', 'Escape', '!');
  await judou.sees('寒雪日！');

  await judou.command('简体中文');
  const choose = () =>
    judou.app.evaluate(({ Menu }) => {
      const menu = Menu.getApplicationMenu().items.find(({ label }) => label === '帮助');
      const guide = menu?.submenu.items.find(({ label }) => label === '帮助：使用指南');
      if (guide?.enabled) guide.click();
      return guide?.enabled;
    });
  await expect.poll(choose).toBe(true);
  await expect(heading('入门')).toBeVisible();
  await expect.poll(pictureWidth).toBeGreaterThan(0);
  await help.getByRole('button', { name: '标点', exact: true }).click();
  await judou.look('help-simplified');
});
