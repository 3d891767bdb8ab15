// What the engine does around the commands: the model's part, exports, jobs and several windows.
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { spell } from '../../core/messages/phrase';
import { apiOf } from '../../engine/api';
import { Connection } from '../../engine/api/connection';
import { unzipped } from '../support/documents';
import { startEngine } from '../support/engine';
import { MANDOKU, PUNCTUATED, records, upload } from '../support/files';
import { bare } from '../support/notation';

const SPEECH =
  '孔子曰吾十有五而志于學三十而立四十而不惑\n五十而知天命六十而耳順七十而從心所欲不踰矩';
const LINES = { lines: 'paragraphs' };
const quotesIn = (text) => text.replace(/[^「」『』\n]/g, '').trim();
/** Several chunks of text that does not repeat itself exactly. */
const LONG = Array.from({ length: 30 }, (_, nth) =>
  bare(PUNCTUATED).replace(/\n/g, '').slice(nth),
).join('\n');

test('an opener in one paragraph and a closer in the next are one pair, which the model leaves whole', async () => {
  const engine = await startEngine();
  const id = await engine.open(SPEECH, '書.txt', LINES);
  await engine.run({ type: 'side', at: engine.after('孔子曰'), kind: 'quote', side: 'opener' });
  expect(quotesIn(await engine.text(id))).toBe('「」');
  await engine.run({ type: 'side', at: engine.after('不踰矩'), kind: 'quote', side: 'closer' });
  expect(quotesIn(await engine.text(id))).toBe('「\n」');
  await engine.run({ type: 'enclose', ...engine.over('天命'), kind: 'quote' });
  expect(quotesIn(await engine.text(id))).toBe('「\n『』」');
  await engine.run({ type: 'delete', at: engine.after('不踰矩'), which: 'pair' });
  expect(await engine.own()).toMatch(/^[^「」]*「天命」[^「」]*$/);
});

test('a book opens at its last decision, even if the window never noted the cursor', async () => {
  const engine = await startEngine();
  const id = await engine.open(SPEECH, '書.txt', LINES);
  const at = engine.after('知天命');
  await engine.mark('知天命', '！');
  await engine.run({ type: 'underline', ...engine.over('孔子'), line: 'name' });
  engine.stop();
  const { api, events } = await startEngine(engine.home);
  await api.openBook(id);
  expect(events.find(({ kind }) => kind === 'opened').opened.cursor).toBe(at);
});

test('a wavy line keeps the model from putting 《》 on the same title', async () => {
  const engine = await startEngine();
  const id = await engine.open('孔子作春秋孝經曰身體髮膚受之父母不敢毀傷');
  expect(await engine.text(id)).toContain('《孝經》');
  await engine.run({ type: 'underline', ...engine.over('孝經'), line: 'title' });
  const [{ marks, text }] = records(await engine.text(id, 'jsonl'));
  expect(marks.filter(({ at, mark }) => mark === '》' && at === text.indexOf('曰'))).toEqual([]);
  expect(await engine.text(id)).toMatch(/[^《]《孝經》[^》]/);
});

test('a punctuated source gets no additions unless they are asked for', async () => {
  const engine = await startEngine();
  const source = PUNCTUATED.replace('三十而立，', '三十而立');
  const id = await engine.open(source);
  expect(await engine.text(id, 'same')).toBe(source);
  await engine.run({ type: 'delete', at: engine.after('學而時習之'), which: 'any' });
  const deleted = source.replace('習之，', '習之');
  expect(await engine.text(id, 'same')).toBe(deleted);
  await engine.api.configureBook(id, { additions: 'everywhere' });
  expect(await engine.text(id, 'same')).toMatch(/三十而立[，；。]/);
  expect(await engine.own(id, 'same')).toBe(deleted);

  const mixed = await engine.open(`${source}${SPEECH}`, '半.txt', LINES);
  expect(await engine.text(mixed, 'same')).toMatch(new RegExp(`^${source}孔子曰：`));
});

test('a selection, a pair and a split pay no heed to the cuts of a long paragraph', async () => {
  const engine = await startEngine();
  const [id] = await engine.api.addBooks(
    [
      upload(
        '長.txt',
        `${'天地玄黃'.repeat(348)}甲乙丙丁戊己庚辛壬癸子丑${'宇宙洪荒'.repeat(400)}`,
      ),
    ],
    {},
  );
  await engine.api.configureBook(id, { additions: 'nowhere' });
  await engine.show(id);
  expect(engine.state().blocks[0].runs[0].cuts[0].to).toBe(1400);
  await engine.run({ type: 'enclose', ...engine.over('庚辛壬癸'), kind: 'quote' });
  await engine.emend('辛壬', '正誤');
  await engine.divide('split', '庚正');
  expect(await engine.own()).toContain('己「庚（辛）〔正〕\n（壬）〔誤〕癸」子');
});

test('an export is the same whatever has been on the screen', async () => {
  const [engine, other] = [await startEngine(), await startEngine()];
  const id = await engine.open(LONG, '書.txt', LINES);
  await engine.run({
    type: 'accept',
    at: engine.after('學而'),
    scope: 'passage',
    seen: engine.over('子曰學…使民以時'),
  });
  await engine.mark('吾日三', '！');
  const first = await engine.text(id, 'jsonl');
  await engine.api.watch(
    id,
    engine.state().blocks.map(({ first }) => first),
  );
  expect(await engine.text(id, 'jsonl')).toBe(first);
  const [copy] = await other.api.addBooks([await engine.api.exportData(id, 'book', {})], {});
  expect(await other.text(copy, 'jsonl')).toBe(first);
});

test('a job that is cancelled changes nothing, and one whose book is left or reconfigured finishes', async () => {
  const engine = await startEngine();
  const [id] = await engine.api.addBooks([upload('書.txt', LONG)], LINES);
  await engine.api.openBook(id);
  const cancelled = engine.api.acceptAbove(id, 0);
  await engine.api.cancel();
  await expect(cancelled).rejects.toThrow('cancelled');
  expect(await engine.api.history(id)).toEqual([]);

  const accepting = engine.api.acceptAbove(id, 0);
  await engine.api.closeBook(id);
  engine.services.books.restartAll();
  await accepting;
  const lines = (await engine.own(id)).trim().split('\n');
  expect(lines.filter((line) => line.length - bare(line).length < 10)).toEqual([]);
});

test('keys sent just before a book is left are all carried out, each once', async () => {
  const engine = await startEngine();
  const [id] = await engine.api.addBooks([upload('書.txt', SPEECH)], LINES);
  await engine.api.openBook(id);
  const blocks = engine.services.books.get(id).document.state.blocks;
  const sent = blocks.map(({ first }, nth) =>
    engine.api.command(
      id,
      { type: 'accept', at: first, scope: 'passage', seen: null },
      `key ${nth}`,
    ),
  );
  await engine.api.closeBook(id);
  await Promise.all(sent);
  expect(await engine.api.books()).toMatchObject([{ characters: 41, decided: 41 }]);

  const heading = {
    type: 'divide',
    how: 'heading',
    from: blocks[0].first,
    to: blocks[0].first,
  } as const;
  for (let nth = 0; nth < 2; nth++) await engine.api.command(id, heading, 'sent again');
  expect(await engine.api.books()).toMatchObject([{ characters: 21, decided: 21 }]);
});

test('two windows share one book, and each is told of the other’s work', async () => {
  const engine = await startEngine();
  const id = await engine.open(MANDOKU);
  const heard = [];
  const second = apiOf(new Connection(engine.services, (event) => heard.push(event)));
  await second.openBook(id);
  await second.watch(id, [engine.after('吾日三')]);
  await engine.mark('吾日三', '！');
  expect(heard.find(({ edited }) => edited).markings[0].decisions.get(6).marks).toMatchObject([
    { mark: '！' },
  ]);
  await second.command(
    id,
    { type: 'side', at: engine.after('吾日三'), kind: 'title', side: 'opener' },
    null,
  );
  expect(await engine.own()).toContain('吾日三！《省');

  await engine.api.configureBook(id, { quotes: 'curly' });
  await second.configureBook(id, { follows: false });
  expect(engine.events.findLast(({ kind }) => kind === 'configured').settings).toMatchObject({
    quotes: 'curly',
    follows: false,
  });
  await engine.api.setPreferences({ size: 30 });
  await second.setPreferences({ vertical: true });
  expect(engine.services.preferences).toMatchObject({ size: 30, vertical: true });
});

test('an export says what it leaves out, and can give the source’s marks its style', async () => {
  const engine = await startEngine();
  const id = await engine.open('子曰：「巧言令色，鮮矣仁！」曾子曰：「吾日三省吾身。」');
  await engine.emend('三', '參', '據別本改');
  await engine.run({
    type: 'remark',
    ...engine.over('巧言'),
    remark: { kind: 'comment', text: '待考', query: false },
  });
  const leftOut = async (to) =>
    spell((await engine.api.exportable(id)).leftOut[to] ?? { code: '', values: [] });
  expect(await leftOut('csv')).toContain('1 校勘記');
  expect(await leftOut('same')).toContain('leaves out 1 校勘記');
  expect(await leftOut('docx')).toBe('');
  const styled = async (style) =>
    Buffer.from(
      (
        await engine.exported(id, 'txt', {
          marks: 'all',
          quotes: 'corner',
          throughout: true,
          ...style,
        })
      ).bytes,
    ).toString();
  expect(await styled({ marks: 'judou' })).toMatch(/^子曰。巧言令色。鮮矣仁。曾/);
  expect(await styled({ quotes: 'curly' })).toMatch(/^子曰：“巧言令色，鮮矣仁！”曾/);
});

test('files open in the order of their numbers, and those of one name are all exported', async () => {
  const engine = await startEngine();
  const files = ['卷三', '卷一', '卷二', '卷二'].map((name, nth) =>
    upload(`${name}.txt`, `${name}之文${SPEECH.slice(nth, 20)}`),
  );
  const [id] = await engine.api.addBooks(files, {});
  const parts = unzipped((await engine.exported(id, 'same')).bytes);
  expect(Object.keys(parts)).toEqual(['卷一.txt', '卷二.txt', '卷二-2.txt', '卷三.txt']);
});

test('pasted text keeps the title that it was given', async () => {
  const { api } = await startEngine();
  await api.addBooks([upload('我的書.txt', MANDOKU)], {}, '我的書');
  await api.addBooks([upload('又一本.txt', MANDOKU)], {}, '又一本');
  expect((await api.books()).map(({ title }) => title).sort()).toEqual(['又一本', '我的書']);
});

test('every book file that is chosen is imported, and none is taken for the scholar’s own', async () => {
  const [engine, colleague] = [await startEngine(), await startEngine()];
  const theirs = [await colleague.open(MANDOKU), await colleague.open(SPEECH)];
  const files = await Promise.all(theirs.map((id) => colleague.api.exportData(id, 'book', {})));
  const own = await engine.open(MANDOKU);
  const imported = await engine.api.addBooks(files, {});
  expect(new Set([own, ...imported]).size).toBe(3);
  await engine.api.openBook(imported[0]);
  expect(await engine.open(MANDOKU)).toBe(own);
  expect(imported).not.toContain(await engine.open(SPEECH));
  await expect(
    engine.api.addBooks([files[0], { ...files[1], bytes: files[1].bytes.subarray(0, 99) }], {}),
  ).rejects.toThrow('damaged');
  expect(await engine.api.books()).toHaveLength(4);
});

test('a book file keeps a very large edit in packed parts, as one step', async () => {
  const engine = await startEngine();
  const [id] = await engine.api.addBooks([upload('書.txt', '天地玄黃，'.repeat(3000))], {});
  await engine.api.acceptAbove(id, 0);
  const file = await engine.api.exportData(id, 'book', {});
  const parts = unzipped(file.bytes);
  const edits = gunzipSync(parts['edits/0.jsonl.gz']);
  expect(records(edits).map(({ more }) => more)).toEqual([true, undefined]);
  expect(Object.values(parts).reduce((sum, { length }) => sum + length, 0)).toBeLessThan(
    edits.length / 8,
  );
  const [copy] = await engine.api.addBooks([file], {});
  expect(await engine.api.history(copy)).toMatchObject([{ action: 'acceptAbove', size: 12_000 }]);
});

test('a choice is applied at every place, however many', async () => {
  const engine = await startEngine();
  const id = await engine.open(`${'讀孝經，'.repeat(2100)}作《孝經問》。`);
  const { total, hits } = await engine.api.concordance(id, '孝經');
  expect([total, hits.length]).toEqual([2101, 2000]);
  const made = await engine.api.applyChoice(id, '孝經', '《孝經》', null, {
    all: true,
    exceptions: [hits[0].from],
  });
  expect(made).toEqual({ changed: 2099, unchanged: 0, skipped: 1 });
  expect(await engine.own()).toBe(`讀孝經，${'讀《孝經》，'.repeat(2099)}作《孝經問》。\n`);
});

test('a transfer says what it did, and leaves no quote open', async () => {
  const engine = await startEngine();
  const id = await engine.open('子曰巧言令色鮮矣仁有子曰其為人也孝弟而好犯上者鮮矣');
  await engine.mark('巧言', '、');
  const other =
    '子曰：「巧言令色，鮮矣仁！」有子曰：「其為人也孝弟，而好犯上者，鮮矣；不好犯上，而好作亂者，未之有也。」';
  expect(await engine.api.transferInto(id, [upload('他.txt', other)])).toMatchObject({
    kept: 1,
    dropped: 1,
    marks: 9,
  });
  expect(await engine.own()).toBe(
    '子曰：「巧言、令色，鮮矣仁！」有子曰：其為人也孝弟，而好犯上者，鮮矣；\n',
  );
});

test('a comparison keeps step with edits, undo, a split and a second edition', async () => {
  const engine = await startEngine();
  const id = await engine.open(PUNCTUATED);
  const listed = ({ differences }) =>
    differences.map(({ before, a, b }) => `${before.at(-1)}${a}|${b}`);
  const now = async () => listed(await engine.api.comparison(id));
  expect(
    listed(
      await engine.api.compareWith(id, [upload('乙.txt', PUNCTUATED.replace('鮮矣；', '鮮矣！'))]),
    ),
  ).toEqual(['矣；|！']);
  await engine.mark('吾日三', '、');
  await engine.divide('split', '學而時');
  expect(await now()).toEqual(['矣；|！', '三、|']);
  await engine.run({
    type: 'set',
    at: (await engine.api.comparison(id)).differences[0].address,
    marks: ['！'],
    origin: 'transfer',
  });
  expect(await now()).toEqual(['三、|']);
  await engine.api.travel(id, 'undo');
  expect(await now()).toEqual(['矣；|！', '三、|']);
  await engine.api.compareWith(id, [upload('丙.txt', PUNCTUATED.replace('吾日三', '吾日三、'))]);
  expect(await now()).toEqual([]);
});
