// How the exports print what the scholar has emended and recorded.
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { startEngine } from '../support/engine';
import { rewrite } from '../support/writing';

async function opened(text) {
  const engine = await startEngine();
  const id = await engine.open(text, '書.txt', { lines: 'paragraphs', encoding: 'UTF-8' });
  const printed = async (to, layout = {}) => {
    const all = { ...PLAIN_LAYOUT, ...layout };
    return Buffer.from(
      (await engine.api.exportText(id, to, FULL_STYLE, all, false)).bytes,
    ).toString();
  };
  return { ...engine, id, printed };
}

const LINE = '客乘舟夜渡，（風疾也，甚可畏。）日暮乃止。';

test('the 校勘記 of a paragraph and its notes are in reading order', async () => {
  const { emend, own } = await opened(LINE);
  await emend('暮', '晚', '乙。');
  await emend('疾', '急', '甲。');
  expect(await own()).toBe(
    '客乘舟夜渡，（風（疾）〔急〕也〔一〕，甚可畏。）日（暮）〔晚〕乃止〔二〕。\n\n校勘記\n〔一〕風急也　甲。\n〔二〕日晚乃止　乙。\n',
  );
});

test.each([
  ['風疾也', '（（風疾也）甚可畏〔一〕。）', '甚可畏'],
  ['風疾也甚可畏', '（風疾也甚可畏）〔一〕', '風疾也甚可畏'],
])('deleting %s of a note leaves a lemma, and no stray mark', async (words, note, lemma) => {
  for (const isDecided of [false, true]) {
    const engine = await opened(isDecided ? LINE.replace('也，', '也') : LINE);
    if (isDecided) await engine.mark('風疾也', '，');
    await engine.emend(words, '', '衍。');
    expect(await engine.own()).toBe(
      `客乘舟夜渡，${note}日暮乃止。\n\n校勘記\n〔一〕${lemma}　衍。\n`,
    );
    expect(await engine.printed('html', { emendations: 'made' })).toContain(`<b>${lemma}</b>`);
  }
});

test('an emendation whose two sides have become the same is printed once', async () => {
  const { api, id, emend, printed } = await opened('皇后在前，群臣在後，天隂而陰雨。');
  await emend('皇后', '皇後', '「後」原作「后」。');
  await emend('在後', '在后');
  await emend('而陰', '而隂');
  await api.regularise(id, [['隂', '陰']]);
  expect(await printed('txt', { simplified: true })).toBe(
    '皇后在前〔一〕，群臣（在後）〔在后〕，天阴而阴雨。\n\n校勘记\n〔一〕皇后在前　「後」原作「后」。\n',
  );
  expect(await printed('txt')).toContain('天陰而陰雨');
  expect(await printed('html')).toContain('天陰而陰雨');
  expect(await printed('tei')).toContain('天陰而陰雨');
});

const variant = (from, to, text, more = {}) => {
  const readings = [{ text, kind: 'change', sigla: ['宋'] }];
  const stored = { kind: 'variant', collation: '', readings, ...more };
  return { ...stored, from, to, stored };
};

test('TEI keeps to parallel segmentation where variants cross, and its ids are names', async () => {
  const across = variant(6, 8, '丙');
  const remarks = [
    [variant(0, 3, '甲'), variant(2, 5, '乙'), { ...across, unfinished: true }],
    [{ ...across, from: 0, to: 1 }],
  ];
  const xml = String(
    await rewrite(
      'a.txt',
      '客乘舟夜渡風雨至\n日暮乃止&U+2A6D6;也',
      (proof) => ({ ...proof, remarks: remarks[proof.index] }),
      { to: 'tei' },
      { lines: 'paragraphs' },
    ),
  );
  new SaxesParser().write(xml).close();
  expect(xml).not.toMatch(/<app[^>]* from=/);
  const body = xml.slice(xml.indexOf('<body>'));
  expect(body.replace(/<rdg.*?<\/rdg>|<.*?>|\n/g, '')).toBe('客乘舟夜渡風雨至日暮乃止〓也');
  expect(body).toContain(
    '<app xml:id="app2-2" prev="#app2-1"><lem wit="#base">日</lem><rdg wit="#宋" type="change">丙</rdg></app>',
  );
  for (const [, id] of xml.matchAll(/xml:id="(.*?)"/g)) expect(id).toMatch(/^\p{L}[\p{L}\w.-]*$/u);
  for (const [, id] of xml.matchAll(/[" ]#([^" ]+)/g)) expect(xml).toContain(`xml:id="${id}"`);
});
