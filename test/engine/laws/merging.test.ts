// Two or three libraries edit one book at random, and send each other their files in any order.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf } from '../../../core/text/address';
import { STOPS } from '../../../core/text/marks';
import { startEngine } from '../../support/engine';
import { SOAK, upload } from '../../support/files';
import { Editor } from './copies';
import { MOVES } from './moves';
import { LINES } from './naive';

const STEPS = SOAK ? Number(process.env.MERGE_STEPS ?? 60_000) : 160;
const LENGTH = 40;
const SOURCE = LINES.join('\n');

/** Two gaps of one passage near its start, so that the editors often meet. Supplied words have gaps too. */
function stretchIn(editor, { place, reach }) {
  const proofs = editor.state().blocks.flatMap((block) => block.proofs);
  const { passage } = proofs[place % Math.min(proofs.length, 3)];
  const from = (place >> 2) % (Math.min(passage.units.length, 9) + 1);
  const to = Math.min(from + (reach % 4), passage.units.length);
  return { from: addressOf(passage, from), to: addressOf(passage, to) };
}

const onStretch = (commandOf) => (editor, random) =>
  editor.api.command(
    editor.id,
    { ...stretchIn(editor, random), replacing: true, ...commandOf(random) },
    null,
  );
const atGap = (commandOf) => (editor, random) =>
  editor.api.command(editor.id, { at: stretchIn(editor, random).to, ...commandOf(random) }, null);
const remarking = (remarkOf) =>
  onStretch((random) => ({ type: 'remark', remark: remarkOf(random) }));

/** The usual moves keep every character, so these are for words that come and go. */
const REWORDING = {
  reword: remarking(({ nth }) => ({
    ...{ kind: 'emendation', reading: ['', '甲', '乙丙', '丁戊己'][nth % 4], collation: '' },
  })),
  mark: atGap(({ nth }) => ({ type: 'mark', mark: STOPS[nth % 3] })),
  delete: atGap(() => ({ type: 'delete', which: 'any' })),
  enclose: onStretch(({ flag }) => ({ type: 'enclose', kind: flag ? 'quote' : 'title' })),
  underline: onStretch(() => ({ type: 'underline', line: 'name' })),
  divide: onStretch(({ nth }) => ({ type: 'divide', how: ['split', 'join', 'note'][nth % 3] })),
  comment: remarking(({ nth }) => ({ kind: 'comment', text: `按${nth}`, query: false })),
};

const pick = (list, nth) => list[nth % list.length];

/** What an editor does besides editing the text. */
const OTHERS = {
  undo: ({ api, id }) => api.travel(id, 'undo'),
  redo: ({ api, id }) => api.travel(id, 'redo'),
  async answer(editor, { place, nth, flag }) {
    const span = pick(
      editor.state().spans.all.filter(({ kind }) => kind === 'comment'),
      nth,
    );
    if (!span) return;
    const reply = { id: crypto.randomUUID(), madeAt: new Date().toISOString(), text: `答${place}` };
    const answer = flag
      ? { resolved: !span.resolved }
      : { replies: [...(span.replies ?? []), reply] };
    await editor.api.command(
      editor.id,
      { type: 'revise', span, remark: { ...span, ...answer } },
      null,
    );
  },
  async decide({ api, id }, { nth, flag }) {
    const places = await api.conflicts(id);
    await api.describeConflicts(
      id,
      places.map((place) => place.id),
    );
    if (places.length > 0)
      await api.resolveConflict(id, pick(places, nth).id, flag ? 'ours' : 'theirs');
  },
  async refuse({ api, id }, { nth }) {
    const [merge] = (await api.merges(id)).merges;
    const place = merge && pick(await api.mergedChanges(id, merge.uid, true), nth);
    if (!place) return;
    await api.refuseChange(id, merge.uid, place.id, true);
    expect(await api.describeChanges(id, merge.uid, [place.id])).toMatchObject([{ stands: 0 }]);
  },
  /** The work goes on in a book that was opened from the editor's own file. */
  async reopen(editor) {
    const before = editor.everything();
    [editor.id] = await editor.api.addBooks([await editor.file()], {});
    await editor.api.openBook(editor.id);
    expect(editor.everything(), 'a book file keeps the conflicts').toEqual(before);
  },
};

const WEIGHTS = {
  merge: 14,
  settle: 4,
  enclose: 8,
  mark: 8,
  undo: 6,
  decide: 5,
  reopen: 1,
  acceptAbove: 1,
};

const stepsOf = (moves) => {
  const all = Object.keys({ ...moves, ...OTHERS, merge: 0, settle: 0 });
  const weightOf = (move) => WEIGHTS[move] ?? (move === 'reword' ? 14 : moves === MOVES ? 2 : 4);
  const step = fc.record({
    move: fc.oneof(
      ...all.map((move) => ({ arbitrary: fc.constant(move), weight: weightOf(move) })),
    ),
    who: fc.noBias(fc.nat(5)),
    place: fc.noBias(fc.oneof(fc.nat(11), fc.nat(9999))),
    reach: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 25 })),
    nth: fc.noBias(fc.nat(59)),
    flag: fc.boolean(),
  });
  return fc.array(step, { maxLength: 2 * LENGTH, size: 'max' });
};

async function copiesIn(engines, title, beganApart, suggesting) {
  const editors = engines.map((engine) => new Editor(engine, SOURCE, suggesting));
  for (const editor of editors) {
    const { api } = editor;
    [editor.id] = await (beganApart || editor === editors[0]
      ? api.addBooks([upload('書.txt', SOURCE)], { lines: 'paragraphs' }, title)
      : api.addBooks([await editors[0].file()], {}));
    await api.openBook(editor.id);
    await api.configureBook(editor.id, {
      additions: suggesting ? 'everywhere' : 'nowhere',
      names: true,
    });
    if (suggesting) await editor.settle(false);
    editor.takeStock();
  }
  return editors;
}

test(
  'copies that are edited apart and merged in any order lose nothing, and come to agree',
  { timeout: SOAK ? 14_400_000 : 300_000 },
  async () => {
    const engines = [await startEngine(), await startEngine(), await startEngine()];
    const tally = { books: 0, taken: 0, conflicts: 0, decided: 0, agreed: 0 };
    const manner = (moves, suggesting) =>
      fc.record({
        ...{ moves: fc.constant(moves === MOVES ? 'usual' : 'rewording'), steps: stepsOf(moves) },
        ...{ suggesting: fc.constant(suggesting), beganApart: fc.boolean() },
        copies: fc.constantFrom(3, 2),
      });
    const manners = fc.oneof(manner(MOVES, false), manner(MOVES, true), manner(REWORDING, false));
    await fc.assert(
      fc.asyncProperty(manners, async ({ moves, steps, suggesting, beganApart, copies }) => {
        const title = `書${tally.books++}`;
        const editors = await copiesIn(engines.slice(0, copies), title, beganApart, suggesting);
        for (const { move, who, ...random } of steps) {
          const editor = pick(editors, who);
          const other = pick(
            editors.filter((one) => one !== editor),
            random.nth,
          );
          const before = editors.map((one) => one.printed()).join('\n');
          try {
            if (move === 'settle') tally.decided += await editor.settleWith(other, random.place);
            else if (move === 'merge') {
              const { taken, conflicts, agree } = await editor.mergeFrom(other);
              tally.taken += taken;
              tally.conflicts += conflicts;
              tally.agreed += Number(agree && taken > 0);
            } else if (move in OTHERS) await OTHERS[move](editor, random);
            else if (moves === 'rewording') await REWORDING[move](editor, random);
            else await MOVES[move](editor, editor.choice(random));
            editor.takeStock();
          } catch (error) {
            const places = [editor, other].map((one) => editors.indexOf(one));
            error.message += `\n${before}\n${move} ${places}\n${editors.map((one) => one.printed()).join('\n')}`;
            throw error;
          }
        }
        tally.decided += await editors[0].settleWith(editors[1], steps.length);
      }),
      // A long case takes many minutes to shrink.
      { numRuns: STEPS / LENGTH, endOnFailure: SOAK },
    );
    if (SOAK) console.log(tally);
    for (const [what, count] of Object.entries(tally)) expect(count, what).toBeGreaterThan(0);
  },
);
