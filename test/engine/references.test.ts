import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gapElsewhere, phraseElsewhere } from '../../core/references/elsewhere';
import { matchesIn } from '../../core/references/matching';
import { textBetween } from '../../core/references/shelf';
import { TABLES_ALONE } from '../../core/text/folding';
import { changingIndex, indexWorks } from '../../engine/references/indexing';
import { quotationsOf } from '../../engine/references/parallels';
import { References } from '../../engine/references/references';
import { runsOf, sortStored } from '../../engine/references/runs';
import { storeFile } from '../../engine/references/storing';
import { openSource, readBook } from '../../formats/source';
import { PUNCTUATED, scratch } from '../support/files';

const keysOf = (text) => TABLES_ALONE.keysOf([...text]);
const idle = async () => undefined;

const { using } = References;

async function indexed(files) {
  const folder = scratch(files);
  const index = join(scratch(), 'index');
  await indexWorks(index, [folder]);
  return { folder, index };
}

const parallelsOf = (index, text, serving = {}) =>
  using(index, async (references) => {
    const { passages } = readBook([
      openSource('書.txt', Buffer.from(text), { lines: 'paragraphs' }),
    ]);
    return (await quotationsOf(references, serving, passages)).map((found) => ({
      ...found,
      words: passages[found.passage].units.slice(found.from, found.to).join(''),
    }));
  });

const ANALECTS = { '論語.md': `# 論語\n\n## 學而\n\n${PUNCTUATED.replaceAll('\n', '\n\n')}` };

test('every place of every phrase is found, however the text is dealt into files and runs', async () => {
  const unit = fc.constantFrom(...'天地玄黃', '𠀀', '葛\u{e0100}', '&KR0001;', '，');
  const piece = fc.array(fc.tuple(unit, fc.constantFrom('', '', '。', '：「')), {
    minLength: 1,
    maxLength: 700,
    size: 'max',
  });
  const files = fc.array(fc.tuple(fc.nat(2), fc.array(piece, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 6,
  });
  await fc.assert(
    fc.asyncProperty(
      files,
      fc.array(unit, { minLength: 2, maxLength: 7 }),
      async (added, random) => {
        const index = join(scratch(), 'index');
        const held = new Map();
        await changingIndex(index, async (db) => {
          for (const [name, pieces] of added) {
            held.set(name, pieces);
            const whole = pieces.map((one) => ({
              ...{ work: '書', section: null, punctuated: true },
              ...{ units: one.map(([own]) => own), marks: [...one.map(([, marks]) => marks), ''] },
            }));
            await storeFile(db, { path: `${name}`, stamp: '', hash: '' }, whole, idle);
            await sortStored(db, idle, 1024);
          }
        });
        const pieces = [...held.values()].flat();
        const ending =
          pieces
            .at(-1)
            ?.slice(-7)
            .map(([own]) => own) ?? [];
        for (const phrase of [random, ending].filter(({ length }) => length > 1)) {
          const wanted = pieces.flatMap((one) =>
            one.flatMap((_, at) =>
              phrase.every((own, nth) => one[at + nth]?.[0] === own)
                ? one
                    .slice(at, at + phrase.length)
                    .map(([own, marks], nth) => (nth ? marks : '') + own)
                    .join('')
                : [],
            ),
          );
          const keys = TABLES_ALONE.keysOf(phrase);
          const found = await using(index, (references) =>
            references.consult({}, (shelf) =>
              shelf
                .placesOf(keys, 0, keys.length, Infinity)
                .some.filter((place) => keys.every((key, nth) => shelf.keyAt(place + nth) === key))
                .map((place) => textBetween(shelf, place, place + keys.length)),
            ),
          );
          expect(found.sort()).toEqual(wanted.sort());
        }
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});

test('many small additions leave few runs', async () => {
  const index = join(scratch(), 'index');
  const piece = {
    work: '書',
    section: null,
    punctuated: false,
    units: [...'天地'],
    marks: ['', '', ''],
  };
  await changingIndex(index, async (db) => {
    for (let nth = 0; nth < 60; nth++) {
      await storeFile(db, { path: `${nth}`, stamp: '', hash: '' }, [piece], idle);
      await sortStored(db, idle);
    }
    expect(runsOf(db).length).toBeLessThan(6);
  });
});

test.each([
  ['as it is', '其為人也孝弟而好犯上者鮮矣不好犯上而好作亂者', []],
  ['in another script', '其为人也孝弟而好犯上者鲜矣不好犯上而好作乱者', []],
  ['across a note', '其為人也孝弟（去聲）而好犯上者鮮矣不好犯上而好作亂者', []],
  ['with a change', '其為人也孝弟而好犯上者少矣不好犯上而好作亂者', [['少', '鮮']]],
  ['with a circle in it', '其為人也孝弟而好犯上者鮮矣○不好犯上而好作亂者', []],
  [
    'with a change, in its own script',
    '其为人也孝弟而好犯上者少矣不好犯上而好作乱者',
    [['少', '鲜']],
  ],
  ['with a word dropped', '其為人也孝弟而好犯上者不好犯上而好作亂者', [['', '鮮矣']]],
  ['with a word added', '其為人也孝弟而好犯上者亦已鮮矣不好犯上而好作亂者', [['亦已', '']]],
])('a quotation is found %s', async (_, quotation, variants) => {
  const { index } = await indexed(ANALECTS);
  const found = await parallelsOf(index, `余嘗讀書至${quotation}乃掩卷長歎`);
  expect(found).toMatchObject([
    { work: '論語', section: '學而', words: quotation.replace('（去聲）', '') },
  ]);
  expect(found[0].text).toBe('其為人也孝弟，而好犯上者，鮮矣；不好犯上，而好作亂者，');
  expect(found[0].variants.map(({ base, reading }) => [base, reading])).toEqual(variants);
});

test('short lines are found with their neighbours', async () => {
  const { index } = await indexed(ANALECTS);
  const lines = ['學而時習之', '不亦說乎', '有朋自遠方來'];
  expect((await parallelsOf(index, lines.join('。\n'))).map(({ words }) => words)).toEqual(lines);
});

test('the work that is named comes first, then a preferred one, and a book is not its own', async () => {
  const LINE = '山不在高，有仙則名；水不在深，有龍則靈。';
  const { index } = await indexed({
    '甲集.txt': `${LINE}斯是陋室，惟吾德馨。`,
    '乙編.txt': LINE,
    '丙錄.txt': LINE,
  });
  const first = async (lead, serving?) =>
    (await parallelsOf(index, `${lead}山不在高有仙則名水不在深有龍則靈斯是陋室`, serving))[0];
  expect(await first('昔人')).toMatchObject({ work: '甲集', others: ['丙錄', '乙編'] });
  expect(await first('乙编云')).toMatchObject({ work: '乙編', named: true });
  const choices = { 丙錄: { preferred: true, name: '丙氏錄' }, 甲集: { removed: true } };
  expect(await first('昔人', { choices })).toMatchObject({ work: '丙氏錄', others: ['乙編'] });
  expect(await first('乙編云', { choices })).toMatchObject({ work: '乙編' });
  expect(await first('昔人', { own: { titles: ['甲集 卷一', '乙编'] } })).toMatchObject({
    others: [],
  });
});

test('dates and stock phrases are no parallels', async () => {
  const stock = '伏惟皇帝陛下聰明神武德配';
  const files = [...'甲乙丙丁戊己庚辛壬'].map((name) => [
    `${name}集.txt`,
    `${stock}${name}。三年春正月甲子朔日有食。`,
  ]);
  const { index } = await indexed(Object.fromEntries(files));
  expect(await parallelsOf(index, `是歲三年春正月甲子朔日有食焉\n臣聞${stock}乾坤`)).toEqual([]);
});

test('other books are counted at a gap and in a phrase, and bare ones serve for wording alone', async () => {
  const { index } = await indexed({
    '甲.txt': '民可使由之，不可使知之。又曰：民可使由之。讀《孝經》。',
    '乙.txt': '民可，使由之；不可，使知之。孝經曰。',
    '丙.txt': '民可使由之不可使知之',
  });
  await using(index, (references) =>
    references.consult({}, (shelf) => {
      const keys = keysOf('民可使由之不可使知之');
      expect(gapElsewhere(shelf, keys, 2).ways).toMatchObject([
        { stops: [''], count: 2 },
        {
          stops: ['，'],
          count: 1,
          lines: [{ work: '乙', text: '民可，使由之', after: '；不可，使知之。孝經曰' }],
        },
      ]);
      expect(phraseElsewhere(shelf, keys, { from: 0, to: 10 }).ways).toHaveLength(2);
      const title = phraseElsewhere(shelf, keysOf('孝经'), { from: 0, to: 2 });
      expect(title.ways.map(({ isTitle }) => isTitle).sort()).toEqual([false, true]);
      const bare = matchesIn(shelf, keys, 10).filter(({ punctuated }) => !punctuated);
      expect(bare.map(({ work }) => work.title)).toEqual(['丙']);
    }),
  );
});

test('indexing skips what is unchanged, follows what is not, and lists a bad file', async () => {
  const { folder, index } = await indexed({
    ...ANALECTS,
    '銘.txt': '山不在高，有仙則名；水不在深。',
  });
  const reader = await References.open(index);
  const titles = () => reader.works().map(({ title }) => title);
  const { fingerprint } = reader;
  writeFileSync(join(folder, '論語.md'), ANALECTS['論語.md']);
  expect(await indexWorks(index, [folder])).toMatchObject({ added: 0, unchanged: 2 });
  expect(reader.fingerprint).toBe(fingerprint);

  rmSync(join(folder, '論語.md'));
  writeFileSync(join(folder, '銘.txt'), '斯是陋室，惟吾德馨。苔痕上階綠。');
  writeFileSync(join(folder, '壞.docx'), 'PK');
  const { failures, ...counts } = await indexWorks(index, [folder]);
  expect(counts).toMatchObject({ added: 1, dropped: 1 });
  expect(failures.map(({ file }) => file)).toEqual([join(folder, '壞.docx')]);
  expect(titles()).toEqual(['銘']);
  expect(reader.fingerprint).not.toBe(fingerprint);
  expect(await parallelsOf(index, '銘云山不在高有仙則名水不在深')).toEqual([]);
  expect(await parallelsOf(index, '銘云斯是陋室惟吾德馨苔痕上階綠')).toHaveLength(1);

  // A folder on a drive that is unplugged keeps its works.
  rmSync(folder, { recursive: true });
  expect((await indexWorks(index, [folder])).failures).toHaveLength(1);
  expect(titles()).toEqual(['銘']);
  reader.close();
});

test.each([0.5, 0.9])('indexing that is cancelled at %f goes on from there', async (stopAt) => {
  const folder = scratch(
    Object.fromEntries([...'甲乙丙丁'].map((name) => [`${name}.txt`, PUNCTUATED])),
  );
  const index = join(scratch(), 'index');
  const cancelling = async (share) => {
    if (share > stopAt) throw new Error('cancelled');
  };
  await expect(indexWorks(index, [folder], {}, cancelling)).rejects.toThrow('cancelled');
  const { added, unchanged } = await indexWorks(index, [folder]);
  expect([added + unchanged, unchanged >= 2]).toEqual([4, true]);
  expect((await parallelsOf(index, '巧言令色鮮矣仁曾子曰吾日三省吾身'))[0].others).toHaveLength(3);
});

test('a file that is no index is refused and left alone, as is a damaged one', async () => {
  const { folder, index } = await indexed(ANALECTS);
  const book = join(folder, '論語.md');
  await expect(indexWorks(book, [folder])).rejects.toThrow('論語.md: it is not an index');
  expect(readFileSync(book, 'utf8')).toBe(ANALECTS['論語.md']);
  await expect(References.open(join(folder, 'none'))).rejects.toThrow('no such index');
  writeFileSync(index, readFileSync(index).fill(7, 4096, statSync(index).size));
  await expect(parallelsOf(index, PUNCTUATED)).rejects.toThrow('damaged');
});
