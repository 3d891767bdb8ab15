import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { records, upload } from '../support/files';

const exported = async (api, model) =>
  records(Buffer.from((await api.exportCorrections(model)).bytes));

test('a corrected label outlasts a change of marks and a restart, and is exported once', async () => {
  const { api, home, stop } = await startEngine();
  const first = { text: '白日依山盡黃河，入海流', before: '詩曰，', after: '欲窮，千里目' };
  const second = { text: '白日依山盡，《黃河》入海流', before: '詩曰：', after: '欲窮千里目' };
  await api.correctLabel('poem', first, '', 'negative', []);
  expect((await api.classifyText('poem', second)).corrections).toEqual({ '': 'negative' });
  await api.correctLabel('poem', second, '', 'neutral', []);
  stop();

  const again = (await startEngine(home)).api;
  expect((await again.classifyText('poem', first)).corrections).toEqual({ '': 'neutral' });
  expect(await exported(again, 'poem')).toMatchObject([{ poem: second.text, label: 'neutral' }]);
});

test('a file can be cancelled before any of it is read', async () => {
  const { api, connection } = await startEngine();
  const told = [];
  Object.assign(connection, { tell: ({ share }) => (told.push(share), connection.cancel()) });
  await expect(
    api.classifyFile('reviews', upload('a.txt', '菜很好吃。\n'.repeat(3)), undefined),
  ).rejects.toThrow('cancelled');
  expect(told).toEqual([0]);
});

test.each(['reviews', 'poem'])('%s gives an item the same result in any company', async (model) => {
  const { api } = await startEngine();
  const texts = Array.from({ length: 12 }, (_, nth) =>
    '停车方便，菜很难吃。白日依山尽，黄河入海流。'.repeat(2).slice(nth, 12 + 3 * (nth >> 1) + nth),
  );
  const { verdicts } = await api.classifyFile(model, upload('a.txt', texts.join('\n')), undefined);
  for (const [at, text] of texts.entries())
    expect((await api.classifyText(model, { text })).verdict).toEqual({ ...verdicts[at], id: '1' });
});
