import { buffer } from 'node:stream/consumers';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { freshProof } from '../../core/marks/proof';
import { FULL_STYLE } from '../../core/marks/style';
import { byParagraph, EMPTY_GAP } from '../../core/text/book';
import { written } from '../../engine/pipelines/punctuate';
import { openSource, readBook } from '../../formats/source';
import { unzipped } from '../support/documents';
import { outline, passagesOf } from '../support/notation';

const song = (text, kind = 'change') => [{ text, kind, sigla: ['宋'] }];
const emend = (from, to, [replaced, reading], collation, more = {}) => ({
  kind: 'emendation',
  from,
  to,
  replaced,
  reading,
  collation,
  ...more,
});

/** Each line, with what a reader would have found out about it and what the scholar has put on it. */
const BOOK = [
  ['江行集卷一', { kind: 'heading', level: 1 }],
  ['唐某撰', { kind: 'heading', level: null }],
  ['夜渡記（并序）', { kind: 'heading', level: 2 }],
  [
    '客乘舟夜渡，風雨大至，（風疾也。）日暮乃止，既而&KR0751;&KR0160;。',
    {},
    emend(2, 3, ['丹', '舟'], '「舟」原作「丹」，據宋本改。', { readings: song('舟') }),
    emend(5, 7, ['雨風', '風雨'], '「風雨」原作「雨風」，據宋本乙正。', { lemma: '風雨' }),
    {
      kind: 'variant',
      from: 10,
      to: 11,
      collation: '「暮」，宋本作「晚」。',
      readings: song('晚'),
      agreeing: ['明 1'],
    },
    emend(13, 14, ['已', '既'], '', { silent: true }),
  ],
  ['江行集卷一', { kind: 'heading', level: 1 }],
  ['江行集卷二', { kind: 'heading', level: 1 }],
  ['其一', { kind: 'heading', level: 6 }],
  [
    '白日依山盡，　黃河入海流。',
    { verse: true, pauses: { 5: 'line' } },
    emend(8, 9, ['', '海'], '「海」字原脫，據宋本補。'),
  ],
  [
    '江南好。後能不憶。',
    { verse: true, pauses: { 3: 'stanza' } },
    { kind: 'variant', from: 3, to: 4, collation: '「後」，宋本作「后」。' },
  ],
];

async function write(to, layout = {}, finish = (proof) => proof) {
  const files = [
    openSource('集.txt', Buffer.from(BOOK.map(([line]) => line).join('\n')), {
      lines: 'paragraphs',
    }),
  ];
  const lines = [...BOOK];
  const proofs = readBook(files).passages.map((read, index) => {
    const [, { pauses = {}, ...shape } = {}, ...remarks] = read.parent ? [] : lines.shift();
    const gaps = new Map(read.gaps);
    for (const [gap, pause] of Object.entries(pauses))
      gaps.set(+gap, { ...(gaps.get(+gap) ?? EMPTY_GAP), pause });
    const placed = remarks.map((remark) => ({ ...remark, stored: remark }));
    return finish({
      ...freshProof(index, { ...read, ...shape, gaps, page: `1-${index}a` }),
      remarks: placed,
    });
  });
  const passages = proofs.map(({ passage }) => passage);
  return buffer(
    written(
      { files, book: { title: '江行集', passages }, paragraphs: byParagraph(passages, proofs) },
      { to, style: FULL_STYLE, layout: { vertical: false, collation: 'endnotes', ...layout } },
    ),
  );
}

const partsOf = async (layout) =>
  Object.fromEntries(
    Object.entries(unzipped(await write('docx', layout))).map(([name, part]) => [
      name,
      String(part),
    ]),
  );

/** Each paragraph as its style and its text. */
const paragraphsIn = (xml) =>
  [...xml.matchAll(/<w:p>.*?<\/w:p>/g)]
    .map(
      ([p]) =>
        `${/pStyle w:val="(\w+)"/.exec(p)?.[1]} ${[...p.matchAll(/<w:t[ >][^<]*/g)].map(([t]) => t.replace(/^[^>]*>/, '')).join('')}`,
    )
    .filter((line) => !line.startsWith('undefined'));

test('a Word document has a style for each part, and numbers the 校勘記 by 卷', async () => {
  const parts = await partsOf({ emendations: 'made', commentary: 'after' });
  const paragraphs = paragraphsIn(parts['word/document.xml']);
  expect(paragraphs).toEqual([
    'Title 江行集',
    'TOCHeading 目錄',
    'TOC1 江行集卷一',
    'TOC2 夜渡記',
    'TOC1 江行集卷二',
    'TOC4 其一',
    'Heading1 江行集卷一',
    'Byline 唐某撰',
    'Heading2 夜渡記',
    'Commentary 并序',
    'Prose 客乘舟夜渡〔一〕，風雨大至〔二〕，（一）日暮乃止〔三〕，既而〓華。',
    'Commentary （一）風疾也。',
    'EndTitle 江行集卷一',
    'CollationHeading 校勘記',
    'Collation 〔一〕客乘舟夜渡　「舟」原作「丹」，據宋本改。',
    'Collation 〔二〕風雨　「風雨」原作「雨風」，據宋本乙正。',
    'Collation 〔三〕日暮乃止　「暮」，宋本作「晚」。',
    'Heading1 江行集卷二',
    'Heading4 其一',
    'Verse 白日依山盡，黃河入海流〔一〕。',
    'Ci 江南好。　　後能不憶〔二〕。',
    'CollationHeading 校勘記',
    'Collation 〔一〕黃河入海流　「海」字原脫，據宋本補。',
    'Collation 〔二〕後能不憶　「後」，宋本作「后」。',
    'TOCHeading 造字表',
    'Glyph 字編碼說明次數底本葉次',
    'Glyph 〓KR0751待造11-4a',
    'Glyph 華KR0160暫用通行字11-4a',
  ]);
  for (const line of paragraphs)
    expect(parts['word/styles.xml']).toContain(`w:styleId="${line.split(' ')[0]}"`);
  const all = (name) =>
    Object.keys(parts)
      .filter((part) => part.startsWith(`word/${name}`))
      .map((part) => parts[part])
      .join();
  expect(paragraphsIn(all('header'))).toContain('Header 江行集卷二');
  expect(all('footer')).toContain('PAGE');
  expect(parts['word/document.xml']).toMatch(/TOC \\o.*PAGEREF _Toc1.*w:name="_Toc1"/);
});

test('by default changes show in brackets, notes stay inline, and footnotes restart with each 卷', async () => {
  const parts = await partsOf({ collation: 'footnotes' });
  expect(paragraphsIn(parts['word/document.xml'].replaceAll('\u200c', ''))).toContain(
    'Prose 客乘（丹）〔舟〕夜渡〔一〕，（雨風）〔風雨〕大至〔二〕，風疾也。日暮乃止〔三〕，既而〓華。',
  );
  expect(paragraphsIn(parts['word/footnotes.xml'])).toEqual(
    expect.arrayContaining([
      'FootnoteText 〔一〕客乘舟夜渡　「舟」原作「丹」，據宋本改。',
      'FootnoteText 〔一〕黃河入海流　「海」字原脫，據宋本補。',
    ]),
  );
  expect(parts['word/footnotes.xml']).not.toMatch(/w:id="1".*<w:footnoteRef\/>/);
});

test('plain text has the same numbers and lemmas, after each 卷', async () => {
  const entries = paragraphsIn((await partsOf({}))['word/document.xml'])
    .filter((line) => line.startsWith('Collation '))
    .map((line) => line.replace('Collation ', ''));
  const lines = String(await write('txt')).split('\n');
  expect(lines.filter((line) => line.startsWith('〔'))).toEqual(entries);
  expect(lines.slice(4, 7)).toEqual(['江行集卷一', '', '校勘記']);
  expect(lines).toContain('江南好。後能不憶〔二〕。');
});

test('a 校勘記 takes the quotes of its text, and keeps an apostrophe', async () => {
  const curly = (proof) => ({
    ...proof,
    remarks: proof.remarks.map((remark) => ({ ...remark, collation: '“暮”，Legge’s本作“晚”。' })),
  });
  for (const to of ['txt', 'html'])
    expect(String(await write(to, {}, curly))).toContain('「暮」，Legge’s本作「晚」。');
});

test('a web page has the same structure, in simplified script if asked', async () => {
  const html = String(await write('html', { emendations: 'made', simplified: true }));
  for (const wanted of [
    'lang="zh-Hans"',
    '<a class="level2" href="#h2">夜渡记</a>',
    '<h3 id="h2">夜渡记</h3>\n<p class="commentary">并序</p>',
    '<p class="ci">江南好。　　后能不忆<a class="number" id="r5" href="#n5">〔二〕</a>。</p>',
    '<b>风雨</b>　「风雨」原作「雨风」，据宋本乙正。',
    '「後」，宋本作「后」。',
    '<td>KR0751</td>',
  ])
    expect(html).toContain(wanted);
  expect(html).not.toMatch(/&(amp;)?KR/);
});

test('a reading supplied in a name takes its line, and one beside it does not', async () => {
  const underline = (from, to) => ({ kind: 'underline', line: 'name', from, to, stored: {} });
  const lines = { 客: [underline(1, 3), underline(7, 9)], 白: [underline(7, 10)] };
  const lined = (proof) => ({
    ...proof,
    remarks: [...proof.remarks, ...(lines[proof.passage.units[0]] ?? [])],
  });
  const html = String(await write('html', {}, lined));
  expect(html.match(/<ins>.*?<\/ins>/g)).toEqual([
    '<ins><u class="name">〔舟〕</u></ins>',
    '<ins>〔風雨〕</ins>',
    '<ins><u class="name">〔海〕</u></ins>',
  ]);
});

test('TEI lists the witnesses, holds their readings, and says which model made which mark', async () => {
  const mark = [{ mark: '、', origin: 'model', confidence: 0.9 }];
  const xml = String(
    await write('tei', {}, (proof) =>
      proof.index !== 4
        ? proof
        : {
            ...proof,
            decisions: new Map([
              [1, { marks: mark, answered: { model: 'punctuation@2' } }],
              [4, { marks: mark, answered: { model: 'mine@1' } }],
            ]),
          },
    ),
  );
  new SaxesParser().write(xml).close();
  for (const wanted of [
    /xml:id="model">.*<name>punctuation@2<.*\n.*xml:id="model2">.*<name>mine@1</,
    /客<pc resp="#model" .*夜<pc resp="#model2" /,
    '<app><lem wit="#宋" resp="#scholar">舟</lem><rdg wit="#base">丹</rdg></app>',
    '<app><lem wit="#base #wit2">暮</lem><rdg wit="#宋" type="change">晚</rdg></app>',
    '<g ref="#KR0160">華</g>',
    '<byline>唐某撰</byline>\n<div>\n<head>夜渡記',
    /<lg type="ci"><lg><l>江南好.*<\/lg><lg><l>後/,
  ])
    expect(xml).toMatch(wanted);
  for (const [, id] of xml.matchAll(/[" ]#([^" ]+)/g)) expect(xml).toContain(`xml:id="${id}"`);
  expect(outline(passagesOf(xml, 'a.xml')).join()).toContain('客乘舟夜渡風雨大至日暮乃止既而〓華');
});
