import { expect, test } from 'vitest';
import { annotationOf } from '../../core/editions/apparatus';
import { draftAdopted } from '../../core/editions/draft';
import { citingAnew } from '../../core/edits/sigla';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';

test.each([
  ['「舟」原作「丹」，據宋本改。', '宋', '蜀', '「舟」原作「丹」，據蜀本改。'],
  [
    '「暮」，元本、宋本作「晚」。今從宋本。',
    '宋',
    '大正藏',
    '「暮」，元本、大正藏作「晚」。今從大正藏。',
  ],
  ['北宋本、宋本作「宋本」。', '宋', '蜀', '北宋本、蜀本作「宋本」。'],
  ['BA本、A本无“A本”。', 'A', '$1', 'BA本、$1本无“A本”。'],
  ['(甲.)本無，甲乙本有。', '(甲.)', '丙', '丙本無，甲乙本有。'],
])('%s cites %s as %s', (note, old, siglum, wanted) =>
  expect(citingAnew(note, old, siglum)).toBe(wanted),
);

test('a new siglum reaches the verdicts and their notes, and is undone in one step', async () => {
  const { api, open, run, over, state, emend } = await startEngine();
  const BASE = '客乘丹夜渡，雨風大至，日暮乃止。明旦登山寺，見江之水，遂歸於家。';
  const id = await open(BASE);
  await api.addWitness(id, '宋', [upload('宋.txt', BASE.replace('丹', '舟'))], {});
  await api.addWitness(id, '元', [upload('元.txt', BASE.replace('暮', '晚'))], {});
  const variant = await api.variant(id, over('丹'), 0);
  const note = draftAdopted(variant, '舟', variant.readings);
  const verdict = { kind: 'emendation', reading: '舟', ...annotationOf(variant, note) };
  await run({ type: 'settle', from: variant.from, to: variant.to, verdict });
  await emend('寺', '亭', '據影宋本改。');
  const before = [state().editorial, [...state().spans.all]];

  await expect(api.renameWitness(id, '宋', '元')).rejects.toThrow('already has a witness');
  await expect(api.renameWitness(id, '明', '清')).rejects.toThrow('no such witness');
  expect(await api.renameWitness(id, '宋', '蜀')).toEqual({ reworded: 1, left: 1 });
  await api.renameWitness(id, '元', '明');
  expect(state().spans.all).toMatchObject([
    { collation: '「舟」原作「丹」，據蜀本改。', readings: [{ sigla: ['蜀'] }], agreeing: ['明'] },
    { collation: '據影宋本改。' },
  ]);
  expect(await api.collation(id)).toMatchObject({
    witnesses: [{ siglum: '蜀', variants: 1 }, { siglum: '明' }],
    undecided: 1,
  });
  await api.travel(id, 'undo');
  await api.travel(id, 'undo');
  expect([state().editorial, state().spans.all]).toEqual(before);
});
