import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { unzipped } from '../support/documents';
import { records } from '../support/files';
import { passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

/** Each passage after its layer, a note after +. */
const layered = (text) =>
  passagesOf(text, 'a.txt', { lines: 'paragraphs', encoding: 'UTF-8' }).map(
    ({ parent, layer = '', units }) => `${parent ? '+' : ''}${layer}:${units.join('')}`,
  );

const LINE = '學而時習之注諸侯亦然音義（說音悅）疏（正義曰此勸學也）有朋自遠方來注同門曰朋';

// prettier-ignore
test.each([
  ['labels in large type', '學而時習之注馬曰時者學也音義（說音悅）疏（正義曰此勸學也）有朋自遠方來',
    '經:學而時習之 注:注馬曰時者學也 音義:音義 +音義:說音悅 疏:疏 +疏:正義曰此勸學也 經:有朋自遠方來'],
  ['all in large type', '學而時習之注馬曰時者學也音義說音悅注同疏子曰至君子乎○正義曰此勸學也注馬曰者',
    '經:學而時習之 注:注馬曰時者學也 音義:音義說音悅注同 疏:疏子曰至君子乎○正義曰此勸學也注馬曰者'],
  ['all in small type', '學而時習之（注馬曰時者學也○音義說音悅疏正義曰此音義之說也）有朋自遠方來（音義朋蒲弘反）',
    '經:學而時習之有朋自遠方來 +注:注馬曰時者學也 +音義:○音義說音悅 +疏:疏正義曰此音義之說也 +音義:音義朋蒲弘反'],
  ['a 注 with no label', '學而時習之（馬曰時者學也）不亦說（音悅）乎疏【正義曰此勸學也】有朋',
    '經:學而時習之不亦說乎 +注:馬曰時者學也 +音義:音悅 疏:疏 +疏:正義曰此勸學也 經:有朋'],
  ['a label before its note', '學而時習之注（馬曰時者學也）不亦說乎注說懌也（疏正義曰此勸學也）有朋',
    '經:學而時習之 注:注 +注:馬曰時者學也 經:不亦說乎 注:注說懌也 +疏:疏正義曰此勸學也 經:有朋'],
  ['a layer to a line', '學而時習之不亦說乎\n【注】馬曰：時者學也。\n【疏】正義曰：此勸學也。\n○注「馬曰」至「學也」。○正義曰：是也。',
    '經:學而時習之不亦說乎 注:馬曰時者學也 +注:注 疏:正義曰此勸學也 +疏:疏 疏:○注馬曰至學也○正義曰是也'],
  ['a 傳 that is commentary', '關關雎鳩在河之洲傳興也箋云摯之言至也疏（傳關關至王化○正義曰此釋興也）窈窕淑女',
    '經:關關雎鳩在河之洲 注:傳興也 注:箋云摯之言至也 疏:疏 +疏:傳關關至王化○正義曰此釋興也 經:窈窕淑女'],
  ['the same words in other senses', '挹彼注茲飯疏食飲水注此與鄭注異疏（釋曰鄭注云是也）',
    '經:挹彼注茲飯疏食飲水 注:注此與鄭注異 疏:疏 +疏:釋曰鄭注云是也'],
])('a 注疏 edition with %s', (_, text, wanted) => {
  const passages = layered(`${text}\n${text}`);
  expect(passages.join(' ')).toBe(`${wanted} ${wanted}`);
});

test.each([
  '論時政疏（元年）臣聞鄭氏注周禮有云\n再論時政疏（二年）臣又聞之\n三論時政疏（三年）臣聞之也',
  '毛詩音義（唐陸德明撰）三卷\n周易音義（唐陸德明撰）一卷\n尚書音義（唐陸德明撰）二卷',
  '按賈疏釋曰鄭注云是也孔疏正義曰杜注非也邢疏正義曰皆通',
])('a book that only names them has no layers: %s', (text) =>
  expect(layered(text).filter((passage) => !/^\+?:/.test(passage))).toEqual([]),
);

const written = async (to, layout = {}) =>
  rewrite('書.txt', `${LINE}\n${LINE}`, (proof) => proof, {
    to,
    layout: { vertical: false, collation: 'footnotes', ...layout },
  });

test('the source comes back as it was, and JSONL names the layers', async () => {
  expect(String(await written('same'))).toBe(`${LINE}\n${LINE}`);
  expect(records(await written('jsonl')).slice(0, 4)).toMatchObject(
    ['經', '注', '音義', '音義'].map((layer) => ({ layer })),
  );
});

test('each layer has its style in DOCX, HTML and TEI', async () => {
  const parts = unzipped(await written('docx', { commentary: 'after' }));
  const used = new Set(
    Array.from(String(parts['word/document.xml']).matchAll(/Style w:val="(\w+)"/g), ([, id]) => id),
  );
  expect([...used].join()).toBe(
    'Classic,Annotation,Sounds,SoundsNote,Subcommentary,SubcommentaryNote',
  );
  for (const id of used) expect(String(parts['word/styles.xml'])).toContain(`w:styleId="${id}"`);

  expect(String(await written('html'))).toContain(
    '<p class="classic">學而時習之</p>\n<p class="annotation">注諸侯亦然</p>\n<p class="sounds">音義<small class="sounds">',
  );
  const xml = String(await written('tei'));
  new SaxesParser().write(xml).close();
  expect(xml).toContain('<p ana="#layer-subcommentary">疏<note place="inline" ana="#layer-sub');
  expect(xml).toContain('<category xml:id="layer-subcommentary"><catDesc>疏</catDesc>');
});
