import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, fixture, test } from './judou';

test('a batch asks before it replaces a file that it did not write', async ({ judou }) => {
  judou.write('in/一.txt', '天下皆知美之為美斯惡已');
  const theirs = judou.write('out/一.txt', '手稿');
  const page = await judou.start();
  await judou.setUpBatch();
  await page.getByRole('button', { name: 'Add to the queue' }).click();
  await page.getByRole('button', { name: 'Replace the files' }).click();
  await judou.look('batch-question');
  expect(readFileSync(theirs, 'utf8')).toBe('手稿');
  await page.getByRole('button', { name: 'Replace them' }).click();
  await expect(page.locator('.job')).toContainText(
    '1 punctuated, 0 unchanged, 0 skipped, 0 failed',
  );
  expect(readFileSync(theirs, 'utf8')).toMatch(/^天下/);
});

test('a folder opens in order, and a wrong encoding of one file is changed', async ({ judou }) => {
  judou.write('書/卷一/01.txt', '天地玄黃');
  judou.write('書/卷一/02.html', '<p>宇宙洪荒');
  judou.write('書/卷二/01.txt', iconv.encode('學而', 'Big5'));
  judou.write('書/序.wiki', '千字之文');
  judou.write('書/書影.pdf', '%PDF');
  const page = await judou.start();
  await judou.picking(join(judou.folder, '書'), () =>
    page.getByRole('button', { name: 'Open a folder' }).click(),
  );
  await page.getByText('Names of the encodings').click();
  await page.getByLabel('GB18030').check();
  await judou.keys('Enter');
  await judou.sees('千字之文天地玄黃宇宙洪荒');
  await expect(page.getByRole('alert')).toContainText('書影.pdf');
  await judou.command('Source and encoding');
  await page.getByText('If the characters are garbled').click();
  await page.getByLabel('Encoding of 卷二/01.txt').selectOption('Big5');
  await judou.look('source-encodings');
  await page.getByRole('button', { name: 'Read again' }).click();
  await judou.sees('宇宙洪荒學而');
});

test('Analysis asks for an encoding', async ({ judou }) => {
  const page = await judou.start();
  await page.getByRole('link', { name: 'Analysis' }).click();
  await page.getByLabel('Model').selectOption({ label: 'reviews' });
  await judou.picking(judou.write('評.txt', iconv.encode('學而', 'Big5')), () =>
    page.getByRole('button', { name: 'Open a file' }).click(),
  );
  await page.getByLabel('學而').check();
  await judou.keys('Enter');
  await expect(page.locator('tbody tr')).toContainText('學而');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

/** Eight pixels square, all of (200, 0, 0). */
const JPEG_2000 = Buffer.from(
  'AAAADGpQICANCocKAAAAFGZ0eXBqcDIgAAAAAGpwMiAAAAAtanAyaAAAABZpaGRyAAAACAAAAAgAAwcHAAAAAAAPY29scgEAAAAAABAAAACranAyY/9P/1EALwAAAAAACAAAAAgAAAAAAAAAAAAAAAgAAAAIAAAAAAAAAAAAAwcBAQcBAQcBAf9SAAwAAAABAAAEBAAB/1wABEBA/2QAJQABQ3JlYXRlZCBieSBPcGVuSlBFRyB2ZXJzaW9uIDIuNS40/5AACgAAAAAAMwAB/5PPtEgUAFyjZV2wAAMJCNUKGEhL/3/fgCgRUFSjb9+AKBFQVKNv/9k=',
  'base64',
).toString('latin1');

test('a scan in JPEG 2000 is drawn', async ({ judou }) => {
  const stream = (fields, body) =>
    `<<${fields}/Length ${body.length}>>\nstream\n${body}\nendstream`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Kids[3 0 R]/Count 1>>',
    '<</Type/Page/Parent 2 0 R/MediaBox[0 0 8 8]/Resources<</XObject<</I 4 0 R>>>>/Contents 5 0 R>>',
    stream(
      '/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/JPXDecode',
      JPEG_2000,
    ),
    stream('', '8 0 0 8 0 0 cm /I Do'),
  ].map((object, nth) => `${nth + 1} 0 obj\n${object}\nendobj\n`);
  const pdf = `%PDF-1.5\n${objects.join('')}trailer\n<</Root 1 0 R>>\n%%EOF\n`;
  const page = await judou.open(fixture('mandoku.txt'));
  await judou.command('Page scan');
  await judou.choosing(judou.write('書影.pdf', Buffer.from(pdf, 'latin1')));
  await page.getByRole('button', { name: 'Link a PDF' }).click();
  await expect(page.locator('.sheet')).toHaveAttribute('data-page', '1');
  const colour = await page.locator('.sheet img').evaluate(async (image: HTMLImageElement) => {
    const context = new OffscreenCanvas(8, 8).getContext('2d');
    await image.decode();
    context.drawImage(image, 0, 0, 8, 8);
    return [...context.getImageData(4, 4, 1, 1).data.subarray(0, 3)];
  });
  // It reaches the window as a JPEG.
  expect(colour).toEqual([200, 0, 0].map((value) => expect.closeTo(value, -1)));
});
