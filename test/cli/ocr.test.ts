import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { judou, launch, output, refusal } from '../support/command';
import { drawPage, FOLD, jpegOf, pngOf } from '../support/drawn-pages';
import { scratch } from '../support/files';
import { OCR_MODEL } from '../support/ocr-model';
import { drawText, pdfOf, pdfOfJpegs } from '../support/pdfs';

const HEADER = '# -*- mode: mandoku-view; -*-\n';
const TYPED = ['學而時習之不亦說乎', '有朋自遠方來不亦樂乎', '人不知而不慍不亦君子乎'];
const mandoku = (label, lines) => [`<pb:${label}>`, ...lines].map((line) => `${line}¶\n`).join('');

describe('without the networks', () => {
  const cwd = scratch({
    'typed.pdf': pdfOf(TYPED.map((text) => ({ content: drawText(text, 200, 350) }))),
    'empty/說明.txt': '無',
    'broken.pdf': '%PDF-1.7',
  });

  test('a text layer is read, in the pages that are asked for', () => {
    expect(output('ocr typed.pdf --pages 1,3-', { cwd })).toBe(
      HEADER + mandoku(1, [TYPED[0]]) + mandoku(3, [TYPED[2]]),
    );
  });

  test('a wrong call names its cause, and writes nothing', () => {
    const before = readFileSync(join(cwd, 'typed.pdf'));
    expect(refusal('ocr typed.pdf --pages 4-9', { cwd })).toContain('typed.pdf: it has no page 4');
    expect(refusal('ocr typed.pdf --pages 3-1', { cwd }, 2)).toContain('such as 3-40');
    expect(refusal('ocr broken.pdf -o out.txt', { cwd })).toContain('broken.pdf: ');
    expect(refusal('ocr typed.pdf --model empty', { cwd })).toMatch(/empty.*PP-OCRv6_small_det/s);
    expect(refusal('ocr typed.pdf -o typed.pdf', { cwd })).toContain('typed.pdf');
    expect(readFileSync(join(cwd, 'typed.pdf'))).toEqual(before);
    expect(readdirSync(cwd).sort()).toEqual(['broken.pdf', 'empty', 'typed.pdf']);
  });
});

describe.skipIf(!OCR_MODEL)('with the networks', () => {
  const COLUMNS = [
    '\u3000學而第一',
    '子云學而時習之不亦說乎有',
    '朋自遠方來(馬云子者男/子之通稱)不亦',
    '樂乎人不知而不',
  ];
  const ocr = (call) => `ocr ${call} --model ${OCR_MODEL}`;

  test('a page is read with its notes, each character has its box, and a bad page stops nothing', async () => {
    const page = await drawPage({ columns: [...COLUMNS, FOLD], skew: 1 });
    const cwd = scratch({ 'scan/1.png': 'not an image', 'scan/2.png': await pngOf(page) });
    const { status, stdout, stderr } = judou(ocr('scan --json'), { cwd });
    expect(status).toBe(1);
    expect(stderr).toMatch(/page 1: .*1\.png/);
    const { text, characters, setAside, failed } = JSON.parse(stdout);
    expect(text).toBe(HEADER + mandoku(2, COLUMNS));
    expect(failed).toMatchObject([{ page: 1 }]);
    expect(setAside).toMatchObject([{ page: 2, kind: 'fold' }]);
    for (const { text: own, offset, box } of characters) {
      const inside = page.lines
        .flat()
        .filter(({ x, y }) => x > box[0] && x < box[2] && y > box[1] && y < box[3]);
      expect([text[offset], ...inside.map(({ character }) => character)]).toEqual([own, own]);
    }
  });

  test('after a kill it goes on, and reads no page twice', async () => {
    const pages = [];
    for (const column of COLUMNS.slice(1))
      pages.push(await jpegOf(await drawPage({ columns: [COLUMNS[1], column] })));
    const cwd = scratch({ 'book.pdf': pdfOfJpegs(pages) });
    const [call, kept] = [ocr('book.pdf -o book.txt --threads 1'), join(cwd, '.book.txt.pages')];
    const first = launch(call, { cwd });
    while (!existsSync(kept) || !readFileSync(kept, 'utf8').includes('}\n')) await setTimeout(20);
    first.kill('SIGKILL');
    await once(first, 'close');
    expect(existsSync(join(cwd, 'book.txt'))).toBe(false);

    // The changed character shows that the first page came from the record.
    writeFileSync(kept, `${readFileSync(kept, 'utf8').replace('"子"', '"孔"')}{"key":"cut sh`);
    expect(judou(call, { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('going on'),
    });
    const wanted = COLUMNS.slice(1).map((column, nth) => mandoku(nth + 1, [COLUMNS[1], column]));
    expect(readFileSync(join(cwd, 'book.txt'), 'utf8')).toBe(
      HEADER + wanted.join('').replace('子', '孔'),
    );
    expect(existsSync(kept)).toBe(false);
  });

  test('a page that is upside down is read, and one that is too small is said to be so', async () => {
    const turned = await drawPage({ columns: COLUMNS });
    turned.pixels.reverse();
    const page = await drawPage({ columns: [COLUMNS[1], COLUMNS[1], COLUMNS[1]], size: 14 });
    const cwd = scratch({ 'turned.png': await pngOf(turned), 'small.png': await pngOf(page) });
    const { stdout, stderr } = judou(ocr('turned.png small.png'), { cwd });
    expect(stdout).toContain(mandoku(1, COLUMNS));
    expect(stderr.match(/page \d: [^;]*/g)).toEqual([
      'page 2: its characters are too small to be read well',
    ]);
  });
});
