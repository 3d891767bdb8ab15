// A name is written {thus} where it is suggested, (thus) where it was accepted unread, and [thus] where confirmed.
import { expect, test } from 'vitest';
import { acceptAbove } from '../../core/edits/accepting';
import { applyChoice } from '../../core/edits/applying';
import { outcomeOf } from '../../core/edits/command';
import { LABELS } from '../../core/marks/proof';
import { phraseOf } from '../../core/search/concordance';
import { namesOf, teachesName } from '../../core/marks/names';
import { PLAIN_LAYOUT } from '../../formats/write/writer';
import { unzipped } from '../support/documents';
import { stateOf, stretchIn } from '../support/notation';
import { rewrite } from '../support/writing';

/** Each name of the list that the passage holds. The later in the list, the less sure. */
const namesIn = ({ units }, names) =>
  names
    .flatMap((name, nth) => {
      const from = units.findIndex((_, at) => units.slice(at).join('').startsWith(name));
      return from < 0 ? [] : { from, to: from + [...name].length, confidence: 0.9 - nth / 10 };
    })
    .sort((a, b) => a.from - b.from);

const book = (naming = true) =>
  suggesting(stateOf('吳郡陸機入洛。太守張華見之。', true).withNames(naming), [
    '吳郡',
    '陸機',
    '守張華',
  ]);

function suggesting(state, texts) {
  const [proof] = state.blocks[0].proofs;
  const names = namesIn(proof.passage, texts);
  const named = { ...proof, suggestion: { ...proof.suggestion, names } };
  return state.withBlocks([[0, state.blocks[0].with([named])]]);
}

const BRACKETS = { suggested: '{}', unread: '()', confirmed: '[]' };
function printed(state) {
  if (typeof state === 'string') return state;
  const [proof] = state.blocks[0].proofs;
  const units = [...proof.passage.units];
  for (const { from, to, state: look } of namesOf(proof, state.naming)) {
    units[from] = BRACKETS[look][0] + units[from];
    units[to - 1] += BRACKETS[look][1];
  }
  return units.join('');
}

const KEYS = {
  _: { type: 'name', how: 'confirm' },
  x: { type: 'name', how: 'reject' },
  U: { type: 'underline', line: 'name' },
  W: { type: 'underline', line: 'title' },
  '→': { type: 'moveName', end: 'to', step: 1 },
  '←': { type: 'moveName', end: 'to', step: -1 },
  '⇒': { type: 'moveName', end: 'from', step: 1 },
  '⇐': { type: 'moveName', end: 'from', step: -1 },
};
const after = (state, patch) => state.after(state.editOf(patch)).state;

/** Each key has its selection. `u` has the cursor after the text, and `↵` and `¶` the text that is in view. */
function pressed(state, keys) {
  for (const [key, ...rest] of keys.split(' ').map((press) => [...press])) {
    const range = key === 'A' ? null : stretchIn(state, rest.join('').replace('!', ''));
    const accept = (scope) => ({ type: 'accept', at: range.from, scope, seen: range });
    const outcome =
      key === 'A'
        ? acceptAbove(state, Number(rest.join('')))
        : outcomeOf(
            state,
            {
              u: { ...KEYS.U, from: range.to, to: range.to },
              '↵': accept('sentence'),
              '¶': accept('passage'),
            }[key] ?? { ...KEYS[key], ...range, replacing: rest.includes('!') },
          );
    if (!('action' in outcome))
      return outcome.objection ?? `replaces ${outcome.obstacles.map(({ subject }) => subject)}`;
    state = after(state, outcome);
  }
  return state;
}

test.each([
  ['_陸機', '{吳郡}[陸機]入洛太{守張華}見之'],
  ['x陸機', '{吳郡}陸機入洛太{守張華}見之'],
  ['x陸機 U陸機', '{吳郡}[陸機]入洛太{守張華}見之'],
  ['_陸機 x陸機', '{吳郡}陸機入洛太{守張華}見之'],
  ['u吳郡', '吳郡{陸機}入洛太{守張華}見之'],
  ['_陸機 u吳郡', '吳郡[陸機]入洛太{守張華}見之'],
  ['U張華', '{吳郡}{陸機}入洛太守[張華]見之'],
  ['U張華 U張華', '{吳郡}{陸機}入洛太守張華見之'],
  ['U張華 x張華', '{吳郡}{陸機}入洛太守張華見之'],
  ['W陸機入洛', '{吳郡}陸機入洛太{守張華}見之'],
  ['W陸機 x陸機', 'spanIsGone'],
  ['⇒守張華', '{吳郡}{陸機}入洛太守[張華]見之'],
  ['←吳郡 ⇐陸機', '[吳][郡陸機]入洛太{守張華}見之'],
  ['←吳郡 ←吳', 'noPlaceForDivision'],
  ['⇐吳郡', 'noPlaceForDivision'],
  ['_陸機 →吳郡', 'replaces 陸機'],
  ['_陸機 →吳郡!', '[吳郡陸]機入洛太{守張華}見之'],
  ['↵吳…之', '[吳郡][陸機]入洛太{守張華}見之'],
  ['x吳郡 ↵吳…之', '吳郡[陸機]入洛太{守張華}見之'],
  ['¶吳郡陸', '[吳郡](陸機)入洛太(守張華)見之'],
  ['A0.75', '(吳郡)(陸機)入洛太{守張華}見之'],
  ['_吳郡 A0 _陸機 U守張華', '[吳郡][陸機]入洛太[守張華]見之'],
  ['A0 ↵吳…之', '[吳郡][陸機]入洛太(守張華)見之'],
])('%s gives %s', (keys, wanted) => expect(printed(pressed(book(), keys))).toBe(wanted));

test('with names off, none is suggested, accepted or rejected', () => {
  const state = pressed(book(false), '¶吳…之 A0 U張華 U張華 U陸機');
  expect(printed(state)).toBe('吳郡[陸機]入洛太守張華見之');
  expect(state.spans.all).toHaveLength(1);
});

test('another model changes no decided name, and adds none to a sentence that was read', () => {
  const state = pressed(book(), 'x守張華 ↵吳…之');
  expect(printed(suggesting(state, ['郡陸', '洛', '守張華', '之']))).toBe(
    '[吳郡][陸機]入洛太守張華見{之}',
  );
});

test('what was accepted unread teaches nothing, until a phrase is applied to it', () => {
  const state = pressed(book(), 'x守張華 A0');
  expect(state.spans.all.map(teachesName)).toEqual([false, false, true]);
  const patch = applyChoice(state, [stretchIn(state, '陸機').from], phraseOf('陸機'), 'name');
  expect(printed(after(state, patch))).toBe('(吳郡)[陸機]入洛太守張華見之');
});

/** The source's own marks, with these names suggested. */
async function exported(text, to, layout, names = ['吳郡', '陸機']) {
  const suggest = (proof) => ({
    ...proof,
    suggestion: {
      model: 'test@1',
      chances: new Float32Array((proof.passage.units.length + 1) * LABELS),
      marks: new Map(
        [...proof.passage.gaps].map(([gap, { marks }]) => [
          gap,
          marks.map(({ mark }) => ({ mark, origin: 'source', confidence: 1 })),
        ]),
      ),
      names: namesIn(proof.passage, names),
    },
  });
  const bytes = await rewrite('a.txt', text, suggest, {
    to,
    layout: { ...PLAIN_LAYOUT, ...layout },
  });
  const xml = to === 'docx' ? String(unzipped(bytes)['word/document.xml']) : bytes.toString();
  if (to === 'docx')
    return xml
      .replace(/<w:u w:val="(single|wave)"\/>.*?<w:t[^>]*>(.*?)<\/w:t>/g, (_, line, held) =>
        line === 'wave' ? `~${held}~` : `[${held}]`,
      )
      .replace(/<[^>]*>/g, '');
  return /<body>[^]*?<p>(.*)<\/p>/.exec(xml)?.[1].replace(/<\/?pc[^>]*>/g, '') ?? xml;
}

const SURE = '<name resp="#model" cert="0.9">';
const PAGED =
  '# -*- mode: mandoku-view -*-\n<pb:KR1_WYG_001-1a>¶\n是歲始見張¶\n<pb:KR1_WYG_001-1b>¶\n華之客吳郡¶\n<pb:KR1_WYG_001-2a>¶\n陸機也。¶\n';

test.each([
  ['html', '<u class="name">吳郡</u><u class="name">陸機</u>入洛。'],
  ['tei', `${SURE}吳郡</name><name resp="#model" cert="0.8">陸機</name>入洛。`],
  ['docx', '[吳郡]\u2009[陸機]入洛。'],
])('%s has suggested names only on request, each apart', async (to, wanted) => {
  expect(await exported('吳郡陸機入洛。', to, { names: true })).toBe(wanted);
  expect(await exported('吳郡陸機入洛。', to, {})).toBe('吳郡陸機入洛。');
});

test('a page end or a gloss neither parts a name nor joins two', async () => {
  const paged = (to) => exported(PAGED, to, { names: true }, ['張華', '吳郡', '陸機']);
  expect(await paged('docx')).toContain('見[張][華]之客[吳郡]\u2009[陸機]');
  expect((await paged('html')).match(/<u /g)).toHaveLength(3);
  expect(await exported('吳（音吾）郡之人也。', 'tei', { names: true })).toBe(
    `${SURE}吳<note place="inline">音吾</note>郡</name>之人也。`,
  );
});

test.each([
  ['見《晉書·樂志》。', '見~晉書~\u2009~樂志~。'],
  ['讀《詩》《書》、〈離騷〉。', '讀~詩~\u2009~書~、~離騷~。'],
  ['曰：「《讀〈史記〉後》」也。', '曰：「~讀史記後~」也。'],
  ['陸機《吳郡志》，馬可·波羅。', '[陸機]\u2009~吳郡志~，馬可·波羅。'],
  ['未完之《書名也。', '未完之《書名也。'],
])('%s takes wavy lines', async (text, wanted) =>
  expect(await exported(text, 'docx', { names: true, titleLines: true })).toBe(wanted),
);

test('the formats that draw no lines are left as they are', async () => {
  for (const to of ['same', 'txt'])
    expect(await exported('陸機讀《詩》。\n', to, { names: true, titleLines: true })).toBe(
      '陸機讀《詩》。\n',
    );
});
