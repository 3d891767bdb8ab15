// `npm run screenshots` takes the guide's pictures, in the real window and in each guide's language.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boxAround } from '../../core/scans/picture';
import { messages } from '../../renderer/locales';
import { drawPage, FOLD, pngOf } from '../support/drawn-pages';
import { addScanned } from '../support/scanned';
import { expect, ROOT, test } from '../window/judou';

/** The sample with three readings changed, to stand for another edition. */
const WITNESS = readFileSync(join(ROOT, 'resources', '世說新語選.txt'), 'utf8')
  .replace('撒鹽', '散鹽')
  .replace('道蘊', '道韞')
  .replace('曳箸', '曳置');

// Every clone holds every version of a picture, and WebP is a third the size of PNG.
async function takePicture(page, language, name) {
  const folder = join(ROOT, 'docs', 'guide', language, 'images');
  mkdirSync(folder, { recursive: true });
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.fonts.ready);
  await page.waitForTimeout(1000);
  const browser = await page.context().newCDPSession(page);
  const { data } = await browser.send('Page.captureScreenshot', {
    format: 'webp',
    quality: 72,
    clip: { x: 0, y: 0, width: 1024, height: 640, scale: 1.5 },
  });
  writeFileSync(join(folder, `${name}.webp`), data, 'base64');
}

const COLUMNS =
  `子曰學而時習之不亦說乎 有朋自遠方來不亦樂乎人 不知而不慍不亦君子乎有 子曰其為人也孝弟而好犯
  上者鮮矣不好犯上而好作 亂者未之有也君子務本本 立而道生孝弟也者其為仁 之本與子曰巧言令色鮮矣
  仁`.split(/\s+/);
/** A drawn page is too clean to be misread, so the picture's doubts are staged: each with its guesses. */
const GUESSES = { 曰: '日曰', 慍: '溫慍愠', 未: '未末', 令: '今令' };

/** A drawn page, and what is taken to have been read on it. */
async function stagedScan() {
  const drawn = await drawPage({ columns: [...COLUMNS, FOLD], rows: 11, size: 64 });
  const characterOf = ({ character, x, y, width, height }) => {
    const [text, ...others] = GUESSES[character] ?? character;
    return {
      ...{ text, confidence: others.length > 0 ? 0.3 : 1 },
      box: [x - width / 2, y - height / 2, x + width / 2, y + height / 2] as const,
      alternatives: others.map((other) => ({ text: other, confidence: 0.1 })),
    };
  };
  const columnOf = (cells, aside?) => {
    const main = cells.map(characterOf);
    return { box: boxAround(main.map(({ box }) => box)), parts: [{ main }], spaces: [0], aside };
  };
  const columns = [
    ...drawn.lines.slice(0, COLUMNS.length).map((cells) => columnOf(cells)),
    columnOf(drawn.lines.slice(COLUMNS.length).flat(), 'fold'),
  ];
  const { width, height } = drawn;
  return { image: await pngOf(drawn), read: { number: 1, width, height, halves: [{ columns }] } };
}

for (const language of ['en', 'zh-Hant'])
  test(`the picture of proofreading in ${language}`, async ({ judou }) => {
    const { image, read } = await stagedScan();
    await addScanned(judou.home, '論語', { path: judou.write('1.png', image), pages: 1 }, [read]);
    const page = await judou.start();
    const book = page.getByRole('link', { name: '論語' });
    await expect(book).toBeVisible();
    if (language !== 'en') await judou.command('繁體中文');
    await book.click();
    await judou.suggested();
    await judou.resize(1024, 640);
    await judou.keys('n', '1');
    await expect(page.locator('.crop image')).toHaveCount(3);
    await takePicture(page, language, 'proofreading');
  });

for (const language of ['en', 'zh-Hant'])
  test(`the pictures of the guide in ${language}`, async ({ judou }) => {
    const t = (message) => (language === 'en' ? message : messages[message][0]);
    const page = await judou.start();
    const press = (name) => page.getByRole('button', { name: t(name) }).click();
    const take = (name) => takePicture(page, language, name);

    await expect(page.getByRole('button', { name: 'Try the sample' })).toBeVisible();
    if (language !== 'en') await judou.command('繁體中文');
    await press('Try the sample');
    await judou.suggested();
    await judou.resize(1024, 640);
    await press('Got it');
    await judou.clickAfter('謝太');
    await judou.keys('Shift+Enter');
    // The model may break 公大笑樂 wrongly, and no picture should show a mistake as confirmed.
    await judou.clickAfter('公大笑');
    await judou.keys('0');
    await judou.clickAfter('公大笑樂');
    await judou.keys('.');
    await judou.clickAfter('傳於世');
    await judou.keys('n');
    await take('punctuation');

    await judou.keys('Control+2', 'v');
    await press('Suggest names for this book');
    await expect(page.locator('.name.suggested').first()).toBeVisible();
    await judou.suggested();
    await press('Index of names');
    await judou.clickAfter('謝太');
    await judou.keys('Enter');
    await take('names');

    await judou.keys('v', 'Control+3');
    await page
      .locator('.tools')
      .getByRole('button', { name: t('Add a witness…') })
      .click();
    await judou.picking(judou.write('甲.txt', WITNESS), () => press('Choose its files…'));
    await expect(page.getByLabel(t('Siglum'))).toHaveValue('甲');
    await press('Collate');
    await expect(page.locator('.pages .variant').first()).toBeVisible();
    await judou.clickAfter('謝太');
    await judou.keys('d');
    await take('collation');

    await judou.keys('Control+4');
    await page.getByText(t('Undecided variants')).click();
    await take('hand-in');
  });
