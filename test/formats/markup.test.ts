// Words, notes and marks that a source holds in its markup.
import { expect, test } from 'vitest';
import { givensOf } from '../../core/marks/givens';
import { addressOf } from '../../core/text/address';
import { TABLES_ALONE } from '../../core/text/folding';
import { openSource } from '../../formats/source';
import { docx, epub, para, run, tei } from '../support/documents';
import { startEngine } from '../support/engine';
import { passagesOf } from '../support/notation';
import { rewrite } from '../support/writing';

const size = (points) => `<w:rPr><w:sz w:val="${2 * points}"/></w:rPr>`;
const calling = (kind, id) => `<w:r><w:${kind}Reference w:id="${id}"/></w:r>`;
const notes = (kind, ...texts) => ({
  [`word/${kind}s.xml`]: Buffer.from(
    `<w:${kind}s>${texts.map((text, id) => `<w:${kind} w:id="${id}">${para(text)}</w:${kind}>`).join('')}</w:${kind}s>`,
  ),
});
const ruby = (base) =>
  `<w:r><w:ruby><w:rt>${run('ㄉㄧˋ')}</w:rt><w:rubyBase>${run(base)}</w:rubyBase></w:ruby></w:r>`;
const eq = (...codes) =>
  `<w:r><w:fldChar w:fldCharType="begin"/></w:r>${codes.map((code) => `<w:r><w:instrText>${code}</w:instrText></w:r>`).join('')}<w:r><w:fldChar w:fldCharType="end"/></w:r>`;

const asText = async (name, content) =>
  String(await rewrite(name, content, (proof) => proof, { to: 'txt' })).trim();

test.each([
  // Footnotes and endnotes are notes at their places.
  [
    'a.md',
    '天地[^甲]玄黃[^b]\n\n[^b]: 色也\n[^甲]: 兩儀\n[^c]: 無所屬',
    '天地（兩儀）玄黃（色也）\n無所屬',
  ],
  [
    'a.docx',
    docx(
      `<w:p>${run('天地') + calling('footnote', 1) + run('玄黃') + calling('endnote', 0)}</w:p>`,
      { ...notes('footnote', '', '兩儀'), ...notes('endnote', '色也') },
    ),
    '天地（兩儀）玄黃（色也）',
  ],
  [
    'a.html',
    '<p>天地<sup><a id="r" href="#n">[1]</a></sup>玄黃</p><p><a id="n" href="#r">[1]</a> 兩儀</p>',
    '天地（兩儀）玄黃',
  ],
  [
    'a.epub',
    epub('<p>天地<a href="頁8.xhtml#n">〔一〕</a>玄黃</p>', '<aside id="n"><p>兩儀</p></aside>'),
    '天地（兩儀）玄黃',
  ],
  ['a.html', '<p>見<a href="#n">下篇</a>也</p><p id="n">宇宙洪荒。</p>', '見下篇也\n宇宙洪荒。'],
  ['a.xml', tei('<p>天地<note place="foot">兩儀</note>玄黃</p>'), '天地（兩儀）玄黃'],
  ['a.md', '天地^[兩儀]玄黃', '天地（兩儀）玄黃'],
  // Commentary is told by its small type.
  ['a.xml', tei('<p>天地<hi rend="small">兩儀</hi>玄黃</p>'), '天地（兩儀）玄黃'],
  [
    'a.docx',
    docx(
      `<w:p>${run('天地') + run('兩儀', '<w:rPr><w:vertAlign w:val="subscript"/></w:rPr>') + run('玄黃')}</w:p>`,
    ),
    '天地（兩儀）玄黃',
  ],
  [
    'a.html',
    '<style>p .a, i{font-size: 9pt}</style><p>天地<b class="x a">兩儀也</b>玄黃',
    '天地（兩儀也）玄黃',
  ],
  ['a.html', '<p>天地<font size="-1">兩儀也</font>玄黃', '天地（兩儀也）玄黃'],
  ['a.html', '<p><b style="font-size:2em">天</b>地玄黃宇宙', '天地玄黃宇宙'],
  [
    'a.docx',
    docx(
      `<w:p>${run('天地', size(14)) + run('兩儀', size(9)) + run('也', size(9)) + run('玄黃', size(14))}</w:p>`,
    ),
    '天地（兩儀也）玄黃',
  ],
  [
    'a.docx',
    docx(`<w:p>${run('天地', size(14)) + run('玄', size(9)) + run('黃', size(14))}</w:p>`),
    '天地玄黃',
  ],
  [
    'a.wiki',
    '天地{{*s}}兩儀{{*e}}玄黃<span class="variant-tooltip">一作元</span>',
    '天地（兩儀）玄黃（一作元）',
  ],
  ['a.wiki', '{{參|天子|一作天王}}狩於河陽', '天子（一作天王）狩於河陽'],
  // Words and marks that are held as markup.
  [
    'a.docx',
    docx(
      `<w:p>${run('天') + eq('EQ \\* jc2 \\* "Font:標楷', '體" \\o\\ad(\\s\\up 9(dì),', '地)') + run('玄黃')}</w:p>`,
    ),
    '天地玄黃',
  ],
  [
    'a.docx',
    docx(para('天地', '<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>') + para('玄黃')),
    '天地玄黃',
  ],
  ['a.wiki', '國有-{zh-cn:后;zh-tw:後}-患', '國有後患'],
  ['a.wiki', '国有-{zh-tw:後;zh-cn:后}-患', '国有后患'],
  ['a.xml', tei('<p>天地<c n="，"/>玄黃<c n="。"/></p>'), '天地，玄黃。'],
  ['a.xml', '<p xmlns="http://www.tei-c.org/ns/1.0">天地玄黃</p>', '天地玄黃'],
])('%s %#', async (name, content, wanted) => expect(await asText(name, content)).toBe(wanted));

test.each([
  ['天地[12]玄①黃（3）宇[一]宙', '天 地 玄 黃 宇 宙'],
  ['不[二]亦說[一]乎', '不[二] 亦 說[一] 乎'],
  ['習[レ]之', '習[レ] 之'],
])('the signs in %s are no words, and are still printed', async (text, units) => {
  expect(
    passagesOf(text)
      .flatMap((one) => one.units)
      .join(' '),
  ).toBe(units);
  expect(await asText('a.txt', text)).toBe(text);
});

test('a radical is the character that it looks like', () =>
  expect([...'⽔⼭⻑⺠'].map(TABLES_ALONE.standardOf).join('')).toBe('水山長民'));

test.each([
  [
    'a.md',
    '勸學篇第一\n\n君子曰：學不可以已。\n\n修身篇第二\n\n見善，必以自存也。',
    ['勸學篇第一', '修身篇第二'],
  ],
  [
    'a.wiki',
    '{{SKQS header}}<poem>{{SK anchor|告子上}}\n告子曰性猶杞柳也義猶桮棬也以人性為仁義猶以杞柳為桮棬</poem>',
    ['告子上'],
  ],
])('the titles of %s are headings', (name, content, titles) =>
  expect(
    passagesOf(content, name).flatMap(({ kind, units }) =>
      kind === 'heading' ? units.join('') : [],
    ),
  ).toEqual(titles),
);

const stopEverywhere = (proof) => ({
  ...proof,
  decisions: new Map(
    givensOf(proof.passage, new Map(), 'keep').flatMap(({ stop }, gap) =>
      gap > 0 && stop === 'open' ? [[gap, { marks: [{ mark: '；', origin: 'model' }] }]] : [],
    ),
  ),
});

test.each([
  ['a.md', '見[[孔子世家]]又[[頁|史記]]', '見；[[孔子世家]]；又；[[頁|史；記]]；'],
  ['a.md', '# 題\n\n[^1]: 兩儀也\n\n天[^1]地\n\n玄', '[^1]: 兩；儀；也；\n\n天；[^1]地；\n\n玄；'],
  ['a.wiki', '見{{w|贛州}}也', '見；{{w|贛州}}；也；'],
  [
    'a.xml',
    tei('<p>曰<seg type="dharani">揭帝揭帝</seg>也</p>'),
    '曰；<seg type="dharani">揭帝揭帝；</seg>也；',
  ],
  [
    'a.docx',
    docx(`<w:p>${ruby('天') + ruby('地') + run('玄')}</w:p>`),
    '天</w:t></w:r></w:rubyBase></w:ruby><w:t>；</w:t></w:r><w:r><w:ruby>',
  ],
])('marks keep out of the markup of %s %#', async (name, content, wanted) =>
  expect(openSource(name, await rewrite(name, content, stopEverywhere)).source).toContain(wanted),
);

test('a humble 臣 with a name reads inline, and a gloss that begins with 臣 is a note', () =>
  expect(passagesOf('○（臣召南）按此文也僕（臣也）在下').map(({ kind }) => kind)).toEqual([
    'paragraph',
    'note',
  ]));

test('a leaf that begins with a note is shown before it', async () => {
  const source = '<pb:KR_1-1a>¶\n天地玄黃宇宙洪荒¶\n<pb:KR_1-1b>¶\n(注文/在此)日月盈昃¶\n';
  const layout = { vertical: false, collation: 'endnotes', leaves: true };
  const html = String(await rewrite('a.txt', source, (proof) => proof, { to: 'html', layout }));
  expect(html).toContain('[1-1b]</span><small>注文在此');
});

test('TeX is refused by name', () =>
  expect(() => passagesOf('\\documentclass{book}\n天地玄黃', '書.txt')).toThrow(
    '書.txt: it is TeX',
  ));

test('the scholar can punctuate a dhāraṇī, and is told what the text lacks', async () => {
  const engine = await startEngine();
  const id = await engine.open(tei('<p type="dharani">揭帝揭帝般羅揭帝</p>'), '咒.xml');
  await engine.run({
    type: 'mark',
    at: addressOf(engine.state().blocks[0].passages[0], 2),
    mark: '，',
  });
  expect(await engine.text(id)).toMatch(/^揭帝，揭帝般羅揭帝/);
  const notice = { values: [{ code: '{0} in headers', values: [2] }] };
  expect(engine.events.find(({ kind }) => kind === 'opened').opened.setAside).toMatchObject(notice);
  const [copy] = await engine.api.addBooks([await engine.api.exportData(id, 'book', {})], {});
  expect((await engine.exported(copy, 'txt')).setAside).toMatchObject(notice);
});

test.each(['docx', 'html'])('Judou’s own %s gives its notes back', async (to) => {
  const text = '天地（兩儀之謂也）玄黃（色）宇宙洪荒';
  const bytes = await rewrite('a.txt', text, (proof) => proof, { to });
  expect(await asText(`a.${to}`, bytes)).toContain(text);
});
