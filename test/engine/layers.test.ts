import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { records, upload } from '../support/files';

const TEXT = [
  '學而時習之注時者學也有朋自遠方來疏（正義曰此勸學之章也）',
  '人不知而不慍（慍怒也慍紆問反君子不怒）不亦君子乎疏（正義曰此言君子之德也）',
].join('\n');

async function opened(text = TEXT) {
  const engine = await startEngine();
  const id = await engine.open(text, '書.txt', { lines: 'paragraphs' });
  const setLayer = (words, layer) => engine.run({ type: 'layer', ...engine.over(words), layer });
  return { ...engine, id, setLayer };
}

const layersIn = (engine) =>
  engine
    .state()
    .blocks.flatMap(({ passages }) => passages)
    .map(({ parent, layer = '', units }) => `${parent ? '+' : ''}${layer}:${units.join('')}`)
    .join(' ');

test('a change of layer is one edit, and outlasts a restart, a book file and a new source', async () => {
  const first = await opened();
  const read = layersIn(first);
  await first.setLayer('有朋自遠方來', '經');
  await first.setLayer('慍紆問反', '音義');
  const changed = layersIn(first);
  expect(changed).toBe(
    read
      .replace('學也有朋', '學也 經:有朋')
      .replace('怒也慍紆問反君子', '怒也 +音義:慍紆問反 +注:君子'),
  );
  const file = await first.api.exportData(first.id, 'book', {});
  await first.stop();

  const engine = await startEngine(first.home);
  await engine.show(first.id);
  expect(layersIn(engine)).toBe(changed);
  expect(records(await engine.own(first.id, 'jsonl'))[2]).toMatchObject({ layer: '經' });

  const other = await startEngine();
  await other.show((await other.api.addBooks([file], {}))[0]);
  expect(layersIn(other)).toBe(changed);

  const revised = await engine.api.updateSource(first.id, [upload('書.txt', `子曰${TEXT}`)]);
  await engine.show(revised.id);
  expect([layersIn(engine), revised.displaced]).toEqual([changed.replace(':', ':子曰'), []]);
  for (let nth = 0; nth < 2; nth++) await engine.api.travel(revised.id, 'undo');
  expect(layersIn(engine)).toBe(read.replace(':', ':子曰'));
});

test('other divisions and emendations keep each word in its layer', async () => {
  const engine = await opened();
  await engine.setLayer('有朋自遠方來', '經');
  await engine.divide('split', '有朋');
  expect(layersIn(engine)).toContain('注:注時者學也 經:有朋 經:自遠方來');
  await engine.divide('join', '自遠');
  await engine.divide('note', '有朋自');
  expect(layersIn(engine)).toContain('注:注時者學也 經:遠方來 +注:有朋自 疏');
  await engine.emend('遠', '');
  expect(layersIn(engine)).toContain('經:方來');

  await engine.setLayer('慍紆問反', '音義');
  await engine.setLayer('慍紆問反', '注');
  expect(layersIn(engine)).toContain('+注:慍怒也慍紆問反君子不怒');
  await engine.setLayer('慍紆問反', '音義');
  const at = engine.after('慍紆');
  await engine.run({ type: 'divide', how: 'note', from: at, to: at });
  expect(layersIn(engine)).toContain('經:人不知而不慍慍怒也慍紆問反君子不怒不亦君子乎 疏');
});

test('with no selection the whole passage changes, with its notes, in any book', async () => {
  const engine = await opened();
  const point = (at, layer) => engine.run({ type: 'layer', from: at, to: at, layer });
  await point(engine.after('疏'), '音義');
  expect(layersIn(engine)).toContain('音義:疏 +音義:正義曰此勸學之章也');

  await engine.open('天地玄黃宇宙洪荒日月盈昃', '文.txt');
  await point(engine.after('天地'), '注');
  expect(layersIn(engine)).toBe('注:天地玄黃宇宙洪荒日月盈昃');
  await point(engine.after('天地'), null);
  expect(engine.state().spans.all).toEqual([]);
});

test('no suggested quotation or title leaves its layer', async () => {
  const line = '子曰學而時習之注馬融曰詩云如切如磋音義（說音悅）不亦說乎疏（正義曰禮記云學也）\n';
  const engine = await opened(line.repeat(2));
  const passages = records(await engine.text(engine.id, 'jsonl'));
  expect(passages.find(({ layer }) => layer === '注').text).toBe('注馬融曰詩云如切如磋');
  for (const { marks } of passages) {
    const count = (wanted) => marks.filter(({ mark }) => wanted.includes(mark)).length;
    expect(count('「『《')).toBe(count('」』》'));
  }
});
