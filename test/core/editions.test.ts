import { expect, test } from 'vitest';
import { align } from '../../core/text/align';
import { Alignment } from '../../core/editions/alignment';
import { compare } from '../../core/editions/compare';
import { transfer } from '../../core/editions/transfer';
import { freshProof } from '../../core/marks/proof';
import { asPrinted } from '../../engine/pipelines/editions';
import { bare, passagesOf, seeded, shown } from '../support/notation';

const fold = (unit) => unit.codePointAt(0);
const edition = (text) => passagesOf(text, 'a.txt', { lines: 'paragraphs' });

function transferred(fromText, toText) {
  const [from, to] = [edition(fromText), edition(toText)];
  const given = transfer(new Alignment(from, to, fold), asPrinted(from), to);
  return to
    .map((passage, at) =>
      shown({
        ...freshProof(at, passage),
        decisions: new Map([...given[at]].map(([gap, marks]) => [gap, { marks }])),
      }),
    )
    .join('\n');
}

const FROM = '子曰：「學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？」';

test.each([
  ['a variant', FROM.replace('說', '悅')],
  ['a dropped character', FROM.replace('之', '')],
  ['an added particle', FROM.replace('來', '來也')],
  ['a new paragraph', FROM.replace('有', '\n有')],
])('marks move across %s', (_, wanted) => expect(transferred(FROM, bare(wanted))).toBe(wanted));

test('a note that one edition lacks is left to the model', () =>
  expect(transferred(FROM, bare(FROM).replace('之', '之（王曰以時誦習）'))).toBe(
    `${FROM}\n王曰以時誦習`,
  ));

test('a long text aligns through changes, a lost chapter and an added one', () => {
  const random = seeded(7);
  const han = () => String.fromCodePoint(0x4e00 + Math.floor(2000 * random() ** 2));
  const clauses = (count) =>
    Array.from({ length: count }, () => `${Array.from({ length: 5 }, han).join('')}，`).join('');
  const [first, lost, last] = [clauses(2000), clauses(500), clauses(2000)];
  const changed = (text) => text.replace(/[^，]/g, (unit) => (random() < 0.03 ? han() : unit));
  const [start, end] = [changed(first), changed(last)];
  const result = transferred(first + lost + last, bare(start + end + clauses(300)));
  const wanted = (start + end).split('，');
  expect(result.split('，').filter((clause) => wanted.includes(clause)).length).toBeGreaterThan(
    3990,
  );
  expect(new Alignment(edition(first), edition(last), fold).related).toBe(false);
});

test.each([6, 100, 5000])('a text that repeats every %i characters aligns to its end', (period) => {
  const random = seeded(period);
  const han = () => Math.floor(3000 * random());
  const round = Array.from({ length: period }, han);
  const a = Int32Array.from({ length: 50_000 }, (_, at) => round[at % period]);
  // The characters that are changed are new to the text, so they agree with none.
  const b = a.map((key) => (random() < 0.03 ? -1 - han() : key));
  const missed = align(a, b).filter((inA, inB) => b[inB] >= 0 && a[inA] !== b[inB]);
  expect(missed.length).toBeLessThan(50);
});

test('a text that repeats aligns through slips in both editions, and a lost leaf', () => {
  const random = seeded(3);
  const leaf = (length) => Array.from({ length }, () => Math.floor(3000 * random()));
  const half = Array(100).fill(leaf(500)).flat();
  const copied = (keys) => Int32Array.from(keys.filter(() => random() > 0.01));
  const [a, b] = [copied([...half, ...leaf(5000), ...half]), copied([...half, ...half])];
  const agreeing = align(a, b).filter((inA, inB) => a[inA] === b[inB]);
  expect(agreeing.length / b.length).toBeGreaterThan(0.97);
});

test('a comparison passes over the shape of quotes, and lists the rest', () => {
  const [a, b] = [
    edition(FROM),
    edition(FROM.replace('「', '“').replace('」', '”').replace('之，', '之。')),
  ];
  const {
    differences,
    mark,
    break: breaks,
  } = compare(new Alignment(b, a, fold), asPrinted(a), asPrinted(b));
  expect(differences).toMatchObject([{ gap: 7, a: ['，'], b: ['。'] }]);
  expect([breaks.f1, mark.f1]).toEqual([100, 80]);
});
