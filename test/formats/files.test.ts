// What each format's markup means, and what is not text in it.
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { phrase } from '../../core/messages/phrase';
import { decode, UnknownEncoding } from '../../formats/read/decode';
import { unzip, zip } from '../../formats/zip';
import { docx, epub, para, relations, run, tei, xlsx, unzipped } from '../support/documents';
import { PUNCTUATED, records } from '../support/files';
import { bare, outline, passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

const PROSE = bare(PUNCTUATED).split('\n')[1];
const read = (content, name, options?) => outline(passagesOf(content, name, options));
const levels = (content, name) => passagesOf(content, name).map(({ level }) => level);

/** Puts 、 in every open gap of the main text. */
const everywhere = (origin) => (proof) => ({
  ...proof,
  decisions: new Map(
    proof.passage.units
      .map((_, at) => [at + 1, { marks: [{ mark: '、', origin, confidence: 1 }] }])
      .filter(
        ([gap]) => proof.passage.kind === 'paragraph' && !proof.passage.gaps.get(gap)?.sealed,
      ),
  ),
});
const marked = (name, content, origin = 'model') => rewrite(name, content, everywhere(origin));
const part = (archive, name) => String(unzipped(archive)[name]);

describe('TEI', () => {
  test.each([
    ['天<gap><desc>蟲損</desc></gap>玄<unclear/>宇<unclear>宙</unclear>', '天□玄□宇宙'],
    [
      '一<cb:tt type="app"><cb:t xml:lang="zh-Hant">比丘</cb:t><cb:t xml:lang="pi">Bhikkhu</cb:t></cb:tt>來',
      '一比丘來',
    ],
    ['天<app><rdgGrp><lem>地</lem><rdg>坤</rdg></rdgGrp></app>玄', '天地玄'],
    ['<ruby><rb>學</rb><rt>まな</rt></ruby>而<metamark>㆑</metamark>時', '學而時'],
  ])('%s', (body, text) => expect(read(tei(`<p>${body}</p>`), 'a.xml')).toEqual([text]));

  test('a mark follows the reading aids of its character', async () =>
    expect(String(await marked('a.xml', tei('<p>習<metamark>㆑</metamark>之</p>')))).toContain(
      '習<metamark>㆑</metamark>、之、',
    ));

  test('headings take their levels from the divisions', () =>
    expect(
      levels(
        tei('<div><head>甲</head><byline>某撰</byline><div><head>乙</head><p>文</p></div></div>'),
        'a.xml',
      ),
    ).toEqual([1, null, 2, null]));
});

describe('DOCX', () => {
  const combined = '<w:rPr><w:eastAsianLayout w:combine="1"/></w:rPr>';
  const picture = (height) =>
    `<w:r><w:drawing><wp:inline><wp:extent cy="${height * 12700}"/></wp:inline></w:drawing></w:r>`;

  test.each([
    [
      run('子曰') + run('馬曰子者', combined) + run('孔子也', combined) + run('學而'),
      ['子曰學而', '+馬曰子者孔子也'],
    ],
    [
      run('子曰') +
        run('隱', '<w:rPr><w:vanish/></w:rPr>') +
        run('學', '<w:rPr><w:vanish w:val="0"/></w:rPr>'),
      ['子曰學'],
    ],
    [
      `${run('天')}<w:r><w:sym w:char="F041"/></w:r>${run('玄')}${picture(12)}${picture(200)}`,
      ['天□玄□'],
    ],
    [
      `<w:r><w:t>${PROSE}</w:t><w:br/><w:t>${PROSE}</w:t><w:br w:type="page"/><w:t>也</w:t></w:r>`,
      [PROSE, `${PROSE}也`],
    ],
  ])('runs: %$', (runs, expected) =>
    expect(read(docx(`<w:p>${runs}</w:p>`), 'a.docx')).toEqual(expected),
  );

  test('headings come from styles and what they are based on, outline levels and bold type', () => {
    const styles = Buffer.from(
      '<w:styles><w:style w:styleId="2"><w:name w:val="heading 2"/></w:style><w:style w:styleId="mine"><w:basedOn w:val="2"/></w:style></w:styles>',
    );
    const body = [
      para('學而時習之', '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'),
      para('不亦說乎', '<w:pPr><w:pStyle w:val="mine"/></w:pPr>'),
      para(PROSE),
      `<w:p>${run('有子論孝弟', '<w:rPr><w:b/></w:rPr>')}</w:p>`,
      para(PROSE),
    ];
    expect(levels(docx(body.join(''), { 'word/styles.xml': styles }), 'a.docx')).toEqual([
      1,
      2,
      null,
      3,
      null,
    ]);
  });

  test('the main part is the one that the relationships name, in reading and in writing', async () => {
    const file = docx(para('舊'), {
      '_rels/.rels': Buffer.from(relations(['officeDocument', '/word/main.xml'])),
      'word/main.xml': unzipped(docx(para('新文')))['word/document.xml'],
    });
    expect(part(await marked('a.docx', file), 'word/main.xml')).toContain('新、文、');
  });

  test('a mark beside a symbol goes into text, where Word will show it', async () => {
    const file = docx(`<w:p>${run('天')}<w:r><w:sym/></w:r>${run('玄')}<w:r><w:sym/></w:r></w:p>`);
    const written = async (origin) =>
      part(await marked('a.docx', file, origin), 'word/document.xml');
    expect(await written('model')).toContain(
      `${run('天、')}<w:r><w:sym/></w:r>${run('、玄、')}<w:r><w:sym/></w:r>`,
    );
    expect(await written('scholar')).toContain('<w:sym/><w:t>、</w:t></w:r></w:p>');
  });

  test('wrapped paragraphs run on', () => {
    const lines = (PROSE + PROSE).match(/.{1,17}/g).map((line) => para(line));
    expect(read(docx(lines.join('')), 'a.docx')).toEqual([PROSE + PROSE]);
  });
});

test.each([
  [
    'a.html',
    '<title>題</title><script>a<b&&"文"</script><p title="甲乙">天&#x5730;<b>玄</b>\n <ruby>黃<rt>こう</rt></ruby><sup>1</sup><p hidden>隱',
    '<title>題</title><script>a<b&&"文"</script><p title="甲乙">天、&#x5730;、<b>玄、</b>\n <ruby>黃<rt>こう</rt></ruby>、<sup>1</sup><p hidden>隱',
  ],
  [
    'a.txt',
    '{{header|title=千字文}}\n==天地==\n:天{{*|注文也}}[[地玄]]{{另|黃|皇}}[[宇宙|宇宙]]-{洪荒}-<!--評-->\n[[分類:蒙學]]',
    '{{header|title=千字文}}\n==天地==\n:天、{{*|注文也}}[[地玄]]、{{另|黃|皇}}、[[宇宙|宇、宙]]、-{洪、荒}-、<!--評-->\n[[分類:蒙學]]',
  ],
  [
    'a.wiki',
    '{| class="甲乙"\n|-\n| style="丙" | 天地也 || 玄黃也\n|}',
    '{| class="甲乙"\n|-\n| style="丙" | 天、地、也、 || 玄、黃、也、\n|}',
  ],
  [
    'a.json',
    '[{"題":"天地","content":["玄黃"]},{"content":"宇宙"}]',
    '[{"題":"天地","content":["玄、黃、"]},{"content":"宇、宙、"}]',
  ],
  ['a.txt', '[\n "天地",\n "玄黃"\n]', '[\n "天、地、",\n "玄、黃、"\n]'],
  ['a.jsonl', '{"text":["天地","玄"]}', '{"text":["天、地、","玄、"]}'],
  ['a.txt', 'T01n0001_p0001a01║天地', 'T01n0001_p0001a01║天、地、'],
  ['a.txt', '天[木*(士/豆)]習㆑之', '天、[木*(士/豆)]、習㆑、之、'],
  ['a.txt', '學而時習之면 不亦說乎아', '學、而、時、習、之면、 不、亦、說、乎아、'],
  ['a.txt', '學ビテ而時ニ習［＃レ］之ヲ', '學ビテ、而、時ニ、習［＃レ］、之ヲ、'],
])('marks go into the text alone: %s %$', async (name, source, expected) =>
  expect(String(await marked(name, source))).toBe(expected),
);

test('a page is written back in the encoding that it declares', async () => {
  const page = (text) => iconv.encode(`<html><meta charset="big5"><p>${text}`, 'Big5');
  expect(await marked('a.html', page('天地'))).toEqual(page('天、地、'));
  const resaved = '<html><meta charset="gb2312"><p>天';
  expect(String(await marked('a.html', resaved))).toBe(`${resaved}、`);
});

test('EPUB: the spine gives the order, and the type comes first, stored', async () => {
  const book = epub('<h2>學而</h2><p>子曰</p>', '<p>有子<small>名若也</small>曰</p>');
  expect(read(book, 'a.epub')).toEqual(['#學而', '子曰', '有子曰', '+名若也']);
  const written = await marked('a.epub', book);
  expect(written.subarray(30, 58).toString()).toBe('mimetypeapplication/epub+zip');
  expect(part(written, '書/頁9.xhtml')).toContain('子、曰、');
});

test('XLSX: a column that shares its strings with another is the only one to change', async () => {
  const sheet = xlsx([['書目'], ['原文', 'Text'], ['天地', '天地'], ['宇宙', '玄黃']]);
  const written = await marked('a.xlsx', sheet);
  const stops = (field) =>
    passagesOf(written, 'a.xlsx', { field }).map(({ page, gaps }) => [
      page,
      [...gaps.values()].flatMap(({ marks }) => marks).length,
    ]);
  expect(stops('text')).toEqual([
    ['3', 2],
    ['4', 2],
  ]);
  expect(stops('原文')).toEqual([
    ['3', 0],
    ['4', 0],
  ]);
});

test('JSONL gives the place in the source, with the pages, lines and spaces within', async () => {
  const jsonl = async (name, source) =>
    records(await rewrite(name, source, (proof) => proof, { to: 'jsonl' }));
  const [, second] = await jsonl('a.txt', '𠀀也。\n甲𠀀　乙。');
  expect(second).toMatchObject({ source: { start: 4, end: 8 }, spaces: [{ at: 2, text: '　' }] });
  const canon = tei(
    '<p><lb n="0001a01" ed="T"/>如是<pb n="0001b"/><lb n="0001b01" ed="T"/>我聞</p>',
  );
  expect((await jsonl('a.xml', canon.replace('<TEI', '<TEI xml:id="T01n0001"')))[0]).toMatchObject({
    line: 'T01n0001_p0001a01',
    pages: [{ at: 2, page: '1b' }],
    lines: [{ at: 0 }, { at: 2, line: 'T01n0001_p0001b01' }],
  });
});

test.each(['EUC-KR', 'EUC-JP', 'Shift_JIS', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5'])(
  '%s is read, or refused with itself among the candidates',
  (encoding) => {
    const holds = (character) =>
      iconv.decode(iconv.encode(character, encoding), encoding) === character;
    for (const size of [12, 60, 400]) {
      const text = [...bare(PUNCTUATED)].filter(holds).slice(0, size).join('');
      try {
        expect(decode('a.txt', iconv.encode(text, encoding)).source).toBe(text);
      } catch (error) {
        if (!(error instanceof UnknownEncoding)) throw error;
        expect(error.candidates).toContain(encoding);
      }
    }
  },
);

test('UTF-8 is found after a long script, whatever the page declares', () => {
  const page = `<meta charset="gb2312"><script>${'a '.repeat(150_000)}</script><p>天地`;
  expect(decode('a.html', Buffer.from(page))).toEqual({ source: page, encoding: 'UTF-8' });
});

test('an archive with a bad checksum is refused', () => {
  const stored = Buffer.from(zip({ a: [Buffer.from('天地'), { level: 0 }] }));
  stored.write('玄', stored.indexOf('天'));
  expect(() => unzip('a.judou', stored, phrase('book file'))).toThrow(
    /^a.judou: .*damaged.*checksum/,
  );
});

test.each([
  ['a.html', `${'<div>'.repeat(5000)}文`, 'nested'],
  ['a.json', `${'['.repeat(300)}"文"${']'.repeat(300)}`, 'nested'],
  ['a.jsonl', `{"text":"文","a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'nested'],
  ['a.wiki', `文${'{{a|'.repeat(300)}`, 'nested'],
  ['a.md', `文${'['.repeat(5000)}`, 'more than 4000 brackets'],
  ['a.txt', `文${'。 '.repeat(1001)}`, 'more than 1000 marks'],
  ['a.wiki', '文\n{{注|文', 'line 2: malformed wikitext'],
  ['a.json', '[{"text":"文"},\n{', 'line 2 is not JSON'],
  ['a.json', '[{"正文":"文"}]', '"正文"'],
  [
    'a.xlsx',
    xlsx([
      ['甲', '乙'],
      ['文', '字'],
    ]),
    '"甲", "乙"',
  ],
  [
    'a.epub',
    zip({ 'META-INF/container.xml': Buffer.from('<a><rootfile full-path="b.opf"/></a>') }),
    'lacks b.opf',
  ],
])('%s is refused: %$', (name, content, cause) =>
  expect(() => passagesOf(content, name)).toThrow(new RegExp(`^${name}: .*${cause}`)),
);
