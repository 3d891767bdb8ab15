import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Pool } from '../../engine/pool/pool';
import { forkWorker } from '../../engine/pool/spawn';
import { listPages, readPicture } from '../../engine/scans/scan-files';
import { fixture, scratch } from '../support/files';
import { drawImage, pdfOf, pdfOfJpegs } from '../support/pdfs';

const sample = (name) => fixture(`scans/${name}`);
const bytesOf = (name) => readFileSync(sample(name));
const written = (name, bytes) => join(scratch({ [name]: bytes }), name);
const pictureIn = async (path, nth = 0) => readPicture((await listPages([path]))[nth]);
const pictureOfPdf = (page) => pictureIn(written('書.pdf', pdfOf([page])));

/** Its size, and which quarters are dark, in rows from the top left. */
function looks({ width, height, channels, pixels }) {
  const at = (x, y) => pixels[channels * (Math.floor(y * height) * width + Math.floor(x * width))];
  const shades = [at(0.25, 0.25), at(0.75, 0.25), at(0.25, 0.75), at(0.75, 0.75)];
  return `${width}×${height} ${shades.map((shade) => (shade < 60 ? '■' : shade > 230 ? '□' : '?')).join('')}`;
}
const UPRIGHT = '64×48 ■□□□';

describe('an image', () => {
  test.each([
    ...['grey.jpg', 'progressive.jpg', 'cmyk.jpg', 'turned.jpg', 'grey.jp2', 'grey.webp'],
    ...['alpha.png', 'palette.png', 'deep.png', 'bilevel.bmp'],
    ...['g4.tif', 'cmyk.tif', 'deep.tif', 'turned.tif', 'fax.tif'],
  ])('%s is upright, grey and on white', async (name) => {
    const picture = await pictureIn(sample(name));
    expect([looks(picture), picture.channels]).toEqual([UPRIGHT, 1]);
  });

  test('keeps its colour', async () => {
    const { channels, pixels } = await pictureIn(sample('vermilion.png'));
    expect([channels, ...pixels.subarray(0, 3)]).toEqual([3, 200, 0, 0]);
  });

  test('is reduced if it is very long', async () => {
    expect(looks(await pictureIn(sample('long.png')))).toBe('4000×300 ■□□□');
  });

  test.each(['pages.tif', 'big.tif'])('%s has two pages, and a thumbnail is none', async (name) => {
    const pictures = await Promise.all((await listPages([sample(name)])).map(readPicture));
    expect(pictures.map(looks)).toEqual([UPRIGHT, '32×24 ■□□□']);
  });

  test('is known by its bytes, whatever its name says', async () => {
    expect(looks(await pictureIn(written('1.pdf', bytesOf('palette.png'))))).toBe(UPRIGHT);
  });
});

const image = (bytes, entries, width = 64, height = 48) => ({ bytes, entries, width, height });
const GREY = '/ColorSpace/DeviceGray/BitsPerComponent 8';
const BILEVEL = '/ColorSpace/DeviceGray/BitsPerComponent 1';
const FAX = '/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 64/BlackIs1 true>>';
const JPEG = image(bytesOf('grey.jpg'), `${GREY}/Filter/DCTDecode`);
const flat = (shade, width, height) =>
  image(Buffer.alloc(width * height, shade), GREY, width, height);

/** A page's segment, and one generic region that is coded as the fax is. */
function jbig2() {
  const words = (...values) =>
    Buffer.from(values.map((value) => value.toString(16).padStart(8, '0')).join(''), 'hex');
  const segment = (number, type, ...parts) => {
    const body = Buffer.concat(parts);
    return Buffer.concat([words(number), Buffer.from([type, 0, 1]), words(body.length), body]);
  };
  return Buffer.concat([
    segment(0, 48, words(64, 48, 0, 0), Buffer.from([0, 0, 0])),
    segment(1, 38, words(64, 48, 0, 0), Buffer.from([0, 1]), bytesOf('bilevel.g4')),
  ]);
}

describe('a page of a PDF', () => {
  const size = [320, 240];

  test.each([
    ['JPEG', JPEG],
    ['JPEG 2000', image(bytesOf('grey.jp2'), `${GREY}/Filter/JPXDecode`)],
    ['CCITT', image(bytesOf('bilevel.g4'), BILEVEL + FAX)],
    ['JBIG2', image(jbig2(), `${BILEVEL}/Filter/JBIG2Decode/Decode[1 0]`)],
    ['a mask', image(bytesOf('bilevel.g4'), `/ImageMask true${FAX}`)],
  ])('in %s has the pixels of its scan', async (_, scan) => {
    expect(looks(await pictureOfPdf({ size, images: [scan] }))).toBe(UPRIGHT);
  });

  test('is turned and cropped as it asks', async () => {
    const page = { size, images: [JPEG], entries: '/Rotate 90' };
    expect(looks(await pictureOfPdf(page))).toBe('48×64 □■□□');
    page.entries = '/CropBox[0 0 160 240]';
    expect(looks(await pictureOfPdf(page))).toBe('32×48 ■■□□');
  });

  test('is put together from its strips, and a fine seal does not enlarge it', async () => {
    const strips = Array.from({ length: 24 }, (_, nth) => flat(nth < 12 ? 0 : 255, 64, 2));
    const content = strips.map((_, nth) => drawImage(nth, 0, 10 * nth, 320, 10)).join('');
    const images = [...strips, flat(128, 200, 200)];
    const page = { size, images, content: content + drawImage(24, 0, 0, 20, 20) };
    expect(looks(await pictureOfPdf(page))).toBe('64×48 □□■■');
  });

  test('is drawn finely if it is in layers, or in outlines', async () => {
    const images = [flat(250, 4, 3), image(bytesOf('bilevel.g4'), `/ImageMask true${FAX}`)];
    const content = drawImage(0, 0, 0, ...size) + drawImage(1, 0, 0, ...size);
    expect(looks(await pictureOfPdf({ size, images, content }))).toBe('2400×1800 ■□□□');
    expect(looks(await pictureOfPdf({ size, content: '0 0 160 120 re f' }))).toBe('2400×1800 □□■□');
  });

  test('is read though copying is forbidden', async () => {
    expect(looks(await pictureIn(sample('restricted.pdf')))).toBe(UPRIGHT);
  });

  test('is read afresh once its file has been replaced', async () => {
    const path = written('書.pdf', pdfOfJpegs([JPEG]));
    expect(looks(await pictureIn(path))).toBe(UPRIGHT);
    writeFileSync(path, pdfOf([{ size, images: [flat(0, 8, 6)] }]));
    expect(looks(await pictureIn(path))).toBe('8×6 ■■■■');
  });

  test('is made into a JPEG of the same size by a worker', async () => {
    const pool = new Pool(forkWorker, 1);
    try {
      const paths = [written('書.pdf', pdfOfJpegs([JPEG, JPEG]))];
      const shown = await pool.run('pageImage', (await pool.run('listPages', { paths }))[1]);
      expect(shown).toMatchObject({ type: 'image/jpeg', width: 64, height: 48 });
      expect(looks(await pictureIn(written('shown.jpg', shown.bytes)))).toBe(UPRIGHT);
    } finally {
      pool.close();
    }
  });
});

test('a folder is in natural order, and a damaged file in it is one page that fails', async () => {
  const folder = scratch({
    '卷十/1.JPG': bytesOf('grey.jpg'),
    '卷二/10.png': bytesOf('palette.png'),
    '卷二/9.pdf': '%PDF-1.4 and no more',
    '卷二/2.tif': bytesOf('pages.tif'),
    '卷二/._2.tif': 'from a Mac',
    '.thumbnails/1.png': bytesOf('palette.png'),
    'Thumbs.db': '',
  });
  const pages = await listPages([folder, sample('g4.tif')]);
  expect(pages.map(({ path, number }) => `${number} ${basename(path)}`).join()).toBe(
    '1 2.tif,2 2.tif,3 9.pdf,4 10.png,5 1.JPG,6 g4.tif',
  );
  const outcomes = await Promise.allSettled(pages.map(readPicture));
  expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([outcomes[2]]);
  await expect(listPages([scratch({ 'a.txt': '' })])).rejects.toThrow('has no PDFs or images');
});

describe('a refusal names the file and the cause', () => {
  const cutShort = (bytes, lost) => bytes.subarray(0, -lost);
  const vast = Buffer.from(bytesOf('grey.jpg'));
  vast.writeUInt32BE(0x75307530, vast.indexOf('ffc0', 0, 'hex') + 5);
  const pdfWith = (scan) => pdfOf([{ images: [scan] }]);

  test.each([
    ['empty.png', '', 'the file is empty'],
    ['page.jpg', '<html>404</html>', 'it is not a PDF, nor an image'],
    ['book.djvu', 'AT&TFORM', 'it is a DjVu file'],
    ['cut.jpg', cutShort(bytesOf('grey.jpg'), 20), 'damaged or cut short'],
    ['cut.png', cutShort(bytesOf('long.png'), 200), 'damaged or cut short'],
    ['cut.tif', cutShort(bytesOf('deep.tif'), 150), 'damaged or cut short'],
    ['vast.jpg', vast, '30000 × 30000 pixels, and the limit is 100 megapixels'],
    ['vast.pdf', pdfWith({ ...JPEG, width: 30000, height: 30000 }), '30000 × 30000 pixels'],
    ['locked.pdf', bytesOf('locked.pdf'), 'locked with a password'],
    ['cut.pdf', cutShort(pdfOfJpegs([JPEG, JPEG]), 30), 'damaged or cut short'],
    ['spoilt.pdf', pdfWith({ ...JPEG, bytes: Buffer.alloc(99, 7) }), 'its image is damaged'],
  ])('%s', async (name, bytes, cause) => {
    await expect(pictureIn(written(name, bytes))).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringMatching(`${name}.*: .*${cause}`),
    });
  });

  test('a page that its file no longer has', async () => {
    for (const [name, shorter] of [
      ['pages.tif', 'g4.tif'],
      ['pages.pdf', 'restricted.pdf'],
    ]) {
      const path = join(scratch(), name);
      copyFileSync(sample(shorter), path);
      await expect(readPicture({ path, index: 2, number: 3 })).rejects.toThrow(`${name}#3: `);
    }
  });
});
