// Half a pair is never confirmed, deleted or exported by accident. Random commands are given at the
// model's own quotations and titles, and what the scholar would hand over is read back each time.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { marksAt } from '../../../core/marks/proof';
import { addressOf } from '../../../core/text/address';
import { isOpener, pairKind, stopOf, STOPS } from '../../../core/text/marks';
import { startEngine } from '../../support/engine';
import { records, SOAK, upload } from '../../support/files';
import { nests } from './naive';

const TEXT = [
  '孟子見梁惠王王曰叟不遠千里而來亦將有以利吾國乎孟子對曰王何必曰利亦有仁義而已矣',
  '子曰詩云如切如磋如琢如磨其斯之謂與（見論語學而）太史公曰余讀春秋國語及尚書周易',
  '曾子曰：「吾日三省吾身。',
  '「為人謀而不忠乎？」杜甫有八分歌載於文苑英華',
].join('\n');

const OTHER_EDITION = [
  '孟子見梁惠王。王曰：「叟！不遠千里而來。」亦將有以利吾國乎？《孟子》對曰：王何必曰「利」？亦有仁義而已矣。',
  '子曰：「《詩》云：『如切如磋。』如琢如磨，其斯之謂與。」太史公曰：「余讀《春秋國語》及《尚書》、周易。」',
].join('\n');

/** Every gap of the book. */
const gapsIn = (state) =>
  state.blocks
    .flatMap(({ proofs }) => proofs)
    .flatMap((proof) =>
      [...proof.passage.units, ''].map((_, gap) => ({
        ...{ proof, gap, at: addressOf(proof.passage, gap) },
        isPaired: marksAt(proof, gap).some(({ mark }) => pairKind(mark)),
      })),
    );

/** Whether every mark of some paragraphs has its partner: through the main text, and in each note. */
function isWhole(text) {
  const endsIn = (line) =>
    [...line].flatMap((mark, at) => (pairKind(mark) ? { mark, isHead: at === 0 } : []));
  const notes = [];
  // An emendation prints the words that it replaces, which have no marks, and then its own.
  let main = text.replace(/[〔〕]/g, '');
  while (main.includes('（'))
    main = main.replace(/（([^（）]*)）/, (_, note) => (notes.push(note), ''));
  return nests(main.split('\n').flatMap(endsIn)) && notes.every((note) => nests(endsIn(note)));
}

/** Each gives the command, and the gaps whose stops the scholar may be taken to have read. */
const MOVES = {
  accept: ({ at }) => [{ type: 'accept', at, scope: 'gap', seen: null }, [at]],
  acceptMore: ({ at, range, nth }) => [
    { type: 'accept', at, scope: nth % 4 ? 'sentence' : 'passage', seen: nth % 3 ? range : null },
  ],
  mark: ({ at, nth }) => [{ type: 'mark', at, mark: STOPS[nth % 7] }, [at]],
  stops: ({ at, nth }) => [
    {
      type: 'stops',
      purpose: nth % 2 ? 'reading' : 'repeat',
      stops: [{ at, stop: STOPS[nth % 8] ?? null }],
    },
    [at],
  ],
  delete: ({ at, nth }) => [{ type: 'delete', at, which: ['any', 'stop', 'pair'][nth % 3] }, [at]],
  move: ({ at, nth }) => [
    { type: 'move', at, step: nth % 2 ? 1 : -1, which: nth % 3 ? 'pair' : null },
    [at],
  ],
  enclose: ({ range, nth }) => [
    { type: 'enclose', ...range, kind: nth % 2 ? 'quote' : 'title', replacing: nth % 3 > 0 },
    [range.from, range.to],
  ],
  underline: ({ range }) => [{ type: 'underline', ...range, line: 'name', replacing: true }, []],
  note: ({ range }) => [{ type: 'divide', how: 'note', ...range }],
  divide: ({ at, nth }) => [
    {
      type: 'divide',
      how: ['split', 'join', 'note', 'heading', 'split'][nth % 5],
      from: at,
      to: at,
    },
  ],
  layer: ({ range }) => [{ type: 'layer', ...range, layer: '注' }],
  emend: ({ range, at, nth }) => [
    {
      ...{ type: 'remark', ...(nth % 4 ? range : { from: at, to: at }), replacing: true },
      remark: {
        kind: 'emendation',
        reading: ['', '之', '者也', '「之」', '《易》'][nth % 5],
        collation: '',
      },
    },
  ],
  side: ({ at, nth }) => [
    { type: 'side', at, kind: nth % 3 ? 'quote' : 'title', side: nth % 2 ? 'opener' : 'closer' },
    [at],
  ],
};

const OTHERS = {
  acceptAbove: (api, id, { nth }) => api.acceptAbove(id, 0.6 + nth / 150),
  apply: (api, id, { nth }) =>
    api.applyChoice(
      id,
      ...[
        ['曰', '曰：'],
        ['論語', '《論語》'],
        ['國', '國。'],
      ][nth % 3],
      null,
      {
        all: true,
        exceptions: [],
      },
    ),
  async restore(api, id, { nth }, state) {
    const spans = state.spans.all.filter(({ kind }) => kind === 'emendation');
    const span = spans[nth % spans.length];
    if (span) await api.command(id, { type: 'revise', span, remark: null }, null);
  },
  // A wavy line takes the place of 《》, and is itself printed as one, so it is taken away again.
  async wavyLine(api, id, { range }) {
    const command = { type: 'underline', ...range, line: 'title', replacing: true };
    for (let press = 0; press < 2; press++) await api.command(id, command, null);
  },
  async compare(api, id, { nth }, { blocks, pairs }) {
    // A pair is linked within its passage, so one of several paragraphs is taken end by end.
    if (pairs.long.some((pair) => pair.blocks.from < 2)) return;
    const other = nth % 4 ? [upload('別本.txt', OTHER_EDITION)] : null;
    const { differences } = await api.compareWith(id, other);
    const paired = differences.filter(
      ({ address, a, b }) => address < blocks[2].first && [...a, ...b].some(pairKind),
    );
    const { address: at, b: marks, ends } = paired[nth % paired.length] ?? {};
    if (at) await api.command(id, { type: 'set', at, marks, ends, origin: 'transfer' }, null);
  },
  undo: (api, id) => api.travel(id, 'undo'),
};

const stepsOf = (moves) =>
  fc.array(
    fc.record({
      move: fc.constantFrom(...moves),
      place: fc.noBias(fc.nat(999)),
      reach: fc.noBias(fc.integer({ min: -6, max: 6 })),
      nth: fc.noBias(fc.nat(59)),
      /** Whether the model has time to answer before the next key. */
      waits: fc.boolean(),
    }),
    { maxLength: 24, size: 'max' },
  );

/** Mostly at an end of a pair, with a selection that begins or ends there. */
function choiceIn(state, { place, reach, nth }) {
  const all = gapsIn(state);
  const paired = all.filter(({ isPaired }) => isPaired);
  const gaps = place % 5 && paired.length > 0 ? paired : all;
  const { proof, gap, at } = gaps[place % gaps.length];
  const other = Math.min(Math.max(gap + (reach || 1), 0), proof.passage.units.length);
  const [from, to] = [at, addressOf(proof.passage, other)].sort((a, b) => a - b);
  return { at, range: { from, to }, nth };
}

/** The stop of each gap as "my marks only" has it, and whether it is decided or learned from. */
const stopsIn = (state) =>
  new Map(
    gapsIn(state).map(({ proof, gap, at }) => [
      at,
      [stopOf(marksAt({ ...proof, suggestion: null }, gap)), proof.decisions.get(gap)?.review],
    ]),
  );

const EDITING = Object.keys({ ...MOVES, ...OTHERS }).filter(
  (move) => move !== 'side' && move !== 'compare',
);

test('where the source’s marks are redone, none of its pairs is exported in half', async () => {
  const engine = await startEngine();
  const id = await engine.open('孟子見梁「惠王王」曰叟不遠千里而來亦將有以《利吾》國乎');
  await engine.api.configureBook(id, { existing: 'redo', additions: 'everywhere' });
  await engine.connection.settled(id, true, () => undefined);
  await engine.mark('見梁', '、');
  await engine.run({ type: 'underline', ...engine.over('孟子'), line: 'name' });
  const names = Buffer.from((await engine.api.exportData(id, 'names', {})).bytes).toString();
  for (const text of [await engine.own(), records(names)[0].text])
    expect(text).toContain('見梁、惠王王曰叟不遠千里而來亦將有以《利吾》國乎');
});

test.each([
  ['no command leaves half a pair', EDITING, 12],
  [
    'a pair is taken whole from another edition',
    ['compare', 'compare', 'accept', 'delete', 'undo'],
    4,
  ],
  ['a side that was put alone is flagged', [...EDITING, 'side', 'side', 'side'], 8],
])('%s', { timeout: SOAK ? 14_400_000 : 300_000 }, async (_, moves, runs) => {
  const engine = await startEngine();
  const { api } = engine;
  let books = 0;
  const play = async (steps) => {
    const [id] = await api.addBooks(
      [upload('書.txt', TEXT)],
      { lines: 'paragraphs' },
      `書${books++}`,
    );
    await api.openBook(id);
    await api.configureBook(id, { additions: 'everywhere', names: true });
    await engine.show(id);
    const openers = gapsIn(engine.state()).flatMap(({ proof, gap }) =>
      marksAt(proof, gap).filter(({ mark, origin }) => isOpener(mark) && origin === 'model'),
    );
    expect(openers.length, 'the model suggests pairs to play on').toBeGreaterThan(5);

    const told = [];
    const data = async (what) =>
      records(Buffer.from((await api.exportData(id, what, {})).bytes).toString());
    for (const { move, waits, ...random } of steps) {
      const [choice, before] = [choiceIn(engine.state(), random), stopsIn(engine.state())];
      const [command, read] = MOVES[move]?.(choice) ?? [];
      const made = await (command
        ? api.command(id, command, null)
        : OTHERS[move](api, id, choice, engine.state()));
      if (waits) await engine.connection.settled(id, true, () => undefined);
      const [own, state] = [await engine.own(id), engine.state()];
      told.push(`${move} ${JSON.stringify(command ?? random)}\n${own}`);
      const story = told.slice(-3).join('\n');

      if (read) {
        const elsewhere = (stops) =>
          [...stops].filter(([at]) => !read.includes(at) && at !== made.cursor);
        expect(elsewhere(stopsIn(state)), `no other stop is adopted\n${story}`).toEqual(
          elsewhere(before),
        );
      }
      if (moves.includes('side')) {
        if (!isWhole(own)) expect(state.pairs.flagged(), story).not.toEqual([]);
        continue;
      }
      expect(isWhole(own), `my marks only\n${story}`).toBe(true);
      if (waits) expect(state.pairs.flagged(), `nothing is flagged\n${story}`).toEqual([]);
      // A quotation of several paragraphs is rightly open at the end of the first.
      const isParted = (text) =>
        state.pairs.long.some(({ blocks }) =>
          state.blocks
            .slice(blocks.from, blocks.to + 1)
            .some(
              ({ passages }) => passages[0].units.join('') === text.replace(/\P{sc=Han}/gu, ''),
            ),
        );
      for (const { text } of [...(await data('gold')), ...(await data('names'))])
        expect(isParted(text) || isWhole(text), `to train on: ${text}\n${story}`).toBe(true);
    }
    await api.closeBook(id);
  };
  await fc.assert(fc.asyncProperty(stepsOf(moves), play), {
    numRuns: SOAK ? 50 * runs : runs,
  });
});
