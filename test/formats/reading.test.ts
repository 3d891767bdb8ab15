import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readItems } from '../../formats/read/items';
import { openSource, readBook, streamBook } from '../../formats/source';
import { zip } from '../../formats/zip';
import { docx, run, tei } from '../support/documents';
import { MANDOKU, PUNCTUATED } from '../support/files';
import { bare, outline, passagesOf } from '../support/notation';

const PROSE = bare(PUNCTUATED).split('\n')[1] + '也哉';

test('mandoku: headings, notes across lines, paragraphs and pages', () => {
  const passages = passagesOf(MANDOKU);
  expect(outline(passages).slice(0, 4)).toEqual([
    '#論語卷第一',
    '#學而第一',
    bare(PUNCTUATED).split('\n')[0],
    '+馬曰子者男子之通稱謂孔子也王曰時者學者以時誦習之',
  ]);
  expect(passages[4].units.join('')).toMatch(/^有子曰.*仁之本與$/);
  expect(passages.map(({ page }) => page).slice(4, 6)).toEqual(['1-1a', '1-1b']);
  expect(passages.at(-2).units.slice(-2)).toEqual(['&KR0001;', '𠀀']);
});

const FULL = '天地玄黃宇宙洪荒日月盈昃';

test.each([
  [
    'a hanging indent',
    `${FULL}¶\n　${FULL.slice(1)}¶\n　辰宿¶\n${FULL}¶\n　列張也¶\n`,
    [`${FULL}${FULL.slice(1)}辰宿`, `${FULL}列張也`],
  ],
  ['抬頭', `${FULL}¶\n${FULL}¶\n臣等謹奉¶\n聖旨校定也¶\n`, [`${FULL}${FULL}臣等謹奉聖旨校定也`]],
])('mandoku: %s', (_, text, expected) => expect(outline(passagesOf(text))).toEqual(expected));

test('plain text: wrapped lines run on, unless told otherwise; verse and a lone line stay', () => {
  const wrapped = [PROSE, PROSE].map((text) => `　　${text}`.replace(/.{16}/g, '$&\n')).join('\n');
  expect(outline(passagesOf(wrapped))).toEqual([PROSE, PROSE]);
  expect(passagesOf(wrapped, 'a.txt', { lines: 'paragraphs' })).toHaveLength(8);
  expect(outline(passagesOf('白日依山盡黃河入海流\n欲窮千里目更上一層樓\n'))).toHaveLength(2);
  expect(outline(passagesOf('學而第一'))).toEqual(['學而第一']);
  expect(outline(passagesOf(`學而第一\n${PROSE}`))).toEqual(['#學而第一', PROSE]);
});

test.each([
  ['UTF-8', '\ufeff', '\r\n'],
  ['UTF-16LE', '\ufeff', '\r\n'],
  ['UTF-16BE', '\ufeff', '\n'],
  ['GB18030', '', '\r'],
  ['Big5', '', '\r\n'],
])('%s reads as UTF-8 does', (encoding, mark, lineEnd) => {
  const text = bare(PUNCTUATED).replace('衆', '眾');
  expect(
    outline(passagesOf(iconv.encode(mark + text.replaceAll('\n', lineEnd), encoding))),
  ).toEqual(outline(passagesOf(text)));
});

test('Markdown: only the prose is text', () =>
  expect(
    outline(
      passagesOf(
        '---\ntitle: 書\n---\n# 學而\n\n子曰**學而**\n[時習](http://例)之`代碼`\n\n- 有朋\n',
        'a.md',
      ),
    ),
  ).toEqual(['#學而', '子曰學而時習之', '有朋']));

test('TEI: sentences run through markup, and the apparatus is left alone', () => {
  const body =
    '<head>卷上</head><p>如是<lb/>我<pb n="0002a"/>聞<g ref="#CB1">𠀀</g><note place="inline">此云覺也</note><app><lem>一時</lem><rdg>異本</rdg></app></p><p cb:type="dharani">揭諦</p><lg><l>諸行無常</l><l>是生滅法</l></lg>';
  expect(outline(passagesOf(tei(body, '<back><p>校記</p></back>'), 'a.xml'))).toEqual([
    '#卷上',
    '如是我聞𠀀一時',
    '+此云覺也',
    '揭諦',
    '諸行無常是生滅法',
  ]);
});

test('XML never expands or fetches an entity', () => {
  const text = tei('<p>如是&far;&near;我聞</p>').replace(
    '\n',
    '<!DOCTYPE TEI [<!ENTITY far SYSTEM "other.txt"><!ENTITY near "甲乙">]>',
  );
  expect(passagesOf(text, 'a.xml')[0].units).toEqual(['如', '是', '&far;', '&near;', '我', '聞']);
});

test('DOCX: runs join, and deleted text is not read', () => {
  const body = `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run('學而')}</w:p><w:p>${run('子曰')}<w:del>${run('刪')}</w:del>${run('學而')}</w:p>`;
  expect(outline(passagesOf(docx(body), 'a.docx'))).toEqual(['#學而', '子曰學而']);
});

test('a corpus gives its named field alone', () => {
  expect(
    outline(passagesOf('{"題":"甲","正文":"\\u5b50曰\\n學而"}\n', 'a.jsonl', { field: '正文' })),
  ).toEqual(['子曰', '學而']);
  expect(outline(passagesOf('\ufeff題;text\r\n甲;"子曰\n學而"\r\n', 'a.csv'))).toEqual([
    '子曰',
    '學而',
  ]);
});

test.each([
  ['a.txt', '', 'empty'],
  ['a.txt', ' \n', 'empty'],
  ['a.txt', 'only Latin', 'no Han'],
  ['a.txt', Buffer.of(1, 0, 2, 0, 0, 0, 255, 3), 'binary'],
  [
    'a.txt',
    Buffer.concat([Buffer.from(PUNCTUATED), Buffer.of(0xe5)]),
    'line 11 is not valid UTF-8',
  ],
  ['a.txt', iconv.encode('三人行必有我師', 'EUC-KR'), 'could be .*EUC-KR'],
  ['a.pdf', '%PDF-1.7', 'PDF'],
  ['a.png', Buffer.from('89504e470d0a1a0a', 'hex'), 'image'],
  ['a.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'encrypted'],
  ['a.docx', docx(run('文')).subarray(0, 60), 'damaged'],
  ['a.docx', zip({ other: Buffer.from('文') }), 'not a Word document'],
  ['a.docx', docx(run('文'), { padding: new Uint8Array(2 ** 28) }), 'unpacks to 257 MB'],
  ['a.xml', tei('\n<p>如是</b>'), 'line 3, column 9'],
  ['a.xml', tei('<div>'.repeat(300)), 'nested'],
  ['a.xml', '<book>文</book>', 'not TEI'],
  ['a.jsonl', '{"text":"文"}\n{', 'line 2'],
  ['a.csv', '甲,乙\n文,字', '"甲", "乙"'],
])('%s is refused: %$', (name, content, cause) =>
  expect(() => passagesOf(content, name)).toThrow(new RegExp(`^${name}: .*${cause}`)),
);

const MANIFEST = { fields: { text: 'text', pair: '', label: 'label' }, groups: [''] };

test.each([
  ['a.csv', 'text,label\n这家餐厅的菜很好吃,1\n,\n我们都觉得不太好,2\n'],
  [
    'a.csv',
    iconv.encode('text;label\r\n这家餐厅的菜很好吃;1\r\n;\r\n我们都觉得不太好;2\r\n', 'GB18030'),
  ],
  ['a.tsv', '\ufefftext\tlabel\n这家餐厅的菜很好吃\t1\n\n我们都觉得不太好\t2'],
  [
    'a.jsonl',
    '{"text":"这家餐厅的菜很好吃","label":1}\n{"text":null}\n{"text":"我们都觉得不太好","label":2}',
  ],
])('items to classify line up with the rows of %s', (name, content) =>
  expect(
    readItems(name, Buffer.from(content), MANIFEST).map(({ id, text, gold }) =>
      [id, text, gold[''] ?? ''].join(),
    ),
  ).toEqual(['1,这家餐厅的菜很好吃,1', '2,,', '3,我们都觉得不太好,2']),
);

test('a file reads the same as an editor or a spreadsheet saves it', () => {
  expect(outline(passagesOf(MANDOKU.replaceAll('\n', '  \r\n')))).toEqual(
    outline(passagesOf(MANDOKU)),
  );
  expect(outline(passagesOf('sep=;\r\nID;TEXT\r\n1;子曰學而\r\n', 'a.csv'))).toEqual(['子曰學而']);
  expect(outline(passagesOf('{"text":"子曰"}\r{"text":"學而"}', 'a.jsonl'))).toEqual([
    '子曰',
    '學而',
  ]);
});

test('a line broken out of respect runs on in plain text too', () =>
  expect(outline(passagesOf('臣等謹奉\n聖旨校定此書凡三十卷\n國朝之制也'))).toEqual([
    '臣等謹奉聖旨校定此書凡三十卷',
    '國朝之制也',
  ]));

test('a streamed book is the same book, even where its Chinese begins late', () => {
  const preface = 'A line (with a note) of the preface.\n'.repeat(300);
  const file = openSource('a.txt', Buffer.from(preface + '天地（注曰玄也）玄黃\n'.repeat(300)));
  const { opening, paragraphs } = streamBook(file);
  const { passages } = readBook([file]);
  expect([...paragraphs].flat()).toEqual(passages);
  expect(opening.passages.length).toBeLessThan(passages.length);
  expect(() => streamBook(openSource('a.txt', Buffer.from(preface)))).toThrow('no Han characters');
});
