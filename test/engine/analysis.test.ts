import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { holds, storedWork } from '../../engine/library/work-ids';
import { startEngine } from '../support/engine';
import { fixture, records, upload } from '../support/files';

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

test('a correction is withdrawn, and another row of its wording keeps its own', async () => {
  const { api, services } = await startEngine();
  const rows = [{ text: '好吃！' }, { text: '好吃？' }];
  const withdraw = () => api.withdrawLabels('sentiment', rows[1], rows);
  await api.correctLabel('sentiment', rows[0], '', 'positive', rows);
  await api.correctLabel('sentiment', rows[1], '', 'negative', rows);
  expect(await exported(api, 'sentiment')).toHaveLength(2);
  const before = storedWork(services.db);
  expect(await withdraw()).toEqual({ '': 'positive' });
  expect(await withdraw()).toEqual({});
  expect(await api.corrections('sentiment')).toEqual([]);
  expect(holds(before, storedWork(services.db))).toBe(false);
});

test('an imported model takes a name that is not in use, and still runs', async () => {
  const { api } = await startEngine();
  const folder = fixture('format-1/classifier');
  const files = readdirSync(folder).map((name) => upload(name, readFileSync(join(folder, name))));
  const made = [];
  for (let nth = 0; nth < 3; nth++) made.push(await api.importModel(files));
  expect(made.map(({ renamed }) => renamed)).toEqual([false, true, true]);
  const [name, ...others] = (await api.models()).slice(-3).map(({ manifest }) => manifest.name);
  expect(others).toEqual([`${name} (2)`, `${name} (3)`]);
  expect((await api.classifyText(made[2].id, { text: '好' })).manifest.name).toBe(others[1]);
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
