import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { sourceMarksAt } from '../../core/marks/proof';
import { tei, unzipped } from '../support/documents';
import { records } from '../support/files';
import { outline, passageOf, passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

/** Gives the first passage the marks of this text. */
const marking =
  (text, remarks = []) =>
  (proof) => {
    const marked = passageOf(text);
    const decisions = new Map(
      [...marked.gaps.keys()].map((gap) => [
        gap,
        { marks: sourceMarksAt(marked, gap).map((placed) => ({ ...placed, origin: 'scholar' })) },
      ]),
    );
    return proof.index > 0
      ? proof
      : { ...proof, decisions, remarks: remarks.map((remark) => ({ ...remark, stored: remark })) };
  };

test.each([
  ['a.txt', '子曰(注文/也)學而', '子曰：(注文/也)「學而。」'],
  ['a.txt', '子曰¶\n<pb:KR_1-1b>¶\n學而¶\n', '子曰：¶\n<pb:KR_1-1b>¶\n「學而。」¶\n'],
  ['a.txt', '子曰（之）〔學〕而', '子曰：「（之）〔學〕而。」'],
  ['a.md', '子曰**學而**', '子曰：「**學而**。」'],
  [
    'a.xml',
    tei('<p><hi>子曰</hi><lb/>學<g ref="#a">而</g></p>'),
    tei('<p><hi>子曰：</hi><lb/>「學<g ref="#a">而</g>。」</p>'),
  ],
])('marks stand beside their units in %s: %$', async (name, source, expected) =>
  expect(String(await rewrite(name, source, marking('子曰：「學而。」')))).toBe(expected),
);

test.each([
  [{ marks: 'all', quotes: 'curly' }, '子曰：“學而。”'],
  [{ marks: 'stops', quotes: 'corner' }, '子曰：學而。'],
  [{ marks: 'judou', quotes: 'corner' }, '子曰。學而。'],
])('in the style %o', async (style, expected) =>
  expect(String(await rewrite('a.txt', '子曰學而', marking('子曰：「學而。」'), { style }))).toBe(
    expected,
  ),
);

const REMARKS = [
  { kind: 'underline', line: 'name', from: 0, to: 2 },
  { kind: 'underline', line: 'title', from: 3, to: 4 },
  { kind: 'emendation', reading: '云', replaced: '雲', collation: '據<宋>本改。', from: 4, to: 5 },
  { kind: 'comment', text: '<script>&', query: true, from: 5, to: 7 },
];
const edition = (to, more = {}) =>
  rewrite('書.txt', '孔子讀詩云（注文也）善哉', marking('孔子讀詩云：「善哉！」', REMARKS), {
    to,
    ...more,
  });

test('plain text shows underlines, emendations and the collation', async () =>
  expect(String(await edition('txt'))).toBe(
    '＿孔子＿讀《詩》（雲）〔云〕〔一〕：（注文也）「善哉！」\n\n校勘記\n〔一〕孔子讀詩云　據<宋>本改。\n',
  ));

test('TEI says who is responsible, and can be read again', async () => {
  const xml = String(await edition('tei'));
  expect(xml).toContain('<choice><sic>雲</sic><corr resp="#scholar">云</corr></choice>');
  expect(xml).toContain('<pc resp="#scholar" cert="1">！</pc>');
  expect(outline(passagesOf(xml, 'a.xml'))).toEqual(['孔子讀詩云善哉', '+注文也']);
});

test("HTML keeps the scholar's words as text", async () => {
  const html = String(await edition('html', { layout: { comments: true } }));
  expect(html).toContain('［※疑：&lt;script&gt;&amp;］');
  expect(html).not.toMatch(/<script|<宋>|https?:/);
});

test('DOCX has columns, both underlines, comments, and the collation in either place', async () => {
  const parts = async (collation) =>
    Object.fromEntries(
      Object.entries(
        unzipped(await edition('docx', { layout: { vertical: true, collation, comments: true } })),
      ).map(([name, part]) => [name, String(part)]),
    );
  const [foot, end] = [await parts('footnotes'), await parts('endnotes')];
  for (const wanted of ['tbRl', '<w:u w:val="wave"', '<w:u w:val="single"', 'w:footnoteReference'])
    expect(foot['word/document.xml']).toContain(wanted);
  expect(foot['word/footnotes.xml']).toContain('據&lt;宋&gt;本改。');
  expect(foot['word/comments.xml']).toContain('疑：&lt;script&gt;&amp;');
  expect(end['word/document.xml']).toMatch(/校勘記.*〔一〕.*孔子讀詩云.*據/);
});

test('a character beyond the text’s font names the face that Windows has for it', async () => {
  const written = (to) => rewrite('a.txt', '說𠀀與𰀀', (proof) => proof, { to });
  expect(String(unzipped(await written('docx'))['word/document.xml'])).toMatch(
    /eastAsia="PMingLiU-ExtB"[^與]*𠀀.*eastAsia="SimSun-ExtG"[^與]*𰀀/u,
  );
  expect(String(await written('html'))).toMatch(/PMingLiU, .*'PMingLiU-ExtB'.*'SimSun-ExtG'/);
});

test('JSONL counts code points, and places a note in its parent', async () =>
  expect(
    records(
      await rewrite('a.txt', '𠀀⿰氵每（注文也）曰', marking('𠀀⿰氵每，曰'), { to: 'jsonl' }),
    ),
  ).toMatchObject([
    { text: '𠀀⿰氵每曰', parent: null, marks: [{ at: 4, mark: '，' }] },
    { kind: 'note', parent: { id: 0, at: 4 } },
  ]));

test('no CSV cell is a formula', async () =>
  expect(
    String(await rewrite('=a.txt', '=SUM(A1)文', (proof) => proof, { to: 'csv' })),
  ).not.toMatch(/(^|,)"?=/m));

test('output takes the encoding asked for or declared, and never loses a character', async () => {
  const plain = (source, outputEncoding) =>
    rewrite('a.txt', source, (proof) => proof, { outputEncoding });
  expect(await plain('學而', 'Big5')).toEqual(iconv.encode('學而', 'Big5'));
  await expect(plain('學𠀀', 'Big5')).rejects.toThrow(
    'a.txt: Big5 cannot hold the character 𠀀 (U+20000)',
  );
  const declared = iconv.encode(tei('<p>學而</p>').replace('UTF-8', 'GB18030'), 'GB18030');
  expect(await rewrite('a.xml', declared, (proof) => proof)).toEqual(declared);
});
