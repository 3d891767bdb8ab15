import { expect, test } from 'vitest';
import { depthFor } from '../../core/review/budget';
import { doubtsIn } from '../../core/review/passes';
import { doubtsLeft, reviewTallyOf } from '../../core/review/tally';
import { addressOf } from '../../core/text/address';
import { startEngine } from '../support/engine';
import { PUNCTUATED } from '../support/files';

/** Read backwards, it leaves any model in doubt. */
const BARE = [...PUNCTUATED.replace(/\P{sc=Han}/gu, '')].reverse().join('');

test('a pass reads its budget and no more, however its corrections move the risks', async () => {
  const { api, open, show, run, state, services } = await startEngine();
  const id = await open(BARE);
  const standing = async (share = 0.1) => {
    const book = services.books.get(id);
    await book.suggestions.settle(true);
    book.tallies.flush();
    const [proof] = state().blocks[0].proofs;
    const tally = reviewTallyOf([[proof, { from: 0, to: proof.passage.units.length }]], 0);
    const depth = depthFor(tally.breaks, share);
    const doubts = doubtsIn(proof, 'breaks', { depth, threshold: 0 });
    expect(doubtsLeft(tally, 'breaks', depth)).toBe(doubts.length);
    return doubts.map((gap) => addressOf(proof.passage, gap));
  };
  let read = 0;
  for (let at; (at = (await standing())[0]); read++) await run({ type: 'mark', at, mark: '！' });
  expect(read).toBe(Math.round(0.1 * BARE.length));

  await api.configureBook(id, { editor: 'full', follows: false });
  await api.closeBook(id);
  await show(id);
  expect(await standing()).toEqual([]);
  expect(await standing(0.2)).not.toEqual([]);
  await api.travel(id, 'undo');
  expect(await standing()).not.toEqual([]);
});
