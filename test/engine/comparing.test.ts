import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { PUNCTUATED, upload } from '../support/files';

test('a difference that arises behind the one in hand joins the end of the list', async () => {
  const { api, open, run } = await startEngine();
  const id = await open(PUNCTUATED.replace(/\P{sc=Han}/gu, ''));
  const first = (await api.compareWith(id, [upload('乙.txt', PUNCTUATED)])).differences;
  await run({ type: 'accept', at: first[1].address, scope: 'gap', seen: null });
  // It makes the model suggest otherwise all through the book, as a correction does nearby.
  await api.configureBook(id, { stops: ['。'] });
  const { differences } = await api.comparison(id);

  const old = first.map(({ address }) => address);
  const [stayed, arisen] = [true, false].map((wasListed) =>
    differences.filter(({ address }) => old.includes(address) === wasListed),
  );
  expect(arisen[0].address).toBeLessThan(stayed.at(-1).address);
  expect(differences).toEqual([...stayed, ...arisen]);
  expect(differences.filter(({ isNew }) => isNew)).toEqual(arisen);
});
