import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { namesOf } from '../../core/marks/names';
import { marksAt } from '../../core/marks/proof';
import { FULL_STYLE } from '../../core/marks/style';
import { volumesIn } from '../../core/structure/volumes';
import { apiOf } from '../../engine/api';
import { Connection } from '../../engine/api/connection';
import { libraryIn } from '../../engine/library/database';
import { openSource, readBook } from '../../formats/source';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { partText, unzip } from '../../formats/zip';
import { judou } from '../support/command';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

const PARTS = [
  '文選序\n余監撫餘閑居多暇日歷觀文囿泛覽辭林未嘗不心遊目想\n',
  '文選卷一\n孔子過泰山側有婦人哭於墓者而哀夫子式而聽之使子路問之曰子之哭也壹似重有憂者\n',
  '文選卷二\n蘇軾與客泛舟遊於赤壁之下清風徐來水波不興舉酒屬客誦明月之詩歌窈窕之章\n',
  '文選卷三\n晉太元中武陵人捕魚爲業緣溪行忘路之遠近忽逢桃花林夾岸數百步中无雜樹有婦人焉\n',
];
const BOOK = PARTS.join('').replace(/^文選/gm, '# 文選').replaceAll('\n', '\n\n');

/** With a window that notes what it is asked, and gives the present answer. */
async function opened() {
  const engine = await startEngine();
  const id = await engine.open(BOOK, '文選.md');
  const window = { asked: [] as string[][], agrees: false };
  const mayChange = async (titles) => (window.asked.push(titles), window.agrees);
  const api = apiOf(new Connection(engine.services, () => undefined, mayChange));
  const written = async (to, words?: [string, string], layout = {}) => {
    const range = words && { from: engine.after(words[0]), to: engine.after(words[1]) };
    return api.exportText(id, to, FULL_STYLE, { ...PLAIN_LAYOUT, ...layout }, true, range);
  };
  const text = async (...args: Parameters<typeof written>) =>
    Buffer.from((await written(...args)).bytes).toString();
  return { ...engine, id, api, window, written, text };
}

test.each([
  [
    ['序', '卷十九', '卷二十上', '卷二十下', '卷第一百零一'],
    [0, 19, 20, 20, 101],
  ],
  [
    ['卷上', '卷下'],
    [1, 2],
  ],
  [
    ['內篇卷一', '內篇卷二', '外篇卷一'],
    [1, 2, 3],
  ],
])('%j are numbered %j', (titles, numbers) => {
  const source = titles.map((title) => `# ${title}\n\n天地玄黃\n\n`).join('');
  const { passages } = readBook([openSource('a.md', Buffer.from(source), {})]);
  expect(volumesIn(passages).map(({ number }) => number)).toEqual(numbers);
});

test('each 卷 has its progress, its open queries and a stage, which undo and a book file keep', async () => {
  const { api, id, run, over, after, state, show } = await opened();
  for (const words of ['清風', '明月'])
    await run({
      type: 'remark',
      ...over(words),
      remark: { kind: 'comment', text: '', query: true },
    });
  const span = state().spans.all[0];
  await run({ type: 'revise', span, remark: { ...span, resolved: true } });
  await api.setStage(id, after('泰山'), 'final');
  await api.setStage(id, after('赤壁'), 'checking');
  const shown = async (book) =>
    (await api.volumes(book)).map((one) => [
      one.title,
      one.stage,
      one.queries,
      one.decided / one.characters,
    ]);
  const wanted = [
    ['文選序', 'first', 0, 0],
    ['文選卷一', 'final', 0, 1],
    ['文選卷二', 'checking', 1, 0],
    ['文選卷三', 'first', 0, 0],
  ];
  expect(await shown(id)).toEqual(wanted);
  expect((await api.openQueries(id, 5)).total).toBe(1);
  const [copy] = await api.addBooks([await api.exportData(id, 'book', {})], {});
  expect(await shown(await show(copy))).toEqual(wanted);
  await api.travel(id, 'undo');
  expect((await shown(id))[2][1]).toBe('first');
});

test('a revised source keeps a 卷 at 定稿, with its marks', async () => {
  const { api, id, window, after, own, show } = await opened();
  await api.setStage(id, after('桃花'), 'final');
  const fromThird = (text: string) => text.slice(text.indexOf('文選卷三'));
  const before = fromThird(await own());
  window.agrees = true;
  const revised = await api.updateSource(id, [upload('文選.md', BOOK.replace('清風', '是夜清風'))]);
  expect([window.asked, revised.displaced]).toEqual([[['文選卷三']], []]);
  expect((await api.volumes(await show(revised.id))).at(-1).stage).toBe('final');
  expect(fromThird(await own())).toBe(before);
});

test('every way to change a 卷 at 定稿 asks first, and no change elsewhere does', async () => {
  const { api, id, window, over, after, own, services } = await opened();
  await api.setStage(id, after('桃花'), 'final');
  await api.setStage(id, after('泰山'), 'final');
  const send = (command) => api.command(id, command, null);
  const at = (words) => ({ from: after(words), to: after(words) });
  const all = { all: true, exceptions: [] };
  const [one, three] = ['文選卷一', '文選卷三'];
  const changes: [() => Promise<unknown>, string[]][] = [
    [() => api.travel(id, 'undo'), [one]],
    [() => send({ type: 'mark', at: after('泰'), mark: '！' }), [one]],
    [() => send({ type: 'accept', at: after('桃'), scope: 'gap', seen: null }), [three]],
    [
      () =>
        send({
          type: 'remark',
          ...over('泰'),
          remark: { kind: 'comment', text: '按', query: false },
        }),
      [one],
    ],
    [() => send({ type: 'divide', how: 'split', ...at('而哀') }), [one]],
    // Without its title, 卷二 would become part of 卷一.
    [() => send({ type: 'divide', how: 'heading', ...at('卷二') }), [one]],
    [() => api.applyChoice(id, '婦人', '婦、人', null, all), [one, three]],
    [() => api.correctAll(id, '雜樹', '雜木', '', all), [three]],
    [() => api.transferInto(id, [upload('a.txt', PARTS[1].replace('泰', '泰！'))]), [one]],
    [() => api.regularise(id, [['无', '無']], 'taiwan'), [three]],
    [() => api.readAgain(id, {}, null), [one, three]],
  ];
  const revision = () => services.books.get(id).document.journal.revision;
  const [before, first] = [await own(), revision()];
  for (const [change, titles] of changes) {
    await expect(change()).rejects.toThrow('cancelled');
    expect(window.asked.splice(0)).toEqual([titles]);
  }
  expect([await own(), revision()]).toEqual([before, first]);

  await send({ type: 'mark', at: after('清'), mark: '！' });
  await api.acceptAbove(id, 0);
  expect(window.asked).toEqual([]);

  window.agrees = true;
  await changes[1][0]();
  expect(await own()).toContain('泰！山');
  window.agrees = false;
  await expect(api.travel(id, 'undo')).rejects.toThrow('cancelled');
  await api.setStage(id, after('泰山'), 'checking');
  await send({ type: 'mark', at: after('泰'), mark: '？' });
  expect(window.asked).toEqual([[one], [one]]);
});

test('no other model or style moves a mark or a name at 定稿, on the screen or in an export', async () => {
  const { api, id, window, after, over, text, state, connection, services } = await opened();
  const inOne = ['泰山', '泰山'] as const;
  const open = await text('txt', inOne);
  await api.setStage(id, after('泰山'), 'final');
  expect(await text('txt', inOne)).toBe(open);
  // Words that are added afterwards have no decisions to hold their marks.
  window.agrees = true;
  const reading = '憂者婦人曰然昔者吾舅死於虎吾夫又死焉';
  await api.command(
    id,
    { type: 'remark', ...over('憂者'), remark: { kind: 'emendation', reading, collation: '' } },
    null,
  );
  const look = async (words) => {
    await connection.settled(id, true, () => undefined);
    const { proof } = state().locate(after(words));
    const marks = Array.from(proof.passage.units, (_, at) =>
      marksAt(proof, at + 1).map(({ mark }) => mark),
    );
    const html = await text('html', [words, words], { names: true });
    return { marks, names: namesOf(proof).length, html };
  };
  const [final, other] = [await look('泰山'), await look('赤壁')];
  expect([final.names, other.names > 0]).toEqual([0, true]);
  expect(final.html).toContain('昔者吾舅死於虎吾夫又死焉');

  cpSync('test/fixtures/format-1/semicolons', services.models.folderOf('other'), {
    recursive: true,
  });
  await api.configureBook(id, { model: 'other', stops: ['；'], names: true });
  expect(await look('泰山')).toEqual(final);
  expect((await look('赤壁')).marks).not.toEqual(other.marks);
  expect(await api.outdated(id)).toEqual({ marks: 0, names: 0 });
});

test('a range of 卷 is written with the marks of the whole book, and its own 校勘記 and index', async () => {
  const { text, written, emend, run, over, home, stop } = await opened();
  await emend('泰', '太', '據宋本改');
  await emend('徐', '時', '據元本改');
  for (const name of ['子路', '蘇軾'])
    await run({ type: 'underline', ...over(name), line: 'name' });
  const range = ['赤壁', '桃花'] as const;
  const [whole, part] = [await text('txt'), await text('txt', range)];
  expect(part).toBe(whole.slice(whole.indexOf('文選卷二')));
  for (const to of ['html', 'tei', 'jsonl', 'csv']) {
    const one = await text(to, ['赤壁', '赤壁']);
    expect([one.includes('赤壁'), /婦人|宋本/.test(one)]).toEqual([true, false]);
  }
  const { name, bytes } = await written('docx', range, { collation: 'endnotes', nameIndex: true });
  const xml = partText(unzip(name, bytes, 'docx')['word/document.xml']);
  expect(name).toBe('文選 卷二至卷三.docx');
  expect(xml).toMatch(/據元本改.*專名索引.*蘇軾/s);
  expect(xml).not.toMatch(/宋本|子路/);
  await expect(written('same', range)).rejects.toThrow('卷二至卷三: it is part of a file');

  stop();
  const command = (volumes) =>
    judou(['export', '--library', libraryIn(home), '--to', 'txt', '--volumes', volumes]);
  expect(command('2-3').stdout).toBe(part);
  expect(command('2-4').stderr).toContain('no 卷 4; they run from 0 (文選序) to 3 (文選卷三)');
});

test('in the source’s own format, a range is its files', async () => {
  const { api, show, after, mark } = await startEngine();
  const files = PARTS.map((part, at) => upload(`${at}.txt`, part));
  const id = await show((await api.addBooks(files, {}))[0]);
  await mark('清風', '！');
  const written = (from, to) =>
    api.exportText(id, 'same', FULL_STYLE, PLAIN_LAYOUT, false, {
      from: after(from),
      to: after(to),
    });
  expect(Buffer.from((await written('赤壁', '赤壁')).bytes).toString()).toBe(
    PARTS[2].replace('清風', '清風！'),
  );
  const { name, bytes } = await written('泰山', '赤壁');
  expect(Object.keys(unzip(name, bytes, 'zip'))).toEqual(['1.txt', '2.txt']);
});
