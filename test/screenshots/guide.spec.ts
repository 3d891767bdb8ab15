// `npm run screenshots` takes the guide's pictures, in the real window and in each guide's language.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messages } from '../../renderer/locales';
import { expect, ROOT, test } from '../window/judou';

/** The sample with three readings changed, to stand for another edition. */
const WITNESS = readFileSync(join(ROOT, 'resources', '世說新語選.txt'), 'utf8')
  .replace('撒鹽', '散鹽')
  .replace('道蘊', '道韞')
  .replace('曳箸', '曳置');

for (const language of ['en', 'zh-Hant'])
  test(`the pictures of the guide in ${language}`, async ({ judou }) => {
    const t = (message) => (language === 'en' ? message : messages[message][0]);
    const folder = join(ROOT, 'docs', 'guide', language, 'images');
    mkdirSync(folder, { recursive: true });
    const page = await judou.start();
    const press = (name) => page.getByRole('button', { name: t(name) }).click();
    const browser = await page.context().newCDPSession(page);

    // Every clone holds every version of a picture, and WebP is a third the size of PNG.
    async function take(name) {
      await page.mouse.move(0, 0);
      await page.evaluate(() => document.fonts.ready);
      await page.waitForTimeout(1000);
      const { data } = await browser.send('Page.captureScreenshot', {
        format: 'webp',
        quality: 72,
        clip: { x: 0, y: 0, width: 1024, height: 640, scale: 1.5 },
      });
      writeFileSync(join(folder, `${name}.webp`), data, 'base64');
    }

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
