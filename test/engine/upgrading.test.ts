// Books of formats 1 and 2 went by offsets in their files, as the readers of their day divided them.
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { libraryIn, migrate } from '../../engine/library/database';
import { MIGRATIONS } from '../../engine/library/migrations';
import { zip } from '../../formats/zip';
import { judou } from '../support/command';
import { tei } from '../support/documents';
import { startEngine } from '../support/engine';
import { scratch } from '../support/files';

const decided = (...marks) => ({
  marks: marks.map((mark) => ({ mark, origin: 'scholar', confidence: 1 })),
  review: 'confirmed',
  answered: null,
});

/** The same book of format 1 as a library and as a book file. Each of `work` is one edit. */
function oldBook(source, format, ...work) {
  const after = (text) => 2 * (source.indexOf(text) + text.length);
  const over = (text) => ({ from: 2 * source.indexOf(text) + 1, to: after(text) });
  const edits = work.map(([text, what], nth) => ({
    action: 'mark',
    madeAt: `2025-01-01T00:00:0${nth}.000Z`,
    gaps: what.kind ? [] : [{ address: after(text), before: null, after: what }],
    annotations: what.kind
      ? [
          {
            before: null,
            after: { ...what, ...over(text), ...(what.supplies && { from: after(text) }) },
          },
        ]
      : [],
  }));
  const file = { name: 'a.txt', format, encoding: 'UTF-8', lines: 'paragraphs', field: 'text' };
  const home = scratch();
  const db = new Database(libraryIn(home));
  migrate(db, MIGRATIONS.slice(0, 1));
  db.exec("INSERT INTO books VALUES (1, '書', 'f', '{}', NULL, NULL, 0, 0, 0, '2025', NULL)");
  db.prepare('INSERT INTO files VALUES (1, 0, ?, ?, ?, ?, ?, ?)').run(
    ...Object.values(file),
    Buffer.from(source),
  );
  edits.forEach(({ madeAt, gaps, annotations }, id) => {
    db.prepare("INSERT INTO edits VALUES (?, 1, 'mark', ?, 'done', 0, 1)").run(id, madeAt);
    for (const { address, after } of gaps)
      db.prepare('INSERT INTO gap_changes VALUES (?, ?, NULL, ?, NULL)').run(
        id,
        address,
        JSON.stringify(after),
      );
    for (const { after } of annotations)
      db.prepare('INSERT INTO annotation_changes VALUES (?, NULL, ?)').run(
        id,
        JSON.stringify(after),
      );
  });
  db.close();
  const json = { format: 1, title: '書', settings: {}, files: [file], edits };
  const bytes = zip({
    'book.json': Buffer.from(JSON.stringify(json)),
    'files/0': Buffer.from(source),
  });
  return { home, bytes };
}

const comment = { kind: 'comment', text: '待考', query: false };
const emend = (reading, supplies = false) => ({
  kind: 'emendation',
  reading,
  collation: '',
  supplies,
});

test.each([
  // A unit that is no longer text hands its work to its neighbour.
  [['天[木*目]地玄黃', 'plain', ['木', decided('、')]], '天[木*目]、地玄黃', ['moved']],
  [
    [tei('<p>天地<rt>ち</rt>玄黃</p>'), 'tei', ['ち', decided('，')], ['ち', comment]],
    '天地，玄黃',
    ['moved', 'moved'],
  ],
  [
    [tei('<p>天地<rt>ち</rt>玄黃</p>'), 'tei', ['ち', decided('，')], ['天地', decided()]],
    '天地，玄黃',
    ['moved'],
  ],
  [
    [tei('<p>天地<rt>ち</rt>玄黃</p>'), 'tei', ['ち', decided('，')], ['天地', decided('。')]],
    '天地。玄黃',
    ['lost'],
  ],
  [[tei('<p>天地<rt>ち</rt>玄黃</p>'), 'tei', ['ち', emend('')]], '天地玄黃', ['moved']],
  // A file that today's reader refuses still opens.
  [[`文${'。'.repeat(1001)}字`, 'plain', ['字', decided('！')]], `文${'。'.repeat(1001)}字！`, []],
  // A closing half spoke for the whole of its gap.
  [['曰「天地」', 'plain', ['曰', decided('：')], ['地', decided()]], '曰：天地', []],
  // Marks and names stood on the words that an emendation replaced.
  [['天地玄黃', 'plain', ['玄', decided('。')], ['玄', emend('')]], '天地（玄）。黃', []],
  [['天地玄黃', 'plain', ['地', decided('。')], ['玄', emend('')]], '天地。（玄）黃', []],
  [
    [
      '天地玄黃',
      'plain',
      ['地', emend('甲乙')],
      ['地', decided('，')],
      ['天地', { kind: 'underline', line: 'name' }],
    ],
    '＿天（地）〔甲乙〕＿，玄黃',
    [],
  ],
  [
    ['天地玄黃', 'plain', ['地', decided('，')], ['地', emend('甲。乙', true)]],
    '天地〔甲。乙〕，玄黃',
    [],
  ],
])(
  'an old book opens whole, from the library and from a book file: %$',
  async (old, wanted, fates) => {
    const { home, bytes } = oldBook(...old);
    const { api, own, connection, services } = await startEngine(home);
    const [copy] = await api.addBooks([{ name: 'a.judou', bytes }], {});
    const idsIn = (id) =>
      [...services.books.get(id).document.journal.edits()].map(({ uid }) => uid);
    expect(idsIn(copy)).toEqual(idsIn(1));
    for (const id of [1, copy]) {
      expect(await own(id)).toBe(`${wanted}\n`);
      expect(connection.store.record(id).displaced.map(({ fate }) => fate)).toEqual(fates);
      expect((await api.history(id)).filter(({ action }) => action === 'mark')).toHaveLength(
        old.length - 2,
      );
      while ((await api.travel(id, 'undo')) !== null);
      expect(await own(id, 'same')).toBe(old[0]);
      while ((await api.travel(id, 'redo')) !== null);
      expect(await own(id)).toBe(`${wanted}\n`);
    }
  },
);

test('opening a book runs no reader, so its text outlasts a change in them', async () => {
  const first = await startEngine();
  const id = await first.open('天地玄黃宇宙洪荒');
  await first.mark('玄黃', '，');
  first.services.db.exec("UPDATE files SET format = 'json'");
  first.stop();
  expect(await (await startEngine(first.home)).own(id)).toBe('天地玄黃，宇宙洪荒\n');
});

test('the command lists what an upgrade moved', () => {
  const { home } = oldBook('天[木*目]地玄黃', 'plain', ['木', decided('、')]);
  const { stdout, stderr } = judou(['export', '--no-suggestions', '--library', libraryIn(home)]);
  expect([stdout, stderr]).toEqual([
    '天[木*目]、地玄黃',
    expect.stringContaining('went to 天[木*目][、]地'),
  ]);
});

test('a book and its edits keep their ids and authors in a book file, and new ones have their own', async () => {
  const [ours, theirs] = [await startEngine(), await startEngine()];
  const id = await ours.open('天地玄黃宇宙洪荒');
  await ours.mark('玄黃', '，');
  const copy = await theirs.show(
    (await theirs.api.addBooks([await ours.api.exportData(id, 'book', {})], {}))[0],
  );
  await theirs.mark('洪荒', '。');
  const [[made], [added, copied]] = [await ours.api.history(id), await theirs.api.history(copy)];
  expect(theirs.connection.store.record(copy).uid).toBe(ours.connection.store.record(id).uid);
  expect(copied).toMatchObject({ uid: made.uid, author: made.author });
  expect(new Set([made.uid, added.uid, made.author, added.author]).size).toBe(4);
});
