import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { charactersOf } from '../../core/scans/page';
import { transcribePage } from '../../core/scans/transcript';
import { listPages, readPicture, readTextLayer } from '../../engine/scans/scan-files';
import { fixture, scratch } from '../support/files';
import { drawImage, drawText, pdfOf } from '../support/pdfs';

const LINES = [
  '子曰學而時習之不亦說乎有朋',
  '自遠方來不亦樂乎人不知而不',
  '慍不亦君子乎有子曰其為人也',
  '孝弟而好犯上者鮮矣不好犯上',
  '而好作亂者未之有也君子務本',
];
const SCAN = {
  bytes: Buffer.alloc(600 * 800, 240),
  width: 600,
  height: 800,
  entries: '/ColorSpace/DeviceGray/BitsPerComponent 8',
};
const HIDDEN = { before: '3 Tr' };

async function refOf(page) {
  const path = join(scratch({ '書.pdf': pdfOf([page]) }), '書.pdf');
  return (await listPages([path]))[0];
}
const layerOf = async (content, rest = {}) => readTextLayer(await refOf({ content, ...rest }));
const overScan = (content) => layerOf(drawImage(0, 0, 0, 300, 400) + content, { images: [SCAN] });
const linesOf = (page) => transcribePage(page).text.split('¶\n').slice(1, -1);
const asidesOf = (page) =>
  page.halves[0].columns
    .filter(({ aside }) => aside)
    .map((column) =>
      charactersOf(column)
        .map(({ text }) => text)
        .join(''),
    );

const columns = (lines, options = {}, top = 340) =>
  lines.map((line, nth) => drawText(line, 230 - 30 * nth, top, { size: 18, ...options }));
const rows = (lines, options = {}, left = 30) =>
  lines.map((line, nth) =>
    drawText(line, left, 300 - 30 * nth, { font: 'H', size: 18, ...options }),
  );

describe('a usable layer', () => {
  test('is read from right to left, in whatever order it was drawn, with boxes in the picture’s pixels', async () => {
    const ref = await refOf({ content: columns(LINES).reverse().join('') });
    const [page, { width, height }] = [await readTextLayer(ref), await readPicture(ref)];
    expect(linesOf(page)).toEqual(LINES);
    expect(page).toMatchObject({ number: 1, width, height });
    const box = [221, 60, 239, 78].map((points) => expect.closeTo(6 * points, -1));
    expect(charactersOf(page.halves[0].columns[0])[0]).toEqual({
      text: '子',
      box,
      confidence: 1,
      alternatives: [],
    });
  });

  test('may be in columns of single glyphs, in rows, or on a turned page', async () => {
    const single = LINES.flatMap((line, nth) =>
      [...line].map((glyph, cell) =>
        drawText(glyph, 230 - 30 * nth, 340 - 20 * cell, { font: 'H', size: 18 }),
      ),
    );
    expect(linesOf(await layerOf(single.join('')))).toEqual(LINES);
    expect(linesOf(await layerOf(rows(LINES).join('')))).toEqual(LINES);
    const turned = `0 1 -1 0 400 0 cm ${columns(LINES).join('')}`;
    expect(linesOf(await layerOf(turned, { size: [400, 300], entries: '/Rotate 90' }))).toEqual(
      LINES,
    );
  });

  test('shows its indents, spaces and 夾注', async () => {
    const [large, small] = [{ size: 18 }, { size: 9 }];
    const content = [
      drawText('學而第一', 230, 304, large),
      drawText('子曰', 200, 340, large),
      drawText('馬曰子者', 205, 304, small),
      drawText('男子之', 195, 304, small),
      drawText('學而時習之', 200, 268, large),
      drawText('通稱謂孔子也', 175, 340, small),
      drawText('王曰時者學者', 165, 340, small),
      drawText('不亦說乎', 140, 340, large),
      drawText('有朋', 140, 250, large),
    ];
    expect(linesOf(await layerOf(content.join('')))).toEqual([
      '　　學而第一',
      '子曰(馬曰子者/男子之)學而時習之',
      '(通稱謂孔子也/王曰時者學者)',
      '不亦說乎　有朋',
    ]);
  });

  test('is read tier by tier, but a space in each line of verse makes no tiers', async () => {
    const [upper, lower] = [0, 7].map((from) => LINES.map((line) => line.slice(from, from + 5)));
    const [above, below] = [columns(upper), columns(lower, {}, 214)];
    expect(linesOf(await layerOf([...above, ...below].join('')))).toEqual([...upper, ...lower]);
    expect(linesOf(await layerOf(above.map((half, nth) => half + below[nth]).join('')))).toEqual(
      upper.map((half, nth) => `${half}　　${lower[nth]}`),
    );
  });

  test('has its running heads and a watermark set aside', async () => {
    const page = await layerOf(
      drawText('論語集解', 100, 345, { font: 'H', size: 10 }) +
        columns(LINES).join('') +
        drawText('卷一', 280, 300, { size: 10 }) +
        drawText('某館藏書', 150, 20, { font: 'H', size: 30, before: '0.7 0.7 -0.7 0.7 0 0 Tm' }),
    );
    expect([linesOf(page), asidesOf(page)]).toEqual([LINES, ['論語集解', '卷一', '某館藏書']]);
    const across = await layerOf(rows(LINES).join('') + drawText('12', 150, 20, { font: 'H' }));
    expect([linesOf(across), asidesOf(across)]).toEqual([LINES, ['12']]);
  });

  test('keeps its marks, and its brackets are not taken for a 夾注', async () => {
    const page = await layerOf(rows(['子曰：「學而(之)。」', ...LINES]).join(''));
    expect(linesOf(page)[0]).toBe('子曰：「學而（之）。」');
  });

  test('may be hidden over a scan', async () => {
    const page = await overScan(columns(LINES, HIDDEN).join(''));
    expect([linesOf(page), page.width]).toEqual([LINES, 600]);
  });
});

describe('recognition is needed for', () => {
  const shifted = (line) =>
    line.replace(/./g, (one) => String.fromCharCode(one.charCodeAt(0) + 911));
  const acrossColumns = [...LINES[0]].flatMap((_, cell) =>
    LINES.map((line, nth) =>
      drawText(line[cell], 230 - 30 * nth, 340 - 18 * cell, { font: 'H', size: 18, ...HIDDEN }),
    ).reverse(),
  );

  test.each([
    ['a bare scan', () => overScan('')],
    ['a scan with a header', () => overScan(rows(['國家圖書館藏本']).join(''))],
    [
      'a watermark all over',
      () => overScan(columns(LINES.map(() => '國家圖書館藏本國家圖書館')).join('')),
    ],
    ['a page number alone', () => layerOf(drawText('一二', 150, 20, { font: 'H' }))],
    ['glyphs with no map', () => layerOf(rows(LINES, { font: 'X' }).join(''))],
    ['glyphs with a wrong map', () => layerOf(rows(LINES.map(shifted)).join(''))],
    ['columns recognised as rows', () => overScan(acrossColumns.join(''))],
    [
      'hidden junk',
      () =>
        overScan(
          columns(
            LINES.map((line) => `${line}lIx^`),
            HIDDEN,
          ).join(''),
        ),
    ],
    ['an image', async () => readTextLayer((await listPages([fixture('scans/grey.jpg')]))[0])],
  ])('%s', async (_, read) => {
    expect(await read()).toBeNull();
  });
});
