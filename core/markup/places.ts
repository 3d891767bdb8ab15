// Finds the printed text in the book as it now is.
import type { BookState, Located } from '../edits/book-state';
import { BY_SCHOLAR, isEmendation, type Emendation } from '../spans/span';
import { SpanIndex } from '../spans/span-index';
import { afterId, beforeId, ID_STEP, isSupplied, type Address } from '../text/address';
import type { Place } from '../text/book';
import { printedEmendation, type Printed, type PrintedEmendation } from './printed';

/** Tells of a unit, by its id, whether the scholar has supplied, changed or restored it since the export. */
export type Reworded = (id: number) => boolean;

export function rewordedSince(state: BookState, { emendations: old }: Printed): Reworded {
  if (!old) return () => false;
  const now = state.spans.all.filter(isEmendation).map(printedEmendation);
  const lacking = (some: readonly PrintedEmendation[], others: readonly PrintedEmendation[]) => {
    const keyOf = ({ from, to, hash }: PrintedEmendation): string => `${from} ${to} ${hash}`;
    const keys = new Set(others.map(keyOf));
    return some.filter((one) => !keys.has(keyOf(one)));
  };
  const changed = new SpanIndex(
    [...lacking(old, now), ...lacking(now, old)].map(({ from, to }): Emendation => ({
      kind: 'emendation',
      reading: '',
      collation: '',
      from,
      to,
      ...BY_SCHOLAR,
    })),
  );
  return (id) =>
    isSupplied(id)
      ? changed.touching({ from: beforeId(id - ID_STEP), to: afterId(id + ID_STEP) }).length > 0
      : changed.touching({ from: beforeId(id), to: afterId(id) }).some(({ from, to }) => from < to);
}

/** The id of the unit that a printed gap goes by. */
export const idOfGap = ({ passages }: Printed, { passage, gap }: Place): number | null =>
  passages[passage]!.ids[Math.max(gap - 1, 0)] ?? null;

export function gapIn(state: BookState, printed: Printed, place: Place): Located | undefined {
  const id = idOfGap(printed, place);
  return id === null ? undefined : state.locate(place.gap > 0 ? afterId(id) : beforeId(id));
}

/** The same gap of a passage, by its number, in a state that has the same passages. */
export const sameGapIn = (state: BookState, { block, proof, gap }: Located): Located => ({
  ...{ block, gap },
  proof: state.blocks[block]!.proofs[proof.index]!,
});

/** The address of a printed gap or, if its unit has no id, of the last gap before it that has one. */
export function addressNear({ passages }: Printed, { passage, gap }: Place): Address {
  for (let at = passage; passages[at]; at--) {
    const { ids } = passages[at]!;
    if (at === passage && gap === 0 && ids[0]) return beforeId(ids[0]);
    const id = ids.slice(0, at === passage ? gap : undefined).findLast((one) => one !== null);
    if (id !== undefined) return afterId(id);
  }
  return beforeId(0);
}
