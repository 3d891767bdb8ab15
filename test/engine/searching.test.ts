import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../../core/edits/command';
import { inconsistencies } from '../../core/search/consistency';
import { TABLES_ALONE } from '../../core/text/folding';
import { startEngine } from '../support/engine';
import { stateOf, stretchIn } from '../support/notation';

const ALL = { all: true, exceptions: [] };

describe('the consistency check', () => {
  const listed = (state) => {
    const proofs = state.blocks.map((block) => block.proofs[0]);
    const keys = proofs.map(({ passage }) => TABLES_ALONE.keysOf(passage.units));
    return inconsistencies(proofs, keys).map(({ ways }) =>
      ways.map(({ text, count }) => text + count).join(' '),
    );
  };
  /** The lines that begin with ! are read and confirmed, and the rest only suggested. */
  function read(...lines) {
    let state = stateOf(lines.join('\n').replaceAll('!', ''), true);
    for (const [at, line] of lines.entries()) {
      if (!line.startsWith('!')) continue;
      const { first } = state.blocks[at];
      const seen = { from: 0, to: Infinity } as never;
      const made = outcomeOf(state, { type: 'accept', at: first, scope: 'passage', seen });
      state = state.trying(made as never);
    }
    return state;
  }

  test.each([
    [['!甲天子，之孝乙。', '!丙天子，之孝丁。', '!戊天子之孝己。'], ['天子，之孝2 天子之孝1']],
    [['!甲天子，之孝乙。', '戊天子之孝己。'], ['天子，之孝1 天子之孝1']],
    [['!甲天子，之孝乙。', '!戊天子、之孝己。'], ['天子，之孝1 天子、之孝1']],
    [['!甲禮，記之孝乙。', '!戊礼記之孝己。'], ['禮，記之孝1 禮記之孝1']],
    [['!甲讀《孝經》乙。', '!丙注孝經丁。', '!戊作《孝經問》己。'], ['《孝經》1 孝經1']],
    [['!甲《詩》云乙。', '!丙詩云丁。', '!戊詩己。'], ['《詩》云1 詩云1']],
    [['!甲「克己復禮」乙。', '!丙克己復禮丁。'], ['「克己復禮」1 克己復禮1']],
    [['!甲子曰：「學而乙。」', '!丙子曰：學而丁。'], ['子曰：「學而1 子曰：學而1']],
    [['!甲子曰：「學而乙。」', '!「丙子曰：『學而丁。』」'], []],
    [['!甲天子，之孝乙。', '!丙天子，之孝，丁。'], []],
    [['!甲子，之乙。', '!丙子之丁。'], []],
    [['甲天子，之孝乙。', '戊天子之孝己。'], []],
  ])('in %j lists %j', (lines, ways) => expect(listed(read(...lines))).toEqual(ways));

  test('takes a title that the scholar put around a selection as settled', () => {
    const state = read('甲讀孝經乙。', '丙注孝經丁。');
    const made = outcomeOf(state, { type: 'enclose', kind: 'title', ...stretchIn(state, '孝經') });
    expect(listed(state.trying(made as never))).toEqual(['《孝經》1 孝經1']);
  });

  test('takes the marks of a punctuated source as settled', () =>
    expect(listed(stateOf('甲天子，之孝乙。\n丙天子，之孝丁。\n戊天子之孝己。'))).toEqual([
      '天子，之孝2 天子之孝1',
    ]));

  test('puts the scholar’s own disagreements before commoner ones', () =>
    expect(
      listed(
        read('!遣使，入貢。', '遣使入貢。', '遣使入貢。', '!甲天子，之孝乙。', '!戊天子之孝己。'),
      ),
    ).toEqual(['天子，之孝1 天子之孝1', '遣使入貢2 遣使，入貢1']));
});

test('a search offers the marks inside a phrase, and none of its sentence’s', async () => {
  const { api, open } = await startEngine();
  const id = await open(
    '凡二十二章，是也。曰：「二十二章，非也。」此二十二章之文。讀《孝經》，注孝經，傳《孝經》。',
  );
  const ways = async (phrase) => (await api.concordance(id, phrase)).ways;
  expect(await ways('二十二章')).toEqual([{ text: '二十二章', count: 3 }]);
  expect(await ways('孝经')).toEqual([
    { text: '《孝经》', count: 2 },
    { text: '孝经', count: 1 },
  ]);
  expect(await ways('經注')).toEqual([{ text: '經，注', count: 1 }]);
});

test('Apply does what was typed, and says where that changed nothing', async () => {
  const { api, open, own } = await startEngine();
  const id = await open('讀《孝經》，注孝經，作《孝經問》。天子之孝也。');
  const apply = (phrase, typed) => api.applyChoice(id, phrase, typed, null, ALL);
  expect(await apply('孝經', '《孝經》')).toEqual({ changed: 1, unchanged: 1, skipped: 1 });
  expect(await apply('孝經', '《孝經》')).toEqual({ changed: 0, unchanged: 2, skipped: 1 });
  expect(await apply('孝經', '孝經')).toEqual({ changed: 2, unchanged: 1, skipped: 0 });
  expect(await apply('之孝', '，之·孝')).toEqual({ changed: 1, unchanged: 0, skipped: 0 });
  expect(await apply('之孝', '之孝')).toEqual({ changed: 1, unchanged: 0, skipped: 0 });
  await expect(apply('之孝', '「之孝')).rejects.toThrow('「 has no partner');
  expect(await own()).toBe('讀孝經，注孝經，作《孝經問》。天子，之孝也。\n');
});

test('a name is found in either script', async () => {
  const { api, open, run, over } = await startEngine();
  const id = await open('陸機與張華書。');
  await run({ type: 'underline', line: 'name', ...over('陸機') });
  const found = async (text) => (await api.nameIndex(id, text, 9)).entries.map((one) => one.text);
  expect(await Promise.all(['陆机', '机', '', '张'].map(found))).toEqual([
    ...[['陸機'], ['陸機'], ['陸機'], []],
  ]);
});
