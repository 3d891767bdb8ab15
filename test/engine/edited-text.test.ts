// Everything that reads a book reads its edited text, through one driver.
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openJudou } from '../../engine';
import { plainText } from '../../core/marks/plain';
import { FULL_STYLE } from '../../core/marks/style';
import { typeset } from '../../core/marks/typeset';
import { evaluate } from '../../engine/pipelines/evaluate';
import { goldIn } from '../../engine/pipelines/gold';
import { tei } from '../support/documents';
import { startEngine } from '../support/engine';
import { PUNCTUATED, records, upload } from '../support/files';
import { bare } from '../support/notation';

const LINES = { lines: 'paragraphs' };
const ALL = { all: true, exceptions: [] };
const PREFACE = '嗚呼盛衰之理雖曰天命豈非人事之原莊宗之所以得天下與其所以失之者可以知之矣';

test('the model reads an emended character, and not the one that it replaced', async () => {
  const engine = await startEngine();
  const id = await engine.open(PREFACE);
  const { to } = engine.over('人事之');
  const remark = { kind: 'emendation', reading: '哉', collation: '' };
  await engine.run({ type: 'remark', from: engine.after('人事'), to, remark });
  expect(await engine.text(id)).toMatch(/人事（之）〔哉〕[！？。]原莊宗/);
  expect(await engine.text(id, 'same')).toMatch(/人事之[！？。]原莊宗/);
});

test('JSONL keeps to the base text, and adds the edited one where the wording changed', async () => {
  const engine = await startEngine();
  const id = await engine.open('天地玄黃宇宙洪荒\n日月盈昃辰宿列張', '書.txt', LINES);
  await engine.emend('地', '甲乙');
  await engine.mark('甲', '、');
  await engine.mark('玄黃', '，');
  await engine.run({ type: 'underline', line: 'name', ...engine.over('乙玄') });
  const [first, second] = records(await engine.own(id, 'jsonl'));
  expect(first).toMatchObject({
    text: '天地玄黃宇宙洪荒',
    marks: [
      { at: 2, mark: '、' },
      { at: 4, mark: '，' },
    ],
    remarks: expect.arrayContaining([
      { kind: 'emendation', reading: '甲乙', collation: '', from: 1, to: 2 },
    ]),
    names: [{ from: 2, to: 3 }],
    edited: {
      text: '天甲乙玄黃宇宙洪荒',
      marks: [
        { at: 2, mark: '、' },
        { at: 5, mark: '，' },
      ],
      names: [{ from: 2, to: 4 }],
    },
  });
  expect(second).not.toHaveProperty('edited');
});

test('correcting everywhere is one step of undo, with one note at the first place', async () => {
  const { open, api, own, over } = await startEngine();
  const id = await open('辛巳之歲，而巳矣。\n巳而去之，不得巳也。', '書.txt', LINES);
  const exceptions = [over('巳之').from];
  expect(await api.correctAll(id, '巳', '已', '下同。', { all: true, exceptions })).toEqual({
    corrected: 3,
    skipped: 0,
  });
  expect(await own()).toBe(
    '辛巳之歲，而（巳）〔已〕矣〔一〕。\n已而去之，不得已也。\n\n校勘記\n〔一〕而已矣　下同。\n',
  );
  expect((await api.concordance(id, '已')).total).toBe(3);
  await api.travel(id, 'undo');
  expect((await api.concordance(id, '巳')).total).toBe(4);
});

test('search finds either script and the scholar’s own pairs, and tells a mere merger apart', async () => {
  const { open, api } = await startEngine();
  const id = await open('詩云白雲在天，學而脩之。');
  expect(await api.concordance(id, '云')).toMatchObject({
    total: 2,
    doubtful: [expect.any(Number)],
  });
  expect(await api.concordance(id, '白云')).toMatchObject({ total: 1, doubtful: [] });
  expect((await api.concordance(id, '学而習')).total).toBe(0);
  await api.pairForms(id, ['脩', '習'], true);
  expect((await api.concordance(id, '学而習')).total).toBe(1);
});

test('a window is shown the character that an entity stands for', async () => {
  const { open, events, api } = await startEngine();
  const id = await open('學而時習之不亦&KR0003;乎');
  const { contents } = events.findLast(({ kind }) => kind === 'viewed');
  expect(contents[0][1][0].passage.units.join('')).toBe('學而時習之不亦說乎');
  expect((await api.concordance(id, '說乎')).hits[0].phrase).toMatch(/^說乎/);
});

test('the second half of a paragraph that is split is cited by its own line', async () => {
  const lines = ['如是我聞一時佛在', '舍衛國祇樹給孤獨', '園與大比丘眾千二'];
  const body = lines.map((line, nth) => `<lb ed="T" n="0748c2${nth}"/>${line}`).join('');
  const { open, divide, api, own } = await startEngine();
  const id = await open(
    tei(`<p>${body}</p>`).replace('<TEI ', '<TEI xml:id="T08n0235" '),
    '經.xml',
  );
  await divide('split', '園與');
  expect((await api.concordance(id, '比丘')).hits[0].page).toMatch(/c22$/);
  expect(records(await own(id, 'jsonl'))[1].line).toMatch(/c22$/);
});

test('a term is kept whole across the cut of a long paragraph', async () => {
  const { api, show, state, text } = await startEngine();
  const source = `${'天地玄黃'.repeat(300)}不亦說乎孝弟也者其為仁之本也子曰${'宇宙洪荒'.repeat(400)}`;
  const [id] = await api.addBooks([upload('長.txt', source.replace('孝弟也者', ''))], {});
  await show(id);
  expect(state().blocks[0].runs[0].cuts[0].to).toBe(1210);
  expect(await text(id)).not.toContain('本也子曰');
  await api.configureBook(id, { terms: ['本也子曰'] });
  expect(await text(id)).toContain('本也子曰');
});

test('a name with a space of the source inside it is one name', async () => {
  const { open, run, over, own } = await startEngine();
  const id = await open('是時翰林學士歐陽　修上書言事，帝不能用。');
  await run({ type: 'underline', line: 'name', ...over('歐陽修') });
  expect((await own(id, 'tei')).match(/<name>歐.*?<\/name>/g)).toEqual(['<name>歐陽　修</name>']);
  expect((await own(id, 'html')).match(/<u .*?<\/u>/g)).toHaveLength(1);
});

test('no change overtakes an unsaved edit, and an export or a stop says that one is lacking', async () => {
  const { open, api, mark, own, events, services } = await startEngine();
  const id = await open('天地玄黃宇宙洪荒日月盈昃');
  const other = new Database(services.db.name);
  const fill = () =>
    other.exec("CREATE TRIGGER full BEFORE INSERT ON edits BEGIN SELECT RAISE(ABORT, 'full'); END");
  fill();
  expect(await mark('玄黃', '！')).toEqual({ unsaved: true });
  for (const change of [
    () => api.applyChoice(id, '玄黃', '玄黃。', null, ALL),
    () => api.correctAll(id, '玄', '元', '', ALL),
    () => api.acceptAbove(id, 0),
    () => api.transferInto(id, [upload('別本.txt', '天地玄黃，宇宙洪荒。日月盈昃。')]),
  ])
    await expect(change()).rejects.toThrow('not saved');
  await own();
  expect(events.findLast(({ kind }) => kind === 'problem').message).toMatchObject({
    code: /lacks/,
    values: ['書', 1],
  });

  other.exec('DROP TRIGGER full');
  await api.applyChoice(id, '玄黃', '玄黃。', null, ALL);
  expect(await own()).toContain('玄黃。');
  expect(await api.history(id)).toMatchObject([{ action: 'concordance' }, { action: 'mark' }]);
  fill();
  other.close();
  await mark('洪荒', '！');
  expect(await services.quit()).toEqual([{ title: '書', count: 1 }]);
});

/** Over two sections, with short lines that are packed and a paragraph that is cut. */
const LONG = [
  ...Array(3)
    .fill(bare(PUNCTUATED).trim().split('\n'))
    .flat()
    .flatMap((line) => [line, line.slice(0, 14)]),
  bare(PUNCTUATED).replaceAll('\n', '').repeat(95),
  PREFACE,
].join('\n');

test('a file has the same marks in punctuate, in a newly opened book and in its export', async () => {
  const judou = await openJudou();
  const written = Buffer.from(
    await judou.convert('書.txt', Buffer.from(LONG), 'txt', LINES),
  ).toString();
  const { open, text, connection, state } = await startEngine();
  const id = await open(LONG, '書.txt', LINES);
  expect(connection.store.record(id).characters).toBeGreaterThan(32_000);
  expect(await text(id)).toBe(written);
  await connection.settled(id, true, () => undefined);
  const shown = state().blocks.map(({ proofs }) => `${plainText(typeset(proofs, FULL_STYLE))}\n`);
  expect(shown.join('')).toBe(written);
});

test('evaluate finds no fault with what punctuate wrote', async () => {
  const { services } = await startEngine();
  const lines = LONG.split('\n').filter(({ length }) => length < 100);
  const text = [...lines, lines.join('').repeat(2)].join('\n');
  const written = await (await openJudou()).punctuate(text, LINES);
  const gold = goldIn('書.txt', Buffer.from(written), LINES);
  expect(await evaluate(await services.punctuator(null), gold)).toMatchObject({
    mark: { f1: 100 },
  });
});

test('a key is taken during a long export, which can be cancelled', async () => {
  const { api, text } = await startEngine();
  const [id] = await api.addBooks([upload('書.txt', LONG)], LINES);
  const exporting = text(id);
  const at = (await api.concordance(id, '嗚呼')).hits[0].to;
  const pressed = api.command(id, { type: 'mark', at, mark: '！' }, null).then(() => 'key');
  expect(await Promise.race([exporting, pressed])).toBe('key');
  await api.cancel();
  await expect(exporting).rejects.toThrow('cancelled');
});
