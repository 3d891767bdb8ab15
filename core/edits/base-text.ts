import type { SpanIndex } from '../spans/span-index';
import { END, ID_STEP, indexAt, type Address, type Stretch } from '../text/address';
import { firstAddress, type Block } from '../text/blocks';
import type { Passage } from '../text/book';

/** A book's blocks as its readers found them. */
export class BaseText {
  /** Each block's reach begins early enough to hold the units that may be supplied at its head. */
  private readonly reaches: readonly { readonly first: Address }[];

  private flat: readonly Passage[] | undefined;

  constructor(readonly blocks: readonly Block[]) {
    this.reaches = blocks.map((block) => ({
      first: (firstAddress(block) - 2 * ID_STEP) as Address,
    }));
  }

  /** A note names its parent by its place in their block. */
  get passages(): readonly Passage[] {
    return (this.flat ??= this.blocks.flat());
  }

  /** The index of the block that an address of the base text, or of the edited text, is in. */
  indexAt(address: Address): number {
    return indexAt(this.reaches, address);
  }

  blockAt(address: Address): Block {
    return this.blocks[this.indexAt(address)]!;
  }

  private reachOf(first: number, last: number): Stretch<Address> {
    const next = this.reaches[last + 1]?.first ?? END;
    return { from: this.reaches[first]!.first, to: (next - 1) as Address };
  }

  /** Whether a join or an emendation ties a block to the one before it. */
  private isTied(at: number, indexes: readonly SpanIndex[]): boolean {
    if (at === 0 || at === this.blocks.length) return false;
    const reach = this.reachOf(at, at);
    return indexes.some((spans) =>
      spans
        .touching(reach)
        .some(({ kind, from }) => kind === 'join' || (kind === 'emendation' && from < reach.from)),
    );
  }

  /** The runs of blocks, in order, that must be laid out together for these stretches to be. */
  groupsAround(stretches: readonly Stretch<Address>[], indexes: readonly SpanIndex[]) {
    const groups: [first: number, last: number][] = [];
    for (const { from, to } of [...stretches].sort((a, b) => a.from - b.from)) {
      let [first, last] = [this.indexAt(from), this.indexAt(to)];
      const previous = groups.at(-1);
      if (previous && last <= previous[1]) continue;
      while (this.isTied(first, indexes)) first--;
      while (this.isTied(last + 1, indexes)) last++;
      if (previous && first <= previous[1]) previous[1] = last;
      else groups.push([first, last]);
    }
    return groups.map(([first, last]) => ({
      reach: this.reachOf(first, last),
      base: this.blocks.slice(first, last + 1),
    }));
  }
}
