import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChoice, inconsistencies, occurrences, phraseOf } from '../../core/search/concordance';
import { editOf, emptyLedger, enter, inverse } from '../../core/edits/edit';
import { MARKS } from '../../core/marks/marks';
import { straysIn } from '../../core/spans/pairs';
import {
  accept,
  deleteMark,
  enclose,
  enterMark,
  moveMark,
  sentenceAround,
} from '../../core/edits/marking';
import { ruled, shown, suggested } from '../support/notation';

test.each([
  ['學而時習之，不亦', (p) => enterMark(p, 5, '；'), '學而時習之；不亦'],
  ['曰：「學而」時', (p) => enterMark(p, 3, '。'), '曰：「學而。」時'],
  ['謂「學而」時', (p) => enterMark(p, 3, '。'), '謂「學而」。時'],
  ['曰「《詩》」', (p) => enterMark(p, 1, '：'), '曰：「《詩》」'],
  ['學而', (p) => enterMark(p, 0, '。'), '學而'],
  ['曰：「學而。」', (p) => deleteMark(p, 1), '曰「學而。」'],
  ['曰：「學而。」', (p) => deleteMark(p, 1, true), '曰：學而。'],
  ['讀《詩》經也', (p) => moveMark(p, 2, 1), '讀《詩經》也'],
  ['讀《詩》經也', (p) => moveMark(p, 2, -1), '讀《詩》經也'],
  ['曰：學而。', (p) => enclose(p, 1, 3, 'quote'), '曰：「學而。」'],
  ['曰：「謂之仁也。」', (p) => enclose(p, 3, 4, 'quote'), '曰：「謂之『仁』也。」'],
  ['曰謂「仁」也', (p) => enclose(p, 1, 4, 'quote'), '曰「謂『仁』也」'],
  ['曰：「詩云。」', (p) => enclose(p, 1, 2, 'title'), '曰：「《詩》云。」'],
])('%s becomes %$', (before, rule, after) => {
  const proof = suggested(before);
  expect(shown(ruled(proof, rule(proof)))).toBe(after);
});

test('a decision keeps the offer that it answered, and is never demoted to unread', () => {
  const proof = suggested('學而，時習');
  const fixed = ruled(proof, enterMark(proof, 2, '。'));
  expect(fixed.decisions.get(2)).toMatchObject({
    review: 'confirmed',
    answered: { model: 'test@1', marks: [{ mark: '，' }] },
  });
  expect(accept(fixed, 2, 'unread')).toEqual([]);
});

test('a sentence runs from the stop before to its own', () =>
  expect(sentenceAround(suggested('甲乙。丙，丁？戊'), 3)).toEqual([3, 4]));

test('a quotation may run over paragraphs, and an unclosed title is flagged', () => {
  const strays = (...texts) =>
    straysIn(texts.map((text, index) => ({ ...suggested(text), index })));
  expect(strays('曰：「甲乙。', '「丙丁。」')).toEqual([]);
  expect(strays('甲乙', '讀《詩也')).toEqual([{ passage: 1, gap: 1 }]);
});

test('undoing any edits, last first, gives back each earlier ledger', () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(7), fc.constantFrom(null, ...MARKS))), (steps) => {
      const [proof, ledger] = [suggested('子曰：「學而時習之。」'), emptyLedger()];
      const made = steps.map(([gap, mark]) => {
        const before = structuredClone(ledger);
        const edit = editOf(ledger, {
          action: 'mark',
          gaps: mark ? enterMark(proof, gap, mark) : deleteMark(proof, gap),
        });
        enter(ledger, edit);
        return { before, edit };
      });
      for (const { before, edit } of made.reverse()) {
        enter(ledger, inverse(edit));
        expect(ledger).toEqual(before);
      }
    }),
  ));

test('a phrase is found through its marks, flagged, and made consistent', () => {
  const proof = suggested('民可使，由之也。民可，使由之也。');
  const keysOf = (units) => Int32Array.from(units, (unit: string) => unit.codePointAt(0));
  const keys = [keysOf(proof.passage.units)];
  expect(inconsistencies([proof], keys)).toEqual([{ phrase: '民可使由之也', count: 2 }]);
  const choice = phraseOf('民可使由之');
  const places = [...occurrences(keys, keysOf(choice.units))].map(({ gap }) => ({ proof, gap }));
  const { gaps, add } = applyChoice(places, choice, 'name');
  expect(shown(ruled(proof, gaps))).toBe('民可使由之也。民可使由之也。');
  expect(add).toHaveLength(2);
});
