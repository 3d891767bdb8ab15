import { unzipped } from '../support/documents';
import { expect, test } from './judou';

const BASE = `江行集卷一
客乘丹夜渡，雨風大至，（風疾也。）日暮乃止。明旦登山寺，見江之水隂隂然，遂歸于家。
其明年，復過其地，問其僧，僧己去矣。日出而作，人入不時，父老猶能言其事，相與太息久之。`;
const SONG =
  '江行集卷一\n客乘舟夜渡風雨大至（風疾也）日晚乃止\n明旦登山中寺見江水陰陰然遂歸於家其明年復過其地問其僧僧己去矣日出而作人入不時父老尚能言其事相與太息久之';

test('two editions go through to a Word document with a 校勘記 of each kind', async ({ judou }) => {
  let page = await judou.open(judou.write('江行集.txt', BASE));
  const dialog = () => page.getByRole('dialog');
  const save = () => dialog().getByRole('button', { name: 'Save' }).click();

  await judou.command('Add a witness');
  await judou.picking(judou.write('宋.txt', SONG), () =>
    page.getByRole('button', { name: 'Choose its files' }).click(),
  );
  await expect(page.getByLabel('Siglum')).toHaveValue('宋');
  await judou.look('witness');
  await page.getByRole('button', { name: 'Collate' }).click();
  await expect(page.getByText('7 of 7 left')).toBeVisible();
  await expect(page.locator('.pages .variant')).toHaveText([
    '丹',
    '雨風',
    '暮',
    '',
    '之',
    '于',
    '猶',
  ]);

  await judou.keys('d');
  await expect(page.getByLabel('The note if it is adopted')).toHaveValue(
    '「舟」原作「丹」，據宋本改。',
  );
  await judou.look('variants');
  await judou.keys('a', 'a');
  await expect(page.getByLabel('The note if the base is kept')).toHaveValue(
    '「暮」，宋本作「晚」。',
  );
  await page.getByLabel('The note if the base is kept').fill('「暮」，宋本作「晚」，義同。');
  await page.getByRole('button', { name: 'Keep the base' }).click();
  await judou.keys('a', 'a', 'o', 'i');
  await expect(page.getByText('0 of 6 left')).toBeVisible();
  await judou.keys('Control+z');
  await expect(page.locator('.pages .variant')).toHaveText(['猶']);
  await judou.keys('i');
  await expect(page.locator('.pages .variant')).toHaveCount(0);

  await judou.select('己');
  await judou.keys('e');
  await dialog().getByLabel('Read instead').fill('已');
  await dialog().getByLabel('The text').selectOption({ label: 'Is corrected silently' });
  await save();
  await judou.select('人');
  await judou.keys('e');
  await dialog().getByLabel('The text').selectOption({ label: 'Stays as it is, with a note' });
  await dialog().getByLabel('Suspected reading').fill('出');
  await dialog().getByRole('button', { name: 'Draft the note' }).click();
  await judou.look('emend');
  await save();
  await judou.select('相與');
  await judou.keys('e');
  await dialog().getByRole('button', { name: 'Transpose' }).click();
  await dialog().getByLabel('Lemma').fill('與相太息');
  await save();

  await judou.command('Regularise');
  await expect(dialog()).toContainText('Characters: 1, in 2 places.');
  await judou.look('regularise');
  await dialog().getByRole('button', { name: 'Regularise' }).click();
  await judou.sees('水陰陰然');
  await judou.command('History');
  await expect(page.getByText('Silent correction')).toBeVisible();

  await judou.quit();
  page = await judou.open(judou.write('江行集.txt', BASE));
  const { bytes } = await judou.export({
    Format: 'Word (DOCX)',
    'Whose marks': 'The source’s and my marks only',
    Emendations: 'Corrected, where a note explains it',
    'Collation note (校勘記)': 'At the end of each 卷',
  });
  const text = String(unzipped(bytes)['word/document.xml'])
    .replaceAll('</w:p>', '\n')
    .replace(/<[^>]*>/g, '');
  expect(text.trim().split('\n')).toEqual([
    '江行集卷一',
    '客乘舟夜渡〔一〕，風雨大至〔二〕，風疾也。日暮乃止〔三〕。明旦登山中寺〔四〕，見江水陰陰然〔五〕，遂歸于家。',
    '其明年，復過其地，問其僧，僧已去矣。日出而作，人入不時〔六〕，父老猶能言其事，與相太息久之〔七〕。',
    '校勘記',
    '〔一〕客乘舟夜渡　「舟」原作「丹」，據宋本改。',
    '〔二〕風雨大至　「風雨」原作「雨風」，據宋本乙正。',
    '〔三〕日暮乃止　「暮」，宋本作「晚」，義同。',
    '〔四〕明旦登山中寺　「中」字原脫，據宋本補。',
    '〔五〕見江水陰陰然　「江」下原衍「之」字，據宋本刪。',
    '〔六〕人入不時　「人」，疑當作「出」。',
    '〔七〕與相太息　「與相」原作「相與」，據文意乙正。',
  ]);
});
