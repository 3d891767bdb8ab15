import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entryAt, lociOf } from '../../core/editions/apparatus';
import { baseText, collate } from '../../core/editions/collate';
import { draftAdopted, draftKept, draftSuspected } from '../../core/editions/draft';
import { Fold } from '../../core/text/folding';
import { inWords } from '../../core/text/numerals';
import { proposalsFor } from '../../core/editions/regularise';
import { simplify } from '../../core/text/simplify';
import { passagesOf, seeded } from '../support/notation';

const edition = (text) => passagesOf(text, 'a.txt', { lines: 'paragraphs', encoding: 'UTF-8' });
const variantsOf = (base, witness, pairs = []) =>
  collate(baseText(edition(base), new Fold(pairs)), edition(witness)).variants;
const brief = ({ kind, base, reading, flags }) => [kind, `${base}/${reading}`, ...flags].join(' ');
const differences = (...call) => variantsOf(...call).map(brief);

/** Characters that fold to nothing else, in an order that depends on the seed. */
const STOCK = [
  ...'天地黃宇宙洪荒月盈辰宿列張寒來暑往秋收冬藏成律呂調陽騰致雨露結霜金生水玉劍號珠稱夜光果珍李重菜芥海河淡鱗羽翔龍師火帝鳥官人皇始文字服衣裳推位讓國有虞唐民伐罪',
];
function prose(seed, length) {
  const random = seeded(seed);
  return Array.from({ length }, () => STOCK[Math.floor(random() * STOCK.length)]).join('');
}

const TEXT = '客乘舟夜渡，風雨大至，天明乃止。';

test.each([
  ['客乘車夜渡風雨大至天明乃止', ['change 舟/車']],
  ['客乘舟渡，風雨大至。\n天明乃止', ['omission 夜/']],
  ['客乘小舟夜渡風雨大至天明乃止', ['addition /小']],
  ['客乘舟夜渡雨風大至天明乃止', ['transposition 風雨/雨風']],
  ['客夜乘舟渡風雨大至天明乃止', ['transposition 乘舟夜/夜乘舟']],
  ['客乘舟夜渡天明乃止風雨大至', ['transposition 風雨大至天明乃止/天明乃止風雨大至']],
  ['客乗舟夜渡风雨大至天眀乃止', ['form 乘/乗', 'form 風/风', 'form 明/眀']],
  ['客乗車夜渡風雨大至天明乃止', ['form 乘/乗', 'change 舟/車']],
  ['客乘丹夜渡風雨太至天明乃止', ['change 舟/丹 look-alike', 'change 大/太 look-alike']],
  ['客乘舟夜&KR0751;風雨大至天明乃止', ['form 渡/&KR0751; guessed']],
])('%s', (witness, expected) => expect(differences(TEXT, witness)).toEqual(expected));

test('避諱 is flagged, whether a word or a stroke is avoided', () =>
  expect(differences('玄之又玄民無能名焉', '元之又𤣥人無能名焉')).toEqual([
    'change 玄/元 taboo',
    'form 玄/𤣥 taboo',
    'change 民/人 taboo',
  ]));

test('后 for 後 is a reading in traditional script, and a form in simplified', () => {
  const base = '學然後知不足教然後知困';
  expect(differences(base, '學然后知不足教然後知困')).toEqual(['change 後/后 related']);
  for (const pair of [
    [base, '学然后知不足教然后知困'],
    ['学然后知不足教然后知困', base],
  ])
    expect(variantsOf(...pair).map(({ kind }) => kind)).toEqual(['form', 'form', 'form']);
});

test('于 for 於 is a form only against a woodblock', () => {
  const cut = '髙逺隂徳㑹'.repeat(3);
  expect(differences('志於道據於德', '志于道據於德')).toEqual(['change 於/于 related']);
  expect(differences(`${cut}志於道`, `${cut}志于道`)).toEqual(['form 於/于 guessed']);
});

test("the scholar's pair holds through the book, in either direction", () =>
  expect(differences('舟行而車止', '車行而舟止', [['車', '舟']])).toEqual([
    'form 舟/車',
    'form 車/舟',
  ]));

test('a note is never matched with main text', () => {
  expect(differences('子曰學而時習之（習重也）不亦說乎', '子曰學而時習之習重也不亦說乎')).toEqual([
    'addition /習重也',
    'omission 習重也/',
  ]);
  expect(variantsOf('學而時習之（習重也）不亦說乎', '學而時習之（習復也）不亦樂乎')).toMatchObject([
    { start: 6, end: 7, reading: '復', note: true },
    { start: 10, end: 11, reading: '樂', note: false },
  ]);
});

test('an addition stays on its own side of a note', () =>
  expect(
    ['學而時習之也（習重）不亦說乎', '學而時習之（習重）也不亦說乎'].map(
      (witness) => variantsOf('學而時習之（習重）不亦說乎', witness)[0].start,
    ),
  ).toEqual([5, 7]));

test('a note that only stands elsewhere has the same words', () =>
  expect(differences('學而時習（習重也）之不亦說乎', '學而時習之不亦說乎（習重也）')).toEqual([]));

test('a lost leaf is one difference, with the notes on it and a variant beside it', () => {
  const leaf = `${prose(2, 90)}（${prose(3, 30)}）${prose(4, 60)}\n${prose(5, 70)}（${prose(6, 9)}）`;
  const [before, after] = [
    `${prose(1, 200)}（${prose(8, 12)}）甲`,
    `乙${prose(7, 200)}（${prose(9, 12)}）丁`,
  ];
  const [whole, lacking] = [`${before}${leaf}${after}`, before + after];
  expect(variantsOf(whole, lacking)).toMatchObject([{ kind: 'omission', start: 213, end: 472 }]);
  expect(variantsOf(lacking, whole)).toMatchObject([{ kind: 'addition', start: 213, end: 213 }]);
  expect(variantsOf(whole, lacking.replace('甲乙', '丙丙')).length).toBe(1);
});

test('a paragraph that stands far away is flagged at both places', () => {
  const [a, moved, b] = [prose(1, 300), `甲${prose(2, 30)}乙`, prose(3, 300)];
  expect(variantsOf(moved + a + b, a + moved + b)).toMatchObject([
    { kind: 'omission', base: moved, flags: ['moved'] },
    { kind: 'addition', reading: moved, flags: ['moved'] },
  ]);
});

test('a text that repeats itself resumes after a long gap', () => {
  const round = prose(1, 1500);
  const witness = `${round}${round.slice(0, 100)}甲${round.slice(600)}${round.slice(0, 900)}乙${round.slice(901)}${round}丙`;
  expect(variantsOf(round.repeat(4), witness).map(({ reading }) => reading)).toEqual([
    '甲',
    '乙',
    '丙',
  ]);
});

test('an edition keyed to the columns of another keeps its notes whole', () => {
  const kanripo = (text) => passagesOf(`# -*- mode: mandoku-view -*-\n${text}`);
  const own = kanripo(
    '<pb:KR_A_001-1a>¶\n子曰學而時習之(學之為言/效也習鳥)¶\n(數飛/也)不亦說乎有朋自遠方¶\n來不亦樂乎人不知而不慍¶\n',
  );
  const keyed = kanripo(
    '<pb:KR_B_001-3a>\n子曰學而時習之(學之為言效/也習鳥¶數飛)\n(也/)不亦悅乎有朋自遠方¶來不\n<pb:KR_B_001-3b>\n亦樂乎人不知而不怒¶也\n',
  );
  expect(collate(baseText(own), keyed).variants).toMatchObject([
    { reading: '悅', page: '1-3a' },
    { reading: '怒也', page: '1-3b' },
  ]);
});

test('the variants, applied to the base, give the witness', () =>
  fc.assert(
    fc.property(
      fc.nat(),
      fc.array(fc.tuple(fc.nat(400), fc.nat(12), fc.nat(12)), { maxLength: 25 }),
      (seed, slips) => {
        const base = prose(seed, 400);
        const witness = slips.reduce(
          (text, [at, lost, gained]) =>
            text.slice(0, at) + prose(at, gained) + text.slice(at + lost),
          base,
        );
        let [made, at] = ['', 0];
        for (const { start, end, base: lemma, reading } of variantsOf(base, witness)) {
          expect([start >= at, lemma]).toEqual([true, base.slice(start, end)]);
          expect([lemma[0] === reading[0], lemma.at(-1) === reading.at(-1)]).toEqual([
            false,
            false,
          ]);
          [made, at] = [made + base.slice(at, start) + reading, end];
        }
        expect(made + base.slice(at)).toBe(witness);
      },
    ),
    { seed: 1, numRuns: 150 },
  ));

describe('the 校勘記', () => {
  const entries = (text, witnesses) => {
    const base = baseText(edition(text));
    const collated = Object.entries(witnesses).map(([siglum, witness]) => ({
      siglum,
      ...collate(base, edition(witness)),
    }));
    return lociOf(collated)
      .filter(({ form }) => !form)
      .map((locus) => entryAt(base, collated, locus));
  };
  const kept = (...call) => entries(...call).map((entry) => draftKept(entry, entry.readings));

  test('groups the witnesses that agree, whatever their script', () =>
    expect(
      kept('日暮而入山寺遂宿焉', {
        宋: '日曉而入山中寺遂宿焉',
        元: '日晓入山中寺遂宿焉',
        明本: '日夕入山寺遂宿焉',
      }),
    ).toEqual([
      '「暮而」，宋本作「曉而」，元本作「晓」，明本作「夕」。',
      '宋本、元本「山」下有「中」字。',
    ]));

  test("says what the others have within one witness's lost leaf", () => {
    const [a, leaf, b] = [prose(1, 60), `甲乙丙丁${prose(2, 30)}子丑寅卯`, prose(3, 60)];
    const [gap, within] = entries(a + leaf + b, {
      宋: a + b,
      元: a + leaf.replace('寅', '辰') + b,
    });
    expect(draftKept(gap, gap.readings)).toBe('宋本無「甲乙丙丁」至「子丑寅卯」三十八字。');
    expect(within.witnesses.map(({ reading }) => reading)).toEqual([null, '辰']);
  });

  const at = (base) => ({ base, before: '江', after: '水' });
  const song = (text, kind = 'change') => [{ text, kind, sigla: ['宋'] }];
  test.each([
    [draftAdopted(at('丹'), '舟', song('舟')), '「舟」原作「丹」，據宋本改。'],
    [draftAdopted(at(''), '不', song('不')), '「不」字原脫，據宋本補。'],
    [draftAdopted(at('之'), '', song('')), '「江」下原衍「之」字，據宋本刪。'],
    [
      draftAdopted(at('雨風'), '風雨', song('風雨', 'transposition')),
      '「風雨」原作「雨風」，據宋本乙正。',
    ],
    [draftAdopted(at('丹'), '舟', song('船')), '「舟」原作「丹」，據文意改。宋本作「船」。'],
    [draftKept(at('暮'), song('晚')), '「暮」，宋本作「晚」。'],
    [draftKept(at('而'), song('')), '宋本無「而」字。'],
    [draftKept({ ...at('而已'), simplified: true }, song('')), '宋本无“而已”二字。'],
    [draftSuspected(at('日'), '曰'), '「日」，疑當作「曰」。'],
    [
      [2, 12, 105, 250, 1010, 20_003].map(inWords).join(' '),
      '二 十二 一百零五 二百五十 一千零一十 二萬零三',
    ],
  ])('%s', (draft, expected) => expect(draft).toBe(expected));
});

test('regularising offers each standard its own forms, with counts', () => {
  const offers = (standard) =>
    proposalsFor(edition('隂陽為說隂後后无&KR0160;&KR0751;'), standard).map(
      ({ form, standard, count, why }) => `${form}${standard}${count} ${why}`,
    );
  expect(offers('taiwan')).toEqual(['隂陰2 form', '无無1 simplified', '&KR0160;華1 entity']);
  expect(offers('mainland')).toEqual(expect.arrayContaining(['為爲1 form', '說説1 form']));
});

test('simplified script goes by the word, and through woodblock forms', () =>
  expect(simplify([...'乾隆時隂乾', '&KR0751;'])).toEqual([...'乾隆时阴干', '&KR0751;']));
