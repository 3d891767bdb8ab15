import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { judou, output, refusal } from '../support/command';
import { read, scratch } from '../support/files';

const TEXT = '子曰學而時習之不亦說乎';

test.runIf(process.platform === 'linux')(
  'a run takes GBK names and a linked folder that holds its output, and redoes an emptied output',
  () => {
    const folder = scratch();
    const [real, link, out] = [
      join(folder, 'real'),
      join(folder, 'link'),
      join(folder, 'real/out'),
    ];
    mkdirSync(real);
    symlinkSync(real, link);
    writeFileSync(Buffer.concat([Buffer.from(`${real}/`), iconv.encode('论语.txt', 'GBK')]), TEXT);
    output(['punctuate', link, '-o', out]);
    const written = read(out, '论语.txt');
    expect(written).toMatch(/^子曰.*學而/);
    writeFileSync(join(out, '论语.txt'), '');
    expect(judou(['punctuate', link, '-o', out]).stderr).toContain('1 punctuated, 0 unchanged');
    expect(read(out, '论语.txt')).toBe(written);
    expect(existsSync(join(out, 'out'))).toBe(false);
  },
);

// Root may write anywhere, so there the command runs as nobody.
test.runIf(process.platform !== 'win32')('a read-only folder is called so', () => {
  const [books, out] = [scratch({ 'a.txt': TEXT }), scratch()];
  chmodSync(books, 0o755);
  chmodSync(out, 0o555);
  const user = process.getuid() === 0 ? { uid: 65534 } : {};
  expect(refusal(['punctuate', books, '-o', out], user)).toContain(
    `${out}: the folder is read-only`,
  );
  expect(readdirSync(out)).toEqual([]);
});

test('evaluate scores headings and verse against labelled blocks', () => {
  const blocks = [
    { kind: 'heading', text: '登鸛雀樓' },
    { kind: 'verse', text: '白日依山盡，黃河入海流。欲窮千里目，更上一層樓。' },
    { kind: 'heading', text: '子曰學而時習之不亦說乎有朋自遠方來不亦樂乎' },
  ];
  const gold = join(scratch({ 'a.jsonl': JSON.stringify({ blocks }) }), 'a.jsonl');
  expect(JSON.parse(output(['evaluate', gold, '--json'])).structure).toMatchObject({
    headings: { precision: 100, recall: 50, support: 2 },
    verse: { f1: 100 },
  });
});
