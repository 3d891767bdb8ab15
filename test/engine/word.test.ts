// A Word export that comes back. test/systems/word.test.ts has LibreOffice make the changes.
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeset } from '../../core/marks/typeset';
import { FULL_STYLE } from '../../core/marks/style';
import { isOpenQuery } from '../../core/spans/comments';
import { isEmendation } from '../../core/spans/span';
import { Document } from '../../engine/document/document';
import { AuthorStore } from '../../engine/library/authors';
import { readReturned } from '../../engine/merging/word';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { unzipped } from '../support/documents';
import { SOAK } from '../support/files';
import { exportOptions, retyped, rewritten, startEdition, withoutRecord } from '../support/word';

const spelt = (runs) =>
  runs
    .map((run) =>
      run.kind === 'note'
        ? `（${spelt(run.runs)}）`
        : run.runs
          ? spelt(run.runs)
          : (run.text ?? run.spelling ?? ''),
    )
    .join('');

async function start() {
  const edition = await startEdition();
  /** What a document brings, and the book's own text once what nobody contests is taken. */
  const read = (bytes, id = edition.id) => {
    let { state } = new Document(edition.services.db, id);
    const { changes, unplaced } = readReturned({ name: '甲.docx', bytes }).against(state);
    for (const { patch, contested } of changes) if (!contested) state = state.trying(patch);
    return {
      ...{ changes, unplaced, state },
      text: state.blocks.map(({ proofs }) => spelt(typeset(proofs, FULL_STYLE))).join('\n'),
      contested: changes.filter(({ contested }) => contested).length,
      said: changes.flatMap(({ patch }) =>
        patch.action === 'comment'
          ? (patch.add[0].replies?.at(-1) ?? patch.add[0]).text.replace(/^Word.*?：/, '')
          : [],
      ),
    };
  };
  return { ...edition, read };
}

test('whatever its options, an export brings just what was changed in it, and undoes no later work', async () => {
  const { word, read, over, mark, emend, divide, remark, api, id } = await start();
  const exports = [];
  for (const [nth, options] of fc
    .sample(exportOptions, { seed: 27, numRuns: SOAK ? 400 : 16 })
    .entries())
    exports.push([
      JSON.stringify(options),
      await word({ ...options, range: nth % 4 ? undefined : over('客乘') }),
    ]);
  await mark('日暮乃止', '！');
  await mark('學而', '、');
  await emend('舟夜', '船宵');
  await emend('千里', '');
  await divide('split', '陸機讀');
  await remark('登山', { kind: 'comment', text: '後加', query: false });
  await api.configureBook(id, { stops: ['。'] });

  const later = read(exports[0][1]).text;
  for (const [options, bytes] of exports) {
    expect(read(bytes).changes, options).toEqual([]);
    const { text, changes } = read(
      retyped(bytes, '明旦[|、]登@王', '[登|上]山', '疾[也|矣]@李', '可[|再]望'),
    );
    expect(changes, options).toHaveLength(4);
    expect(text, options).toBe(
      later.replace('明旦登山，可望', '明旦、上山，可再望').replace('疾也', '疾矣'),
    );
  }
});

test('the book comes to read as the reader left the page', async () => {
  const { open, run, over, after, api, read } = await start();
  const id = await open(
    '客乘丹夜渡，風雨大至。舟人曰：「明旦登山，可望之之吳郡。」遂歸。',
    '乙.txt',
  );
  const correct = (stretch, reading) =>
    run({
      type: 'remark',
      ...stretch,
      remark: { kind: 'emendation', reading, collation: '', silent: true },
    });
  await correct(over('丹'), '一葉扁舟');
  await correct({ from: after('大至'), to: after('大至') }, '天地晦冥');
  await correct(over('可'), '');
  const { bytes } = await api.exportText(id, 'docx', FULL_STYLE, PLAIN_LAYOUT, false);
  const page = read(bytes, id).text;
  const splice = fc.record({
    skip: fc.integer({ min: 1, max: 8 }),
    cut: fc.nat(3),
    typed: fc.string({ unit: fc.constantFrom(...'之舟風甲，。？'), maxLength: 3 }),
    tracked: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(splice, { maxLength: 6 }), (splices) => {
      const run = (words) => `<w:r><w:t>${words}</w:t></w:r>`;
      let [xml, wanted, at] = ['', '', 0];
      for (const { skip, cut, typed, tracked } of splices) {
        const kept = page.slice(at, (at += skip));
        const old = /^[^「」]*/.exec(page.slice(at, at + cut))![0];
        xml +=
          run(kept) +
          (tracked ? `<w:del>${run(old)}</w:del><w:ins>${run(typed)}</w:ins>` : run(typed));
        [wanted, at] = [wanted + kept + typed, at + old.length];
      }
      const body = `<w:body><w:p>${xml + run(page.slice(at))}</w:p></w:body>`;
      const { text, said } = read(
        rewritten(bytes, (old) => old.replace(/<w:body>.*<.w:body>/, body)),
        id,
      );
      expect([text, said]).toEqual([wanted + page.slice(at), []]);
    }),
    { seed: 27, numRuns: SOAK ? 3000 : 80 },
  );
});

test('a mark is changed as it was printed, and those that were not printed stay', async () => {
  const { word, read } = await start();
  const lined = await word({
    layout: { titleLines: true },
    style: { quotes: 'curly', throughout: true },
  });
  expect(read(retyped(lined, '[，|；]後得', '曰[：|，]“明旦')).text).toMatch(
    /舟人曰，「明旦[^]*《孝經》；後得/,
  );
  const judou = await word({ style: { marks: 'judou', throughout: true } });
  expect(read(retyped(judou, '[。|]後得', '舟人曰[。|，]')).text).toMatch(
    /舟人曰，「明旦[^]*《孝經》後得/,
  );
});

test('retyped words bring only what differs, each change under its own author', async () => {
  const { word, read } = await start();
  const { changes, text } = read(
    retyped(
      await word({ suggestions: false }),
      '[見江水陰陰然，遂歸|見江水陰然。乃歸]@王',
      '欲窮[千|萬]@王',
      '目[，|;]@李',
    ),
  );
  expect(text).toMatch(/欲窮萬里目；更上[^]*見江水陰然。乃歸/);
  expect(changes.map(({ author, patch }) => `${author} ${patch.action}`).sort()).toEqual([
    'named 李 mark',
    ...Array(3).fill('named 王 emend'),
    'named 王 mark',
  ]);
});

test('a pair comes whole, and half of one is a comment', async () => {
  const { word, read } = await start();
  const bytes = await word({ suggestions: false });
  const moved = read(
    retyped(bytes, '登山，[|」]可望@王', '[。」|。]@王', '[|《]江水', '江水[|》]陰'),
  );
  expect(moved.text).toMatch(/「明旦登山，」可望吳郡。\n[^]*見《江水》陰/);
  expect(moved.changes).toHaveLength(2);
  expect(read(retyped(bytes, '曰：[「|]明旦')).said).toEqual(['止舟人曰【：「→：】明旦登山']);
});

test('a suggested pair is fixed with the gap that the reader changed', async () => {
  const { open, read, api } = await start();
  const id = await open('子曰學而時習之不亦說乎有朋自遠方來不亦樂乎');
  const { bytes } = await api.exportText(id, 'docx', FULL_STYLE, {
    vertical: false,
    collation: 'footnotes',
  });
  const { text, state } = read(retyped(bytes, '曰[：|，]「'), id);
  expect(text).toBe('子曰，「學而時習之不亦說乎有朋自遠方來不亦樂乎」');
  expect([...state.blocks[0].proofs[0].decisions.keys()]).toEqual([2]);
});

test('where the scholar has since changed the same place, the change is contested', async () => {
  const { word, read, mark, emend, run, after } = await start();
  const bytes = await word({ suggestions: false });
  await mark('日暮乃止', '！');
  await mark('陰陰然', '。');
  await emend('登', '陟');
  await emend('白日', '夕日');
  await run({
    type: 'remark',
    from: after('可'),
    to: after('可'),
    remark: { kind: 'emendation', reading: '以', collation: '' },
  });
  const ours = read(bytes).text;
  const both = read(retyped(bytes, '[。|；]舟人', '[登|上]山', '可[|再]望'));
  expect([both.changes.length, both.contested, both.text]).toEqual([3, 3, ours]);
  const agreed = read(retyped(bytes, '然[，|。]', '[白|夕]日'));
  expect([agreed.contested, agreed.text]).toEqual([0, ours]);
});

test('a changed reading keeps its 校勘記 under a query, and what is not the text becomes a comment', async () => {
  const { word, read } = await start();
  const bytes = await word({ layout: { collation: 'endnotes' } });
  const { state } = read(retyped(bytes, '〔[舟|船]〕'));
  expect(state.spans.all.find(isEmendation)).toMatchObject({
    reading: '船',
    collation: '「舟」原作「丹」，據宋本改。',
  });
  expect(state.spans.all.filter(isOpenQuery).map(({ text }) => text)).toContainEqual(
    expect.stringContaining('請核對校勘記'),
  );

  const marked = rewritten(
    retyped(bytes, '據[宋|元]本改@王', '[目錄|目次]', '明旦[|（何時？）]', '[丹|]'),
    (xml) => xml.replace(/(<w:t [^>]*>白日)/, '<w:rPr><w:strike/></w:rPr>$1'),
  );
  const { said, text } = read(
    rewritten(marked, (xml) => xml.replace('江行集', '江集'), 'word/header1.xml'),
  );
  expect(text).toBe(read(bytes).text);
  expect(said).toEqual([
    '目【錄→次】',
    '人曰：「明旦【加上：（何時？）】登山，可望吳',
    '「舟」原作「【去掉：丹】」，據宋本',
    '作「丹」，據【宋→元】本改。',
    '加刪除線【白日依山盡，黃河入〔海〕流】',
    '改書眉【江集】',
  ]);
});

test('comments leave with their authors and replies, and come back answered, resolved or deleted', async () => {
  const { word, read, remark, services } = await start();
  new AuthorStore(services.db).rename('陳垣');
  const replies = [{ id: '1', author: null, madeAt: '2020-01-02T00:00:00.000Z', text: '是' }];
  await remark('登山', { kind: 'comment', text: '何山', query: false, replies });
  const bytes = await word({ layout: { comments: true } });
  expect(read(bytes).changes).toEqual([]);
  const written = String(unzipped(bytes)['word/comments.xml']);
  expect(Array.from(written.matchAll(/w:author="(.*?)"/g), ([, name]) => name)).toEqual([
    '陳垣',
    '陳垣',
    '整理者',
  ]);

  const inComments = (change) => rewritten(bytes, change, 'word/comments.xml');
  const answered = read(inComments((xml) => xml.replace('整理者', '王').replace('>是<', '>虎丘<')));
  expect(answered.state.spans.all.find(({ text }) => text === '何山').replies).toMatchObject([
    { text: '是' },
    { text: '虎丘', author: 'named 王' },
    { text: '此處有一條批注或回覆在 Word 中被刪改。' },
  ]);
  const done = rewritten(
    bytes,
    (xml) => xml.replace('w15:done="0"', 'w15:done="1"'),
    'word/commentsExtended.xml',
  );
  expect(read(done).changes).toMatchObject([
    { patch: { add: [{ text: '問老師\n再查', resolved: true }] } },
  ]);
});

test('an export finds its place in a revised source, and one with no record brings its tracked changes', async () => {
  const { word, read, open, mark } = await start();
  const bytes = retyped(
    await word({ layout: { titleLines: true, comments: true } }),
    '[，|；]後得@王',
    '[登|上]山',
  );
  await mark('日暮乃止', '！');
  const old = read(withoutRecord(bytes));
  expect([old.changes.length, old.unplaced.length]).toEqual([1, 1]);
  expect(old.text).toMatch(/乃止！[^]*登山[^]*《孝經》；後得/);
  expect(readReturned({ name: '甲.docx', bytes: withoutRecord(await word()) })).toBeUndefined();

  const revised = await open(
    '序曰此集久佚\n\n日暮乃止舟人曰明旦登山可望吳郡\n\n陸機讀《論語》《孝經》，後得三字',
  );
  expect(read(bytes, revised).text).toMatch(/明旦上山[^]*《孝經》；後得/);
  const other = await open('天地玄黃宇宙洪荒寒來暑往秋收冬藏');
  expect(() => read(bytes, other)).toThrow('甲.docx: it was not exported from this book');
});

test('the record holds nothing that the export leaves out, and a damaged one is refused', async () => {
  const { word, read, home } = await start();
  const recordOf = (bytes) =>
    String(
      gunzipSync(
        Buffer.from(String(unzipped(bytes)['customXml/item1.xml']).replace(/<.*?>/g, ''), 'base64'),
      ),
    );
  const bytes = await word({
    style: { marks: 'judou', throughout: true },
    layout: { emendations: 'made', comments: true },
  });
  expect(recordOf(bytes)).toContain('據宋本改');
  for (const secret of ['問老師', '《', '"丹"', home])
    expect(recordOf(bytes)).not.toContain(secret);
  const damaged = rewritten(
    bytes,
    (xml) => xml.replace('<line>H4', '<line>'),
    'customXml/item1.xml',
  );
  expect(() => read(damaged)).toThrow('甲.docx: its record of what was exported is damaged');
});
