import { expect, test } from 'vitest';
import { LEVELS } from '../../core/review/budget';
import { doubtsLeft, sumOf } from '../../core/review/tally';
import { startEngine } from '../support/engine';

const BOOK = ['春正月', '夏四月', '秋七月', '冬十月']
  .map((month) => `${month}夏國遣使入貢於朝詔賜其使者金帛有差`)
  .join('\n');

test('a fix is offered at its undecided places, and is made there in one step of undo', async () => {
  const { api, open, mark, run, after, own } = await startEngine();
  const id = await open(BOOK, '書.txt', { lines: 'paragraphs' });
  const fixed = async () =>
    (await own()).split('\n').flatMap((line, at) => (/！/.test(line) ? at : []));
  await run({ type: 'delete', at: after('冬十月夏國遣'), which: 'stop' });
  await mark('春正月夏國遣', '！');
  const fix = [after('春正月夏國遣')];
  const places = await api.repeats(id, fix);
  expect(places.map(({ address }) => address)).toEqual(
    ['四', '七'].map((month) => after(`${month}月夏國遣`)),
  );
  expect(places[0].preview).toContainEqual({ text: '！', look: 'put' });

  await run({ type: 'stops', purpose: 'repeat', stops: places.flatMap(({ stops }) => stops) });
  expect([await fixed(), await api.repeats(id, fix)]).toEqual([[0, 1, 2], []]);
  await api.travel(id, 'undo');
  expect(await fixed()).toEqual([0]);
  await api.travel(id, 'undo');
  expect([await fixed(), await api.repeats(id, fix)]).toEqual([[], []]);
});

test('once a pass finds no doubt, the window’s count of them is at nought too', async () => {
  const { api, open, run, state, events } = await startEngine();
  const id = await open(BOOK, '書.txt', { lines: 'paragraphs' });
  const { first } = state().blocks[0];
  const bounds = { depth: LEVELS, threshold: 1 };
  const left = () => {
    const told = events.filter(({ kind }) => kind === 'tallied').flatMap(({ tallies }) => tallies);
    return doubtsLeft(sumOf(new Map<number, never>(told).values()), 'breaks', LEVELS);
  };
  await expect.poll(left).toBeGreaterThan(0);
  expect(await api.chunkWithDoubt(id, first, 1, 'breaks', bounds)).toBe(first);
  for (const block of state().blocks)
    await run({ type: 'accept', at: block.first, scope: 'passage', seen: null });
  expect([await api.chunkWithDoubt(id, first, 1, 'breaks', bounds), left()]).toEqual([null, 0]);
});
