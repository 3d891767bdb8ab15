import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { startColleagues, startEditor } from '../support/colleagues';
import { output, refusal } from '../support/command';
import { fixture, scratch } from '../support/files';
import { retyped } from '../support/word';

const BOOK = `#+TITLE: 師說
<pb:KR4c0001_SBCK_001-3a>¶
古之學者必有師師者所以傳道受業解惑也¶
人非生而知之者孰能無惑惑而不從師¶
`;

const fileIn = (cwd, name) => ({ name, bytes: readFileSync(join(cwd, name)) });

test('at a conflict ours stands, and theirs is kept in the merged book', async () => {
  const [wang, duan] = await startColleagues(BOOK);
  await wang.mark('解惑也', '。');
  await duan.mark('解惑也', '？');
  await duan.mark('孰能無惑', '！');
  const [ours, theirs] = [(await wang.file()).bytes, (await duan.file()).bytes];
  const cwd = scratch({ 'ours.judou': ours, 'theirs.judou': theirs });

  expect(output('merge ours.judou theirs.judou -o merged.judou --json', { cwd })).toMatch(
    /^{"taken":1,"conflicts":\[{"page":"1-3a","kind":"mark","before":"[^"]*解惑也","ours":"。","theirs":"？"}]}\n$/,
  );
  expect(output('merge merged.judou theirs.judou', { cwd })).toMatch(
    /^1-3a\tmark\t.*解惑也\[。\|？]人非.*\nchanges taken: 0, conflicts: 1\n$/,
  );
  expect(readdirSync(cwd).sort()).toEqual(['merged.judou', 'ours.judou', 'theirs.judou']);
  await wang.receive(fileIn(cwd, 'merged.judou'));
  expect(await wang.own()).toMatch(/解惑也。.*孰能無惑！/s);
  expect(await wang.conflicts()).toHaveLength(1);
  expect((await wang.api.authors()).map(({ name }) => name)).toContain('段玉裁');
});

test('what would change a 卷 at 定稿 is left as a conflict', async () => {
  const [wang, duan] = await startColleagues('# 卷一\n\n傳道受業\n\n# 卷二\n\n孰能無惑', '文.md');
  await wang.api.setStage(wang.id, wang.after('傳道'), 'final');
  await duan.emend('受', '授');
  await duan.emend('無', '无');
  const cwd = scratch({
    'a.judou': (await wang.file()).bytes,
    'b.judou': (await duan.file()).bytes,
  });
  expect(JSON.parse(output('merge a.judou b.judou --json', { cwd }))).toMatchObject({
    taken: 1,
    conflicts: [{ kind: 'emendation', ours: '', theirs: '（受）〔授〕' }],
  });
});

test('a Word document brings its changes once', async () => {
  const wang = await startEditor('王念孫');
  await wang.begin(BOOK);
  await wang.mark('解惑也', '。');
  const { bytes } = await wang.api.exportText(wang.id, 'docx', FULL_STYLE, PLAIN_LAYOUT, false);
  await wang.mark('必有師', '；');
  const cwd = scratch({
    'a.judou': (await wang.file()).bytes,
    'sent.docx': bytes,
    'back.docx': retyped(bytes, '[受|授]業@李', '[。|！]@李'),
  });
  const merged = (call) => JSON.parse(output(`merge ${call} --json`, { cwd }));
  expect(merged('a.judou sent.docx')).toEqual({ taken: 0, conflicts: [] });
  expect(merged('a.judou back.docx -o b.judou')).toEqual({ taken: 2, conflicts: [] });
  expect(merged('b.judou back.docx')).toEqual({ taken: 0, conflicts: [] });
  await wang.receive(fileIn(cwd, 'b.judou'));
  expect(await wang.own()).toMatch(/必有師；.*〔授〕業解惑也！/);
});

test.each([1, 2])('a book file of format %i merges on either side', async (format) => {
  const old = readFileSync(fixture(`format-${format}/book.judou`));
  const wang = await startEditor('王念孫');
  await wang.receive({ name: 'old.judou', bytes: old });
  await wang.mark('吾日三', '？');
  const cwd = scratch({ 'old.judou': old, 'new.judou': (await wang.file()).bytes });
  const merged = (call) => JSON.parse(output(`merge ${call} --json`, { cwd }));
  expect(merged('new.judou old.judou')).toEqual({ taken: 0, conflicts: [] });
  expect(merged('old.judou new.judou -o merged.judou')).toEqual({ taken: 1, conflicts: [] });
  const wanted = await wang.own();
  await wang.receive(fileIn(cwd, 'merged.judou'));
  expect(await wang.own()).toBe(wanted);
});

test('bad input is refused by name, and nothing is written', async () => {
  const wang = await startEditor('王念孫');
  await wang.begin(BOOK);
  const { bytes } = await wang.file();
  const cwd = scratch({
    'a.judou': bytes,
    'cut.judou': bytes.slice(0, bytes.length / 2),
    'other.judou': readFileSync(fixture('format-3/book.judou')),
    'a.txt': BOOK,
  });
  const before = readdirSync(cwd);
  for (const [call, message, status] of [
    ['a.judou other.judou -o out.judou', /other\.judou and a\.judou look unrelated/],
    ['a.judou lost.judou -o out.judou', /lost\.judou: .*no such/i],
    ['cut.judou a.judou -o out.judou', /cut\.judou: .*damaged/],
    ['a.judou a.txt -o out.judou', /a\.txt: only a book file, or a Word export of the book/],
    ['a.txt a.judou -o out.judou', /a\.txt: the first file must be your book file/, 2],
    ['a.judou other.judou -o a.judou', /a\.judou: it is an input/],
    ['a.judou a.judou -o a.txt/out.judou', /a\.txt.out\.judou: /],
  ] as const)
    expect(refusal(`merge ${call}`, { cwd }, status)).toMatch(message);
  expect(readdirSync(cwd)).toEqual(before);
  expect(readFileSync(join(cwd, 'a.judou')).equals(bytes)).toBe(true);
});
