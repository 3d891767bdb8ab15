// The pairs and spans of a copy as stretches of text, and which of them cannot stand together.
import type { BookState } from '../edits/book-state';
import { isVerdict } from '../edits/settling';
import { endsOf, type End, type Pair } from '../marks/pairs';
import { marksAt } from '../marks/proof';
import { isDivision, keyOf, type Span } from '../spans/span';
import { addressBefore, type Address, type Stretch } from '../text/address';
import { pairKind, sides, type Mark, type PairKind } from '../text/marks';

/** A pair whose ends are both fixed. */
export interface FixedPair extends Stretch<Address> {
  readonly kind: PairKind;
  /** The same for the same pair in any copy. */
  readonly name: string;
  /** Each with the address of the half that holds it. */
  readonly ends: readonly { readonly half: Address; readonly mark: Mark }[];
  /** The first address of its note, or null in the main text. */
  readonly note: Address | null;
}

export function halfOf(state: BookState, { address, gap, nth }: End): Address {
  const { proof } = state.locate(address)!;
  const opens = nth >= sides(marksAt(proof, gap))[0].length;
  return opens && gap < proof.passage.units.length ? addressBefore(proof.passage, gap) : address;
}

/** Those that reach some blocks, or all the book's. */
export function fixedPairsIn(state: BookState, blocks: Iterable<number> = state.blocks.keys()) {
  const found = new Map<Pair, FixedPair>();
  for (const block of blocks)
    state.blocks[block]!.passages.forEach((passage, index) => {
      for (const pair of state.pairs.in(block, index).pairs) {
        if (!pair.opener.fixed || !pair.closer.fixed || found.has(pair)) continue;
        const ends = endsOf(pair).map((end) => ({
          half: halfOf(state, end),
          mark: end.placed.mark,
        }));
        found.set(pair, {
          ...{ kind: pairKind(ends[0]!.mark)!, ends, from: ends[0]!.half, to: ends.at(-1)!.half },
          name: ends.map(({ half, mark }) => half + mark).join(),
          note: index > 0 ? addressBefore(passage, 0) : null,
        });
      }
    });
  return found;
}

/** How much of the text an emendation replaces. That depends on which of the words in it are notes. */
export const replacedBy = (state: BookState, emendation: Span): number =>
  state
    .blocksOver(emendation)
    .flatMap((block) => state.blocks[block]!.proofs.flatMap(({ remarks }) => remarks))
    .filter(({ stored }) => keyOf(stored) === keyOf(emendation))
    .reduce((sum, { replaced = '' }) => sum + [...replaced].length, 0);

export type Extent = FixedPair | Span;

const isPair = (extent: Extent): extent is FixedPair => 'ends' in extent;
const holds = (outer: Extent, inner: Extent): boolean =>
  outer.from <= inner.from && inner.to <= outer.to;
const cross = (a: Extent, b: Extent): boolean => !holds(a, b) && !holds(b, a);
const isLine = (extent: Extent): extent is Span & { kind: 'underline' } =>
  extent.kind === 'underline' && extent.state !== 'rejected';

function excludes(a: Extent, b: Extent): boolean {
  if (isPair(a)) {
    // Nested pairs of one kind alternate their shapes, which neither side has seen to.
    if (isPair(b)) return a.note === b.note && (a.kind === b.kind || cross(a, b));
    if (isLine(b)) return a.kind === 'title' && b.line === 'title';
    return b.kind === 'note' && cross(a, b);
  }
  if (isPair(b)) return false;
  if (isLine(a) && isLine(b)) return true;
  if (isVerdict(a) && isVerdict(b))
    return !a.long === !b.long || (a.kind === 'emendation' && b.kind === 'emendation');
  if (isDivision(a) && isDivision(b)) return true;
  if (!isLine(b) && !isVerdict(b)) return false;
  // A span would take in the words of a note that became text, or pass over those that became a note.
  if (a.kind === 'inline') return b.from < a.from && a.from < b.to;
  return a.kind === 'note' && !holds(a, b);
}

/** Whether the editor would not have let the scholar make both. */
export const clash = (a: Extent, b: Extent): boolean =>
  a.from <= b.to && b.from <= a.to && (excludes(a, b) || excludes(b, a));

/** Each of `ours` with each of `theirs` that it clashes with. */
export function* clashesAmong<T extends { readonly extent: Extent }>(
  ours: readonly T[],
  theirs: readonly T[],
): Generator<[T, T]> {
  const all = [ours, theirs].flatMap((items, side) => items.map((item) => ({ item, side })));
  const open: T[][] = [[], []];
  for (const { item, side } of all.sort((a, b) => a.item.extent.from - b.item.extent.from)) {
    open[1 - side] = open[1 - side]!.filter(({ extent }) => extent.to >= item.extent.from);
    for (const other of open[1 - side]!) if (clash(item.extent, other.extent)) yield [item, other];
    open[side]!.push(item);
  }
}
