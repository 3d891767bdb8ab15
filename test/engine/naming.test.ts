// Names through the engine and the command, with the shipped model.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { goldIn } from '../../engine/pipelines/gold';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { judou, output, refusal } from '../support/command';
import { startEngine } from '../support/engine';
import { read, scratch, upload } from '../support/files';

const TEXT = '王安石字介甫撫州臨川人𠮷也歐陽修薦之於朝\n司馬光與王安石不合遂居洛陽十五年\n';
const rowsOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function start() {
  const engine = await startEngine();
  const id = await engine.open(TEXT, '書.txt', { lines: 'paragraphs' });
  const { api } = engine;
  const listed = async (book = id) => {
    await api.openBook(book);
    await engine.connection.settled(book, true, () => undefined);
    const { entries } = await api.nameIndex(book, '', 100);
    return Object.fromEntries(
      entries.map(({ text, count, confirmed }) => [text, [count, confirmed]]),
    );
  };
  const name = (how, text) => engine.run({ type: 'name', how, ...engine.over(text) });
  const data = async (what) => Buffer.from((await api.exportData(id, what, {})).bytes).toString();
  return { ...engine, id, listed, name, data };
}

test('the house style turns names on, and JSONL always has them', async () => {
  const { api, id, listed, text, run, over } = await start();
  await run({ type: 'underline', line: 'name', ...over('𠮷也') });
  expect(await listed()).toEqual({ 𠮷也: [1, 1] });
  const [{ names }] = rowsOf(await text(id, 'jsonl'));
  expect(names).toContainEqual(expect.objectContaining({ from: 0, to: 3, origin: 'model' }));
  expect(names).toContainEqual({ from: 11, to: 13, confidence: 1, origin: 'scholar' });

  await api.configureBook(id, { names: true });
  expect(await listed()).toMatchObject({ 王安石: [2, 0], 𠮷也: [1, 1] });
  expect(await api.nameIndex(id, '安石', 0)).toEqual({ total: 1, entries: [] });
  const { total, places } = await api.namePlaces(id, '王安石', 5);
  expect([total, places[0].to, places[1].before.at(-1)]).toEqual([2, over('王安石').to, '與']);
});

test('a rejection shows nowhere, outlasts all else, and can be undone', async () => {
  const engine = await start();
  const { api, id, listed, name } = engine;
  await api.configureBook(id, { names: true });
  expect(await listed()).toHaveProperty('歐陽修');
  await name('reject', '歐陽修');
  const layout = { ...PLAIN_LAYOUT, names: true };
  const tei = Buffer.from((await api.exportText(id, 'tei', FULL_STYLE, layout)).bytes).toString();
  expect(tei).toMatch(/>王安石<\/name>/);
  expect(tei).not.toMatch(/>歐陽修<\/name>/);
  expect(await engine.text(id)).not.toContain('＿');
  expect([await api.remarks(id), (await api.exportable(id)).leftOut.same]).toEqual([[], null]);
  const [row] = rowsOf(await engine.text(id, 'jsonl'));
  expect([row.remarks, row.names.filter(({ from }) => from === 13)]).toEqual([undefined, []]);

  engine.services.books.closeAll();
  const [copy] = await api.addBooks([await api.exportData(id, 'book', {})], {});
  const revised = await api.updateSource(id, [upload('書.txt', `是時${TEXT}`)]);
  for (const book of [copy, revised.id])
    expect(Object.keys(await listed(book)).filter((one) => /王安石|歐陽修/.test(one))).toEqual([
      '王安石',
    ]);
  await api.travel(revised.id, 'undo');
  expect(await listed(revised.id)).toHaveProperty('歐陽修');
});

test('training data claims every name only of what was read with names shown', async () => {
  const { api, id, run, over, name, data, listed } = await start();
  const read = (seen = over('王安石字…於朝')) =>
    run({ type: 'accept', at: seen.from, scope: 'passage', seen });
  await read();
  expect(Object.keys(rowsOf(await data('gold'))[0])).toEqual(['work', 'kind', 'page', 'text']);

  await api.configureBook(id, { names: true });
  await listed();
  await name('reject', '臨川');
  await name('confirm', '歐陽修');
  await api.acceptAbove(id, 0);
  const [partial, ...others] = rowsOf(await data('names'));
  const spelt = ({ text, spans }) =>
    spans.map(([from, to, type]) => [...text].slice(from, to).join('') + type);
  expect([spelt(partial), partial.labelled, others]).toEqual([
    ['臨川rejected', '歐陽修name'],
    [],
    [],
  ]);

  await read();
  await run({ type: 'mark', at: over('介甫').to, mark: '。' });
  for (const what of ['gold', 'names']) {
    const [row] = rowsOf(await data(what));
    const [{ names }] = goldIn('a.jsonl', Buffer.from(await data(what)));
    const found = names.map(({ start, end }) => row.text.slice(start, end));
    expect(found).toEqual(expect.arrayContaining(['王安石', '歐陽修']));
    expect(found).not.toContain('臨川');
  }
});

test('--names draws lines in files, folders and books of the library', async () => {
  const { home, stop } = await start();
  stop();
  const cwd = scratch();
  const options = { cwd, env: { ...process.env, JUDOU_HOME: home } };
  mkdirSync(join(cwd, 'in'));
  writeFileSync(join(cwd, 'in', 'a.txt'), `${TEXT}事見《宋史·食貨志》。\n`);
  output('punctuate in -o out --to html', options);
  expect(read(cwd, 'out', 'a.html')).not.toContain('<u ');
  output('punctuate in -o out --to html --names --title-lines', options);
  expect(read(cwd, 'out', 'a.html')).toMatch(
    /<u class="name">王安石<\/u>[^]*<u class="title">宋史<\/u><u class="title">食貨志<\/u>/,
  );
  expect(judou('punctuate in/a.txt --names', options).stderr).toContain('draws no lines');
  expect(output('export --to tei --names', options)).toMatch(/<name [^>]*>王安石</);
  expect(refusal('export --names --no-suggestions', options, 2)).toContain('--no-suggestions');
});
