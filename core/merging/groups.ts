// Ties together the cells in which two copies differ and that must all come from one of them.
import type { BookState } from '../edits/book-state';
import type { Action } from '../edits/edit';
import { anchorOf } from '../layout/supplying';
import { isEmendation, keyOf, type Emendation } from '../spans/span';
import { SpanIndex } from '../spans/span-index';
import {
  addressOf,
  ID_STEP,
  idAt,
  isSupplied,
  leansOnNext,
  type Address,
  type Stretch,
} from '../text/address';
import { wordsOf } from '../text/typed';
import {
  addressOfKey,
  anchorsOf,
  isDecision,
  isHalf,
  isSetting,
  isSpan,
  spanKeyOf,
  type Key,
} from './cells';
import { cellIn, type Copy } from './copy';
import { clashesAmong, fixedPairsIn, type Extent } from './extents';

/** An edit of one of these kinds is one thought, unless it was made at many places at once. */
const UNDIVIDED: readonly Action[] = [
  ...([
    'mark',
    'delete',
    'move',
    'underline',
    'divide',
    'regularise',
    'resolve',
    'refuse',
  ] as const),
  ...(['emend', 'correct', 'adopt', 'keep', 'dismiss'] as const),
];
const MOST_IN_A_THOUGHT = 8;

/** Whether it adds or removes units, and so gaps. */
const resizes = ({ from, to, reading }: Emendation): boolean =>
  from === to || wordsOf(reading).units.length !== (idAt(to) - idAt(from)) / ID_STEP + 1;

export class Groups {
  /** The cells that differ, and the other halves of their gaps. */
  private readonly members: Set<Key>;
  /** A forest over the members and over what ties them, such as an edit. */
  private readonly parents = new Map<Key, Key>();
  private readonly copies: readonly Copy[];

  constructor(
    ours: Copy,
    theirs: Copy,
    private readonly differing: ReadonlySet<Key>,
  ) {
    [this.copies, this.members] = [[ours, theirs], new Set(differing)];
    for (const key of differing) {
      if (isHalf(key)) this.tieHalves(key);
      else if (isSetting(key)) this.tieForms(key);
      else this.tieToComment(key);
      for (const { by } of this.copies.map((copy) => cellIn(copy, key)))
        if (by && by.size > 1 && by.size <= MOST_IN_A_THOUGHT && UNDIVIDED.includes(by.action))
          this.tie(key, `edit ${by.uid}`);
    }
    for (const [a, b] of clashesAmong(...this.extents())) this.tie(a.key, b.key);
    this.tieToEmendations();
    for (const { cells } of [...ours.conflicts, ...theirs.conflicts]) {
      const keys = cells.map(({ key }) => key).filter((key) => differing.has(key));
      for (const key of keys) this.tie(key, keys[0]!);
    }
  }

  private rootOf(key: Key): Key {
    let root = key;
    for (let above; (above = this.parents.get(root)) !== undefined;) root = above;
    for (let at = key, above; at !== root; at = above) {
      above = this.parents.get(at)!;
      this.parents.set(at, root);
    }
    return root;
  }

  /** False if they were tied already. */
  private tie(a: Key, b: Key): boolean {
    const [one, other] = [this.rootOf(a), this.rootOf(b)];
    if (one !== other) this.parents.set(one, other);
    return one !== other;
  }

  /** To confirm a gap without an opener writes only its closing half, which so speaks for both. */
  private tieHalves(address: Address): void {
    if (!leansOnNext(address)) return;
    for (const { state } of this.copies) {
      const at = state.locate(address);
      const closing = at ? addressOf(at.proof.passage, at.gap) : address;
      this.members.add(closing);
      this.tie(address, closing);
    }
  }

  /** One side may make a standard of the form that the other regularises. */
  private tieForms(key: Key): void {
    for (const { value } of this.copies.map((copy) => cellIn(copy, key)))
      if (value && 'regularised' in value) {
        const other = `@regularised ${value.regularised[1]}`;
        if (this.differing.has(other)) this.tie(key, other);
        if (this.differing.has('@standard')) this.tie(key, '@standard');
      }
  }

  /** Replies go their own way while both sides have the comment. */
  private tieToComment(key: string): void {
    if (this.copies.some((copy) => !cellIn(copy, spanKeyOf(key)).value))
      this.tie(key, spanKeyOf(key));
  }

  /** What each copy has and the other lacks. The ends of each such pair are tied on the way. */
  private extents() {
    const pairs = this.copies.map(({ state }) => [...fixedPairsIn(state).values()]);
    const [ours, theirs] = this.copies.map((copy, side) => {
      const shared = new Set(pairs[1 - side]!.map(({ name }) => name));
      const found: { extent: Extent; key: Key }[] = [];
      for (const pair of pairs[side]!.filter(({ name }) => !shared.has(name))) {
        const key = `pair ${pair.name}`;
        for (const { half, mark } of pair.ends)
          this.tie(this.differing.has(half) ? half : `end ${half}${mark}`, key);
        found.push({ extent: pair, key });
      }
      for (const key of this.differing) {
        const { value } = cellIn(copy, key);
        if (isSpan(value)) found.push({ extent: value, key });
      }
      return found;
    });
    return [ours!, theirs!] as const;
  }

  /**
   * Two sides that supply words at one place give them the same ids, so whatever is on such words goes
   * with the emendation. So do the marks at a gap that it closes or opens.
   */
  private tieToEmendations(): void {
    const reworded = [...this.differing].flatMap((key) => {
      if (anchorsOf(key)?.kind !== 'emendation') return [];
      const [ours, theirs] = this.copies.map(
        (copy) => cellIn(copy, key).value as Emendation | null,
      );
      return ours?.reading === theirs?.reading && ours?.late === theirs?.late
        ? []
        : [ours ?? [], theirs ?? []].flat().filter(resizes);
    });
    if (reworded.length === 0) return;
    const index = new SpanIndex(reworded);
    const { base } = this.copies[0]!.state;
    const tieAt = (key: Key, address: Address): void => {
      for (const span of index.touching({ from: address, to: address }).filter(isEmendation))
        this.tie(key, keyOf(span));
    };
    for (const key of this.differing) {
      const { from, to } = anchorsOf(key) ?? { from: addressOfKey(key), to: undefined };
      for (const address of [from, to])
        if (address !== undefined && isSupplied(idAt(address)))
          tieAt(key, anchorOf(base.blockAt(address), idAt(address))?.address ?? address);
      const cells = this.copies.map((copy) => cellIn(copy, key));
      if (isHalf(key) && cells.some(({ value }) => isDecision(value) && value.marks.length > 0))
        tieAt(key, key);
    }
  }

  /** Ties all that differs in the paragraphs around an address. False if that was one group already. */
  tieAround(address: Address, merged: BookState): boolean {
    const states = [merged, ...this.copies.map(({ state }) => state)];
    const near: Stretch<Address>[] = states.map((state) => state.blockAt(address).reach);
    const meets = (stretch: Stretch<Address>): boolean =>
      near.some(({ from, to }) => from <= stretch.to && stretch.from <= to);
    near.push(...states.flatMap(({ pairs }) => pairs.long.filter(meets)));
    const keys = [...this.differing].filter((key) => {
      const stretch = isHalf(key) ? { from: key, to: key } : anchorsOf(key);
      return stretch && meets(stretch);
    });
    return keys.filter((key) => this.tie(key, keys[0]!)).length > 0;
  }

  all(): Key[][] {
    const groups = new Map<Key, Key[]>();
    for (const key of this.members) {
      const root = this.rootOf(key);
      if (!groups.get(root)?.push(key)) groups.set(root, [key]);
    }
    return [...groups.values()];
  }
}
