import { expect, test } from './judou';

const ENTRY = '太祖建隆元年，詔天下舉人。其後遂為定制，至今不改，識者以為得體云。';
const FILLER = '於是上下相安，而民不知其所以然，故曰無為而治也。';
const BOOK = [
  ...['唐詩選卷一', '五言類', '登鸛雀樓', '王之渙'],
  '白日依山盡，黃河入海流。欲窮千里目，更上一層樓。',
  ...['古之道也', (ENTRY + FILLER + FILLER).repeat(9)],
];

test('the outline nests, N reaches a doubtful heading, and S takes a suggested paragraph', async ({
  judou,
}) => {
  const page = await judou.open(judou.write('書.txt', BOOK.join('\n')));
  await page.getByRole('button', { name: 'Outline' }).click();
  await expect(page.locator('.places [aria-level="3"]').first()).toHaveText('登鸛雀樓');
  await expect(page.locator('.byline')).toHaveText('王之渙');
  await expect(page.locator('.verse')).toContainText('白日依山盡');

  await judou.clickAfter('白日');
  await expect(async () => {
    await judou.keys('n');
    await expect(page.getByText('Is this a heading?')).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 30_000, intervals: [0] });
  await judou.look('structure');
  await judou.keys('Space');
  await expect(page.locator('.unsure')).toHaveCount(0);

  const paragraphs = await page.locator('.paragraph').count();
  await judou.keys('g');
  await expect(page.getByText('A paragraph may begin here.')).toBeVisible();
  await judou.keys('s');
  await expect(page.locator('.paragraph')).toHaveCount(paragraphs + 1);
  await expect(page.locator('.paragraph').last()).toContainText(/^太祖建隆/);
});

test('the layers of a 注疏 each have a look, and a key changes one', async ({ judou }) => {
  const line =
    '學而時習之注時者學者以時誦習之有朋自遠方來音義（說音悅朋蒲弘反）疏（正義曰此章勸人學為君子也）';
  const page = await judou.open(judou.write('論語注疏.txt', `${line}\n${line}`));
  const inLayer = (layer) => page.locator(`.paragraph[data-layer="${layer}"]`);
  await expect(inLayer('注')).toHaveCount(2);

  await judou.clickAfter('遠方來');
  await judou.keys(...Array(6).fill('Shift+ArrowLeft'), 'Alt+1');
  await expect(inLayer('經').nth(1)).toContainText(/^有朋自遠方來/);
  await judou.look('layers');
  await judou.keys('Shift+T');
  await expect(inLayer('注')).toHaveCount(3);
  await judou.keys('ControlOrMeta+z', 'ControlOrMeta+z');
  await expect(inLayer('經')).toHaveCount(2);
  await expect(inLayer('注').first()).toContainText('有朋');
});
