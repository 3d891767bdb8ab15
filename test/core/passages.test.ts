import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, placeOf } from '../../core/text/address';
import { windowsOf } from '../../core/model/windows';
import { divide } from '../../core/structure/divide';
import { blocksOf } from '../../core/text/blocks';
import { inFileOrder } from '../../core/text/file-order';
import { pageNamed } from '../../core/text/pages';
import { segmentOf } from '../../core/structure/segments';
import { openSource, readBook } from '../../formats/source';
import { MANDOKU } from '../support/files';
import { outline, passageOf, passagesOf, stateOf } from '../support/notation';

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
  expect(outline(divide(blocksOf(passages), [{ kind, from, to }]).flat())).toEqual(expected);
});

test('a long paragraph is cut into segments that keep its text and notes', () => {
  const [block] = stateOf('「天地玄黃，宇宙（注曰大也）洪荒也。」'.repeat(900)).blocks;
  const segments = block.runs.flatMap(({ cuts }) =>
    cuts.map((cut) => segmentOf(block.proofs, cut)),
  );
  const own = segments.filter(({ passage }) => passage.kind !== 'note');
  expect(Math.max(...block.runs.map(({ units }) => units))).toBeLessThan(2500);
  expect(own.flatMap(({ passage }) => passage.units)).toEqual(block.passages[0].units);
  expect(own.flatMap(({ notes }) => [...notes.values()].flat())).toEqual(
    segments.filter((segment) => !own.includes(segment)).map(({ key }) => key),
  );
  expect(segments.length - own.length).toBe(900);
});

test.each([
  ['卷一 卷二 卷三 卷四 卷五 卷十 卷十一 卷二十 卷一百零一'],
  ['卷首 卷一上 卷一中 卷一下 卷二 卷末'],
  ['卷上 卷中 卷下'],
  ['上冊 中冊 下冊'],
  ['史記卷九 史記卷一〇 史記卷廿一'],
  ['2 10 010a'],
])('files are ordered %s', (names) => {
  const files = names.split(' ').map((name) => ({ name: `${name}.txt` }));
  expect(inFileOrder([...files].reverse())).toEqual(files);
});

test.each([
  ['0003a', '3a'],
  ['３Ｂ', '3b'],
  ['005-1a', '5-1a'],
  ['30', '30a'],
  ['4', undefined],
])('page %s is %s', (typed, label) =>
  expect(
    pageNamed(
      ['3a', '3b', '30a', '5-1a'].map((one) => ({ label: one })),
      typed,
    )?.label,
  ).toBe(label),
);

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
