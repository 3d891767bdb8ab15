// Every editing command, with what it names and what it must do to the naive book.
import { expect } from 'vitest';
import { CONNECTIVES, STOPS } from '../../../core/text/marks';
import { PURPOSES } from '../../../core/edits/reviewing';
import { addressBefore } from '../../../core/text/address';
import { upload } from '../../support/files';
import { endsOf, holderOf, marksIn, PLAYED, stopsOf, textOf } from './naive';

const isMade = (result) => !('objection' in result || 'obstacles' in result);
const count = (marks, of) => [...marks.values()].flatMap(of).length;
const stopsIn = (marks) => [...marks.values()].map(stopsOf).join('').split('').sort().join('');

const isSame = (a, b) => a.join() === b.join();
const lookOf = (play, on) => play.names().find((name) => isSame(name.on, on))?.look;
const linesOn = ({ remarks }, on) =>
  remarks.filter((other) => other.kind === 'underline' && other.on.some((one) => on.includes(one)));
const isNameOn = (on) => (line) => line.says === 'name' && isSame(line.on, on);

/** Accepting changes no name's characters and demotes none. It confirms only what `seen` holds. */
async function accepting(play, seen, accept) {
  const before = play.names();
  await accept();
  const after = play.names();
  expect(after.map(({ on }) => on)).toEqual(before.map(({ on }) => on));
  after.forEach(({ look, on }, nth) => {
    const old = before[nth].look;
    if (look === old) return;
    expect(['suggested unread', 'suggested confirmed', 'unread confirmed']).toContain(
      `${old} ${look}`,
    );
    const { from, to } = look === 'confirmed' ? play.selecting(on).range : {};
    if (look === 'confirmed') expect(seen && seen.from <= from && to <= seen.to).toBe(true);
    if (old === 'suggested') play.book.remarks.push({ kind: 'underline', says: 'name', on });
  });
}

/** A confirmed name goes on `on`, in place of the one on `old`, and of other lines if that is agreed. */
function putName(play, result, old, on, flag) {
  const { book } = play;
  const others = linesOn(book, on).filter((line) => !isNameOn(old)(line));
  expect(isMade(result)).toBe(others.length === 0 || flag);
  if (!isMade(result)) return {};
  book.remarks = book.remarks.filter((line) => !others.includes(line) && !isNameOn(old)(line));
  book.remarks.push({ kind: 'underline', says: 'name', on });
  expect(lookOf(play, on) ?? 'confirmed').toBe('confirmed');
  return {};
}

/** A remark goes on the selection in place of those of its kind that it meets, if that is agreed. */
async function remark(play, { selection, gap, flag }, command, kind, says) {
  const { book } = play;
  const { on, range } = selection ?? { on: [gap.side], range: { from: gap.at, to: gap.at } };
  const isInside = (side, characters) =>
    play.gapAt(side).sides.length === 2 &&
    play.gapAt(side).sides.every((one) => characters.includes(one.replace(/[<>]/, '')));
  const isPoint = ([first]) => /[<>]/.test(first);
  const meets = (a, b) =>
    isPoint(a) && isPoint(b)
      ? play.gapAt(a[0]).at === play.gapAt(b[0]).at
      : isPoint(a) || isPoint(b)
        ? isInside(...((isPoint(a) ? [a[0], b] : [b[0], a]) as [string, string[]]))
        : a.some((character) => b.includes(character));
  const met = book.remarks.filter((other) => other.kind === kind && meets(other.on, on));
  const same = met.find(
    (other) => kind === 'underline' && other.says === says && other.on.join() === on.join(),
  );
  const isUnread = same && lookOf(play, on) === 'unread' && says === 'name';
  const result = await play.run({ ...command, ...range, replacing: flag });
  if (isUnread) return (expect(lookOf(play, on)).toBe('confirmed'), {});
  if (met.length > 0 && !same && !flag) expect(result).toHaveProperty('obstacles');
  if (says !== 'title') expect(isMade(result)).toBe(met.length === 0 || flag || Boolean(same));
  if (!isMade(result)) return {};
  book.remarks = book.remarks.filter((other) => (same ? other !== same : !met.includes(other)));
  if (!same) book.remarks.push({ kind, says, on });
  return { takesEnds: says === 'title' && flag };
}

/** It reads as the words that it replaces, so each character still names its place. `wording.test.ts` changes them. */
async function emend(play, { selection: { on, range }, flag }, fields) {
  const { book } = play;
  const met = book.remarks.filter(
    (other) => other.kind === 'emendation' && other.on.some((one) => on.includes(one)),
  );
  const remark = { kind: 'emendation', reading: on.join(''), ...fields };
  const result = await play.run({ type: 'remark', ...range, remark, replacing: flag });
  expect(isMade(result)).toBe(met.length === 0 || flag);
  if (!isMade(result)) return {};
  const all = PLAYED.filter((one) => [on, ...met.map((other) => other.on)].flat().includes(one));
  book.remarks = book.remarks.filter((other) => !met.includes(other));
  book.remarks.push({ kind: 'emendation', says: fields.collation, on: all });
  return {};
}

/** `regroup` changes the naive book, or returns false where the command cannot be carried out. */
async function divide(play, how, range, regroup) {
  const book = structuredClone(play.book);
  const possible = regroup(book) !== false;
  const own = marksIn(play.state(), false);
  const around = play.gaps().filter(({ at }) => range.from <= at && at <= range.to);
  const result = await play.run({ type: 'divide', how, ...range });
  if (result.objection === 'wouldChangeSpan')
    expect(how === 'note' && book.remarks.length > 0).toBe(true);
  else if (result.objection === 'wouldCross')
    expect(how === 'note' && play.state().pairs.long.length > 0).toBe(true);
  else expect(isMade(result)).toBe(possible);
  if (isMade(result)) play.book = book;
  if (range.from === range.to) return { regroups: true };
  // An end whose partner is outside the new note goes to the text beside it.
  return {
    ...{ regroups: true, sides: around.flatMap(({ sides }) => sides) },
    check() {
      const now = marksIn(play.state(), false);
      expect([stopsIn(now), count(now, endsOf)]).toEqual([stopsIn(own), count(own, endsOf)]);
    },
  };
}

const here = ({ at }) => ({ from: at, to: at });

/**
 * A move takes the play and its random choices, and returns what it named: the `sides` whose marks
 * may change, whether it `takesEnds` of pairs elsewhere, and a `check` of the marks then shown.
 */
export const MOVES = {
  async mark(play, { gap, nth }) {
    const mark = [...STOPS, ...(gap.after ? CONNECTIVES : [])][nth % (gap.after ? 10 : 7)];
    const result = await play.run({ type: 'mark', at: gap.at, mark });
    expect(isMade(result)).toBe(Boolean(gap.after));
    return {
      sides: gap.sides,
      check(before, after) {
        if (gap.after) expect(after.get(`${gap.after}>`)).toContain(mark);
        for (const side of gap.sides)
          expect(endsOf(after.get(side))).toEqual(endsOf(before.get(side)));
      },
    };
  },

  async delete(play, { gap, nth }) {
    const which = ['stop', 'any', 'pair'][nth % 3];
    await play.run({ type: 'delete', at: gap.at, which });
    return {
      ...{ sides: gap.sides, takesEnds: which !== 'stop' },
      check(before, after) {
        const lost = count(before, endsOf) - count(after, endsOf);
        const [stop, ends] = [
          stopsOf(before.get(`${gap.after}>`)),
          gap.sides.flatMap((side) => endsOf(before.get(side))),
        ];
        if (which === 'stop' || (which === 'any' && stop))
          expect([lost, stopsOf(after.get(`${gap.after}>`))]).toEqual([0, '']);
        else if (which === 'pair' && ends.length > 0)
          expect([lost > 0, stopsIn(after)]).toEqual([true, stopsIn(before)]);
      },
    };
  },

  async move(play, { marked: gap, nth, flag }) {
    const heads = play.heads().length;
    const result = await play.run({
      type: 'move',
      at: gap.at,
      step: flag ? 1 : -1,
      which: nth % 3 ? null : 'pair',
    });
    if (!isMade(result)) return {};
    return {
      sides: [...gap.sides, ...play.gapByAddress(result.cursor).sides],
      check(before, after) {
        expect(stopsIn(after)).toBe(stopsIn(before));
        if (!play.suggesting)
          expect([0, play.heads().length - heads]).toContain(
            count(after, endsOf) - count(before, endsOf),
          );
      },
    };
  },

  async enclose(play, { selection, nth, flag }) {
    const kind = nth % 3 ? 'quote' : 'title';
    const { on, range } = selection;
    const result = await play.run({ type: 'enclose', ...range, kind, replacing: flag });
    if (!isMade(result)) return {};
    const lined = ({ says, on: other }) =>
      says === kind && other.some((character) => on.includes(character));
    if (!flag) expect(play.book.remarks.filter(lined)).toEqual([]);
    play.book.remarks = play.book.remarks.filter((other) => !lined(other));
    const ends = [`<${on[0]}`, `${on.at(-1)}>`];
    return {
      ...{ sides: ends.flatMap((side) => play.gapAt(side).sides), takesEnds: flag },
      check(before, after) {
        expect(stopsIn(after)).toBe(stopsIn(before));
        for (const side of ends) expect(endsOf(after.get(side))).toContain(kind);
      },
    };
  },

  async side(play, { gap, nth, flag }) {
    const kind = nth % 4 ? 'quote' : 'title';
    const result = await play.run({
      type: 'side',
      at: gap.at,
      kind,
      side: flag ? 'opener' : 'closer',
    });
    return {
      ...{ sides: gap.sides, keepsNesting: false, takesEnds: !flag },
      check(before, after) {
        expect(stopsIn(after)).toBe(stopsIn(before));
        if (isMade(result))
          expect(endsOf(after.get(flag ? `<${gap.before}` : `${gap.after}>`))).toContain(kind);
      },
    };
  },

  async set(play, { gap, nth }) {
    await play.run({
      type: 'set',
      at: gap.at,
      marks: [[], ['。'], ['：', '「']][nth % 3],
      origin: 'transfer',
    });
    return { sides: gap.sides, keepsNesting: false };
  },

  async accept(play, { gap, nth, flag, selection }) {
    await play.api.caughtUp(play.id, gap.at);
    await play.settle(false);
    const before = play.shown();
    const [scope, seen] = [['gap', 'sentence', 'passage'][nth % 3], flag ? selection.range : null];
    await accepting(play, seen, () => play.run({ type: 'accept', at: gap.at, scope, seen }));
    return { before, check: (shown, after) => expect(after).toEqual(shown) };
  },

  async acceptAbove(play, { nth }) {
    await play.settle(true);
    const before = play.shown();
    await accepting(play, null, () => play.api.acceptAbove(play.id, 0.9 + (nth % 10) / 100));
    return { before, check: (shown, after) => expect(after).toEqual(shown) };
  },

  async apply(play, { selection: { on }, nth }) {
    const phrase = on.slice(0, 3).join('');
    const typed = [`《${phrase}》`, `${phrase}。`, `「${[...phrase].join('、')}」`][nth % 3];
    await play.api.applyChoice(play.id, phrase, typed, null, { all: true, exceptions: [] });
    return {
      sides: [...phrase].flatMap((one) =>
        [`<${one}`, `${one}>`].flatMap((side) => play.gapAt(side).sides),
      ),
    };
  },

  async transfer(play) {
    const confirmed = play.gaps().filter(({ review }) => review === 'confirmed');
    await play.api.transferInto(play.id, [upload('別本.txt', play.otherEdition)]);
    const sides = play
      .gaps()
      .flatMap((gap) => (confirmed.some(({ at }) => at === gap.at) ? [] : gap.sides));
    return { sides };
  },

  underline(play, choice) {
    const line = choice.nth % 2 ? 'name' : 'title';
    return remark(play, choice, { type: 'underline', line }, 'underline', line);
  },

  async name(play, { named: { on, range }, flag }) {
    const result = await play.run({ type: 'name', how: 'confirm', ...range, replacing: flag });
    return putName(play, result, on, on, flag);
  },

  async reject(play, { named: { on, range } }) {
    const { book } = play;
    const lines = linesOn(book, on);
    const result = await play.run({ type: 'name', how: 'reject', ...range });
    expect(isMade(result)).toBe(lines.length === 0 || lines.some(isNameOn(on)));
    book.remarks = book.remarks.filter((line) => !isNameOn(on)(line));
    expect(lookOf(play, on)).toBeUndefined();
    return {};
  },

  async moveName(play, { named: { on, range }, nth, flag }) {
    const [end, step] = [nth % 2 ? 'from' : 'to', nth % 4 < 2 ? 1 : -1];
    const edge = on.at(end === 'from' ? 0 : -1);
    const level = textOf(holderOf(play.book, edge).items);
    const next = level[level.indexOf(edge) + step];
    const grows = (end === 'to') === step > 0;
    const result = await play.run({ type: 'moveName', ...range, end, step, replacing: flag });
    if (!next || (!grows && on.length === 1))
      return (expect(result).toHaveProperty('objection'), {});
    const longer = end === 'to' ? [...on, next] : [next, ...on];
    return putName(play, result, on, grows ? longer : on.filter((one) => one !== edge), flag);
  },

  /** The stops of two gaps at once, where they are undecided. */
  async stops(play, { gap, marked, nth }) {
    const gaps = [gap, marked].filter(
      ({ after }, at) => after && (at === 0 || marked.at !== gap.at),
    );
    const stops = gaps.map(({ at }, place) => ({ at, stop: STOPS[(nth + 4 * place) % 8] ?? null }));
    const result = await play.run({
      type: 'stops',
      purpose: PURPOSES[nth % PURPOSES.length],
      stops,
    });
    expect(isMade(result)).toBe(true);
    return {
      sides: gaps.flatMap(({ sides, review }) => (review ? [] : sides)),
      check: (before, after) =>
        gaps.forEach(({ side, review }, place) =>
          expect(stopsOf(after.get(side))).toBe(
            review ? stopsOf(before.get(side)) : (stops[place].stop ?? ''),
          ),
        ),
    };
  },

  comment(play, choice) {
    const [text, selection] = [`按${choice.nth}`, choice.nth % 3 ? choice.selection : undefined];
    const command = { type: 'remark', remark: { kind: 'comment', text, query: false } };
    return remark(play, { ...choice, selection }, command, 'comment', text);
  },

  emend: (play, choice) => emend(play, choice, { collation: `正${choice.nth}` }),
  correct: (play, choice) => emend(play, choice, { collation: `改${choice.nth}`, silent: true }),

  record(play, choice) {
    const [collation, selection] = [
      `疑${choice.nth}`,
      choice.nth % 3 ? choice.selection : undefined,
    ];
    const command = { type: 'remark', remark: { kind: 'variant', collation } };
    return remark(play, { ...choice, selection }, command, 'variant', collation);
  },

  /** Keeps, adopts or dismisses a variant that no note or paragraph end interrupts. */
  async settle(play, { selection: { on, range }, nth, flag }) {
    const { book } = play;
    const { items } = holderOf(book, on[0]);
    if (items.indexOf(on.at(-1)) !== items.indexOf(on[0]) + on.length - 1) return {};
    const [how, says] = [['keep', 'adopt', 'dismiss'][nth % 3], `本${nth}`];
    const verdict =
      how === 'adopt'
        ? { kind: 'emendation', reading: on.join(''), collation: says }
        : { kind: 'variant', collation: says };
    const isWithin = (side) => {
      const sides = /[<>]/.test(side) ? play.gapAt(side).sides : [side, side];
      return sides.length === 2 && sides.every((one) => on.includes(one.replace(/[<>]/, '')));
    };
    const met = book.remarks.filter((other) =>
      how === 'dismiss'
        ? other.kind === 'variant' && other.on.join() === on.join()
        : ['variant', verdict.kind].includes(other.kind) && other.on.some(isWithin),
    );
    // A span's first address is the one before its first character.
    const { proof, gap } = play.state().locate(range.from);
    const from = addressBefore(proof.passage, gap);
    const result = await play.run({
      type: 'settle',
      from,
      to: range.to,
      verdict,
      dismissed: how === 'dismiss',
      replacing: flag,
    });
    expect(isMade(result)).toBe(met.length === 0 || flag);
    if (!isMade(result)) return {};
    book.remarks = book.remarks.filter((other) => !met.includes(other));
    if (how !== 'dismiss') book.remarks.push({ kind: verdict.kind, says, on });
    return {};
  },

  async witness({ api, id, book, source }, { nth, selection }) {
    const [siglum, { sigla }] = ['宋元'[nth % 2], book.editorial];
    if (sigla.includes(siglum)) await api.removeWitness(id, siglum);
    else
      await api.addWitness(
        id,
        siglum,
        [upload('別本.txt', source.replace(selection.on[0], '異文'))],
        {},
      );
    book.editorial.sigla = sigla.includes(siglum)
      ? sigla.filter((other) => other !== siglum)
      : [...sigla, siglum];
    return {};
  },

  async pair({ api, id, book: { editorial } }, { selection, flag }) {
    const pair = ['異', selection.on[0]];
    await api.pairForms(id, pair, flag);
    editorial.pairs = [
      ...editorial.pairs.filter((old) => old[1] !== pair[1]),
      ...(flag ? [pair] : []),
    ];
    return {};
  },

  async regularise({ api, id, book: { editorial } }, { selection, flag }) {
    editorial.regularised = flag
      ? selection.on.map((character) => [`${character}\ufe00`, character])
      : [];
    await api.regularise(id, editorial.regularised);
    return {};
  },

  async revise(play, { nth, flag }) {
    const emendations = play.state().spans.all.filter(({ kind }) => kind === 'emendation');
    const span = emendations[nth % emendations.length];
    const [own, ...twins] = play.book.remarks.filter(({ says }) => says === span?.collation);
    if (!own || twins.length > 0) return {};
    own.says += '改';
    await play.run({
      type: 'revise',
      span,
      remark: flag ? { ...span, collation: own.says } : null,
    });
    if (!flag) play.book.remarks = play.book.remarks.filter((other) => other !== own);
    return {};
  },

  split: (play, { gap }) =>
    divide(play, 'split', here(gap), (book) => {
      const { paragraph, items, parent } = holderOf(book, gap.before ?? gap.after);
      if (parent || !gap.before || !gap.after) return false;
      const { heading } = book.paragraphs[paragraph];
      book.paragraphs.splice(paragraph + 1, 0, {
        heading,
        items: items.splice(items.indexOf(gap.before)),
      });
    }),

  join: (play, { gap }) =>
    divide(play, 'join', here(gap), (book) => {
      const { paragraph, parent } = holderOf(book, gap.before ?? gap.after);
      if (parent || paragraph === 0) return false;
      const [first, second] = book.paragraphs.slice(paragraph - 1);
      book.paragraphs.splice(paragraph - 1, 2, {
        heading: first.heading && second.heading,
        items: [...first.items, ...second.items],
      });
    }),

  heading: (play, { gap }) =>
    divide(play, 'heading', here(gap), (book) => {
      const { paragraph, parent } = holderOf(book, gap.before ?? gap.after);
      book.paragraphs[paragraph].heading = !book.paragraphs[paragraph].heading;
      return !parent;
    }),

  note: (play, { selection: { on, range } }) =>
    divide(play, 'note', range, (book) => {
      const { items, parent } = holderOf(book, on[0]);
      const [first, last] = [items.indexOf(on[0]), items.indexOf(on.at(-1))];
      if (parent || last < 0 || on.length === textOf(items).length) return false;
      items.splice(first, 0, items.splice(first, last + 1 - first));
    }),

  inline: (play, { noted: gap }) =>
    divide(play, 'note', here(gap), (book) => {
      const { items, parent } = holderOf(book, gap.before ?? gap.after);
      return Boolean(parent?.splice(parent.indexOf(items), 1, ...items));
    }),
};
