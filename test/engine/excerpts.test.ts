import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { annotationOf, entryAt, lociOf } from '../../core/editions/apparatus';
import { baseText } from '../../core/editions/collate';
import { compare } from '../../core/editions/compare';
import { simplify } from '../../core/text/simplify';
import { collateWitness } from '../../engine/pipelines/collate';
import { alignEditions, asPrinted, transferredDecisions } from '../../engine/pipelines/editions';
import { collationAsHtml, collationAsJson, collationAsTei } from '../../formats/write/collation';
import { startEngine } from '../support/engine';
import { upload } from '../support/files';
import { bare, passagesOf, seeded } from '../support/notation';

const named = (text, name = '乙') => ({
  name,
  passages: passagesOf(text, 'a.txt', { lines: 'paragraphs', encoding: 'UTF-8' }),
});
const collated = (base, witness) =>
  collateWitness('甲', baseText(named(base).passages), named(witness));
const readings = ({ variants }) =>
  variants.filter(({ kind }) => kind !== 'form').map(({ base, reading }) => `${base}/${reading}`);
const words = ({ covers }) => covers?.map((cover) => cover.words);

const TAO = readFileSync('test/fixtures/桃花源記.txt', 'utf8');
function filler(seed, length) {
  const random = seeded(seed);
  const han = () => String.fromCodePoint(0x4e00 + Math.floor(2000 * random() ** 2));
  return Array.from({ length }, han).join('');
}
const LEARNING =
  '子曰：「學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？人不知而不慍，不亦君子乎？」';
const FLATTERY = '子曰：「巧言令色，鮮矣仁！」';
const ZENG = '曾子曰：「吾日三省吾身：為人謀而不忠乎？與朋友交而不信乎？傳不習乎？」';
const RULE = '子曰：「道千乘之國，敬事而信，節用而愛人，使民以時。」';
/** It quotes a phrase of the first saying before it has the saying itself. */
const LONG = [
  `${filler(1, 9000)}。有朋自遠方來。不亦樂乎。`,
  TAO,
  LEARNING,
  FLATTERY,
  `${filler(2, 9000)}。`,
  ZENG,
  `${filler(3, 300)}。`,
  RULE,
  `${filler(4, 9000)}。`,
].join('\n');

describe('a witness', () => {
  test.each([
    ['in the middle', '自遠', '從遠', '自/從'],
    ['at the end', '君子乎', '君子哉', '乎/哉'],
    ['near the start', '學而', '而', '學/'],
  ])('that is an excerpt differs only %s', (_, old, slip, reading) => {
    const excerpt = simplify([...bare(LEARNING).replace(old, slip)]).join('');
    const collation = collated(LONG, excerpt);
    expect(words(collation)).toEqual(['子曰學而時習……慍不亦君子乎']);
    expect(readings(collation).map((one) => one.replace('从', '從'))).toEqual([reading]);
  });

  test('that holds the base somewhere adds nothing around it', () => {
    const collation = collated(LEARNING.replace('朋', '友'), LONG);
    expect([readings(collation), collation.covers]).toEqual([['友/朋'], undefined]);
  });

  test('may be in pieces, in any order', () => {
    const pieces = [LEARNING, RULE.replace('愛人', '愛民'), ZENG].join('\n');
    const collation = collated(LONG, pieces);
    expect(readings(collation)).toEqual(['人/民']);
    expect(words(collation)).toEqual([
      '子曰學而時習……慍不亦君子乎',
      '曾子曰吾日三……信乎傳不習乎',
      '子曰道千乘之……愛人使民以時',
    ]);
    expect(readings(collated(pieces, LONG))).toEqual(['民/人']);
    expect(readings(collated(LONG, `${FLATTERY}\n${LEARNING}`))).toEqual([]);
  });

  test('is found through notes, and its own are compared', () => {
    const noted = (note) => LEARNING.replace('之，', `之，（${note}）`);
    const base = LONG.replace(LEARNING, noted('以時誦習')).replace('省', '省（察也）');
    expect(readings(collated(base, noted('以時温習')))).toEqual(['誦/温']);
    expect(readings(collated(base, LEARNING))).toEqual(['以時誦習/']);
    expect(readings(collated(LEARNING, base))).toEqual(['/以時誦習']);
  });

  test('may break off within a note', () => {
    const [whole, part] = ['（凡人有所不知君子不怒）', '（凡人有所不知）'];
    const long = LONG.replace(LEARNING, LEARNING + whole);
    const collation = collated(long, LEARNING + part);
    expect([readings(collation), words(collation)]).toEqual([[], ['子曰學而時習……凡人有所不知']]);
    expect(readings(collated(LEARNING + part, long))).toEqual([]);
  });

  test('still lacks a leaf or a preface, whether it is whole or one 卷', () => {
    const [preface, a, leaf, b] = [900, 2000, 400, 2000].map((size, nth) => filler(nth + 5, size));
    const work = [preface, a, leaf, b].join('\n');
    const whole = collated(work, `${a}\n${b}`);
    expect([readings(whole), whole.covers]).toEqual([[`${preface}/`, `${leaf}/`], undefined]);
    expect(readings(collated(`${LONG}\n${work}`, `${a}\n${b}`))).toEqual([`${leaf}/`]);
  });

  test('that has most of the 卷 is silent on the rest', () => {
    const collation = collated(LONG, LONG.slice(0, LONG.indexOf(RULE)));
    expect([readings(collation), collation.covers.length]).toEqual([[], 1]);
  });

  test('neither agrees nor lacks beyond its reach', async () => {
    const base = baseText(named(LONG).passages);
    const witnesses = Object.entries({
      宋: LONG.replace('人不知', '人莫知').replace('三省', '參省'),
      節: LEARNING,
    }).map(([siglum, text]) => ({
      siglum,
      name: siglum,
      ...collateWitness('甲', base, named(text)),
    }));
    const entries = lociOf(witnesses).map((locus) => entryAt(base, witnesses, locus));
    expect(entries.map((entry) => annotationOf(entry, '').agreeing)).toEqual([['節'], []]);
    const apparatus = { title: '甲', base, files: [], witnesses, forms: false };
    const html = [...collationAsHtml(apparatus)].join('');
    expect(html).toMatch(/covers only 「子曰學而時習……[^]*<b>參<\/b><\/td><td><\/td>/);
    const [cover] = JSON.parse([...collationAsJson(apparatus)].join('')).covers;
    expect([cover.witness, base.unitsIn(cover.start, cover.end).join('')]).toEqual([
      '節',
      bare(LEARNING),
    ]);
    expect((await Array.fromAsync(collationAsTei(apparatus))).join('')).toMatch(
      /節 存「子曰[^]*<lem wit="#base #節">不<[^]*<lem wit="#base">三</,
    );
  });
});

describe('marks', () => {
  const transferred = (from, to) =>
    transferredDecisions(named(from), named(bare(to)), 'keep')
      .given.map((gaps) => [...gaps.values()].flatMap(({ marks }) => marks.map(({ mark }) => mark)))
      .map((marks) => marks.join(''))
      .filter(Boolean);
  const marksOf = (text) => text.replace(/\p{sc=Han}/gu, '');

  test('go from an excerpt to its own places alone, and from a long file to an excerpt', () => {
    const sayings = [LEARNING, ZENG, RULE];
    expect(transferred(sayings.toReversed().join('\n'), LONG)).toEqual(sayings.map(marksOf));
    expect(transferred(LONG, sayings.join('\n'))).toEqual(sayings.map(marksOf));
    expect(transferred(LONG, FLATTERY)).toEqual([marksOf(FLATTERY)]);
  });

  test('go to a note from an excerpt of it', () =>
    expect(transferred(ZENG, LONG.replace(`\n${ZENG}`, `（${ZENG}）`))).toEqual([marksOf(ZENG)]));

  test('go to an excerpt that is mostly commentary', () =>
    expect(transferred(LONG, RULE.replace('，', `，（${filler(11, 200)}）`))).toEqual([
      marksOf(RULE),
    ]));

  test('are compared only where both texts are', () => {
    const [a, b] = [named(LONG), named(LEARNING.replace('之，', '之。'))];
    const comparison = compare(alignEditions(b, a), asPrinted(a.passages), asPrinted(b.passages));
    expect(comparison.differences).toMatchObject([{ a: ['，'], b: ['。'] }]);
    expect(words(comparison)).toEqual(['子曰學而時習……慍不亦君子乎']);
  });
});

test('a short text that shares only a phrase, or scattered characters, is unrelated', () => {
  const scattered = [...bare(TAO)].filter((_, at) => at % 20 === 5).join('');
  for (const other of [scattered, `${filler(9, 60)}有朋自遠方來${filler(10, 60)}`])
    for (const long of [TAO, LONG]) {
      expect(() => collated(long, other)).toThrow('甲 and 乙 look unrelated');
      expect(() => alignEditions(named(other, '甲'), named(long))).toThrow('甲 and 乙 look');
    }
});

test('a book says what an excerpt covers, and a verdict is found beside one', async () => {
  const { api, open, run } = await startEngine();
  const text = `${TAO}${LEARNING}\n${ZENG}`;
  const id = await open(bare(text), '書.txt', { lines: 'paragraphs' });
  const changed = (some) => some.replace('三省', '參省');
  await api.addWitness(id, '宋', [upload('宋.txt', changed(text))], { lines: 'paragraphs' });
  const found = await api.variant(id, { from: 0, to: 0 }, 1);
  const verdict = { kind: 'variant', ...annotationOf(found, '存疑。') };
  await run({ type: 'settle', from: found.from, to: found.to, verdict, dismissed: false });
  await api.addWitness(id, '節', [upload('節.txt', changed(ZENG))], {});
  const covers = [{ words: '曾子曰吾日三……信乎傳不習乎' }];
  expect(await api.collation(id)).toMatchObject({
    places: 1,
    undecided: 0,
    witnesses: [{ siglum: '宋' }, { siglum: '節', covers }],
  });
  expect(await api.transferInto(id, [upload('節.txt', ZENG)])).toMatchObject({ marks: 7, covers });
  expect(await api.compareWith(id, [upload('節.txt', ZENG)])).toMatchObject({ total: 0, covers });
});
