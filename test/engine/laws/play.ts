// One book under play: the engine's, the naive one beside it, and the laws that hold between them.
import { expect } from 'vitest';
import { marksAt } from '../../../core/marks/proof';
import { addressOf } from '../../../core/text/address';
import { records, upload } from '../../support/files';
import { bare } from '../../support/notation';
import { MOVES } from './moves';
import {
  endsOf,
  holderOf,
  isWellNested,
  LINES,
  PLAYED,
  marksIn,
  namesIn,
  paragraphsIn,
  remarksIn,
  spelt,
  stopsOf,
  textOf,
} from './naive';

/** The source's own pairs cross. */
export const CROSSED = LINES.map((line) => line.replace('金生《麗水》', '「金生《麗」水》'));
const OTHER_EDITION =
  '孔子曰：「天地玄黃，日月盈昃。辰宿列張，\n寒來暑往。」秋收冬藏，閏餘成歲。\n《詩》謂：「露結為霜，金生麗水，別無他字。」';

const IS_PLAYED = new Set(PLAYED);

const filler = (first, count) =>
  Array.from({ length: count }, (_, nth) => String.fromCodePoint(0x3400 + first + nth)).join('');
/** The cut of a long paragraph falls among the characters that are played on. */
export const LONG = [filler(0, 1385) + LINES[0] + LINES[1] + filler(1400, 1200), ...LINES.slice(2)];

export class Play {
  id;
  book;
  /** The book as it was before each edit that stands, and after each that can be redone. */
  done = [];
  undone = [];
  listed;
  lastCommand;
  otherEdition = OTHER_EDITION;

  constructor(
    readonly engine,
    readonly source,
    readonly suggesting,
    readonly api = engine.api,
  ) {}

  state = () => this.engine.services.books.get(this.id).document.state;
  run(command) {
    const named = (key, value) =>
      ['at', 'from', 'to'].includes(key) ? String(this.gapByAddress(value).sides) : value;
    this.lastCommand = JSON.stringify(command, named);
    return this.api.command(this.id, command, null);
  }
  /** For a failure's message. A mark that is only suggested has a ? after it, and an accepted one a !. */
  printed = () =>
    this.state()
      .whole()
      .map((proof) =>
        [...proof.passage.units, '']
          .map(
            (unit, gap) =>
              marksAt(proof, gap)
                .map(
                  ({ mark, origin }) =>
                    mark + (origin !== 'model' ? '' : proof.decisions.has(gap) ? '!' : '?'),
                )
                .join('') + unit,
          )
          .join(''),
      )
      .join(' | ')
      .replace(/[\u3400-\u4dbf]+/g, '…');
  settle = (current) => this.engine.connection.settled(this.id, current, () => undefined);
  shown = () => marksIn(this.state(), true);
  /** Where a quotation is taken up again. Such an opener comes and goes with its paragraph. */
  heads = () =>
    this.state().pairs.long.flatMap(({ resumed }) =>
      resumed.flatMap(({ address }) => this.gapByAddress(address).sides),
    );
  names = () => namesIn(this.state());
  revision = () => this.engine.connection.store.record(this.id).revision;

  /** `after` is the character that a gap follows, and `before` the one that it comes before. */
  gaps = () => {
    if (this.listed?.state !== this.state())
      this.listed = { state: this.state(), gaps: this.listGaps() };
    return this.listed.gaps;
  };
  listGaps = () =>
    this.state()
      .blocks.flatMap(({ proofs }) => proofs)
      .flatMap((proof) =>
        [...proof.passage.units, undefined].flatMap((before, gap) => {
          const after = proof.passage.units[gap - 1];
          if (!IS_PLAYED.has(before) && !IS_PLAYED.has(after)) return [];
          const sides = [after && `${after}>`, before && `<${before}`].filter(Boolean);
          const [marked, noted] = [marksAt(proof, gap).length > 0, proof.index > 0];
          const { review } = proof.decisions.get(gap) ?? {};
          return {
            at: addressOf(proof.passage, gap),
            after,
            before,
            sides,
            side: sides[0],
            marked,
            noted,
            review,
          };
        }),
      );
  gapAt = (side) => this.gaps().find(({ sides }) => sides.includes(side));
  gapByAddress = (address) => this.gaps().find(({ at }) => at === address) ?? { sides: [] };

  selecting = (on) => ({
    on,
    range: { from: this.gapAt(`<${on[0]}`).at, to: this.gapAt(`${on.at(-1)}>`).at },
  });

  choice({ place, reach, nth, flag }) {
    const gaps = this.gaps().filter(({ before, after }) =>
      [before, after].every((one) => !one || PLAYED.includes(one)),
    );
    const among = (wanted) => gaps.filter(wanted)[place % gaps.filter(wanted).length] ?? gaps[0];
    const first = PLAYED[place % PLAYED.length];
    const { items, parent } = holderOf(this.book, first);
    const level = parent
      ? textOf(items)
      : this.book.paragraphs.flatMap((paragraph) => textOf(paragraph.items));
    const on = level.slice(level.indexOf(first), level.indexOf(first) + reach);
    on.length =
      on.findIndex((one) => !PLAYED.includes(one)) < 0
        ? on.length
        : on.findIndex((one) => !PLAYED.includes(one));
    const names = this.names().filter((name) => name.on.every((one) => IS_PLAYED.has(one)));
    return {
      gap: among(Boolean),
      marked: among((gap) => gap.marked),
      noted: among((gap) => gap.noted),
      selection: this.selecting(on),
      named: this.selecting((nth % 4 && names[place % names.length]?.on) || on),
      nth,
      flag,
    };
  }

  /** All that the scholar has decided, and nothing that the model has. */
  decided(id = this.id) {
    const { state, files } = this.engine.services.books.get(id).document;
    return structuredClone({
      files: files.map(({ name, lines }) => [name, lines]),
      editorial: state.editorial,
      spans: state.spans.all,
      proofs: state
        .whole()
        .map(({ passage: { kind, units, parent }, decisions, remarks, rejectedNames }) => ({
          kind,
          text: units.join(''),
          parent,
          decisions,
          remarks,
          rejectedNames,
        })),
      counts: (({ characters, decided }) => ({ characters, decided }))(
        this.engine.connection.store.record(id),
      ),
    });
  }

  async whole(id = this.id) {
    const exported = records(await this.engine.text(id, 'jsonl'));
    const history = (await this.api.history(id)).filter(({ state }) => state === 'done');
    return {
      exported,
      ...this.decided(id),
      collation: await this.api.collation(id),
      history: history.map(({ action, madeAt, size }) => [action, madeAt, size]),
    };
  }

  expectNaiveBook() {
    const listed = (paragraphs) =>
      paragraphs.map(({ heading, items }) => (heading ? '#' : '') + spelt(items));
    const sorted = (remarks) => remarks.map((remark) => JSON.stringify(remark)).sort();
    const state = this.state();
    expect(listed(paragraphsIn(state)), 'the text is grouped as was asked').toEqual(
      listed(this.book.paragraphs),
    );
    expect(sorted(remarksIn(state, PLAYED)), 'every span keeps its characters').toEqual(
      sorted(this.book.remarks),
    );
    const { witnesses, ...forms } = state.editorial;
    expect(
      { sigla: witnesses.map(({ siglum }) => siglum), ...forms },
      'the witnesses and forms are as was asked',
    ).toEqual(this.book.editorial);
    if (state.pairs.flagged().length === 0)
      expect(isWellNested(this.book, this.shown()), 'pairs never cross unflagged').toBe(true);
  }

  async edit(move, random) {
    const earlier = { book: structuredClone(this.book), decided: this.decided() };
    const [revision, own, { pairs }] = [
      this.revision(),
      marksIn(this.state(), false),
      this.state(),
    ];
    const wasSound = pairs.flagged().length === 0;
    const heads = this.heads();
    const shown = this.shown();
    const named = await MOVES[move](this, this.choice(random));
    const { sides = [], takesEnds, regroups, keepsNesting = true, check, before = shown } = named;
    const now = marksIn(this.state(), false);
    const heading = this.heads();
    const resuming = [...heads, ...heading].filter(
      (side) => heads.includes(side) !== heading.includes(side),
    );

    for (const side of new Set([...own.keys(), ...now.keys()])) {
      if (sides.includes(side) || resuming.includes(side)) continue;
      const message = `a command changes only what it names, and not ${side}`;
      if (regroups)
        expect([stopsOf(now.get(side)), endsOf(now.get(side))], message).toEqual([
          stopsOf(own.get(side)),
          endsOf(own.get(side)),
        ]);
      // The gap of a pair's other end is fixed as it was shown.
      expect([stopsOf(own.get(side)), stopsOf(before.get(side))], message).toContain(
        stopsOf(now.get(side)),
      );
      const [least, most] = [
        takesEnds ? 0 : endsOf(own.get(side)).length,
        Math.max(endsOf(before.get(side)).length, endsOf(own.get(side)).length),
      ];
      expect(endsOf(now.get(side)).length, message).toBeGreaterThanOrEqual(least);
      expect(endsOf(now.get(side)).length, message).toBeLessThanOrEqual(most);
    }
    check?.(before, this.shown());
    if (wasSound && keepsNesting && !this.suggesting)
      expect(this.state().pairs.flagged(), 'no pair is left open or crossed').toEqual([]);
    expect(this.revision() - revision, 'a command is one step of undo').toBeLessThanOrEqual(1);
    if (this.revision() === revision) return expect(this.decided()).toEqual(earlier.decided);
    this.done.push(earlier);
    this.undone = [];
  }

  async travel(way) {
    const [from, to] = way === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const now = { book: this.book, decided: this.decided() };
    expect((await this.api.travel(this.id, way)) === null).toBe(from.length === 0);
    const wanted = from.pop();
    if (!wanted) return;
    to.push(now);
    this.book = wanted.book;
    expect(this.decided(), `${way} gives the same book`).toEqual(wanted.decided);
  }

  /** Some of the book is on the screen for a while, and its suggestions alone follow the rest. */
  async look({ place }) {
    await this.api.watch(this.id, [this.gaps()[place % this.gaps().length].at]);
    await this.settle(false);
    await this.api.watch(this.id, []);
  }

  async restart() {
    const before = await this.whole();
    await this.api.closeBook(this.id);
    this.engine.services.books.closeAll();
    await this.api.openBook(this.id);
    expect(await this.whole(), 'a restart gives the same book').toEqual(before);
  }

  async copy() {
    const [copy] = await this.api.addBooks([await this.api.exportData(this.id, 'book', {})], {});
    // The copy has been on no screen, and has no suggestions stored.
    expect(await this.whole(copy), 'a book file gives the same book, and the same export').toEqual(
      await this.whole(),
    );
    await this.api.history(copy);
  }

  async update() {
    const before = await this.whole();
    const { id, displaced } = await this.api.updateSource(this.id, [upload('書.txt', this.source)]);
    await this.api.openBook((this.id = id));
    expect({ ...(await this.whole()), displaced }, 'the same source gives the same book').toEqual({
      ...before,
      displaced: [],
    });
  }

  /** Whatever was decided, the text of the source is there to the letter. */
  async roundTrip() {
    const unmarked = (text) => bare(text).replace(/·|——|……/g, '');
    expect(unmarked(await this.engine.text(this.id, 'same'))).toBe(unmarked(this.source));
  }
}
