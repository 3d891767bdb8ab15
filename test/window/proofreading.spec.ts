import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { unzipped } from '../support/documents';
import { drawPage } from '../support/drawn-pages';
import { OCR_MODEL } from '../support/ocr-model';
import { pdfOf } from '../support/pdfs';
import { addScanned, cell, PEACH_PAGES } from '../support/scanned';
import { expect, ROOT, test } from './judou';

const COLUMNS = [
  '晉太元中武陵人捕魚為業緣溪行',
  '忘路之遠近忽逢桃花林夾岸數百',
  '步中無雜樹芳草鮮美落英繽紛漁',
  '人甚異之復前行欲窮其林林盡水',
  '源便得一山山有小口',
];

test('a PDF is recognised, corrected and handed in', async ({ judou }) => {
  test.skip(!OCR_MODEL, 'this machine lacks the networks that read scans');
  const { pixels: bytes, width, height } = await drawPage({ columns: COLUMNS });
  const image = { bytes, width, height, entries: '/ColorSpace/DeviceGray/BitsPerComponent 8' };
  const damaged = {
    ...image,
    bytes: Buffer.from('x'),
    entries: `/Filter/DCTDecode${image.entries}`,
  };
  const size = [width * 0.36, height * 0.36];
  const pdf = judou.write(
    '陶集.pdf',
    pdfOf([{}, ...[image, damaged].map((one) => ({ size, images: [one] }))]),
  );
  const page = await judou.start();
  await judou.picking(pdf, () => page.getByRole('button', { name: 'Open…' }).click());
  await page.getByLabel('First page').fill('2');
  // A clone that has fetched the networks is not asked for them.
  if (OCR_MODEL !== join(ROOT, 'ocr-model')) {
    await expect(page.getByRole('note')).toContainText('PP-OCRv6_small_rec_onnx');
    await judou.look('recognise');
    await page.getByRole('button', { name: 'Recognise', exact: true }).click();
    await expect(page.getByRole('alert')).toContainText('needs the two networks');
    await judou.picking(OCR_MODEL, () => page.getByRole('button', { name: 'networks’' }).click());
    await expect(page.locator('[role=note], [role=alert]')).toHaveCount(0);
  }
  await page.getByRole('button', { name: 'Recognise', exact: true }).click();
  await expect(page.locator('.caret')).toBeAttached({ timeout: 60_000 });
  await judou.sees('忽逢桃花林');

  await page.getByRole('button', { name: 'Proofreading' }).click();
  await judou.clickAfter('忽逢桃花');
  await expect(page.locator('.sheet')).toHaveAttribute('data-page', '2');
  // In a low window the scan scrolls, to keep the character legible and in view.
  await judou.resize(1024, 640);
  await judou.clickAfter('夾岸數百');
  await expect(async () => {
    const here = await page.locator('.sheet .here').boundingBox();
    const frame = await page.locator('.frame').boundingBox();
    expect(here.height).toBeGreaterThan(24);
    expect(here.y).toBeGreaterThan(frame.y + frame.height / 2);
    expect(here.y + here.height).toBeLessThan(frame.y + frame.height);
  }).toPass({ timeout: 10_000 });
  await judou.clickAfter('忽逢桃花');
  await judou.keys('l');
  await page.getByLabel('in place of 花').fill('華');
  await judou.keys('Enter');
  await judou.sees('忽逢桃華林');

  renameSync(pdf, join(judou.folder, '移.pdf'));
  await page.reload();
  await page.getByRole('button', { name: 'Proofreading' }).click();
  await expect(page.getByText('“陶集.pdf” is no longer where it was')).toBeVisible();
  await judou.keys('Control+4');
  await page.getByRole('button', { name: 'Pages that were not read well' }).click();
  await expect(page.locator('.findings')).toContainText(/Page 3 .*陶集.pdf.*damaged/);
  const saved = await judou.saving(() =>
    page.getByRole('button', { name: 'for the press' }).click(),
  );
  const words = String(unzipped(saved.bytes)['word/document.xml']).replace(/<[^>]*>|[，。]/g, '');
  expect(words).toContain('忽逢桃華林');
  expect(words).not.toContain('校勘記');
});

test('doubtful characters are proofread against the scan, in a browser', async ({ judou }) => {
  await addScanned(
    judou.home,
    '陶集',
    { path: join(judou.folder, 'gone.pdf'), pages: 2 },
    PEACH_PAGES,
  );
  const server = spawn(process.execPath, [join(ROOT, 'dist', 'judou.cjs'), 'serve'], {
    env: judou.env,
  });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  });
  try {
    const page = (judou.page = await browser.newPage({ locale: 'en-US' }));
    page.on('pageerror', (error) => judou.errors.push(error.message));
    await page.goto(String((await once(server.stdout, 'data'))[0]));
    await page.getByRole('link', { name: '陶集' }).click();
    const icon = readFileSync(join(ROOT, 'resources', 'icon.png'));
    await judou.picking(
      ['1.png', '2.png'].map((name) => judou.write(name, icon)),
      () => page.getByRole('button', { name: 'Link a PDF or images' }).click(),
    );
    const [sheet, doubts] = [page.locator('.sheet'), page.locator('.doubts')];
    await expect(sheet).toHaveAttribute('data-page', '1');
    await expect(page.locator('.pages .doubtful')).toHaveText([...'魚□入魚從魚']);

    // The keys come faster than their answers, and no digit is taken for a stop.
    await judou.keys('n', '1', 'x', '1');
    await judou.sees('若有（□）便捨船從口入初極狹纔通人復');
    await judou.sees('繽紛漁人');
    expect(await judou.shown()).not.toContain('，');
    await expect(sheet.locator('.here')).toHaveAttribute('y', String(cell(3, 0)[1]));
    await expect(page.locator('.crop image')).toHaveCount(3);
    await judou.look('proofreading');
    await page.getByLabel('酒殺魚').uncheck();
    await judou.keys('y', 'Space');
    await judou.sees('見漁人');
    await expect(doubts).toHaveText('1 doubtful');

    await page.getByRole('button', { name: 'Previous page' }).click();
    await page.getByRole('button', { name: 'Put into the text' }).first().click();
    await judou.sees('欲窮其林林盡水原便得一山山');
    await expect(doubts).toHaveText('2 doubtful');
    const { width } = await sheet.boundingBox();
    const [left, top] = cell(2, 1).map((side) => ((side + 20) * width) / PEACH_PAGES[0].width);
    await sheet.click({ position: { x: left, y: top } });
    await expect(page.locator('.reading')).toHaveText(/^桃/);

    await judou.keys('Control+z', 'Control+4');
    await page.getByRole('button', { name: 'Open doubts' }).click();
    await expect(page.getByRole('button', { name: 'Proofreading' })).toHaveText(
      /Proofreading\s+1$/,
    );
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'exit');
  }
});
