import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, placeOf } from '../../core/text/address';
import { windowsOf } from '../../core/model/windows';
import { freshProof } from '../../core/marks/proof';
import { cutIntoSheets, leavesOf, rejoin } from '../../core/structure/segments';
import { openSource, readBook } from '../../formats/source';
import { MANDOKU } from '../support/files';
import { outline, passageOf, passagesOf } from '../support/notation';

test.each([
  ['甲𠀀乙', '甲 𠀀 乙'],
  ['葛\u{e0100}天', '葛\u{e0100} 天'],
  ['甲⿰氵⿱亠母乙', '甲 ⿰氵⿱亠母 乙'],
  ['甲&KR0001;乙', '甲 &KR0001; 乙'],
  ['甲\ue000□○', '甲 \ue000 □ ○'],
  ['甲\uf900', '甲 \uf900'],
])('the units of %s', (text, units) => expect(passageOf(text).units.join(' ')).toBe(units));

test.each([
  ['天地（注曰玄也）玄黃', ['天地玄黃', '+注曰玄也']],
  ['天地【注曰（音懸也）玄】玄黃', ['天地玄黃', '+注曰玄', '+音懸也']],
  ['天地〔之間有〕玄黃', ['天地之間有玄黃']],
  ['（臣）謹案天地', ['臣謹案天地']],
  ['天地（玄黃', ['天地玄黃']],
])('the notes of %s', (text, expected) => expect(outline(passagesOf(text))).toEqual(expected));

test('no mark may go inside a short bracket or a foreign word', () => {
  const sealed = (text) =>
    [...passageOf(text).gaps].flatMap(([gap, { sealed }]) => (sealed ? gap : []));
  expect(sealed('天〔地之〕間')).toEqual([2]);
  expect(sealed('曰abc也')).toEqual([2, 3]);
});

test('every gap is found again by its address', () => {
  const passages = passagesOf(MANDOKU);
  passages.forEach((passage, index) => {
    for (let gap = 0; gap <= passage.units.length; gap++)
      expect(placeOf(passages, addressOf(passage, gap))).toEqual({ passage: index, gap });
  });
});

test.each([
  ['split', [0, 2], [0, 2], ['天地', '玄黃宇宙', '洪荒日月', '+盈昃辰']],
  ['join', [1, 0], [1, 0], ['天地玄黃宇宙洪荒日月', '+盈昃辰']],
  ['heading', [0, 0], [0, 0], ['#天地玄黃宇宙', '洪荒日月', '+盈昃辰']],
  ['note', [0, 2], [0, 5], ['天地宙', '+玄黃宇', '洪荒日月', '+盈昃辰']],
  ['inline', [2, 0], [2, 0], ['天地玄黃宇宙', '洪荒盈昃辰日月']],
])('the scholar corrects the division: %s', (kind, start, end, expected) => {
  const files = [
    openSource('a.txt', Buffer.from('天地玄黃宇宙\n洪荒（盈昃辰）日月'), { lines: 'paragraphs' }),
  ];
  const { passages } = readBook(files);
  const [from, to] = [start, end].map(([passage, gap]) => addressOf(passages[passage], gap));
  expect(outline(readBook(files, [{ kind, from, to }]).passages)).toEqual(expected);
});

test('a long paragraph is cut into sheets that keep its text, notes and marks', () => {
  const passages = passagesOf('「天地玄黃，宇宙（注曰大也）洪荒也。」'.repeat(900));
  const { sheets, cuts } = cutIntoSheets(passages);
  const own = sheets.filter((_, at) => cuts[at].passage === 0);
  expect(Math.max(...leavesOf(sheets).map(({ units }) => units))).toBeLessThan(2500);
  expect(own.flatMap(({ units }) => units)).toEqual(passages[0].units);
  expect(sheets.length - own.length).toBe(900);
  const marked = own.map((sheet, at) => ({
    ...freshProof(at, sheet),
    decisions: new Map([[1, { marks: [], review: 'confirmed' as const, answered: null }]]),
  }));
  expect([...rejoin(marked).decisions.keys()]).toEqual(
    cuts.filter(({ passage }) => passage === 0).map(({ from }) => from + 1),
  );
});

test('windows cover every token once, with their margins', () =>
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5000 }),
      fc.integer({ min: 64, max: 300 }),
      fc.nat(16),
      (length, size, margin) => {
        let covered = 0;
        for (const { from, to, keepFrom, keepTo } of windowsOf(length, size, margin)) {
          expect([keepFrom, from, to]).toEqual([
            covered,
            Math.max(keepFrom - margin, 0),
            Math.min(keepTo + margin, length),
          ]);
          expect(to - from).toBeLessThanOrEqual(size);
          covered = keepTo;
        }
        expect(covered).toBe(length);
      },
    ),
  ));
