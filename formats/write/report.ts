// The page that `judou evaluate --report` writes.
import { MARKS, STOPS } from '../../core/text/marks';
import { GROUPINGS, type Evaluation, type Scores } from '../../core/scoring/scorecard';
import { RARE_FONTS } from '../../core/text/rare';
import { escapeXml } from './writer';

const STYLE = `
body { max-width: 60rem; margin: 3rem auto; padding: 0 1.5rem; background: #fbf8f1; color: #221d18; font: 16px/1.6 Georgia, 'Noto Serif CJK TC', ${RARE_FONTS}, serif; }
h2 { margin-top: 2.5rem; font-size: 1.15rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums lining-nums; }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #e2dacb; text-align: right; }
th:first-child, .prose td, .prose th { text-align: left; vertical-align: top; }
tr > th:first-child { word-break: keep-all; }
mark { background: #f5d9cf; color: #8f2410; }
figure { display: inline-block; margin: 2rem 2rem 0 0; }
svg { font: 12px sans-serif; }
`;

/** The name of each row is text, and its cells are HTML. */
const table = (
  head: readonly string[],
  rows: readonly (readonly (string | number)[])[],
  kind = '',
): string =>
  `<table class="${kind}"><tr>${head.map((name) => `<th>${escapeXml(name)}`).join('')}\n${rows.map(([name, ...cells]) => `<tr><th>${escapeXml(String(name))}${cells.map((cell) => `<td>${cell}`).join('')}\n`).join('')}</table>`;

const AFTER_EACH_GAP = new RegExp(`(?=[^${MARKS.join('')}])`, 'u');
const STOP = new RegExp(`[${STOPS.join('')}]`);
const stopIn = (piece = ''): string | undefined => STOP.exec(piece)?.[0];

/** One punctuation of a passage, shaded where its stops differ from another's. */
function against(own: string, other: string): string {
  // The space takes any marks that open the passage, so that the two sides keep in step.
  const [pieces, others] = [own, other].map((text) => ` ${text}`.split(AFTER_EACH_GAP));
  return pieces!
    .map((piece, at) =>
      stopIn(piece) === stopIn(others![at]) ? escapeXml(piece) : `<mark>${escapeXml(piece)}</mark>`,
    )
    .join('')
    .trimStart();
}

/** Both axes run from 0 to 100, with the diagonal for comparison. */
function chart(
  caption: string,
  across: string,
  up: string,
  points: readonly (readonly [number, number])[],
): string {
  const [x, y] = [
    (value: number): number => 48 + 3 * value,
    (value: number): number => 310 - 3 * value,
  ];
  const grid = [0, 25, 50, 75, 100].map(
    (tick) =>
      `<path d="M${x(0)} ${y(tick)}H${x(100)}M${x(tick)} ${y(0)}V${y(100)}" stroke="#e2dacb"/><text x="42" y="${y(tick) + 4}" text-anchor="end">${tick}</text><text x="${x(tick)}" y="326" text-anchor="middle">${tick}</text>`,
  );
  return `<figure><svg width="370" height="350" role="img" aria-label="${caption}">${grid.join('')}
<path d="M${x(0)} ${y(0)}L${x(100)} ${y(100)}" stroke="#8a7f70" stroke-dasharray="4"/>
<polyline points="${points.map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(' ')}" fill="none" stroke="#b3341c" stroke-width="2"/>
<text x="198" y="345" text-anchor="middle">${across}</text><text transform="translate(12 160) rotate(-90)" text-anchor="middle">${up}</text></svg><figcaption>${caption}</figcaption></figure>`;
}

const allOf = (scores: Scores): [string, Scores['break']][] =>
  Object.entries({
    Break: scores.break,
    Mark: scores.mark,
    ...scores.marks,
    Quotes: scores.quotes,
    Titles: scores.titles,
  });

export function reportPage(model: string, gold: readonly string[], result: Evaluation): string {
  const labels = ['none', ...STOPS];
  const groups = GROUPINGS.filter((grouping) => Object.keys(result.by[grouping]).length > 0).map(
    (grouping) =>
      `<h2>F1 by ${grouping}</h2>${table(
        ['', 'Gaps', ...allOf(result).map(([name]) => name)],
        Object.entries(result.by[grouping]).map(([name, scores]) => [
          name,
          scores.gaps,
          ...allOf(scores).map(([, { f1, support }]) => (support ? f1.toFixed(1) : '–')),
        ]),
      )}`,
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Evaluation of ${escapeXml(model)}</title><style>${STYLE}</style>
<h1>Evaluation of ${escapeXml(model)}</h1>
<p>${result.gaps} gaps in ${result.passages} passages of ${escapeXml(gold.join(', '))}.</p>
${table(
  ['', 'Precision', 'Recall', 'F1', 'In gold'],
  allOf(result).map(([name, { precision, recall, f1, support }]) => [
    name,
    precision.toFixed(1),
    recall.toFixed(1),
    f1.toFixed(1),
    support,
  ]),
)}
${chart(
  `Reliability diagram: calibration error ${result.calibration.error}%`,
  'Confidence, %',
  'Stops that are right, %',
  result.calibration.bins
    .filter(({ stops }) => stops > 0)
    .map(({ confidence, accuracy }) => [confidence, accuracy]),
)}
${chart(
  'Errors found against gaps reviewed',
  'Gaps reviewed, least certain first, %',
  'Errors found, %',
  result.errorsFound.map((found, share) => [share, found]),
)}
<h2>Confusion matrix</h2>
${table(
  ['Gold ↓ Suggested →', ...labels],
  result.confusion.map((row, label) => [labels[label]!, ...row]),
)}
${groups.join('\n')}
<h2>The worst passages</h2>
<div lang="zh">${table(
    ['Work', 'Errors', 'Gold', 'Suggested'],
    result.worst.map(({ work, errors, gaps, gold: right, suggested }) => [
      work,
      `${errors}/${gaps}`,
      against(right, suggested),
      against(suggested, right),
    ]),
    'prose',
  )}</div>
</html>
`;
}
