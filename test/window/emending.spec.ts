// The edited text is what the cursor, the marks and Search work on.
import { expect, test } from './judou';

const TEXT =
  '曇柯迦羅本中天竺人家世大富常修梵福來遊洛陽出曇無德羯磨\n事巳畢而巳矣乙巳之歲沭浴而朝其言巳盡\n';

test('supplied words take marks, and a mark moves across them', async ({ judou }) => {
  const page = await judou.open(judou.write('傳.txt', TEXT));
  await judou.clickAfter('洛陽');
  await judou.keys(',', 'e');
  await page.getByLabel('Supply').fill('譯');
  await expect(page.getByLabel('The words go')).toBeVisible();
  await judou.look('supply');
  await judou.keys('Control+Enter');
  await judou.sees('洛陽，〔譯〕出');
  await judou.clickAfter('洛陽');
  await judou.keys('Alt+ArrowRight');
  await judou.sees('洛陽〔譯〕，出');

  await judou.select('沭');
  await judou.keys('e');
  await page.getByLabel('Read instead').fill('沐');
  await judou.keys('Control+Enter');
  await judou.sees('（沭）〔沐〕浴');
  await judou.keys('Control+f');
  await page.getByLabel('Phrase', { exact: true }).fill('沐浴');
  await expect(page.getByText('Places: 1')).toBeVisible();
});

test('a drafted note follows the reading, and quotes the base text', async ({ judou }) => {
  const page = await judou.open(judou.write('傳.txt', TEXT));
  const note = page.getByLabel('Collation note (校勘記)');
  await judou.select('大富');
  await judou.keys('e');
  await page.getByRole('button', { name: 'Transpose' }).click();
  await judou.keys('Control+Enter');
  await judou.select('世富');
  await judou.keys('e');
  await page.getByRole('button', { name: 'Draft the note' }).click();
  await page.getByLabel('Read instead').fill('代貴');
  await expect(note).toHaveValue('「代貴大」原作「世大富」，據文意改。');
  await judou.keys('Control+Enter');
  await page.getByRole('button', { name: 'Replace' }).click();
  await judou.sees('家（世大富）〔代貴大〕常');
  await judou.select('貴');
  await judou.keys('e');
  await page.getByLabel('Read instead').fill('代「貴甚」');
  await expect(note).toHaveValue('「代貴甚」原作「世大富」，據文意改。');
  await judou.keys('Control+Enter');
  await judou.sees('〔代「貴甚」〕');
  await judou.look('emended');
});

test('Search corrects the ticked places in one step of undo', async ({ judou }) => {
  const page = await judou.open(judou.write('傳.txt', TEXT));
  await judou.keys('Control+f');
  await page.getByLabel('Phrase', { exact: true }).fill('巳');
  await page.getByLabel('Correct (徑改)').check();
  await page.getByLabel('Read instead').fill('已');
  await page.locator('.hits input').nth(2).uncheck();
  await page.getByLabel('One note, at the first place').check();
  await judou.look('correct');
  await page.getByRole('button', { name: 'Correct 3' }).click();
  await judou.sees('事（巳）〔已〕畢而已矣乙巳之歲沭浴而朝其言已盡');
  await judou.keys('Control+z');
  await judou.sees('事巳畢而巳矣乙巳之歲沭浴而朝其言巳盡');
});
