import { join } from 'node:path';
import { unzipped } from '../support/documents';
import { expect, test } from './judou';

const ANALECTS = `論語

學而第一

子曰：「學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？人不知而不慍，不亦君子乎？」
曾子曰：「吾日三省吾身：為人謀而不忠乎？與朋友交而不信乎？傳不習乎？」`;
const BOOK = `讀書記
古之學者為己故論語云學而時習之不亦說乎有朋從遠方來不亦樂乎此言為學之序也
後之君子能自反者鮮矣讀書而不知其味雖多亦奚以為是以昔人終身誦之而不厭
曾子曰吾日三省吾身為人謀而不忠乎與友交而不信乎傳不習乎其自治誠切如此`;

test('a folder of references goes through to a Word document with a 他校 note', async ({
  judou,
}) => {
  judou.write('books/論語.txt', ANALECTS);
  judou.write(
    'books/千字文.txt',
    '天地玄黃宇宙洪荒日月盈昃辰宿列張寒來暑往秋收冬藏閏餘成歲律呂調陽',
  );
  judou.write('books/殘卷.docx', 'no archive');
  const page = await judou.open(judou.write('讀書記.txt', BOOK));
  const button = (name) => page.getByRole('button', { name });
  const panel = page.getByRole('region', { name: 'Other books' });
  await judou.resize(1024, 640);

  await button('Other books').click();
  await button('Manage the references').click();
  await judou.picking(join(judou.folder, 'books'), () => button('Add a folder').click());
  const work = (title) => page.getByRole('listitem').filter({ hasText: title });
  await expect(work('千字文')).toContainText('Unpunctuated');
  await page.getByText('Files that could not be read (1)').click();
  await expect(page.getByText('殘卷.docx')).toBeVisible();
  await work('論語').getByRole('button', { name: 'Prefer' }).click();
  await expect(work('論語').getByRole('button', { pressed: true })).toBeVisible();
  await judou.look('references');
  await work('千字文').getByRole('button', { name: 'Remove' }).click();
  await expect(work('千字文')).toHaveCount(0);
  await page.getByLabel('Which works').selectOption('Taken out');
  await button('Put back').click();
  await page.getByLabel('Which works').selectOption('In use');
  await work('千字文').getByRole('button', { name: 'Rename' }).click();
  await page.getByRole('dialog').getByLabel('Title').fill('次韻千字');
  await judou.keys('Enter');
  await page.getByLabel('Search titles').fill('次韵');
  await expect(page.getByText('Works: 1')).toBeVisible();

  await page.goBack();
  await judou.suggested();
  await expect(page.locator('.quoted')).toHaveCount(2);
  await judou.keys('Shift+N');
  await expect(panel.getByRole('heading', { name: '《論語·學而第一》' })).toBeVisible();
  await judou.look('parallel');
  await judou.keys('Shift+Q');
  await judou.sees('學而時習之，不亦說乎？有朋從遠方來，不亦樂乎', '.transferred');
  await judou.keys('Control+z');
  await expect(page.locator('.pages .transferred')).toHaveCount(0);
  await judou.keys('Shift+N', 'Shift+P', 'Shift+K');
  await expect(panel.getByText('Recorded')).toBeVisible();

  await judou.keys('v');
  await page.locator('.quoted').last().click();
  await expect(panel).toContainText('吾日三省吾身：');
  await judou.look('parallel-vertical');
  await button('Adopt it').click();
  await judou.sees('與〔朋〕友交');
  await judou.keys('v');

  await judou.select('習之不亦');
  await expect(panel.locator('summary')).toHaveText(/習之，不亦\s*Places: 1/);
  await judou.look('elsewhere');
  const report = await judou.saving(() => button('JSON').click());
  expect(JSON.parse(report.bytes.toString()).parallels).toMatchObject([
    { work: '論語', variants: [{ base: '從', reading: '自' }] },
    { work: '論語', variants: [] },
  ]);

  const { bytes } = await judou.export({ Format: 'Word (DOCX)' });
  const words = Object.values(unzipped(bytes))
    .join('')
    .replace(/<[^>]+>/g, '');
  expect(words).toContain('「從」，《論語·學而第一》作「自」。');
  expect(words).toContain('「朋」字原脫，據《論語·學而第一》補。');
  await page.locator('.pages').focus();
  await judou.keys('Shift+V');
  await expect(page.locator('.quoted')).toHaveCount(0);
});
