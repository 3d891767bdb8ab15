// Folders, encodings, tables and sizes, as a book is opened.
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import iconv from 'iconv-lite';
import { expect, test, vi } from 'vitest';
import { consoleEncoding, reencode } from '../../cli/console';
import { byScholar } from '../../core/edits/draft';
import { inFileOrder } from '../../core/text/file-order';
import { openPath } from '../../engine/api/books';
import { encodingQuestion } from '../../engine/api/encodings';
import { homeFolder } from '../../engine/paths';
import { decode } from '../../formats/read/decode';
import { readItems } from '../../formats/read/items';
import { epub, xlsx } from '../support/documents';
import { startEngine } from '../support/engine';
import { PUNCTUATED, scratch, upload } from '../support/files';
import { bare, outline, passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

test.each([
  ['卷一/01 卷一/02 卷一/10 卷二/01 卷二/02 卷十/01'],
  ['提要 序 凡例 目錄 卷上 卷中 卷下 跋'],
  ['論語序 論語卷一 論語卷二 論語後序'],
  ['序一 序二 卷首 卷一/序 卷一/1 卷一/跋 卷二/1 附錄/1'],
  ['01岳陽樓記 02滕王閣序 03赤壁賦'],
  ['卷一 卷二序 卷三'],
  ['三國志序 三國志卷一'],
  ['第1.1編/2 第1.2編/1'],
])('the files of a folder are ordered %s', (names) => {
  const files = names.split(' ').map((name) => ({ name: `${name}.txt` }));
  expect(inFileOrder([...files].reverse())).toEqual(files);
});

test('a folder is one book of all its formats, and says what it left out', async () => {
  const { services, connection, api, events, own } = await startEngine();
  const texts = { '卷一/01.txt': '天地', '卷一/02.wiki': '玄黃', '卷二/01.html': '<p>宇宙' };
  const folder = scratch({
    ...{ ...texts, '卷二/02.epub': epub('<p>洪荒</p>'), '序.md': '千字' },
    ...{ '書影.pdf': '%PDF', 'Readme.org': '', '.git/a.txt': '無' },
  });
  services.listen((event) => events.push(event));
  await openPath(services, folder);
  const { book } = events.find(({ kind }) => kind === 'open');
  expect((await own(book)).replace(/\s/g, '')).toBe('千字天地玄黃宇宙洪荒');
  expect(connection.store.files(book)[1].name).toBe('卷一/01.txt');
  expect(events.find(({ kind }) => kind === 'problem').message.values).toEqual([1, '書影.pdf']);

  const flat = Object.entries(texts).map(([name, text]) => upload(name.slice(3), text));
  const [stored] = await api.addBooks(flat, {});
  await openPath(services, scratch(texts));
  expect(events.findLast(({ kind }) => kind === 'open').book).toBe(stored);
});

test('a wrong encoding is changed after an edit, in one file of several, or by opening again', async () => {
  const { api, show, state, mark, own } = await startEngine();
  const text = '天下皆知美之為美斯惡已';
  const big5 = { name: '2.txt', bytes: iconv.encode(text, 'Big5') };
  const mixed = [upload('1.txt', '道可道'), { ...big5, encoding: 'GB18030' }];
  const id = await show((await api.addBooks(mixed, {}))[0]);
  await mark('道可', '！');
  const { id: again } = await api.readAgain(id, { encodings: ['UTF-8', 'Big5'] }, null);
  expect(await own(again)).toMatch(new RegExp(`道可！道\\s+${text}`));

  const [wrong] = await api.addBooks([{ ...big5, encoding: 'GB18030' }], {});
  const [right] = await api.addBooks([{ ...big5, encoding: 'Big5' }], {});
  expect(await own(right)).toContain(text);
  expect(await api.addBooks([{ ...big5, encoding: 'Big5' }], {})).toEqual([right]);
  await show(wrong);
  await mark(state().blocks[0].proofs[0].passage.units.slice(0, 2).join(''), '！');
  const changed = await api.readAgain(wrong, { encoding: 'Big5' }, null);
  expect([await own(changed.id), changed.displaced.length]).toEqual([`${text}\n`, 1]);
});

test('a user-defined character of Big5 is never read as Hong Kong’s unasked', () => {
  const prose = iconv.encode(bare(PUNCTUATED).split('\n')[1], 'Big5');
  const around = (...code) => Buffer.concat([prose, Buffer.of(10, ...code), prose]);
  const bytes = around(0xfa, 0x41);
  expect(() => decode('a.txt', bytes)).toThrow(/a\.txt: line 2 .*user-defined.*CP950/);
  expect(encodingQuestion([{ name: 'a.txt', bytes }]).choices.slice(0, 2)).toMatchObject([
    { encoding: 'CP950', preview: expect.stringMatching(/^\ue001/) },
    { encoding: 'Big5', preview: expect.stringMatching(/^\p{sc=Han}/u) },
  ]);
  const edges = Buffer.from('fa40fefe8e40a0fe81408dfec6a1c8fe', 'hex');
  expect(decode('a.txt', edges, 'CP950').source).toBe(
    '\ue000\ue310\ue311\ueeb7\ueeb8\uf6b0\uf6b1\uf848',
  );
  expect(iconv.encode('\ue000\ue310\ue311\ueeb7\ueeb8\uf6b0\uf6b1\uf848', 'CP950')).toEqual(edges);
});

test('a book over the editor’s limits is refused, in one file or in several', async () => {
  const { api } = await startEngine();
  const half = (name) => ({ name, bytes: Buffer.alloc(3 * 5_000_001, '天') });
  await expect(api.addBooks([half('1.txt'), half('2.txt')], {})).rejects.toThrow(
    /1\.txt: .*10 million characters/,
  );
  await expect(api.addBooks([upload('b.txt', '天\n'.repeat(500_001))], {})).rejects.toThrow(
    'lines',
  );
  const bytes = Buffer.alloc(65 * 2 ** 20);
  await expect(api.addBooks([{ name: 'a.txt', bytes }], {})).rejects.toThrow(/a\.txt: .*64 MB/);
});

test.each([
  ['論語校本\n\nid,text\n1,子曰學而\n2,有朋自遠'],
  ['論語，校本,,\r\n"某氏\n校",,\r\nid,Text,note\r\n1,子曰學而,\r\n2,有朋自遠,'],
  ['論語, 校本, 卷一\n"id";"text"\n1;子曰學而\n2;有朋自遠'],
])('a CSV may have titles above its header: %j', async (csv) => {
  expect(outline(passagesOf(csv, 'a.csv'))).toEqual(['子曰學而', '有朋自遠']);
  expect(String(await rewrite('a.csv', csv, (proof) => proof))).toBe(csv);
});

test.each([
  ['a.json', '[\n{"text": "好吃"},\n{"text": "難吃"}\n]'],
  ['a.json', '["好吃", "難吃"]'],
  ['a.json', '{"name": "評論", "data": [{"content": "好吃"}, {"content": "難吃"}]}'],
  ['a.json', '[{"paragraphs": ["好", "\\u5403"]}, {"paragraphs": ["難吃"]}]'],
  ['a.csv', '評論\nid,content\n1,好吃\n2,難吃'],
])('items to classify are read from %s: %j', (name, content) => {
  const manifest = { fields: { text: 'text', pair: '', label: 'label' }, groups: [''] };
  expect(readItems(name, Buffer.from(content), manifest)).toMatchObject([
    { id: '1', text: '好吃' },
    { id: '2', text: '難吃' },
  ]);
});

test('a cell that its marks make too long for Excel is refused by its row', async () => {
  const stopped = (proof) => ({
    ...proof,
    decisions: new Map([[1, { marks: [byScholar('。')] }]]),
  });
  const written = (length) =>
    rewrite('a.xlsx', xlsx([['text'], ['天地'], ['天'.repeat(length)]]), stopped);
  await written(32_766);
  await expect(written(32_767)).rejects.toThrow(/a\.xlsx: .*row 3 has 32768/);
});

test('a relative JUDOU_HOME is taken from the working folder', () => {
  vi.stubEnv('JUDOU_HOME', '書庫');
  const home = homeFolder();
  vi.unstubAllEnvs();
  expect(home).toBe(join(process.cwd(), '書庫'));
});

test('a console is written to in the code page that judou.cmd names', () => {
  vi.stubEnv('JUDOU_CODE_PAGE', '使用中的字碼頁: 950');
  const [encoding, screen] = [consoleEncoding(), new PassThrough()];
  vi.unstubAllEnvs();
  reencode(screen, encoding);
  const bytes = Buffer.from('學而𠮷。\n');
  for (const piece of [bytes.subarray(0, 4), bytes.subarray(4), '時']) screen.write(piece);
  expect(iconv.decode(screen.read(), 'Big5')).toBe('學而<U+20BB7>。\n時');
});
