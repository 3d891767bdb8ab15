import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

const LINES = [
  '天地玄黃宇宙洪荒日月盈昃辰宿列張',
  '寒來暑往秋收冬藏閏餘成歲律呂調陽',
  '雲騰致雨露結為霜金生麗水玉出崑岡',
  '劍號巨闕珠稱夜光果珍李柰菜重芥薑',
];
const TEXT = LINES.join('\n');

/** A book with work of every kind in it. */
async function worked() {
  const engine = await startEngine();
  const id = await engine.open(TEXT, '書.txt', { lines: 'paragraphs' });
  await engine.api.configureBook(id, { additions: 'nowhere' });
  await engine.divide('note', '宇宙洪荒');
  await engine.divide('join', '雲騰');
  await engine.emend('生', '出', '據別本改');
  await engine.mark('夜光', '。');
  await engine.mark('李柰', '！');
  await engine.api.travel(id, 'undo');
  const update = async (text) => {
    const revised = await engine.api.updateSource(id, [upload('新.txt', text)]);
    return {
      ...revised,
      text: (await engine.own(await engine.show(revised.id))).split('\n校勘記')[0],
    };
  };
  return { ...engine, id, update };
}

test('notes, joins, the way of reading and the whole history go to the revised text', async () => {
  const { api, update, own, services } = await worked();
  const { id, text, displaced } = await update(
    `序曰此書舊有闕文今補之\n${TEXT.replace('日月', '日與月')}`,
  );
  expect(displaced).toEqual([]);
  expect(text).toBe(
    `序曰此書舊有闕文今補之\n天地玄黃（宇宙洪荒）日與月盈昃辰宿列張\n${LINES[1]}雲騰致雨露結為霜金（生）〔出〕麗水玉出崑岡〔一〕\n劍號巨闕珠稱夜光。果珍李柰菜重芥薑\n`,
  );
  expect(services.books.get(id).document.files[0].lines).toBe('paragraphs');
  expect((await api.history(id)).map(({ action }) => action)).toEqual([
    'mark',
    'mark',
    'emend',
    'divide',
    'divide',
  ]);
  await api.travel(id, 'redo');
  expect(await own()).toContain('李柰！');
  for (let nth = 0; nth < 5; nth++) await api.travel(id, 'undo');
  expect(await own()).not.toMatch(/[（〔。！]/);
});

test('a join that the new source has made joins nothing else', async () => {
  const { text, displaced } = await (await worked()).update(TEXT.replace('\n雲', '雲'));
  expect([text.split('\n').map((line) => line[0]), displaced]).toEqual([
    ['天', '寒', '劍', undefined],
    [],
  ]);
});

test('a join across a paragraph that the new source has added is listed', async () => {
  const { text, displaced } = await (
    await worked()
  ).update(TEXT.replace('\n雲', '\n海鹹河淡鱗潛羽翔龍師火帝\n雲'));
  expect(text).toContain('火帝\n雲');
  expect(displaced).toMatchObject([{ span: { kind: 'join' } }]);
});

test('a note that the new source has in brackets is one note', async () =>
  expect((await (await worked()).update(TEXT.replace('宇宙洪荒', '（宇宙洪荒）'))).text).toContain(
    '玄黃（宇宙洪荒）日月',
  ));

test.each([
  ['金出麗水', 'adopted'],
  ['金在麗水', 'lost'],
])('an emendation of text that now reads %s is listed, and not made', async (reading, fate) => {
  const { text, displaced } = await (await worked()).update(TEXT.replace('金生麗水', reading));
  expect(text).toContain(reading);
  expect(displaced).toMatchObject([{ fate, span: { collation: '據別本改' } }]);
});

test('reading again keeps the work, and whatever way of reading is not changed', async () => {
  const { api, id, own, services } = await worked();
  const before = await own();
  const again = await api.readAgain(id, { encoding: 'UTF-8' }, null);
  expect([await own(again.id), again.displaced]).toEqual([before, []]);
  expect(services.books.get(again.id).document.files[0].lines).toBe('paragraphs');
});

async function volumes() {
  const engine = await startEngine();
  const files = LINES.map((line, nth) => upload(`卷${'一二三四'[nth]}.txt`, line));
  const id = await engine.show((await engine.api.addBooks(files, {}))[0]);
  for (const text of ['玄黃', '暑往', '致雨']) await engine.mark(text, '，');
  return { ...engine, id, files };
}

test.each(['卷二.txt', '改定本.txt'])(
  'one revised 卷, called %s, replaces that file alone',
  async (name) => {
    const { api, id, own } = await volumes();
    const revised = await api.updateSource(id, [upload(name, `${LINES[1]}也`)]);
    expect(revised).toMatchObject({ replaced: ['卷二.txt'], files: 4, displaced: [] });
    expect(await own(revised.id)).toBe((await own(id)).replace('調陽', '調陽也'));
  },
);

test('a file that holds only a part of the book does not replace it', async () => {
  const { api, id } = await worked();
  await expect(api.updateSource(id, [upload('卷一.txt', LINES[0])])).rejects.toThrow(
    'holds only 25%',
  );
  expect(await api.books()).toMatchObject([{ id, removedAt: null }]);
});

test('files are put in another order with all their work, and are still the same book', async () => {
  const { api, id, own, files } = await volumes();
  const lines = (await own()).trim().split('\n');
  const reordered = await api.readAgain(id, {}, [2, 0, 3, 1]);
  expect((await own(reordered.id)).trim().split('\n')).toEqual(
    [2, 0, 3, 1].map((nth) => lines[nth]),
  );
  expect(await api.addBooks(files, {})).toEqual([reordered.id]);
});
