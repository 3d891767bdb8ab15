// Names by the keys of marks, and in the index.
import { expect, test } from './judou';

const TEXT = '王安石字介甫撫州臨川人也歐陽修薦之於朝\n司馬光與王安石不合遂居洛陽十五年\n';

test('names are accepted, fixed and rejected, and the index lists them', async ({ judou }) => {
  const page = await judou.open(judou.write('傳.txt', TEXT));
  const names = (look) => () => page.locator(`.pages .name.${look}`).allTextContents();
  await expect(page.locator('.pages .name')).toHaveCount(0);
  await judou.keys('Control+2');
  await page.getByRole('button', { name: 'Suggest names for this book' }).click();
  await expect.poll(names('suggested')).toEqual(expect.arrayContaining(['司馬光', '歐陽修']));

  await judou.clickAfter('司馬');
  await judou.keys('Space');
  await expect.poll(names('confirmed')).toEqual(['司馬光']);
  await judou.select('歐陽修');
  await expect(page.getByRole('button', { name: 'Longer' })).toBeInViewport({ ratio: 1 });
  await judou.keys('Alt+ArrowRight');
  await expect.poll(names('confirmed')).toEqual(['陽修', '司馬光']);
  await judou.keys('Alt+Shift+ArrowRight');
  await expect.poll(names('confirmed')).toEqual(['陽修薦', '司馬光']);
  await judou.keys('x');
  await expect.poll(names('confirmed')).toEqual(['司馬光']);
  await expect.poll(names('suggested')).toContain('洛陽');
  await judou.select('洛陽');
  await judou.keys('x');
  await expect.poll(names('suggested')).not.toContain('洛陽');

  // A mark keeps the keys at the end of a name.
  await judou.clickAfter('司馬光');
  await judou.keys(',');
  await judou.sees('司馬光，');
  await judou.keys('x');
  await judou.sees('司馬光與');
  await expect.poll(names('confirmed')).toEqual(['司馬光']);

  await page.getByRole('button', { name: 'Index of names' }).click();
  await page.getByRole('button', { name: /^王安石\s*2$/ }).click();
  await page.getByRole('button', { name: /與\s*王安石/ }).click();
  await judou.look('names');
  await page.locator('.pages').focus();
  await judou.keys('Space');
  await expect(page.getByRole('button', { name: /^王安石\s*1 confirmed\s*2$/ })).toBeVisible();
});
