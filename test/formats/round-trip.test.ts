// The round-trip law, on made-up files of every format and on damaged ones.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../core/messages/refusal';
import { openSource } from '../../formats/source';
import { docx, epub, run, tei, xlsx, unzipped } from '../support/documents';
import { MANDOKU, SOAK } from '../support/files';
import { passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

const RUNS = SOAK ? {} : { numRuns: 60 };

/** No made-up source holds these, so they can be told from its own marks. */
const OURS = /[；《》]/g;
const placed = (marks) => Array.from(marks, (mark) => ({ mark, origin: 'model', confidence: 1 }));

/** Marks every gap that is free, as densely as any model could. */
function markEverywhere(proof) {
  const { units, gaps } = proof.passage;
  const free = Array.from({ length: units.length + 1 }, (_, gap) => gap).filter(
    (gap) => !gaps.get(gap)?.sealed && !gaps.get(gap)?.marks.length,
  );
  return {
    ...proof,
    decisions: new Map(
      free.map((gap) => [
        gap,
        { marks: placed(gap === 0 ? '《' : gap === units.length ? '》；' : '》；《') },
      ]),
    ),
  };
}

const UNITS = [
  '天',
  '地玄黃',
  '宇宙洪荒日月',
  '𠀀',
  '葛\u{e0100}',
  '⿰氵每',
  '\ue000',
  '\uf900',
  '□',
  'abc',
  'かな',
  '㆑',
  '[木*目]',
  '○',
  'ᠮᠠᠨ',
  '3.14',
  '　',
  ' ',
  '，',
  '。',
  ',',
  '「',
  '」',
  '（',
  '）',
  '【',
  '】',
  '〔',
  '〕',
  '(',
  ')',
];
const text = (...more) =>
  fc.array(fc.constantFrom(...UNITS, ...more), { maxLength: 40 }).map((parts) => parts.join(''));
const some = (arbitrary, separator = '') =>
  fc.array(arbitrary, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(separator));
const ENTITIES = ['&amp;', '&#x2000B;'];

const page = some(
  text(
    ...ENTITIES,
    '&nbsp;',
    '\n',
    '<b>粗</b>',
    '<br/>',
    '<small>注文也</small>',
    '<!--評-->',
    '<img alt="圖"/>',
    '<a title="題">鏈</a>',
  ).map((body) => `<p>文${body}</p>`),
);

const FILES = {
  'a.html': page.map((body) => `<title>題</title><style>p{font:楷}</style>${body}`),
  'a.epub': fc.array(page, { minLength: 1, maxLength: 2 }).map((pages) => epub(...pages)),
  'a.wiki': text(
    '\n',
    '\n== 題 ==\n',
    '\n:',
    '{{*|注文也}}',
    '{{他|甲=乙}}',
    '[[韓愈]]',
    '[[韓愈|韓子]]',
    '-{云}-',
    "'''粗'''",
    '<ref>見某書</ref>',
  ).map((body) => `文${body}`),
  'a.json': fc
    .array(text('\n', '"', '\\'), { minLength: 1, maxLength: 3 })
    .map((all) =>
      JSON.stringify([{ title: '題', paragraphs: all.map((body) => `文${body}`) }], null, 1),
    ),
  'a.xlsx': fc
    .array(text(...ENTITIES, '\n'), { minLength: 1, maxLength: 3 })
    .map((all) => xlsx([['id', 'text'], ...all.map((body, at) => ['甲', `文${at}${body}`])])),
  'plain.txt': text('\n', '\r\n', '\r', '\n\n', '\ufeff', '\t').map((body) => `\ufeff文${body}`),
  'mandoku.txt': text('¶\n', '¶\r\n', '(注/文)', '/', '<pb:KR_1-1a>', '&KR0001;', '\n** ').map(
    (body) => `#+TITLE: 書\n<pb:KR_1>¶\n文${body}`,
  ),
  'a.md': text('\n', '\n\n', '\n# ', '\n> ', '\n- ', '**粗**', '[鏈](址)', '\\*', '`碼`').map(
    (body) => `文\n\n${body}`,
  ),
  'a.xml': some(
    text(
      ...ENTITIES,
      '<lb/>',
      '\n',
      '<g ref="#a">𠀀</g>',
      '<note>注文也</note>',
      '<hi>重</hi>',
      '<gap/>',
      '<caesura/>',
      '<ruby><rb>傳</rb><rt>でん</rt></ruby>',
      '<!--評-->',
      '<![CDATA[字<]]>',
    ).map((body) => `<p>文${body}</p>`),
  ).map((body) => tei(body)),
  'a.jsonl': some(
    text('\n', '"', '\\').map((body) =>
      JSON.stringify({ id: '甲', text: `文${body}` }).replace('天', '\\u5929'),
    ),
    '\n',
  ),
  'a.csv': some(
    text('\n', '""').map((body) => `甲,"文${body}"`),
    '\r\n',
  ).map((rows) => `id,text\r\n${rows}`),
  'a.docx': some(
    some(text(...ENTITIES).map((body) => run(`文${body}`, '<w:rPr><w:b/></w:rPr>'))).map(
      (runs) => `<w:p>${runs}</w:p>`,
    ),
  ).map((body) => docx(body, { 'word/footnotes.xml': Buffer.from('<注/>') })),
};

const partsOf = (bytes) =>
  Object.entries(unzipped(bytes))
    .map(([name, part]) => name + String(part))
    .sort()
    .join();
const unitsOf = (name, content) =>
  passagesOf(content, name, { encoding: 'UTF-8' })
    .flatMap(({ units }) => units)
    // Whether kana ride with their character depends on the rest of the line.
    .flatMap((unit) => unit.split(/(?=[かな㆑])/))
    .sort();

test.each(Object.keys(FILES))('%s comes back exactly, and can still be read', (name) =>
  fc.assert(
    fc.asyncProperty(FILES[name], async (content: string) => {
      const result = await rewrite(name, content, markEverywhere, {}, { encoding: 'UTF-8' });
      const [before, after] =
        typeof content !== 'string'
          ? [partsOf(content), partsOf(result)]
          : [content, result.toString()];
      expect(after).toMatch(OURS);
      expect(after.replace(OURS, '')).toBe(before);
      if (name !== 'a.md') expect(unitsOf(name, result)).toEqual(unitsOf(name, content));
    }),
    RUNS,
  ),
);

const damage = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(6),
    fc.oneof(
      fc.uint8Array({ maxLength: 2 }),
      fc.constantFrom(...'<>&"\\\n¶(){}[],/*#').map((character) => Buffer.from(character)),
    ),
  ),
  { minLength: 1, maxLength: 4 },
);

test.each([...Object.keys(FILES), 'real.txt'])(
  'a damaged %s round-trips or is refused by name',
  (name) =>
    fc.assert(
      fc.asyncProperty(
        FILES[name] ?? fc.constant(MANDOKU),
        damage,
        async (content: string, cuts) => {
          let bytes = Buffer.from(content);
          for (const [at, length, added] of cuts)
            bytes = Buffer.concat([
              bytes.subarray(0, at % bytes.length),
              added,
              bytes.subarray((at % bytes.length) + length),
            ]);
          const result = await rewrite(name, bytes, markEverywhere).catch((error) => error);
          if (result instanceof Error)
            return void expect(result instanceof Refusal && result.message, result.stack).toMatch(
              name,
            );
          const sourceOf = (file, options?) =>
            openSource(name, file, options).source.replace(OURS, '');
          const encoding = name === 'a.html' ? openSource(name, bytes).encoding : 'UTF-8';
          expect(sourceOf(result, { encoding })).toBe(sourceOf(bytes));
        },
      ),
      RUNS,
    ),
);
