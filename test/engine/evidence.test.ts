// The references as a window has them: a real index, kept by real child processes.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { decisionsFrom } from '../../core/references/taking';
import { spell } from '../../core/marks/excerpt';
import { output } from '../support/command';
import { startEngine } from '../support/engine';
import { scratch } from '../support/files';

// No model would mark these words so, which shows whose marks the book has.
const SOURCE = '青牛臥石，看雲生白；鶴歸林，帶月《山中記》，行客到溪、邊尋舊路。';
const BOOK = '其書有云青牛臥石看雲生白鶴歸林帶月山中記行人到溪邊尋舊路此之謂也';

function shelf(files = { '山房錄.txt': SOURCE }) {
  const folder = join(scratch(), 'references');
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function add({ services, api }, folder) {
  services.chosen.add(folder);
  await api.addReferenceFolder(folder);
  await services.references.rested;
}

const cited = async ({ api, over }, id, text = '看雲') =>
  (await api.parallel(id, over(text)))?.citation;

test('an open book follows its references, and takes their marks around its own', async () => {
  const engine = await startEngine();
  const { api, services, connection, over } = engine;
  const id = await engine.open(BOOK);
  const alone = await engine.text(id);
  const chances = async () => {
    await connection.settled(id, true, () => undefined);
    return [...engine.state().blocks[0].proofs[0].suggestion.chances];
  };
  const before = await chances();
  const folder = shelf({
    '山房錄.txt': SOURCE,
    '壞.docx': 'no archive',
    '白文.txt': '天地玄黃'.repeat(9),
  });
  await expect(api.addReferenceFolder(folder)).rejects.toThrow('choose the folder in the dialog');
  await add(engine, folder);
  const { works, failures } = await api.references();
  expect(works.map(({ title, punctuated }) => [title, punctuated > 0])).toEqual([
    ['山房錄', true],
    ['白文', false],
  ]);
  expect(failures.map(({ file }) => file)).toEqual([join(folder, '壞.docx')]);
  expect(await chances()).not.toEqual(before);
  expect(await engine.text(id)).not.toBe(alone);
  expect(output(['export', '--to', 'txt', '--library', services.db.name])).toBe(
    await engine.text(id),
  );
  expect((await api.elsewhere(id, over('臥石看雲'))).ways).toMatchObject([
    { text: '臥石，看雲', count: 1, lines: [{ work: '山房錄' }] },
  ]);

  const parallel = await api.nextParallel(id, over('其'), 1);
  expect(parallel.differences).toMatchObject([
    { base: '人', reading: { text: '客', sigla: ['《山房錄》'] }, to: over('人').to },
  ]);
  const run = vi.spyOn(services.pool, 'run');
  await engine.mark('臥石', '。');
  await chances();
  expect(await api.takeMarks(id, parallel)).toMatchObject({ kept: 1 });
  expect(await engine.own()).toContain(
    '青牛臥石。看雲生白；鶴歸林，帶月《山中記》，行人到溪、邊尋舊路',
  );
  await api.travel(id, 'undo');
  expect(await engine.own()).toContain('青牛臥石。看雲生白鶴歸林帶月山中記行人到溪邊尋舊路');
  await chances();
  expect(run.mock.calls.filter(([task]) => task !== 'run')).toEqual([]);
  await api.travel(id, 'undo');

  await api.chooseWork('山房錄', { name: '山錄' });
  const { bytes } = await api.exportParallels(id, 'txt');
  expect(Buffer.from(bytes).toString()).toContain('「人」，《山錄》作「客」。');
  await api.chooseWork('山房錄', { removed: true });
  expect([await cited(engine, id), await engine.text(id)]).toEqual([undefined, alone]);
  expect(await chances()).toEqual(before);
  await api.removeReferenceFolder(folder);
  await services.references.rested;
  expect((await api.references()).works).toEqual([]);
});

test('an index that is cancelled, damaged or lost is made again, and the book goes on meanwhile', async () => {
  const first = await startEngine();
  const folder = shelf();
  first.services.chosen.add(folder);
  await Promise.all([first.api.addReferenceFolder(folder), first.api.cancelIndexing()]);
  await first.services.references.rested;
  expect(first.services.references.status).toMatchObject({ stopped: true, share: null });
  first.stop();

  const engine = await startEngine(first.home);
  const { references } = engine.services;
  await references.rested;
  const id = await engine.open(BOOK);
  expect(await cited(engine, id)).toBe('《山房錄》');
  const whole = await engine.text(id);
  for (const harm of [
    () => writeFileSync(references.index, 'x'.repeat(9000)),
    () => rmSync(references.index),
  ]) {
    harm();
    expect(await engine.text(id)).toContain('。');
    await engine.api.chooseWork('山房錄', {});
    await cited(engine, id);
    await references.rested;
    expect([await cited(engine, id), await engine.text(id)]).toEqual(['《山房錄》', whole]);
    await engine.api.indexReferences('scan');
    await references.rested;
  }
  expect(engine.events.filter(({ kind }) => kind === 'problem')).toEqual([]);
});

test('another book lends what was confirmed in it, until it is removed', async () => {
  const engine = await startEngine();
  const { api, services } = engine;
  const lender = await engine.open(`${SOURCE}\n松風吹解帶，山月照彈琴，君問窮通理。`, '山房錄.txt');
  await engine.run({
    type: 'accept',
    at: engine.after('臥石'),
    scope: 'passage',
    seen: engine.over(SOURCE.replace(/\P{sc=Han}/gu, '')),
  });
  const citedIn = async (text, name, at?) => {
    const id = await engine.open(text, name);
    await services.references.rested;
    return cited(engine, id, at);
  };
  expect(await citedIn(BOOK, '甲.txt')).toBe('《山房錄》');
  expect(await citedIn('詩云松風吹解帶山月照彈琴君問窮通理', '乙.txt', '山月')).toBeUndefined();
  expect(await citedIn(`${BOOK}矣`, '山房錄.txt')).toBeUndefined();
  await api.removeBook(lender, true);
  expect(await citedIn(BOOK, '甲.txt')).toBeUndefined();
});

test('a batch follows the folders, and is not done again for an edit in the library', async () => {
  const engine = await startEngine();
  const { services, api } = engine;
  const [input, written] = [shelf({ '書.txt': BOOK }), scratch()];
  const batch = async () => {
    for (const path of [input, written]) services.chosen.add(path);
    await api.queueBatch(input, written, {
      ...{ to: 'txt', existing: 'keep', style: { marks: 'all', quotes: 'corner' } },
      layout: { vertical: false, collation: 'footnotes' },
    });
    await expect.poll(() => services.batches.jobs.at(-1).state, { timeout: 20_000 }).toBe('done');
    return services.batches.jobs.at(-1).result;
  };
  await add(engine, shelf());
  const { entries } = await batch();
  const id = await engine.open(BOOK);
  expect(readFileSync(join(written, '書.txt'), 'utf8')).toBe(await engine.text(id));
  await engine.run({
    type: 'accept',
    at: engine.after('臥石'),
    scope: 'passage',
    seen: engine.over(BOOK),
  });
  await engine.open('天地玄黃宇宙洪荒', '乙.txt');
  expect((await batch()).entries[0].options).toEqual(entries[0].options);
});

test('only whole pairs are taken, each in the shape of its depth', async () => {
  const engine = await startEngine();
  await engine.open('甲乙丙丁戊己');
  const proof = { ...engine.state().blocks[0].proofs[0], suggestion: null };
  const lent = ['。', '：「', '『', '，', '。』', '》', '，'].map((marks, gap) => ({
    ...{ gap, marks, before: gap, after: 6 - gap },
  }));
  expect([...decisionsFrom(proof, lent).values()].map(({ marks }) => spell(marks))).toEqual([
    ...['：', '「', '，', '。」', '', '，'],
  ]);
});

test('no mark is taken beside a word that only the book has', async () => {
  const engine = await startEngine();
  await engine.open('長也亨者嘉之會也');
  const proof = { ...engine.state().blocks[0].proofs[0], suggestion: null };
  const run = (from, all) =>
    all.map((marks, nth) => ({ gap: from + nth, marks, before: nth, after: all.length - 1 - nth }));
  const lent = [...run(0, ['', '', '，', '、']), ...run(4, ['、', '', '', '', ''])];
  expect([...decisionsFrom(proof, lent).keys()]).toEqual([1, 2, 5, 6, 7]);
});
