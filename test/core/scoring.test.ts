import { expect, test } from 'vitest';
import { scoreVerdicts } from '../../core/classify/score';
import { labelOf, stopOf } from '../../core/text/marks';
import { LABELS, marksAt } from '../../core/marks/proof';
import { Scorecard } from '../../core/scoring/scorecard';
import { reportPage } from '../../formats/write/report';
import { passageOf, suggested } from '../support/notation';

test('a case worked by hand', () => {
  const proof = {
    ...suggested('甲：「乙丙。丁，戊己庚辛壬癸。」'),
    passage: passageOf('甲：「乙丙，丁戊」己，庚辛？壬癸。'),
  };
  // Sure of every gap but the wrong stop after 丁.
  for (let gap = 0; gap <= 10; gap++)
    proof.suggestion.chances[gap * LABELS + labelOf(stopOf(marksAt(proof, gap)))] =
      gap === 4 ? 0.25 : 1;
  const scorecard = new Scorecard();
  scorecard.add(proof, { work: '甲書', category: '經' });
  const result = scorecard.result();
  expect(result).toMatchObject({
    gaps: 10,
    break: { precision: 75, recall: 60, f1: 66.67 },
    mark: { precision: 50, recall: 40, f1: 44.44 },
    marks: { '。': { precision: 50, recall: 100 } },
    quotes: { f1: 50 },
    calibration: { error: 31.25 },
    by: { category: { 經: { gaps: 10 } } },
  });
  expect([result.confusion[1][2], result.errorsFound[10], result.errorsFound[100]]).toEqual([
    1, 25, 100,
  ]);
});

test('the report shades where the stops differ, and keeps the text as text', () => {
  const scorecard = new Scorecard();
  scorecard.add(
    { ...suggested('甲：𠀀丙。丁，戊<b>己。'), passage: passageOf('「甲：𠀀丙，丁戊<b>己。」') },
    { work: '<i>甲書' },
  );
  const page = reportPage('m', ['gold.txt'], scorecard.result());
  expect(page).toContain('<td>「甲：𠀀<mark>丙，</mark><mark>丁</mark>戊');
  expect(page).toContain('<td>甲：𠀀<mark>丙。</mark><mark>丁，</mark>戊');
  expect(page).toContain('&lt;b&gt;');
  expect(page).not.toMatch(/<[bi]>/);
});

test("a classifier's macro-F1 and AUC, worked by hand", () => {
  const manifest = {
    head: 'multi',
    groups: ['a'],
    labels: ['no', 'yes'],
    codes: ['0', '1'],
    merge: [],
  };
  const items = ['1', '1', '0', '0'].map((a) => ({ text: '文', gold: { a } }));
  const verdicts = [0.9, 0.3, 0.4, 0.1].map((a) => ({
    labels: a > 0.5 ? ['a'] : [],
    scores: { a },
  }));
  expect(scoreVerdicts(manifest, items, verdicts)).toMatchObject({
    accuracy: 0.75,
    macroF1: 0.7333,
    auc: 0.75,
  });
});
