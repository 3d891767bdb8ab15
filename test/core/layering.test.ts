import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeOf } from '../../core/edits/command';
import { addressOf } from '../../core/text/address';
import { LAYERS } from '../../core/text/layers';
import { stateOf } from '../support/notation';

const LINE = '學而時習之注時者學也（誦習以時）有朋疏（正義曰此勸學）人不知（怒也君子不怒）而不慍';

const passagesIn = (state) => state.blocks.flatMap(({ passages }) => passages);
const unitsIn = (state) =>
  new Map<number, { layer; isNote }>(
    passagesIn(state).flatMap(({ ids, units, layer, parent }) =>
      units.map((_, at) => [ids[at], { layer, isNote: parent !== null }]),
    ),
  );

const step = fc.record({
  how: fc.constantFrom(...LAYERS, 'split', 'join', 'note', 'heading', 'delete'),
  place: fc.noBias(fc.nat(999)),
  start: fc.noBias(fc.nat(99)),
  size: fc.nat(5),
});

test('a layer is given to just the selection, and no other command changes one', () =>
  fc.assert(
    fc.property(fc.array(step, { maxLength: 14, size: 'max' }), (steps) => {
      let state = stateOf(`${LINE}\n${LINE}`);
      for (const { how, place, start, size } of steps) {
        const passage = passagesIn(state).at(place % passagesIn(state).length);
        const first = start % (passage.units.length + 1);
        const last = Math.min(first + size, passage.units.length);
        const range = { from: addressOf(passage, first), to: addressOf(passage, last) };
        const isLayer = LAYERS.includes(how as never);
        const remark = { kind: 'emendation', reading: '', collation: '' };
        const command = isLayer
          ? { type: 'layer', layer: how }
          : how === 'delete'
            ? { type: 'remark', remark }
            : { type: 'divide', how };
        const outcome = outcomeOf(state, { ...command, ...range } as never);
        if (!('action' in outcome)) continue;
        const before = unitsIn(state);
        state = state.trying(outcome);
        const chosen = first < last ? passage.ids.subarray(first, last) : passage.ids;
        for (const [id, { layer, isNote }] of unitsIn(state)) {
          const old = before.get(id);
          if (isLayer && chosen.includes(id)) expect(layer).toBe(how);
          else if (isLayer && isNote) expect([old.layer, how]).toContain(layer);
          // A join, and a note that is made or read inline, put text in another passage.
          else if (how !== 'join' && old.isNote === isNote) expect(layer).toBe(old.layer);
        }
      }
    }),
    { numRuns: 300 },
  ));
