// What each released format version stored. A fixture is never changed or removed.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openJudou } from '../../engine';
import { startEngine } from '../support/engine';
import { fixture, scratch } from '../support/files';
import { bare } from '../support/notation';

async function expectWhole({ api, text }, id) {
  expect(await text(id)).toContain('吾日三！');
  expect(bare(await text(id))).toMatch(/＿為人＿[^]*（千）〔萬〕.*使民以時\n[^]*據別本改/);
  expect(await api.remarks(id)).toMatchObject([
    { remark: { text: '待考', query: true } },
    { subject: '千' },
  ]);
}

test.each([1, 2, 3])('a library of format %i opens whole', async (format) => {
  const home = scratch();
  cpSync(fixture(`format-${format}/library.sqlite`), join(home, 'library.sqlite'));
  const engine = await startEngine(home);
  await expectWhole(engine, 1);
  expect(engine.services.preferences.vertical).toBe(true);
  expect((await engine.api.classifyText('poem', { text: '白日依山盡' })).corrections).toEqual({
    '': 'positive',
  });
  await engine.api.travel(1, 'redo');
  expect(await engine.text(1)).toContain('吾日三！省？');
});

test.each([1, 2, 3])('a book file of format %i opens whole', async (format) => {
  const engine = await startEngine();
  await expectWhole(
    engine,
    ...(await engine.api.addBooks(
      [{ name: 'book.judou', bytes: readFileSync(fixture(`format-${format}/book.judou`)) }],
      {},
    )),
  );
});

test('format 3 keeps supplied words with their marks, and a layer', async () => {
  const engine = await startEngine();
  const bytes = readFileSync(fixture('format-3/emended.judou'));
  const [id] = await engine.api.addBooks([{ name: 'emended.judou', bytes }], {});
  expect(await engine.own(id)).toBe('天地〔甲，乙〕玄黃（（注）〔註〕文在此）宇宙洪荒\n');
  expect(await engine.own(id, 'jsonl')).toContain('"layer":"疏"');
});

test('model folders of format 1 still run', async () => {
  const line = '子曰巧言令色鮮矣仁';
  const [base, adapted] = await Promise.all(
    ['adaptation/base', 'adaptation'].map((folder) =>
      openJudou({ model: fixture(`format-1/${folder}`) }),
    ),
  );
  expect(await base.punctuate(line, { marks: 'stops' })).toBe('子曰：巧言令色，鮮矣仁。');
  const [[plain], [learned]] = [await base.passages(line), await adapted.passages(line)];
  expect(learned.model).toBe('adaptation@1');
  expect(learned.marks.at(-2).confidence).not.toBe(plain.marks.at(-2).confidence);
  expect(await base.classify(fixture('format-1/classifier'), ['天地喜', '天地怒'])).toMatchObject([
    { label: 'a' },
    { label: 'b' },
  ]);
});

test('an adaptation of punctuation@1 keeps its habit on the shipped model, and is still listed', async () => {
  const folder = fixture('format-1/semicolons');
  const line = [
    '君子之於禽獸也見其生不忍見其死聞其聲不忍食其肉是以君子遠庖廚也',
    '不違農時穀不可勝食也數罟不入洿池魚鼈不可勝食也斧斤以時入山林材木不可勝用也',
    '北冥有魚其名為鯤鯤之大不知其幾千里也化而為鳥其名為鵬鵬之背不知其幾千里也怒而飛其翼若垂天之雲',
  ].join('\n');
  const semicolons = async (model) =>
    (await (await openJudou({ model })).punctuate(line)).split('；').length;
  expect(await semicolons(folder)).toBeGreaterThan((await semicolons(undefined)) + 1);

  const home = scratch();
  cpSync(folder, join(home, 'models', 'mine'), { recursive: true });
  const { api } = await startEngine(home);
  expect((await api.models()).at(-1)).toMatchObject({ id: 'mine', problem: null });
});
