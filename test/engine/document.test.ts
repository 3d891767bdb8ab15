import { expect, test } from 'vitest';
import { spell } from '../../core/marks/excerpt';
import { LABELS, marksAt } from '../../core/marks/proof';
import { decisionsOf, goldOf, lessonsOf } from '../../engine/document/training-data';
import { addressOf } from '../../core/text/address';
import { startEngine } from '../support/engine';
import { MANDOKU, PUNCTUATED, records, upload } from '../support/files';
import { bare } from '../support/notation';

test('decisions, and their undo, survive a restart; the same file is the same book', async () => {
  const first = await startEngine();
  const id = await first.open(MANDOKU);
  await first.mark('吾日三', '！');
  await first.mark('吾日三省', '？');
  await first.api.travel(id, 'undo');
  first.stop();

  const second = await startEngine(first.home);
  expect(await second.open(MANDOKU, '別名.txt')).toBe(id);
  expect(await second.text(id)).toMatch(/吾日三！省(?!？)/);
  await second.api.travel(id, 'redo');
  expect(await second.text(id)).toContain('吾日三！省？');
  expect(bare(await second.text(id, 'same'))).toBe(MANDOKU);
});

test('a fix changes the suggestions near it, and later ones follow it until that is turned off', async () => {
  const engine = await startEngine();
  const line = '太守即遣人隨其往尋向所誌遂迷不復得路';
  const id = await engine.open(`${`${line}\n`.repeat(6)}明日${line}`, '記.txt', {
    lines: 'paragraphs',
  });
  const proof = (nth) => engine.state().blocks[nth].proofs[0];
  const unbroken = async (nth, gap) => (
    await engine.connection.settled(id, true, () => undefined),
    proof(nth).suggestion.chances[gap * LABELS]
  );
  await engine.api.configureBook(id, { follows: false });
  const [near, later] = [await unbroken(0, 8), await unbroken(6, 9)];
  await engine.api.configureBook(id, { follows: true });
  const fix = (nth) =>
    engine.run({ type: 'mark', at: addressOf(proof(nth).passage, 7), mark: '，' });
  for (let nth = 0; nth < 6; nth++) await fix(nth);
  expect(await unbroken(6, 9)).toBeLessThan(later - 0.05);
  await engine.api.configureBook(id, { follows: false });
  expect(await unbroken(0, 8)).toBeGreaterThan(near);
  expect(await unbroken(6, 9)).toBeCloseTo(later, 3);
  expect(spell(marksAt(proof(0), 7))).toBe('，');
});

test('only what was read is training data', async () => {
  const engine = await startEngine();
  const id = await engine.open('子曰巧言令色鮮矣仁\n子曰君子不重則不威');
  const { document } = engine.services.books.get(id);
  await engine.run({
    type: 'accept',
    at: engine.after('巧言'),
    scope: 'passage',
    seen: engine.over('子曰巧…不威'),
  });
  await engine.mark('子曰君', '！');
  await engine.api.acceptAbove(id, 0);
  expect(records(goldOf(document, {}, 'jsonl')).map(({ text }) => bare(text))).toEqual([
    '子曰巧言令色鮮矣仁',
  ]);
  expect(goldOf(document, {}, 'txt')).toMatch(/^子\tO\n曰\t/);
  expect(records(lessonsOf(document, {}))[1].stops).toEqual([
    null,
    null,
    '！',
    null,
    null,
    null,
    null,
    null,
    null,
  ]);
  expect(goldOf(document, { until: '2001-01-01' }, 'jsonl')).toBe('');
  expect(records([...decisionsOf(document, {}, 'jsonl')].join('')).at(-1)).toMatchObject({
    action: 'acceptAbove',
    review: 'unread',
  });
});

test('two processes on one book lose nothing of each other', async () => {
  const first = await startEngine();
  const id = await first.open(MANDOKU);
  const second = await startEngine(first.home);
  await second.open(MANDOKU);
  await first.mark('吾日三', '！');
  await second.mark('吾日三省', '？');
  expect(await second.text(id)).toContain('吾日三！省？');
});

test('a book file carries everything to another library', async () => {
  const [own, colleague] = [await startEngine(), await startEngine()];
  const id = await own.open(MANDOKU);
  await own.mark('吾日三', '！');
  await own.emend('千', '萬', '據別本改');
  const file = await own.api.exportData(id, 'book', {});
  const text = await colleague.text((await colleague.api.addBooks([file], {}))[0]);
  expect(text).toMatch(/吾日三！[^]*（千）〔萬〕[^]*據別本改/);
  await expect(
    colleague.api.addBooks([{ ...file, bytes: file.bytes.subarray(0, 99) }], {}),
  ).rejects.toThrow(/\.judou: .*damaged/);
  expect(await colleague.api.books()).toHaveLength(1);
});

test('a revised source keeps the decisions that still have a place, and lists the others', async () => {
  const engine = await startEngine();
  const id = await engine.open(bare(PUNCTUATED));
  await engine.mark('吾日三', '！');
  await engine.mark('子曰巧言', '？');
  const revised = await engine.api.updateSource(id, [
    upload(
      '新.txt',
      `序曰此書舊有闕文今據別本補之也\n${bare(PUNCTUATED).replace(/子曰巧言.*\n/, '')}`,
    ),
  ]);
  expect(revised.displaced).toMatchObject([{ marks: '？' }]);
  expect(await engine.text(revised.id)).toContain('吾日三！');
  await expect(
    engine.api.updateSource(revised.id, [upload('他.txt', '北冥有魚其名為鯤鯤之大不知其幾千里也')]),
  ).rejects.toThrow('unrelated');
});

test("a window's arguments are checked, and it can name no path", async () => {
  const engine = await startEngine();
  const id = await engine.open(MANDOKU);
  await expect(engine.run({ type: 'mark', at: engine.after('吾日'), mark: '<' })).rejects.toThrow();
  await expect(engine.api.exportModel('../models')).rejects.toThrow('no model called');
  const options = {
    to: 'same',
    style: { marks: 'all', quotes: 'corner' },
    layout: { vertical: false, collation: 'footnotes' },
    existing: 'keep',
  };
  await expect(engine.api.queueBatch(engine.home, engine.home, options)).rejects.toThrow(
    'choose the folder',
  );
  expect(await engine.api.history(id)).toEqual([]);
});
