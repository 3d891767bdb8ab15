// Applies the scholar's corrections to the paragraphs that a reader found.
import type { Division, Span } from '../spans/span';
import { addressBefore, gapAt, gapsWithin, indexAt, type Address } from '../text/address';
import { SHORT } from '../text/assemble';
import { firstAddress, type Block } from '../text/blocks';
import { sourceGap, type Passage, type Place } from '../text/book';
import type { Layer } from '../text/layers';
import { cut, joined, sealed, withGap } from './cutting';

/** Passages in no order. A gap names its notes by their place here, and `parent` is not kept up. */
class Pool {
  readonly passages: Passage[] = [];

  add(passage: Passage): number {
    return this.passages.push(passage) - 1;
  }

  addBlock(block: Block, index = 0): number {
    return this.add(renumbered(block[index]!, (note) => this.addBlock(block, note)));
  }

  blockOf(root: number): Block {
    const block: Passage[] = [];
    const take = (id: number, parent: Place | null): number => {
      const index = block.length++;
      const passage = renumbered(this.passages[id]!, (note, gap) =>
        take(note, { passage: index, gap }),
      );
      block[index] = { ...passage, parent };
      return index;
    };
    take(root, null);
    return block;
  }

  /** The gap at an address, in a passage or its notes, and the way down to it. */
  find(id: number, address: Address): Place[] | undefined {
    const passage = this.passages[id]!;
    const gap = gapAt(passage, address);
    if (gap !== undefined) return [{ passage: id, gap }];
    for (const [at, { notes }] of passage.gaps)
      for (const note of notes) {
        const found = this.find(note, address);
        if (found) return [...found, { passage: id, gap: at }];
      }
    return undefined;
  }

  /** Reads the note that starts at the address as text of its parent, brackets and all. */
  inline(root: number, address: Address): void {
    const [own, parent] = this.find(root, address) ?? [];
    if (!own || !parent) return;
    const [note, around] = [this.passages[own.passage]!, this.passages[parent.passage]!];
    const { notes, between } = sourceGap(around, parent.gap);
    const nth = notes.indexOf(own.passage);
    const [before, after] = cut(withGap(around, parent.gap, { between: '' }), parent.gap);
    this.passages[parent.passage] = joined(
      withGap(before, parent.gap, { notes: notes.slice(0, nth), between: note.brackets[0] }),
      note.units.length > SHORT ? note : sealed(note, false),
      withGap(after, 0, { notes: notes.slice(nth + 1), between: note.brackets[1] + between }),
    );
  }

  /** Makes a note of a span's units. What else stood at either end stays in the main text. */
  lift(root: number, span: Span): void {
    const [end] = this.find(root, span.to) ?? [];
    if (!end) return;
    const passage = this.passages[end.passage]!;
    const { from, to } = gapsWithin(passage, span);
    const size = to - from;
    if (size <= 0 || size === passage.units.length) return;
    const [before, rest] = cut(passage, from);
    const [inside, after] = cut(rest, size);
    const { notes, pause } = sourceGap(inside, size);
    const note: Passage = {
      ...withGap(inside, size, { notes: [], pause: null }),
      ...{ kind: 'note', level: null, verse: false, brackets: ['（', '）'] },
    };
    const own = sourceGap(before, from);
    this.passages[end.passage] = joined(
      withGap(before, from, {
        notes: [...own.notes, this.add(size > SHORT ? note : sealed(note, true)), ...notes],
        pause: pause ?? own.pause,
      }),
      after,
    );
  }

  /** Gives a layer to the paragraph, or to a note from the address on. */
  setLayer(root: number, address: Address, layer: Layer | undefined): void {
    const [own, parent] = this.find(root, address) ?? [];
    if (!own) return;
    const passage = this.passages[own.passage]!;
    if (!parent || own.gap === 0) this.passages[own.passage] = { ...passage, layer };
    else if (own.gap < passage.units.length) {
      const [before, after] = cut(passage, own.gap);
      const around = this.passages[parent.passage]!;
      const notes = sourceGap(around, parent.gap).notes.flatMap((note) =>
        note === own.passage ? [note, this.add({ ...after, layer })] : note,
      );
      this.passages[own.passage] = before;
      this.passages[parent.passage] = withGap(around, parent.gap, { notes });
    }
  }
}

/** Notes are visited in reading order. */
function renumbered(passage: Passage, indexOf: (note: number, gap: number) => number): Passage {
  const noted = [...passage.gaps].filter(([, { notes }]) => notes.length > 0);
  if (noted.length === 0) return passage;
  const gaps = new Map(passage.gaps);
  for (const [gap, source] of noted.sort(([a], [b]) => a - b))
    gaps.set(gap, { ...source, notes: source.notes.map((note) => indexOf(note, gap)) });
  return { ...passage, gaps };
}

/** A heading that the scholar makes stands below a 卷's. */
const ofKind = (passage: Passage, kind: 'heading' | 'paragraph'): Passage =>
  passage.kind === kind
    ? passage
    : { ...passage, kind, level: kind === 'heading' ? 2 : null, verse: false, certainty: 1 };

/** For each of some things in source order, the divisions that start in it. */
function sortedInto(firsts: readonly Address[], divisions: readonly Span[]) {
  const holders = firsts.map((first) => ({ first, own: [] as Span[] }));
  for (const division of divisions)
    holders[indexAt(holders, division.kind === 'note' ? division.to : division.from)]!.own.push(
      division,
    );
  return holders.map(
    ({ own }) =>
      (...kinds: Division['kind'][]): Span[] =>
        own.filter(({ kind }) => (kinds as string[]).includes(kind)),
  );
}

/**
 * `divisions` are in source order, and all lie in these blocks. The result does not depend on the
 * order in which they were made, and a block that none of them touches is returned as it is.
 */
export function divide(blocks: readonly Block[], divisions: readonly Span[]): readonly Block[] {
  if (divisions.length === 0) return blocks;
  const pool = new Pool();
  const { passages } = pool;
  /** Each paragraph: a block as it was read, or the parts that it is joined from. */
  const paragraphs: { first: Address; read?: Block; parts: number[] }[] = [];
  const own = sortedInto(blocks.map(firstAddress), divisions);
  let splitAtEnd = false;
  blocks.forEach((block, at) => {
    const first = firstAddress(block);
    const [joins, joinedTo] = [own[at]!('join').length > 0, own[at + 1]?.('join').length];
    if (
      !joinedTo &&
      own[at]!('join', 'inline', 'split', 'note', 'heading', 'paragraph', 'layer').length === 0
    )
      return void paragraphs.push({ first, read: block, parts: [] });

    let last = pool.addBlock(block);
    for (const { from } of own[at]!('inline')) pool.inline(last, from);
    const gaps = own[at]!('split').map(({ from }) => gapAt(passages[last]!, from));
    const runsOn = joins && !splitAtEnd && !gaps.includes(0) && paragraphs.length > 0;
    splitAtEnd = gaps.includes(passages[last]!.units.length);
    if (runsOn) paragraphs.at(-1)!.parts.push(last);
    else paragraphs.push({ first, parts: [last] });
    for (const { from } of own[at]!('split')) {
      const gap = gapAt(passages[last]!, from);
      if (!gap || gap === passages[last]!.units.length) continue;
      const [before, after] = cut(passages[last]!, gap);
      [passages[last], last] = [before, pool.add(after)];
      paragraphs.push({ first: addressBefore(after, 0), parts: [last] });
    }
  });

  const within = sortedInto(
    paragraphs.map(({ first }) => first),
    divisions,
  );
  return paragraphs.map(({ read, parts }, at) => {
    if (read) return read;
    const whole = joined(...parts.map((part) => passages[part]!));
    const root = pool.add(parts.length > 1 ? ofKind(whole, 'paragraph') : whole);
    // Inner notes first, so that the ends of each are still in one passage.
    for (const note of within[at]!('note').sort((a, b) => a.to - a.from - (b.to - b.from)))
      pool.lift(root, note);
    for (const kind of ['heading', 'paragraph'] as const)
      if (within[at]!(kind).length > 0) passages[root] = ofKind(passages[root]!, kind);
    for (const span of within[at]!('layer'))
      if (span.kind === 'layer') pool.setLayer(root, span.from, span.layer ?? undefined);
    return pool.blockOf(root);
  });
}
