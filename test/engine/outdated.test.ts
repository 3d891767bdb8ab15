import { expect, test } from 'vitest';
import { Bans, redoOutdated } from '../../core/edits/outdated';
import { outcomeOf } from '../../core/edits/command';
import { USUAL_STYLE } from '../../core/marks/house-style';
import { STOPS } from '../../core/text/marks';
import { startEngine } from '../support/engine';
import { PUNCTUATED } from '../support/files';
import { bare, shown, stateOf, stretchIn } from '../support/notation';

test('a term takes the unread marks out of itself, and a pair whole', () => {
  let state = stateOf('讀《孝經》問，東方，朔曰：「諾。」西門，豹也。', true);
  const accept = (text, scope) => {
    const command = { type: 'accept', at: stretchIn(state, text).to, scope, seen: null } as const;
    state = state.trying(outcomeOf(state, command) as never);
  };
  accept('西門', 'gap');
  accept('讀', 'passage');
  const bans = new Bans({ ...USUAL_STYLE, terms: ['孝經問', '东方朔', '西門豹'] }, state.fold);
  const marks = bans.in(state.blocks[0].proofs[0]);
  const [proof] = state.trying(redoOutdated(state, marks, [])).blocks[0].proofs;
  expect([marks.length, shown(proof)]).toEqual([2, '讀孝經問，東方朔曰：「諾。」西門，豹也。']);
  expect(bans.in(proof)).toEqual([]);
});

test('unread stops that were banned since are counted, and redone in one step of undo', async () => {
  const { api, open, mark, own, state } = await startEngine();
  const id = await open(bare(PUNCTUATED));
  await mark('吾日三', '，');
  await api.acceptAbove(id, 0);
  const before = await own();
  const commas = before.split('，').length - 2;
  expect([commas > 0, await api.outdated(id)]).toEqual([true, { marks: 0, names: 0 }]);

  await api.configureBook(id, { stops: STOPS.filter((stop) => stop !== '，') });
  expect(await api.outdated(id)).toEqual({ marks: commas, names: 0 });
  expect(await api.redoOutdated(id)).toBe(commas);
  const after = await own();
  expect([after.match(/...，/g), after.length]).toEqual([['吾日三，'], before.length]);
  const decisions = state().blocks.flatMap(({ proofs }) => [...proofs[0].decisions.values()]);
  expect(decisions.filter(({ review }) => review === 'confirmed')).toHaveLength(1);
  expect(await api.outdated(id)).toEqual({ marks: 0, names: 0 });
  await api.travel(id, 'undo');
  expect(await own()).toBe(before);
});

test('so are the unread places of a name that was rejected since', async () => {
  const { api, open, run } = await startEngine();
  const id = await open('王安石字介甫撫州臨川人也神宗召王安石為相司馬光與王安石書');
  await api.configureBook(id, { names: true });
  await api.acceptAbove(id, 0);
  const names = async () => (await api.nameIndex(id, '', 99)).entries;
  const [{ text, count }, ...others] = await names();
  const [{ from, to }] = (await api.namePlaces(id, text, 1)).places;
  await run({ type: 'name', from, to, how: 'reject' });
  expect([count > 1, await api.outdated(id)]).toEqual([true, { marks: 0, names: count - 1 }]);
  await api.redoOutdated(id);
  await api.caughtUp(id, from);
  expect(await names()).toEqual(others);
});
