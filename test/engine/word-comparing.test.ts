import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startEngine } from '../support/engine';
import { PUNCTUATED } from '../support/files';
import { exportOptions, startEdition } from '../support/word';
import { rewrite } from '../support/writing';

test('Compare finds no difference in an untouched Word export that has all the marks', async () => {
  const { api, id, word } = await startEdition();
  for (const { layout, style } of fc.sample(exportOptions, { seed: 1, numRuns: 5 })) {
    const bytes = await word({ layout, style: { ...style, marks: 'all' } });
    const { differences, gaps } = await api.compareWith(id, [{ name: '甲.docx', bytes }]);
    expect(differences, JSON.stringify(layout)).toEqual([]);
    expect(gaps).toBeGreaterThan(140);
  }
});

test('a 書名線 is read as 《》 in a document that no library exported', async () => {
  const { api, open, own } = await startEngine();
  const text = `${PUNCTUATED}讀《論語》《孝經》。（見《漢書》。）\n`;
  const layout = { vertical: false, collation: 'footnotes', titleLines: true };
  const bytes = await rewrite('論語.txt', text, (proof) => proof, { to: 'docx', layout });
  const id = await open(text);
  expect((await api.compareWith(id, [{ name: '甲.docx', bytes }])).differences).toEqual([]);
  expect(await own(await open(bytes, '甲.docx'))).toBe(await own(id));
});
