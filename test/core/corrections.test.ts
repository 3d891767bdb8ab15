import { expect, test } from 'vitest';
import { correctionsOf, merged } from '../../core/classify/corrections';

/** `before[text]after`, or the text alone. */
function item(spelt) {
  const [before, text, after] = spelt.includes('[') ? spelt.split(/[[\]]/) : ['', spelt, ''];
  return { text, before, after };
}

const shown = (items, made) =>
  correctionsOf(
    items.map(item),
    Object.entries<string>(made).map(([on, label]) => ({ item: item(on), labels: { '': label } })),
  ).map((held) => merged(held)[''] ?? null);

test.each([
  ['學而時習之，不亦說乎', '「學而時習之不亦說乎？」', 'a'],
  ['子曰，[學而]時習，之', '子曰：[學而]時習之', 'a'],
  ['子曰[學而]時習之', '曰[學而]時習之不亦', 'a'],
  ['子曰[學而]時習之', '子曰[學而]不思', null],
  ['給3.5分', '給35分', null],
  ['？？？', '！！！', null],
])('a label given to %s is, on %s, %s', (on, later, label) =>
  expect(shown([later], { [on]: 'a' })).toEqual([label]),
);

test('in one file, items of one wording share a label, unless one has been given its own', () => {
  expect(shown(['好吃！', '好吃？', '好吃！'], { '好吃！': 'a' })).toEqual(['a', 'a', 'a']);
  expect(shown(['好吃！', '好吃？'], { '好吃！': 'a', '好吃？': 'b' })).toEqual(['a', 'b']);
});

test('of labels stored under several punctuations, the exact one holds, or else the latest', () => {
  const made = { '甲，乙丙': 'a', '甲乙，丙': 'b' };
  expect([shown(['甲，乙丙'], made), shown(['甲乙丙'], made)]).toEqual([['a'], ['b']]);
});
