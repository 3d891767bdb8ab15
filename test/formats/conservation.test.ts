// Every Han character of a source is in its text, or is counted with the reason why not.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scan, textOf } from '../../core/text/pieces';
import { Account } from '../../formats/read/conservation';
import { openSource, readBook } from '../../formats/source';
import { docx, epub, run, tei, xlsx } from '../support/documents';
import { SOAK } from '../support/files';

const hanIn = (text) => text.match(/\p{sc=Han}/gu) ?? [];
const sumOf = (counts) => Object.values<number>(counts).reduce((sum, count) => sum + count, 0);
const hanOf = ({ passages }) =>
  passages.flatMap(({ units, gaps }) =>
    hanIn(units.join('') + [...gaps.values()].map((gap) => gap.trailing + gap.between).join('')),
  );

const field = (code) =>
  `<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>${code}</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`;
const HTML = [
  ...[
    'T',
    '<b>T</b>',
    '<x-y a="A">T</x-y>',
    '<sup>T</sup>',
    '<a href="#n">T</a>',
    '<small>T</small>',
  ],
  ...['<ruby>T<rt>A</rt></ruby>', '<!--A-->', '<del>A</del>', '<i hidden="">A</i>', '</p><p>'],
];

/** In a piece of markup, T stands for words of the text, and A for words that the format sets aside. */
const FORMATS = {
  'a.txt': [['T', '\n', '（T）', '[1]', '　', '〔T〕', '（', '\n\n'], (body) => body],
  'mandoku.txt': [
    ['T', '¶\n', '(T/T)', '\n# A\n', '<md:A>', '\n** T\n', '　　'],
    (body) => `<pb:KR_1>¶\n${body}`,
  ],
  'a.md': [
    [
      'T',
      '\n\n',
      '**T**',
      '[T](A)',
      '![A](x)',
      '[[T]]',
      '[[A|T]]',
      '<u>T</u>',
      '\n\n<div>T</div>\n\n',
      '\n\n    T\n\n',
      '\n\n```\nA\n```\n\n',
      '\n\n[^1]: T\n\n',
      '[^1] ',
      ' | ',
    ],
    (body) => body,
  ],
  'a.wiki': [
    [
      'T',
      '\n',
      '{{x|T}}',
      '{{x|red|T|T}}',
      '{{x|text=T}}',
      '{{x|{{y|T}}}}',
      '{{*|1=T}}',
      '{{A|T}}',
      '{{ruby|T|A}}',
      '{{header|notes=A}}',
      '<nowiki>T</nowiki>',
      '<ref>T</ref>',
      '[[A|T]]',
      '[http://a.b T]',
      '[[Category:A]]',
      '<!--A-->',
      '\n==T==\n',
    ],
    (body) => body,
  ],
  'a.html': [HTML, (body) => `<p>${body}</p>`],
  'a.epub': [HTML, (body) => epub(`<p>${body}</p>`)],
  'a.xml': [
    [
      'T',
      '<x>T</x>',
      '<note place="foot">T</note>',
      '<seg type="dharani">T</seg>',
      '<app><lem>T</lem><rdg>A</rdg></app>',
      '<hi rend="A">T</hi>',
      '<figure><head>T</head></figure>',
      '<tt><t xml:lang="sa">a</t><t>T</t></tt>',
      '<yin><zi>T</zi><sg>T</sg></yin>',
      '</p><p>',
    ],
    (body) => tei(`<p>${body}</p>`).replace('心經', ''),
  ],
  'a.docx': [
    [
      run('T'),
      `<w:sdt><w:sdtContent>${run('T')}</w:sdtContent></w:sdt>`,
      field('EQ \\* jc2 \\o\\ad(\\s\\up 9(A),T)'),
      field('EQ \\o\\ac(○,T)'),
      field('XE "A"'),
      `<w:r><w:ruby><w:rt>${run('A')}</w:rt><w:rubyBase>${run('T')}</w:rubyBase></w:ruby></w:r>`,
      `<w:r><w:pict><w:txbxContent><w:p>${run('T')}</w:p></w:txbxContent></w:pict></w:r>`,
      run('A', '<w:rPr><w:vanish/></w:rPr>'),
      run('T', '<w:rPr><w:sz w:val="12"/></w:rPr>'),
      '</w:p><w:p>',
    ],
    (body) => docx(`<w:p>${body.replace(/^文/, run('文'))}</w:p>`),
  ],
  'a.jsonl': [['T', '\\n', '","id":"A"}\n{"text":"'], (body) => `{"text":"${body}"}`],
  'a.json': [['T', '","id":"A"},{"text":"'], (body) => `[{"text":"${body}"}]`],
  'a.csv': [['T', ',A\n'], (body) => `text,id\n${body},\n`],
  'a.xlsx': [['T', '\n'], (body) => xlsx([['text'], [body]])],
};

test.each(Object.keys(FORMATS))('%s keeps each word of its text, and counts the others', (name) => {
  const [markup, wrap] = FORMATS[name];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...markup), { maxLength: 16 }), (parts: string[]) => {
      const words = { T: ['文'], A: [] };
      let used = 0;
      const body = `文${parts.join('')}`.replace(/(?<![A-Za-z])[TA]+(?![A-Za-z])/g, (slots) =>
        [...slots, ...slots]
          .sort((a, b) => slots.indexOf(a) - slots.indexOf(b))
          .map(
            (slot) => (words[slot].push(String.fromCodePoint(0x5000 + used++)), words[slot].at(-1)),
          )
          .join(''),
      );
      const book = readBook([openSource(name, Buffer.from(wrap(body)), { encoding: 'UTF-8' })]);
      expect(hanOf(book).sort()).toEqual(words.T.sort());
      expect(sumOf(book.setAside)).toBe(words.A.length);
    }),
    { numRuns: SOAK ? 20_000 : 60 },
  );
});

test('words that a reader passes over are put back where they stood', () => {
  const source = '天地<玄黃>宇宙\n洪荒\n#日月';
  const account = new Account(source);
  account.setAside('header', { start: source.indexOf('#'), end: source.length });
  const pieces = [0, 6].flatMap((start) => scan(source, { start, end: start + 2 }));
  const { paragraphs, setAside } = account.conserved([{ kind: 'paragraph', pieces }]);
  expect(
    paragraphs.map((one) => one.pieces.map((piece) => textOf(source, piece)).join('')),
  ).toEqual(['天地玄黃宇宙', '洪荒']);
  expect(setAside).toEqual({ header: 2 });
});

const unpacked = (path) =>
  path.endsWith('.xz')
    ? execFileSync('xz', ['-dc', path], { maxBuffer: 2 ** 28 })
    : readFileSync(path);

const DATA = join(__dirname, '..', '..', '..', 'shared', 'data');

test.skipIf(!existsSync(DATA))('every real book adds up', { timeout: 300_000 }, () => {
  const names = (readdirSync(DATA, { recursive: true }) as string[]).filter(
    (name) => /\.(txt|xml)(\.xz)?$/.test(name) && !/sentiment|header|tables/.test(name),
  );
  expect(names.length).toBeGreaterThan(30);
  for (const name of names) {
    const file = openSource(name.replace(/\.xz$/, ''), unpacked(join(DATA, name)));
    const book = readBook([file]);
    const spelt = file.source.replace(/&#x(\w+);/g, (_, code) =>
      String.fromCodePoint(parseInt(code, 16)),
    );
    expect(hanOf(book).length + sumOf(book.setAside), name).toBe(hanIn(spelt).length);
    if (file.format !== 'tei') expect(sumOf(book.setAside), name).toBeLessThan(200);
  }
});
