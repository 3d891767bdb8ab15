// What differs between systems. CI runs this file on Windows's Node too.
import { execSync } from 'node:child_process';
import { closeSync, linkSync, openSync, readdirSync } from 'node:fs';
import { join, toNamespacedPath } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { backupsOf } from '../../engine/library/backup-folders';
import { libraryIn } from '../../engine/library/database';
import { connect } from '../../engine/library/sqlite';
import { COMMAND, judou, output, refusal } from '../support/command';
import { startEngine } from '../support/engine';
import { MANDOKU, read, scratch } from '../support/files';
import { bare } from '../support/notation';

const LINE = '三人行必有我師焉';
const onWindows = test.runIf(process.platform === 'win32');

test('Chinese paths, with spaces and a drive letter, are mirrored, and CRLF is kept', () => {
  const source = `${LINE}\r\n天下皆知美之為美斯惡已\r\n`;
  const folder = scratch({
    '四庫 全書/經部/𠮷 論語.txt': source,
    '四庫 全書/史部/甲/史記.txt': LINE,
  });
  const call = ['punctuate', join(folder, '四庫 全書'), '-o', '標點', '--lines', 'paragraphs'];
  expect(judou(call, { cwd: folder }).stderr).toContain('2 punctuated');
  const result = read(folder, '標點', '經部', '𠮷 論語.txt');
  expect([bare(result), result]).toEqual([source, expect.stringMatching(/。\r\n/)]);
  expect(read(folder, '標點', 'judou-manifest.jsonl')).toContain('"史部/甲/史記.txt"');
});

test('an input is not overwritten under another name', () => {
  const folder = scratch({ '論語.txt': LINE });
  linkSync(join(folder, '論語.txt'), join(folder, '別名.txt'));
  expect(
    refusal(['punctuate', '論語.txt', '-o', toNamespacedPath(join(folder, '別名.txt'))], {
      cwd: folder,
    }),
  ).toContain('never overwrites');
});

test('a text can be given as an argument, which no shell re-encodes', () => {
  expect(output(['punctuate', '--text', LINE])).toMatch(/^三人行，.*。\n$/);
});

test('what PowerShell makes of Chinese in a pipe is explained', () => {
  expect(refusal('punctuate', { input: '????????\r\n' })).toContain('--text');
});

for (const [page, encoding, line] of [
  [936, 'GBK', '三人行必有我师焉'],
  [950, 'Big5', LINE],
])
  onWindows(`what echo writes in code page ${page} is read as ${encoding}`, () => {
    const folder = scratch({ 'echo.txt': iconv.encode(`${line} \r\n`, encoding) });
    execSync(
      `title judou & chcp ${page} & "${process.execPath}" "${COMMAND}" punctuate -o out.txt <echo.txt`,
      {
        cwd: folder,
        // This gives it a console of its own, in which Node wants a title.
        windowsHide: true,
      },
    );
    expect(bare(read(folder, 'out.txt')).trim()).toBe(line);
  });

onWindows('an output that is open in another program is refused by name, and kept', () => {
  const folder = scratch({ '論語.txt': LINE, '稿.txt': '舊稿' });
  const held = openSync(join(folder, '稿.txt'), 'r');
  const message = refusal(['punctuate', '論語.txt', '-o', '稿.txt'], { cwd: folder });
  closeSync(held);
  expect(message).toMatch(/稿\.txt: .*open in another program/);
  expect([read(folder, '稿.txt'), readdirSync(folder).length]).toEqual(['舊稿', 2]);
});

test('a library under a Chinese name is restored while another program has it open', async () => {
  const home = join(scratch(), '王先生 的書庫');
  const { open, mark, api, text } = await startEngine(home);
  const id = await open(MANDOKU.replaceAll('\n', '\r\n'));
  await mark('吾日三', '！');
  await api.backUpNow();
  await mark('吾日三省', '？');
  const other = await connect(libraryIn(home));
  await api.restoreBackup((await backupsOf(libraryIn(home)))[0].path).finally(() => other.close());
  expect(await text(id, 'same')).toMatch(/三！省[^？][^]*\r\n/);
});
