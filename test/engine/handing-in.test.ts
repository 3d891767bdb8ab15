// What goes to a press and what stays at home, through the engine and the command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FULL_STYLE } from '../../core/marks/style';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { judou } from '../support/command';
import { unzipped } from '../support/documents';
import { startEngine } from '../support/engine';
import { scratch, upload } from '../support/files';

/** Every part of a Word document, or the whole of any other file. */
const contentOf = (bytes) =>
  bytes[0] === 0x50 ? Object.values(unzipped(bytes)).join('\n') : Buffer.from(bytes).toString();

const linesOf = (bytes) =>
  String(unzipped(bytes)['word/document.xml'])
    .replace(/<w:instrText.*?<\/w:instrText>/g, '')
    .replaceAll('</w:p>', '\n')
    .replace(/<[^>]*>/g, '')
    .trim()
    .split('\n');

async function start(text) {
  const engine = await startEngine();
  const id = await engine.open(text, '書.txt', { lines: 'paragraphs' });
  return {
    ...engine,
    id,
    comment: (words, text, query = false) =>
      engine.run({
        type: 'remark',
        ...engine.over(words),
        remark: { kind: 'comment', text, query },
      }),
    written: async (to, layout = {}) =>
      (await engine.api.exportText(id, to, FULL_STYLE, { ...PLAIN_LAYOUT, ...layout }, false))
        .bytes,
    command(...flags) {
      const file = join(scratch(), 'out.docx');
      const env = { ...process.env, JUDOU_HOME: engine.home };
      const { stderr } = judou(
        ['export', '--no-suggestions', '--to', 'docx', '-o', file, ...flags],
        { env },
      );
      return { bytes: readFileSync(file), said: stderr };
    },
  };
}

test('comments and queries leave only when asked for, and never as Judou’s', async () => {
  const { comment, emend, written, command } = await start('客乘丹夜渡（風疾也）風雨大至\n');
  await comment('夜渡', '問老師');
  await comment('風疾', '恐有誤', true);
  await emend('丹', '舟', '據宋本改');
  for (const to of ['docx', 'html', 'tei']) {
    const [usual, asked] = [await written(to), await written(to, { comments: true })].map(
      contentOf,
    );
    expect(usual).toContain('據宋本改');
    expect(usual).not.toMatch(/問老師|恐有誤|※/);
    expect(asked).toMatch(/問老師[^]*恐有誤/);
  }
  for (const to of ['same', 'txt', 'csv'])
    expect(contentOf(await written(to))).not.toMatch(/問老師|恐有誤/);

  const [usual, asked] = [command(), command('--comments')];
  expect(contentOf(usual.bytes)).not.toMatch(/問老師|恐有誤/);
  expect(usual.said).toContain('2 comments are left out; --comments');
  expect(contentOf(asked.bytes)).toMatch(/w:author="整理者".*問老師.*疑：恐有誤/);
  expect(contentOf(asked.bytes)).not.toMatch(/Judou|Un-named/);
});

test('the index has one entry for the spellings of a name, in the window and in Word', async () => {
  const engine = await start('蘇軾與王安石書。\n蘓軾曰，范鎮去矣。\n範鎮見蘇軾。\n甦軾至。\n');
  const { api, id, run, over, written, command } = engine;
  expect(command('--name-index').said).toContain('no name is underlined');
  for (const name of ['蘇軾', '王安石', '蘓軾', '范鎮', '範鎮', '甦軾'])
    await run({ type: 'underline', line: 'name', ...over(name) });
  await run({ type: 'underline', line: 'name', from: over('範鎮見').to, to: over('見蘇軾').to });
  const listed = async () =>
    (await api.nameIndex(id, '', 9)).entries.map(
      ({ text, others, count }) => `${[text, ...others]} ${count}`,
    );
  expect(await listed()).toEqual(['蘇軾,蘓軾 3', '王安石 1', '范鎮 1', '範鎮 1', '甦軾 1']);
  await api.pairForms(id, ['甦', '蘇'], true);
  expect((await listed())[0]).toBe('蘇軾,蘓軾,甦軾 4');
  expect((await api.namePlaces(id, '蘇軾', 9)).places.map(({ text }) => text).join()).toBe(
    '蘇軾,蘓軾,蘇軾,甦軾',
  );

  const { bytes } = command('--name-index');
  const lines = linesOf(bytes);
  expect(lines[3]).toBe('4　甦軾至。');
  expect(lines.slice(6)).toEqual([
    '王安石　1',
    '范鎮　2',
    '範鎮　3',
    '蘇軾（蘓軾、甦軾）　1, 2, 3, 4',
  ]);
  expect(contentOf(bytes).match(/XE &quot;蘇軾&quot;/g)).toHaveLength(4);
  expect(linesOf(await written('docx', { nameIndex: true, simplified: true })).slice(-2)).toEqual([
    expect.stringMatching(/^苏轼.*\s1, 2, 3, 4$/),
    '王安石　1',
  ]);
  expect(linesOf(await written('docx'))).toHaveLength(4);
});

test('the check finds what is open, and follows each repair', async () => {
  const TEXT =
    '客乘丹夜渡，風雨大至。舟人曰：「日暮乃止，登\ue000山。既而&KR0751;&KR0160;，[山*弇]𠀀⿰氵每𠀀，明旦。\n';
  const { api, id, comment, emend, run, after, state } = await start(TEXT);
  await comment('夜渡', '記之');
  await comment('風雨', '恐有誤', true);
  await api.addWitness(
    id,
    '宋本',
    [upload('宋.txt', TEXT.replace('丹', '舟').replace('暮', '晚'))],
    {},
  );
  const found = async () =>
    (
      await Promise.all(
        [api.unbalancedPairs, api.undecidedVariants, api.openQueries].map((ask) => ask(id, 1)),
      )
    ).map(({ total, places }) => [
      total,
      ...places.map(({ before, note }) => `${before.slice(-2)} ${note ?? ''}`),
    ]);
  const units = async () =>
    (await api.rareUnits(id)).map(({ unit, missing, count }) => `${unit} ${missing} ${count}`);
  expect(await found()).toEqual([
    [1, '人曰 '],
    [2, '乘丹 宋本：舟'],
    [1, '風雨 恐有誤'],
  ]);
  expect(await units()).toEqual([
    '\ue000 true 1',
    '&KR0751; true 1',
    '[山*弇] true 1',
    '𠀀 false 2',
    '⿰氵每 true 1',
  ]);
  expect((await api.unitPlaces(id, '𠀀', 9)).places.map(({ after }) => after[0])).toEqual([
    '⿰',
    '明',
  ]);

  await run({ type: 'side', kind: 'quote', side: 'closer', at: after('乃止') });
  await emend('丹', '舟', '據宋本改');
  await emend('\ue000', '嶺');
  await run({
    type: 'revise',
    span: state().spans.all.find((span) => 'query' in span && span.query),
    remark: null,
  });
  expect(await found()).toEqual([[0], [1, '日暮 宋本：晚'], [0]]);
  expect((await units()).join()).not.toContain('\ue000');
});
