// Finds a book's segments by address.
import type { Cut, Run } from '../structure/segments';
import { addressAfter, addressBefore, indexAt, type Address, type Stretch } from '../text/address';
import type { BookState } from './book-state';
import type { MarkedBlock } from './marked-block';

/** A segment of a book. Its key is the address before its first unit. */
export interface SegmentRef {
  readonly key: Address;
  readonly at: number;
  readonly block: MarkedBlock;
  readonly cut: Cut;
}

export const refsOf = (
  block: MarkedBlock,
  at: number,
  runs: readonly Run[] = block.runs,
): SegmentRef[] =>
  runs.flatMap(({ cuts }) =>
    cuts.map((cut) => ({
      key: addressBefore(block.passages[cut.passage]!, cut.from),
      at,
      block,
      cut,
    })),
  );

/** The segments that begin between two addresses, each with its notes. */
export const segmentsBetween = (state: BookState, stretch: Stretch<Address>): SegmentRef[] =>
  state.blocksOver(stretch).flatMap((at) => {
    const block = state.blocks[at]!;
    const runs = block.runs.filter(({ first }) => stretch.from <= first && first <= stretch.to);
    return refsOf(block, at, runs);
  });

/** The segments that show any address of these stretches, each with its notes. */
export function segmentsOver(
  state: BookState,
  stretches: readonly Stretch<Address>[],
): SegmentRef[] {
  const found = new Map<Run, number>();
  for (const { from, to } of stretches)
    for (const at of state.blocksOver({ from, to })) {
      const { runs, passages } = state.blocks[at]!;
      let [first, last] = [indexAt(runs, from), indexAt(runs, to)];
      // The gap at a cut is shown on both sides of it.
      if (first > 0 && from === runs[first]!.first) first--;
      if (runs[last + 1] && to === addressAfter(passages[0]!, runs[last]!.cuts[0]!.to - 1)) last++;
      for (; first <= last; first++) found.set(runs[first]!, at);
    }
  return [...found].flatMap(([run, at]) => refsOf(state.blocks[at]!, at, [run]));
}

/** The segment that has a key. */
export function segmentAt(state: BookState, key: Address): SegmentRef {
  const at = indexAt(state.blocks, key);
  const block = state.blocks[at]!;
  return refsOf(block, at, [block.runs[indexAt(block.runs, key)]!]).find((ref) => ref.key === key)!;
}
