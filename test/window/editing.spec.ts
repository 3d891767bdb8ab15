// Features used together, by the keys, as an editor would.
import { expect, test } from './judou';

const SPEECH =
  '孔子曰吾十有五而志于學三十而立四十而不惑\n五十而知天命六十而耳順七十而從心所欲不踰矩\n孔子作春秋孝經曰身體髮膚受之父母不敢毀傷\n';
const OWN = '.confirmed, .unread, .source';

test('pairs, spans and divisions leave one another whole', async ({ judou }) => {
  const page = await judou.open(judou.write('語.txt', SPEECH));
  const quotes = async () =>
    (await judou.shown('.mark')).split('作')[0].replace(/[^「」『』]/g, '');
  await judou.clickAfter('孔子曰');
  await judou.keys('[');
  await judou.clickAfter('不踰矩');
  await page.getByRole('button', { name: 'Other marks' }).click();
  await page.getByRole('menuitem', { name: 'Insert 」' }).click();
  await expect.poll(quotes).toBe('「」');
  await judou.command('Insert ……');
  await judou.sees('……');
  await judou.keys('Control+z', 'Shift+x');
  await expect.poll(() => judou.shown(OWN)).not.toContain('」');

  await judou.select('耳順');
  await judou.keys('e');
  await page.getByLabel('Read instead').fill('耳聰');
  await judou.keys('Control+Enter');
  await judou.select('七十');
  await judou.keys('t');
  await judou.sees('六十而（耳順）〔耳聰〕七十而');
  await expect(page.locator('.note')).toContainText('七十');
  await judou.select('而耳');
  await judou.keys('e');
  await expect(page.getByLabel('Read instead')).toHaveValue('');
  await judou.keys('Control+Enter');
  await expect(page.getByRole('dialog')).toContainText('（耳順）〔耳聰〕');
  await judou.look('replace');
  await page.getByRole('button', { name: 'Replace' }).click();
  await judou.sees('六十（而耳順）〔聰〕');

  await judou.select('孝經');
  await judou.keys('b');
  await judou.clickAfter('孝經');
  await page.getByTitle('No stop here').click();
  await judou.clickAfter('身體髮');
  await judou.keys(',', 'ArrowRight', '0');
  await judou.clickAfter('身體');
  await judou.keys('.', 'Alt+ArrowRight');
  await judou.sees('身體髮，膚。受');
  await judou.sees('《孝經》');
});

test('a selection runs over the cut of a long paragraph, and accepts outlast leaving the book', async ({
  judou,
}) => {
  const long = `${'天地玄黃'.repeat(348)}甲乙丙丁戊己庚辛壬癸子丑${'宇宙洪荒'.repeat(400)}`;
  const page = await judou.open(judou.write('長.txt', `${SPEECH}${long}\n`));
  await judou.clickAfter('戊己');
  await judou.keys(...Array(4).fill('Shift+ArrowRight'), 'u');
  await expect
    .poll(async () => (await page.locator('.pages .name').allTextContents()).join(''))
    .toBe('庚辛壬癸');
  await judou.keys('ArrowLeft', 'ArrowLeft', 's');
  await expect(page.locator('.paragraph:not(.continues)').last()).toHaveText(/^壬/);

  await judou.keys('Control+Home', 'Shift+Enter', 'Shift+Enter', 'Shift+Enter', 'Control+l');
  await page.getByRole('link', { name: /長/ }).click();
  await expect(page.locator('.paragraph.done')).toHaveCount(3);
});
