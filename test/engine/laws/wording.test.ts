// Random emendations among the other commands. No character comes twice, so each names its own place.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { marksAt } from '../../../core/marks/proof';
import { addressOf } from '../../../core/text/address';
import { LAYERS } from '../../../core/text/layers';
import { startEngine } from '../../support/engine';
import { records, SOAK, upload } from '../../support/files';
import { bare } from '../../support/notation';
import { LINES, marksIn, paragraphsIn, spelt, stopsOf } from './naive';
import { Play } from './play';

const RUNS = SOAK ? 2000 : 12;
const SOURCE = LINES.join('\n');

const proofsOf = (state) => state.blocks.flatMap(({ proofs }) => proofs);
/** Every character in reading order. */
const textOf = (state) => paragraphsIn(state).flatMap(({ items }) => items.flat(Infinity));
const emendationsOf = (state) => state.spans.all.filter(({ kind }) => kind === 'emendation');

/** For each comment and line, the characters under it. */
function spansOn(state) {
  const held = new Map();
  for (const { passage, remarks } of proofsOf(state))
    for (const { kind, text, from, to } of remarks)
      for (const key of kind === 'comment'
        ? text.split('\n')
        : kind === 'underline'
          ? ['line']
          : [])
        held.set(key, [...(held.get(key) ?? []), ...passage.units.slice(from, to)]);
  return held;
}

class Wording extends Play {
  used = 0;
  fresh = (count) =>
    Array.from({ length: count }, () => String.fromCodePoint(0x3500 + this.used++));

  /** Up to `reach` characters of one passage, or with none a gap. */
  pick({ place, reach }, point = false) {
    const proofs = proofsOf(this.state());
    const { passage } = proofs[place % proofs.length];
    const from = Math.floor(place / 16) % (passage.units.length + 1);
    const to = point ? from : Math.min(from + reach, passage.units.length);
    const range = { from: addressOf(passage, from), to: addressOf(passage, to) };
    return {
      range,
      on: passage.units.slice(from, to),
      beside: [passage.units[from - 1], passage.units[to]],
    };
  }

  send = (command) => (
    (this.lastCommand = JSON.stringify(command)),
    this.api.command(this.id, command, null)
  );

  /** The characters that stay keep their order, their comments and lines, and their stops unless they border on the change. */
  async rewording(change) {
    const before = this.state();
    const isSound = before.pairs.flagged().length === 0;
    const { gone, come } = (await change()) ?? {};
    const after = this.state();
    const [old, now] = [textOf(before), textOf(after)];
    if (gone)
      expect([
        old.filter((one) => !now.includes(one)),
        now.filter((one) => !old.includes(one)),
      ]).toEqual([gone, come]);
    // A note that stands within a reading is placed by counting, so it may move as that is reworded.
    const stays = (one) => old.includes(one) && now.includes(one);
    const ordersIn = (state) => [
      textOf(state).filter((one) => stays(one) && SOURCE.includes(one)),
      proofsOf(state)
        .flatMap(({ passage }) => passage.units)
        .filter(stays),
    ];
    expect(ordersIn(after)).toEqual(ordersIn(before));

    const nextIn = (state) =>
      new Map(
        proofsOf(state).flatMap(({ passage: { units } }) =>
          units.map((one, at) => [one, units[at + 1]]),
        ),
      );
    const [[wasNext, isNext], [had, has]] = [
      [before, after].map(nextIn),
      [before, after].map((state) => marksIn(state, false)),
    ];
    // The source's marks within a reading are placed by counting too.
    const isOnSourceMark = (one) =>
      !SOURCE.includes(one) &&
      [before, after]
        .flatMap(proofsOf)
        .some(
          ({ passage: { units, gaps } }) =>
            units.includes(one) && gaps.get(units.indexOf(one) + 1)?.marks.length,
        );
    for (const [one, next] of isNext)
      if (wasNext.has(one) && wasNext.get(one) === next && !isOnSourceMark(one))
        expect(stopsOf(has.get(`${one}>`)), `the stop after ${one}`).toBe(
          stopsOf(had.get(`${one}>`)),
        );
    const spans = spansOn(after);
    for (const [key, on] of spansOn(before)) {
      if (key !== 'line') expect([...spans.keys()], 'no comment is lost').toContain(key);
      expect(spans.get(key) ?? [], key).toEqual(
        expect.arrayContaining(on.filter((one) => now.includes(one))),
      );
    }
    if (isSound) expect(after.pairs.flagged(), 'no pair is left in half').toEqual([]);
  }

  emend(picked, count) {
    return this.rewording(async () => {
      const come = this.fresh(count);
      const remark = { kind: 'emendation', reading: come.join(''), collation: '' };
      const result = await this.send({ type: 'remark', ...picked.range, remark, replacing: true });
      expect('objection' in result).toBe(picked.on.length + count === 0);
      return { gone: picked.on, come };
    });
  }

  revise({ nth }, reword) {
    const span = emendationsOf(this.state())[nth % emendationsOf(this.state()).length];
    return (
      span &&
      this.rewording(
        async () => void (await this.send({ type: 'revise', span, remark: reword(span) })),
      )
    );
  }
}

const divide = (how) => (play, random) =>
  play.send({ type: 'divide', how, ...play.pick(random, how !== 'note' || random.flag).range });

const MOVES = {
  layer: (play, random) =>
    play.send({
      type: 'layer',
      layer: [...LAYERS, null][random.nth % 5],
      ...play.pick(random, random.flag).range,
    }),
  replace: (play, random) => play.emend(play.pick(random), 1 + (random.nth % 3)),
  supply: (play, random) => play.emend(play.pick(random, true), 1 + (random.nth % 3)),
  delete: (play, random) => play.emend(play.pick(random), 0),
  restore: (play, random) => play.revise(random, () => null),
  reword: (play, random) =>
    play.revise(random, (span) => {
      const kept = [...span.reading].slice(Number(random.flag));
      kept.splice(random.place % (kept.length + 1), 0, ...play.fresh(random.reach % 3));
      return { ...span, reading: kept.join('') };
    }),
  correctAll: (play, random) =>
    play.rewording(async () => {
      const { on } = play.pick(random);
      const typed = [...play.fresh(random.nth % 3), ...on.slice(1)].join('');
      await play.api.correctAll(play.id, on.join(''), typed, '', { all: true, exceptions: [] });
    }),
  mark: (play, random) =>
    play.send({ type: 'mark', at: play.pick(random).range.to, mark: '，。？'[random.nth % 3] }),
  unmark: (play, random) =>
    play.send({ type: 'delete', at: play.pick(random).range.to, which: 'any' }),
  enclose: (play, random) =>
    play.send({
      type: 'enclose',
      ...play.pick(random).range,
      kind: random.flag ? 'quote' : 'title',
    }),
  underline: (play, random) =>
    play.send({ type: 'underline', ...play.pick(random).range, line: 'name' }),
  comment: (play, random) =>
    play.send({
      type: 'remark',
      ...play.pick(random).range,
      remark: { kind: 'comment', text: `按${play.used++}`, query: false },
    }),
  accept: (play, random) =>
    play.send({ type: 'accept', at: play.pick(random).range.to, scope: 'passage', seen: null }),
  split: divide('split'),
  join: divide('join'),
  note: divide('note'),
  heading: divide('heading'),
};
const OTHERS = {
  undo: (play) => play.travel('undo'),
  redo: (play) => play.travel('redo'),
  update: (play) => play.update(),
};

const stepsOf = (moves) =>
  fc.array(
    fc.record({
      move: fc.constantFrom(...moves),
      place: fc.noBias(fc.nat(9999)),
      reach: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 25 })),
      nth: fc.noBias(fc.nat(59)),
      flag: fc.boolean(),
    }),
    { maxLength: 50, size: 'max' },
  );

let books = 0;

async function played(engine, source, settings, sequence) {
  const play = new Wording(engine, source, false);
  [play.id] = await play.api.addBooks(
    [upload('書.txt', source)],
    { lines: 'paragraphs' },
    `書${books++}`,
  );
  await play.api.openBook(play.id);
  await play.api.configureBook(play.id, settings);
  await play.api.watch(play.id, [play.state().blocks[0].first]);
  for (const { move, ...random } of sequence) {
    const [before, revision, decided] = [play.printed(), play.revision(), play.decided()];
    try {
      await (OTHERS[move] ?? MOVES[move])(play, random);
    } catch (error) {
      error.message += `\n${before}\n${move} ${play.lastCommand}\n${play.printed()}`;
      throw error;
    }
    if (OTHERS[move] || play.revision() === revision) continue;
    expect(play.revision() - revision, 'a command is one step of undo').toBe(1);
    play.done.push({ decided });
    play.undone = [];
  }
  return play;
}

const TIMEOUT = { timeout: SOAK ? 14_400_000 : 300_000 };

test('emendations change just their own words, and leave a book that lasts', TIMEOUT, async () => {
  const engine = await startEngine();
  const property = fc.asyncProperty(
    stepsOf(Object.keys({ ...MOVES, ...OTHERS })),
    async (sequence) => {
      const play = await played(engine, SOURCE, { additions: 'nowhere' }, sequence);
      const base = records(await engine.own(play.id, 'jsonl')).flatMap(({ text }) => [...text]);
      expect(base.sort(), 'the base text never changes').toEqual(
        [...bare(SOURCE).replace(/[（）【】\n]/g, '')].sort(),
      );
      for (const to of ['html', 'tei'])
        expect(await engine.own(play.id, to)).not.toContain('undefined');
      await play.restart();
      await play.copy();
      await play.roundTrip();
    },
  );
  await fc.assert(property, { numRuns: RUNS });
});

test(
  'with no mark decided, the source comes back to the letter, whatever was emended',
  TIMEOUT,
  async () => {
    const engine = await startEngine();
    const moves = ['replace', 'supply', 'delete', 'restore', 'reword', 'correctAll'];
    const property = fc.asyncProperty(stepsOf(moves), async (sequence) => {
      const play = await played(engine, SOURCE, { additions: 'nowhere' }, sequence.slice(0, 12));
      expect(await engine.text(play.id, 'same')).toBe(SOURCE);
    });
    await fc.assert(property, { numRuns: RUNS });
  },
);

test(
  'a book with emendations gets the suggestions of a fresh book of its edited text',
  TIMEOUT,
  async () => {
    const engine = await startEngine();
    const moves = ['replace', 'supply', 'delete', 'restore', 'reword', 'correctAll', 'undo'];
    const source = bare(SOURCE).replace(/[【】]/g, '');
    const shown = async (play) => {
      await play.settle(true);
      return proofsOf(play.state())
        .filter(({ passage }) => passage.units.length > 0)
        .map((proof) => [
          [...proof.passage.units, ''].map((unit, gap) => [marksAt(proof, gap), unit]),
          proof.suggestion.chances,
          proof.suggestion.names,
        ]);
    };
    let compared = 0;
    const property = fc.asyncProperty(stepsOf(moves), async (sequence) => {
      const play = await played(engine, source, {}, sequence.slice(0, 10));
      await play.api.regularise(play.id, [['崑', '昆']]);
      const [ours, paragraphs] = [await shown(play), paragraphsIn(play.state())];
      const text = paragraphs
        .map(({ items }) => spelt(items).replaceAll('()', ''))
        .filter(Boolean)
        .join('\n');
      const shapeOf = (state) =>
        proofsOf(state).flatMap(({ passage: { kind, verse, certainty, units } }) =>
          units.length > 0 ? [kind, verse, certainty].join() : [],
        );
      const shape = shapeOf(play.state());
      const fresh = await played(engine, text || source, {}, []);
      // A reader may take a changed line for verse or for a heading.
      if (!text || shape.join() !== shapeOf(fresh.state()).join()) return;
      expect(ours).toEqual(await shown(fresh));
      compared++;
    });
    await fc.assert(property, { numRuns: RUNS });
    expect(compared).toBeGreaterThan(RUNS / 4);
  },
);
