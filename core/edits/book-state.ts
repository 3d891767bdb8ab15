import type { Decision, Proof } from '../marks/proof';
import { inherited } from '../marks/suggestion';
import { BookPairs } from '../spans/pairs';
import { isRemark, keyOf, type Span } from '../spans/span';
import { SpanIndex } from '../spans/span-index';
import { spliced } from '../structure/chunks';
import { divide } from '../structure/divide';
import { END, indexAt, placeOf, type Address, type Stretch } from '../text/address';
import { blocksOf, firstAddress, passagesOf, type Block } from '../text/blocks';
import type { Passage } from '../text/book';
import { spanOf, type Change, type Edit, type Patch } from './edit';
import { MarkedBlock, type StoredHalves } from './marked-block';

/** A gap, with the passage and the block that it is in. */
export interface Located {
  readonly block: number;
  readonly proof: Proof;
  readonly gap: number;
}

export interface Replacement {
  readonly before: readonly MarkedBlock[];
  readonly after: readonly MarkedBlock[];
}

/** A state, with what the edit that led to it changed. */
export interface Step {
  readonly state: BookState;
  /** The blocks that were replaced, and those that took their place. */
  readonly changed: Replacement;
  /** Those of them that were divided anew. */
  readonly regrouped: Replacement | undefined;
}

interface Parts {
  /** As the readers divided the source. */
  readonly read: readonly { readonly first: Address; readonly passages: Block }[];
  readonly halves: StoredHalves;
  readonly spans: SpanIndex;
  readonly blocks: readonly MarkedBlock[];
  /** Whether the model replaces the source's marks. */
  readonly redo: boolean;
  readonly naming: boolean;
}

const differs = <T>({ before, after }: Change<T>): boolean =>
  !before !== !after || JSON.stringify(before) !== JSON.stringify(after);

const sameGrouping = (a: Block, b: Block): boolean =>
  a.length === b.length &&
  a.every(({ kind, starts, units }, at) => {
    const other = b[at]!;
    return (
      kind === other.kind && starts[0] === other.starts[0] && units.length === other.units.length
    );
  });

function overlaid(halves: StoredHalves, changes: Edit['gaps']): StoredHalves {
  const changed = new Map(changes.map(({ address, after }) => [address, after]));
  const sorted = [...changed.keys()].sort((a, b) => a - b).map((first) => ({ first }));
  return {
    at: (address) =>
      changed.has(address) ? (changed.get(address) ?? undefined) : halves.at(address),
    within(stretch) {
      const found = halves.within(stretch);
      for (let at = indexAt(sorted, stretch.from); (sorted[at]?.first ?? END) <= stretch.to; at++) {
        const address = sorted[at]!.first;
        if (changed.get(address)) found.set(address, changed.get(address)!);
        else found.delete(address);
      }
      return found;
    },
  };
}

/**
 * A book as the scholar has it: the text as divided, with its decisions, spans and suggestions.
 * A state never changes, and the next one shares every block that the edit left alone.
 */
export class BookState {
  private paired: BookPairs | undefined;

  private constructor(private readonly parts: Parts) {}

  static open(passages: readonly Passage[], halves: StoredHalves, all: Iterable<Span>): BookState {
    const [read, spans] = [blocksOf(passages), new SpanIndex(all)];
    const blocks = divide(
      read,
      spans.all.filter((span) => !isRemark(span)),
    ).map((block) => MarkedBlock.unread(block, halves, (reach) => spans.touching(reach)));
    const sorted = read.map((block) => ({ first: firstAddress(block), passages: block }));
    return new BookState({ read: sorted, halves, spans, blocks, redo: false, naming: false });
  }

  get blocks(): readonly MarkedBlock[] {
    return this.parts.blocks;
  }

  get spans(): SpanIndex {
    return this.parts.spans;
  }

  /** Whether the house style has names suggested. */
  get naming(): boolean {
    return this.parts.naming;
  }

  /** The blocks before any correction of the scholar's. */
  get read(): Parts['read'] {
    return this.parts.read;
  }

  /** It reads every block, the first time that any state is asked. */
  get pairs(): BookPairs {
    return (this.paired ??= new BookPairs(
      this.blocks.map((block) => block.pairs(this.parts.redo)),
    ));
  }

  locate(address: Address): Located | undefined {
    const block = indexAt(this.blocks, address);
    const place = placeOf(this.blocks[block]!.passages, address);
    return place && { block, proof: this.blocks[block]!.proofs[place.passage]!, gap: place.gap };
  }

  /** The indexes of the blocks that hold any address of a stretch. */
  blocksOver({ from, to }: Stretch<Address>): number[] {
    const first = indexAt(this.blocks, from);
    return Array.from({ length: indexAt(this.blocks, to) + 1 - first }, (_, nth) => first + nth);
  }

  /** Every passage, numbered through the book. */
  whole(): Proof[] {
    const passages = passagesOf(this.blocks.map((block) => block.passages));
    return this.blocks
      .flatMap(({ proofs }) => proofs)
      .map((proof, index) => ({ ...proof, index, passage: passages[index]! }));
  }

  redoing(redo: boolean): BookState {
    return new BookState({ ...this.parts, redo });
  }

  withNames(naming: boolean): BookState {
    return new BookState({ ...this.parts, naming });
  }

  /** With other suggestions in some blocks. */
  withBlocks(changed: Iterable<readonly [number, MarkedBlock]>): BookState {
    const blocks = [...this.blocks];
    for (const [at, block] of changed) blocks[at] = block;
    return new BookState({ ...this.parts, blocks });
  }

  /** Leaves out whatever the book already says. Of two wishes for one address, the last stands. */
  editOf({ action, gaps = [], add = [], remove = [] }: Patch): Edit {
    const wanted = new Map<string, [Span, Span | null]>([
      ...remove.map((old): [string, [Span, null]] => [keyOf(old), [old, null]]),
      ...add.map((made): [string, [Span, Span]] => [keyOf(made), [made, made]]),
    ]);
    return {
      action,
      gaps: Array.from(new Map<Address, Decision | null>(gaps), ([address, after]) => ({
        ...{ address, before: this.parts.halves.at(address) ?? null, after },
      })).filter(differs),
      spans: Array.from(wanted.values(), ([span, after]) => ({
        ...{ before: this.spans.find(span) ?? null, after },
      })).filter(differs),
    };
  }

  /**
   * Only the edit's neighbourhood is laid out again. With `stored`, the caller is about to write the
   * edit to the store of halves; without it, the state is a trial and keeps them itself.
   */
  after(edit: Edit, stored = false): Step {
    const halves = overlaid(this.parts.halves, edit.gaps);
    const spans = this.spans.changed(edit.spans);
    const changed = edit.spans.map(spanOf);
    const blocks = [...this.blocks];

    const byBlock = new Map<number, Address[]>();
    for (const { address } of edit.gaps) {
      const at = indexAt(blocks, address);
      if (!byBlock.get(at)?.push(address)) byBlock.set(at, [address]);
    }
    for (const [at, addresses] of byBlock) blocks[at] = blocks[at]!.withHalves(halves, addresses);
    const remarked = new Set(changed.filter(isRemark).flatMap((span) => this.blocksOver(span)));
    for (const at of remarked)
      blocks[at] = blocks[at]!.withSpans(spans.touching(blocks[at]!.reach));
    const touched = [...new Set([...byBlock.keys(), ...remarked])];
    const step = (
      all: readonly MarkedBlock[],
      old: number[] = [],
      regrouped?: Replacement,
    ): Step => {
      const kept = touched.filter((at) => at < (old[0] ?? 0) || at > (old.at(-1) ?? -1));
      const before = [...kept, ...old].map((at) => this.blocks[at]!);
      const after = [...kept.map((at) => blocks[at]!), ...(regrouped?.after ?? [])];
      const state = new BookState({
        ...this.parts,
        spans,
        blocks: all,
        halves: stored ? this.parts.halves : halves,
      });
      return { state, changed: { before, after }, regrouped };
    };

    const divisions = changed.filter((span) => !isRemark(span));
    if (divisions.length === 0) return step(blocks);

    const { reach, divided } = this.neighbourhood(divisions, spans);
    const old = this.blocksOver(reach);
    while (old.length > 0 && divided[0] && sameGrouping(blocks[old[0]!]!.passages, divided[0]))
      [old, divided].forEach((list) => list.shift());
    const same = (): boolean => sameGrouping(blocks[old.at(-1)!]!.passages, divided.at(-1)!);
    while (old.length > 0 && divided.length > 0 && same())
      [old, divided].forEach((list) => list.pop());
    const before = old.map((at) => blocks[at]!);
    const inherit = inherited(before.flatMap(({ proofs }) => proofs));
    const after = divided.map((passages) => {
      const block = MarkedBlock.unread(passages, halves, (within) => spans.touching(within));
      return block.with(block.proofs.map(inherit));
    });
    return old.length === 0
      ? step(blocks)
      : step(spliced(blocks, old[0]!, old.length, after), old, { before, after });
  }

  /** The blocks as read that some divisions lie in, and all that are joined to them, divided anew. */
  private neighbourhood(changed: readonly Span[], spans: SpanIndex) {
    const { read } = this;
    const reachOf = (first: number, last: number): Stretch<Address> => ({
      from: read[first]!.first,
      to: ((read[last + 1]?.first ?? END) - 1) as Address,
    });
    const runsOn = (at: number): boolean =>
      at > 0 &&
      at < read.length &&
      [this.spans, spans].some((index) =>
        index.touching(reachOf(at, at)).some(({ kind }) => kind === 'join'),
      );
    let first = changed.reduce((least, { from }) => Math.min(least, indexAt(read, from)), Infinity);
    let last = changed.reduce((most, { to }) => Math.max(most, indexAt(read, to)), 0);
    while (runsOn(first)) first--;
    while (runsOn(last + 1)) last++;
    const reach = reachOf(first, last);
    const divided = divide(
      read.slice(first, last + 1).map(({ passages }) => passages),
      spans.touching(reach).filter((span) => !isRemark(span)),
    );
    return { reach, divided: [...divided] };
  }
}
