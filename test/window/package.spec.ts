import { execFileSync, spawn } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { drawPage, pngOf } from '../support/drawn-pages';
import { OCR_MODEL } from '../support/ocr-model';
import { CANNOT_WATCH, watch, WATCHED_MS } from '../support/offline';
import { drawText, pdfOf } from '../support/pdfs';
import { expect, fixture, ROOT, SWITCHES, test } from './judou';

test.skip(process.platform !== 'linux');

const OURS = '.local/share/Judou/';
/** The desktop's libraries keep these for any program that has a window. */
const DESKTOP_CACHES = /^\.cache\/(fontconfig|dconf|mesa_shader_cache\w*)\//;

async function expectOffline(app, folder) {
  const { env, hasModel, stop, findings } = watch(folder, [
    join(app, 'judou-app'),
    '--no-sandbox',
    fixture('mandoku.txt'),
  ]);
  await expect.poll(hasModel, { timeout: 90_000 }).toBe(true);
  await setTimeout(WATCHED_MS);
  stop();
  const { sockets, files } = await findings();
  expect({
    sockets,
    files: files.filter((file) => !file.startsWith(OURS) && !DESKTOP_CACHES.test(file)),
  }).toEqual({
    sockets: [],
    files: [],
  });
  expect(
    execFileSync(join(app, 'judou'), ['export', '--list'], { env, encoding: 'utf8' }),
  ).toContain('論語');
}

async function expectToPunctuate(app, judou) {
  // With no inspector in the main process, Playwright reaches only the page.
  const running = spawn(
    join(app, 'judou-app'),
    [...SWITCHES, '--remote-debugging-port=0', fixture('mandoku.txt')],
    { env: judou.env },
  );
  let said = '';
  running.stderr.on('data', (text) => (said += text));
  try {
    await expect.poll(() => said).toContain('ws://');
    const browser = await chromium.connectOverCDP(/ws:\S+/.exec(said)[0], { noDefaults: true });
    await expect.poll(() => (judou.page = browser.contexts()[0].pages()[0])).toBeTruthy();
    await judou.suggested();
    await judou.clickAfter('吾日三省');
    await judou.keys('!');
    await judou.sees('三省！');
    expect(
      execFileSync(join(app, 'judou'), ['export'], { env: judou.env, encoding: 'utf8' }),
    ).toMatch(/子曰：[^]*三省！/);
    await judou.command('Help');
    await judou.page.getByRole('link', { name: 'Getting started' }).click();
    await judou.page.locator('article img').evaluate((image) => image.decode());
  } finally {
    running.kill('SIGKILL');
  }
}

/** The command's workers, and the bundle that writes Word files, start from inside the archive. */
function expectToShareWork(app, judou) {
  const text = readFileSync(fixture('punctuated.txt'), 'utf8').replace(/\p{P}/gu, '');
  for (let nth = 0; nth < 10; nth++) judou.write(`in/${nth}.txt`, text.repeat(2));
  const call = 'punctuate in -o out --to docx --threads 2'.split(' ');
  execFileSync(join(app, 'judou'), call, { env: judou.env, cwd: judou.folder, stdio: 'pipe' });
  expect(readdirSync(join(judou.folder, 'out'))).toHaveLength(12);
}

/** Both decoders load from the package, and the networks are found where packaging puts them. */
async function expectToReadScans(app, judou) {
  const read = (name, bytes) =>
    execFileSync(join(app, 'judou'), ['ocr', judou.write(name, bytes)], {
      env: judou.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const line = '學而時習之不亦樂乎';
  expect(read('typeset.pdf', pdfOf([{ content: drawText(line, 150, 340) }]))).toContain(line);
  if (!OCR_MODEL) return;
  // Networks that a clone has fetched are in the package already.
  if (OCR_MODEL !== join(ROOT, 'ocr-model'))
    cpSync(OCR_MODEL, join(app, 'resources/app.asar.unpacked/ocr-model'), { recursive: true });
  expect(read('scan.png', await pngOf(await drawPage({ columns: [line, line, line] })))).toContain(
    line,
  );
}

test('the packaged app and its command punctuate offline, with their fuses set', async ({
  judou,
}) => {
  test.setTimeout(300_000);
  const electron =
    process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(ROOT, 'node_modules/electron/dist');
  execFileSync(
    'npx',
    [
      'electron-builder',
      '--linux',
      '--dir',
      `-c.electronDist=${electron}`,
      `-c.directories.output=${judou.folder}`,
    ],
    { cwd: ROOT },
  );
  const app = join(judou.folder, 'linux-unpacked');
  const binaries = readdirSync(join(app, 'resources/app.asar.unpacked'), { recursive: true })
    .filter((name) => /\.(node|so|dll|dylib)\b/.test(String(name)))
    .join();
  expect(binaries).toContain('libonnxruntime');
  expect(binaries).not.toMatch(/darwin|win32|arm64/);
  const fuses = await getCurrentFuseWire(join(app, 'judou-app'));
  expect(
    [
      fuses[FuseV1Options.EnableNodeCliInspectArguments],
      fuses[FuseV1Options.OnlyLoadAppFromAsar],
    ].map((state) => String.fromCharCode(state)),
  ).toEqual(['0', '1']);

  // The offline watch mostly waits, so the other checks run meanwhile.
  await Promise.all([
    CANNOT_WATCH || expectOffline(app, join(judou.folder, 'watched')),
    expectToPunctuate(app, judou).then(() => {
      expectToShareWork(app, judou);
      return expectToReadScans(app, judou);
    }),
  ]);
});
