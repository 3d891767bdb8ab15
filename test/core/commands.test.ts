// A case is the text before, the keys with the text that each is pressed on, and the text after.
import { expect, test } from 'vitest';
import { sentenceAround } from '../../core/edits/accepting';
import { applyChoice } from '../../core/edits/applying';
import { outcomeOf } from '../../core/edits/command';
import { FULL_STYLE } from '../../core/marks/style';
import { namesOf } from '../../core/marks/names';
import { plainText } from '../../core/marks/plain';
import { typeset } from '../../core/marks/typeset';
import { occurrences, phraseOf } from '../../core/search/concordance';
import { inconsistencies } from '../../core/search/consistency';
import { addressOf } from '../../core/text/address';
import { stateOf, stretchIn, suggested } from '../support/notation';

const KEYS = {
  Q: { type: 'enclose', kind: 'quote' },
  B: { type: 'enclose', kind: 'title' },
  U: { type: 'underline', line: 'name' },
  W: { type: 'underline', line: 'title' },
  E: { type: 'remark', remark: { kind: 'emendation', reading: '正', collation: '' } },
  T: { type: 'divide', how: 'note' },
  t: { type: 'divide', how: 'note', point: true },
  S: { type: 'divide', how: 'split', point: true },
  J: { type: 'divide', how: 'join', point: true },
  H: { type: 'divide', how: 'heading', point: true },
  '[': { type: 'side', kind: 'quote', side: 'opener', before: true },
  ']': { type: 'side', kind: 'quote', side: 'closer' },
  x: { type: 'delete', which: 'any' },
  X: { type: 'delete', which: 'pair' },
  0: { type: 'delete', which: 'stop' },
  '→': { type: 'move', step: 1, which: null },
  '←': { type: 'move', step: -1, which: null },
  '⇒': { type: 'move', step: 1, which: 'pair' },
  '⇐': { type: 'move', step: -1, which: 'pair' },
  _: { type: 'accept', scope: 'gap', seen: null },
};

const after = (state, patch) => state.after(state.editOf(patch)).state;

/** `Q乙丙` presses Q with 乙丙 selected, or the cursor after it. A last `!` agrees to replace. */
function pressed(state, keys) {
  for (const [key, ...rest] of keys.split(' ').map((press) => [...press])) {
    const { point, before, ...command } = KEYS[key] ?? { type: 'mark', mark: key };
    const { from, to } = stretchIn(state, rest.join('').replace('!', ''));
    const where = ['divide', 'enclose', 'underline', 'remark'].includes(command.type)
      ? { from: point ? to : from, to, replacing: rest.includes('!') }
      : { at: before ? from : to };
    const outcome = outcomeOf(state, { ...command, ...where });
    if (!('action' in outcome))
      return outcome.objection ?? `replaces ${outcome.obstacles.map(({ subject }) => subject)}`;
    state = after(state, outcome);
  }
  return state;
}

const printed = (state) =>
  typeof state === 'string'
    ? state
    : state.blocks
        .map(
          ({ proofs }) =>
            (proofs[0].passage.kind === 'heading' ? '#' : '') +
            plainText(typeset(proofs, FULL_STYLE)),
        )
        .join('\n') + '⚑'.repeat(state.pairs.flagged().length);

/** Long enough, and unlike enough, that no reader takes a line for a heading. */
const [A, B] = ['天地玄黃宇宙洪荒日月盈昃', '寒來暑往秋收冬藏閏餘成歲'];

test.each([
  ['學而時習之，不亦', '；之', '學而時習之；不亦'],
  ['曰：「學而」時', '。而', '曰：「學而。」時'],
  ['謂「學而」時', '。而', '謂「學而」。時'],
  ['曰「《詩》」', '：曰', '曰：「《詩》」'],
  ['曰：「學而。」', 'x曰', '曰「學而。」'],
  ['曰：「學而。」', 'X曰', '曰：學而。'],
  ['讀《詩》，經也', '0詩 0詩', '讀《詩》經也'],
  ['讀《詩》經也', '→詩', '讀《詩經》也'],
  ['讀《詩》經也', '←詩', 'noPlaceForMark'],
  ['讀《詩》，經也', '⇒詩', '讀《詩，經》也'],
  ['甲，乙。丙丁', '→甲', '甲乙。丙，丁'],
  ['「甲乙」「丙丁」', '←乙', '「甲」乙「丙丁」'],
  ['「甲乙」「丙丁」', '→乙', '「甲乙」丙「丁」'],
  ['曰：學而。', 'Q學而', '曰：「學而。」'],
  ['曰：「謂之仁也。」', 'Q仁', '曰：「謂之『仁』也。」'],
  // A pair that shares one end with a suggested one corrects it, unless that was accepted.
  ['有《八分歌》也', 'B八分', '有《八分》歌也'],
  ['有《八分》歌也', 'B八分歌', '有《八分歌》也'],
  ['曰：「謂之仁。」', 'Q仁', '曰：謂之「仁」。'],
  ['曰：「學而。習之。」', 'Q學而', '曰：「學而。」習之。'],
  ['曰：「謂之仁。」', '_曰 Q仁', '曰：「謂之『仁』。」'],
  ['曰：「學而。習之。」', '_曰 ]而', '曰：「學而。」習之。'],
  ['曰：「學而。」', 'X而', '曰：學而。'],
  ['學而，時習', 'X而', 'noPair'],
  // A closing quote steps over the stop beside it, and another stop keeps that side.
  ['謂「學而」。時', '⇒而', '謂「學而。」時'],
  ['謂「學而」。時', '⇒而 ？而', '謂「學而？」時'],
  ['謂「學而」。時', '⇒而 ⇒而', '謂「學而。時」'],
  ['曰：「學而。」時', '⇐而', '曰：「學而」。時'],
  // One side alone is flagged, though the model has a partner for it.
  ['曰：「學而。」', '[學', '曰：「學而。」⚑'],
  ['曰謂仁也', 'Q仁 Q謂仁也', '曰「謂『仁』也」'],
  ['曰：「詩云。」', 'B詩', '曰：「《詩》云。」'],
])('suggested %s, with %s, is %s', (before, keys, wanted) =>
  expect(printed(pressed(stateOf(before, true), keys))).toBe(wanted),
);

test.each([
  // One pair over two paragraphs, and pairs nested in it.
  [`${A}\n${B}`, '[洪 ]往', '天地玄黃宇宙「洪荒日月盈昃\n寒來暑往」秋收冬藏閏餘成歲'],
  [`${A}\n${B}`, '[洪 ]往 Q來', '天地玄黃宇宙「洪荒日月盈昃\n寒『來』暑往」秋收冬藏閏餘成歲'],
  [`${A}\n${B}`, '[洪 Q來 ]往', '天地玄黃宇宙「洪荒日月盈昃\n寒『來』暑往」秋收冬藏閏餘成歲'],
  [`${A}\n${B}`, 'Q洪…往 Q來 X往', `${A}\n寒「來」暑往秋收冬藏閏餘成歲`],
  [`${A}\n${B}`, '[洪', `天地玄黃宇宙「洪荒日月盈昃\n${B}⚑`],
  [`曰：「${A}。\n「${B}。」`, 'X歲', `曰：${A}。\n${B}。`],
  [`${A}\n${B}`, '[洪 Q寒來 ]往', '天地玄黃宇宙「洪荒日月盈昃\n『寒來』暑往」秋收冬藏閏餘成歲'],
  ['甲乙丙丁', '[甲 [丙 ]丙 ]丁', '「甲乙『丙』丁」'],
  // An opener at a paragraph's head takes up the quotation that it is in.
  [`${A}\n${B}`, 'Q洪…往 [寒', '天地玄黃宇宙「洪荒日月盈昃\n「寒來暑往」秋收冬藏閏餘成歲'],
  [`曰「${A}\n${B}」`, 'S宙 [寒', `曰「天地玄黃宇宙\n「洪荒日月盈昃\n「${B}」`],
  [`「${A}\n「${B}」`, '[寒 ]來', `「${A}\n「『寒來』暑往秋收冬藏閏餘成歲」`],
  [`「${A}\n「${B}」`, 'J寒', `「${A}${B}」`],
  [`「${A}\n「${B}」`, 'S宙', `「天地玄黃宇宙\n「洪荒日月盈昃\n「${B}」`],
  // An end goes over a paragraph's break.
  [`「${A}」\n${B}`, '⇒昃', `「${A}\n寒」來暑往秋收冬藏閏餘成歲`],
  [`「${A}\n「寒」來暑往秋收冬藏閏餘成歲`, '⇐寒', `「${A}」\n${B}`],
  [`天地玄黃宇宙洪荒日月盈「昃\n「${B}」`, '⇒盈', `${A}\n「${B}」`],
  // A note takes no half of a pair with it.
  ['曰：「天地玄黃」宇宙', 'T玄黃', '曰：「天地」（玄黃）宇宙'],
  ['曰：「天地玄黃」宇宙', 'T天地', '曰：（天地）「玄黃」宇宙'],
  ['曰：「天地玄黃」宇宙', 'T天地玄黃', '曰：（「天地玄黃」）宇宙'],
  ['「天地」玄「黃宇」宙', 'T地玄黃', '「天」（地玄黃）「宇」宙'],
  [`「${A}\n寒來」暑往秋收冬藏閏餘成歲`, 'T寒來', 'wouldCross'],
  // Regrouping moves no span.
  [A, 'E宇 T玄黃', '天地（玄黃）（宇）〔正〕宙洪荒日月盈昃'],
  [A, 'E玄 T黃宇宙', '天地（玄）〔正〕（黃宇宙）洪荒日月盈昃'],
  [A, 'U宇宙 T天地玄黃 t玄', '天地玄黃＿宇宙＿洪荒日月盈昃'],
  [A, 'U玄黃宇宙 S黃', '天地＿玄黃＿\n＿宇宙＿洪荒日月盈昃'],
  [A, 'S黃 E玄…宙', '天地（玄黃）〔正〕\n（宇宙）洪荒日月盈昃'],
  [A, 'S黃 E玄…宙 J洪', '天地（玄黃宇宙）〔正〕洪荒日月盈昃'],
  [A, 'U玄黃宇宙 T黃宇', 'wouldChangeSpan'],
  ['孔（姓也）丘曰', 'U孔丘', '＿孔（姓也）丘＿曰'],
  // A line goes on over an emendation within it.
  [A, 'U玄黃宇 E玄', '天地＿（玄）〔正〕黃宇＿宙洪荒日月盈昃'],
  [A, 'W玄黃宇 E宇', '天地《玄黃（宇）〔正〕》宙洪荒日月盈昃'],
  [A, 'U玄黃 E玄黃', '天地＿（玄黃）〔正〕＿宇宙洪荒日月盈昃'],
  [A, 'U玄黃 E玄黃宇', '天地＿（玄黃宇）〔正〕＿宙洪荒日月盈昃'],
  [`${A}\n${B}`, 'H天 J寒', A + B],
  [`${A}\n${B}`, 'H天 H寒 J寒', `#${A}${B}`],
  [`${A}\n${B}`, 'H天 S黃', `#天地玄黃\n#宇宙洪荒日月盈昃\n${B}`],
  [`${A}\n「${B}」`, '。昃 J寒', `${A}。「${B}」`],
  ['曰「甲乙丙」', 'X曰 S曰', '曰\n甲乙丙'],
  // Nothing is replaced unasked.
  [A, 'E玄黃 E正宇', 'replaces 玄黃'],
  [A, 'E玄黃 E正宇!', '天地（玄黃宇）〔正〕宙洪荒日月盈昃'],
  [A, 'U玄黃 W黃宇', 'replaces 玄黃'],
  [A, 'U玄黃 U玄黃', A],
  [A, 'Q玄黃 Q黃宇', 'replaces 玄黃'],
  [A, 'Q玄黃 Q黃宇!', '天地玄「黃宇」宙洪荒日月盈昃'],
  ['讀《孝經》也', 'W孝經', 'replaces 孝經'],
  ['讀《孝經》也', 'W孝經!', '讀《孝經》也'],
  ['讀孝經也', 'W孝經 B孝經', 'replaces 孝經'],
  // Pairs never cross.
  ['曰「甲乙」丙', 'B乙丙', 'wouldCross'],
  ['「甲『乙丙』丁」', '←丁', '「甲『乙丙』」丁'],
  ['「甲『乙丙』丁戊」', '→丙 →丁 ←戊', '「甲『乙丙丁』戊」'],
  ['「甲『乙丙』」丁', '←丙', '「甲『乙』丙」丁'],
  ['「丁甲」，《乙丙》', '[丁', '「「丁甲」，《乙丙》⚑'],
  ['曰“甲乙”丙', '→曰', '曰甲“乙”丙'],
  ['「甲《乙」丙》', '，甲', '「甲，《乙」丙》⚑⚑⚑⚑'],
])('%s, with %s, is %s', (before, keys, wanted) =>
  expect(printed(pressed(stateOf(before), keys))).toBe(wanted),
);

/** As the book reads with no model. */
const own = (state) =>
  plainText(typeset([{ ...state.blocks[0].proofs[0], suggestion: null }], FULL_STYLE));

test.each([
  ['王曰：「何必曰利。」', '_曰', '王曰：「何必曰利」'],
  ['王曰：「何必曰利。」', '，曰', '王曰，「何必曰利」'],
  ['王曰：「何必曰利。」', '_利', '王曰「何必曰利。」'],
  ['王曰：「何必曰利。」', 'X曰', '王曰：何必曰利'],
  ['曰：「讀《詩》。」', '_讀', '曰讀《詩》'],
  ['曰：「讀《詩》。」', 'X讀', '曰讀詩'],
  ['讀《詩》《書》', '_讀', '讀《詩》書'],
  ['曰：「謂『仁』。」', '_謂', '曰「謂『仁』」'],
])('suggested %s, with %s, makes %s the scholar’s own', (before, keys, wanted) => {
  const state = pressed(stateOf(before, true), keys);
  expect(own(state)).toBe(wanted);
  expect(state.blocks[0].proofs[0].decisions.size, 'no other gap is decided').toBe(1);
});

test('a name that is moved and then rejected does not come back', () => {
  const fresh = stateOf('薦歐陽修於朝廷', true).withNames(true);
  const [proof] = fresh.blocks[0].proofs;
  const suggestion = { ...proof.suggestion, names: [{ from: 1, to: 3, confidence: 0.9 }] };
  let state = fresh.withBlocks([[0, fresh.blocks[0].with([{ ...proof, suggestion }])]]);
  for (const [on, command] of [
    ['歐陽', { type: 'moveName', end: 'to', step: 1 }],
    ['歐陽修', { type: 'moveName', end: 'from', step: 1 }],
    ['陽修', { type: 'moveName', end: 'from', step: 1 }],
    ['修', { type: 'name', how: 'reject' }],
  ] as const)
    state = after(state, outcomeOf(state, { ...command, ...stretchIn(state, on) }));
  expect(namesOf(state.blocks[0].proofs[0])).toEqual([]);
});

test('a note is not parted into layers within a pair', () => {
  const state = stateOf('天地（見「玄黃宇宙」也）洪荒');
  const command = { type: 'layer', layer: '疏', ...stretchIn(state, '宇宙也') } as const;
  expect(outcomeOf(state, command)).toEqual({ objection: 'wouldCross' });
});

test('a closer is not moved into a pair that begins at its gap', () => {
  const state = stateOf('「甲」《乙丙》');
  const move = { type: 'move', at: stretchIn(state, '甲').to, step: 1, which: '」' } as const;
  expect(outcomeOf(state, move)).toEqual({ objection: 'wouldCross' });
});

test('a decision keeps the offer that it answered, and is never demoted to unread', () => {
  const fixed = pressed(stateOf('學而，時習', true), '。而');
  const at = stretchIn(fixed, '而').to;
  const { decisions } = after(
    fixed,
    outcomeOf(fixed, { type: 'accept', at, scope: 'passage', seen: null }),
  ).blocks[0].proofs[0];
  expect(decisions.get(2)).toMatchObject({
    review: 'confirmed',
    answered: { model: 'test@1', marks: [{ mark: '，' }] },
  });
  expect(decisions.get(3).review).toBe('unread');
});

test('a sentence runs from the stop before to its own', () =>
  expect(sentenceAround(suggested('甲乙。丙，丁？戊'), 3)).toEqual({ from: 3, to: 4 }));

const keysOf = ({ units }) => Int32Array.from(units, (unit: string) => unit.codePointAt(0));

test.each([
  ['民可使，由之也。民可，使由之也。', ['民可使由之也']],
  ['曰：夔一足。信乎？故曰：夔一，足。非也。', ['夔一足']],
  ['曰：夔一足。信乎？故曰：夔一足，非也。', []],
])('the phrases punctuated in two ways in %s', (text, phrases) => {
  const proof = suggested(text);
  expect(inconsistencies([proof], [keysOf(proof.passage)]).map(({ phrase }) => phrase)).toEqual(
    phrases,
  );
});

test.each([
  ['民可使，由之也。民可，使由之也。', '民可使由之', '民可使由之也。民可使由之也。'],
  ['讀孝經，作《孝經問》，注《孝經》。', '《孝經》', '讀《孝經》，作《孝經問》，注《孝經》。'],
  ['子曰詩云是也', '曰：「《詩》云。」', '子曰：「《詩》云。」是也'],
  ['見晉書樂志', '《晉書·樂志》', '見《晉書·樂志》'],
  ['孝經孝經', '《孝經》', '《孝經》《孝經》'],
])('in %s, applying %s gives %s', (text, typed, wanted) => {
  const [state, choice] = [stateOf(text, true), phraseOf(typed)];
  const [passage] = state.blocks[0].passages;
  const starts = Array.from(occurrences([keysOf(passage)], keysOf(choice)), ({ gap }) =>
    addressOf(passage, gap),
  );
  expect(printed(after(state, applyChoice(state, starts, choice, null)))).toBe(wanted);
});

test('a new pair leaves a doubtful stop beside it undecided, and confirms a sure one', () => {
  const state = stateOf('坊、高彪碑，之類', true);
  const [comma] = state.blocks[0].proofs[0].suggestion.marks.get(1);
  Object.assign(comma, { confidence: 0.5 });
  const [{ decisions, partial }] = pressed(state, 'B高彪碑').blocks[0].proofs;
  expect([...decisions.keys()]).toEqual([4]);
  expect(partial.get(1).marks).toMatchObject([{ mark: '《', origin: 'scholar' }]);
});
