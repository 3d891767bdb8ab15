// The scholar selects edited text, and an emendation is stored over the base text.
import { isDivision, isEmendation, keyOf, type Emendation, type Span } from '../spans/span';
import {
  addressBefore,
  addressOf,
  afterId,
  beforeId,
  isSupplied,
  leansOnNext,
  type Address,
  type Stretch,
} from '../text/address';
import type { Passage } from '../text/book';
import { wordsOf } from '../text/typed';
import type { BookState, Located } from './book-state';
import type { Patch } from './edit';
import { isPoint, overlapped, partsOf } from './selection';
import { idsOf } from './twins';

/** An emendation's place and reading, and the others that it takes in. */
export interface PlannedEmendation extends Stretch<Address> {
  readonly reading: string;
  readonly absorbed: readonly Emendation[];
  /** Set where it cannot stand before the marks of its gap. */
  readonly late?: true;
}

const atGap = (address: Address, reading: string): PlannedEmendation => ({
  from: address,
  to: address,
  reading,
  absorbed: [],
});

/** The typed words in place of the units from one id to another, with the rest of the readings that they touch. */
function amid(
  state: BookState,
  absorbed: readonly Emendation[],
  { from, to }: Stretch,
  typed: string,
) {
  const rest = absorbed.flatMap((emendation) => {
    const ids = idsOf(state, emendation);
    return wordsOf(emendation.reading).units.map((unit, nth) => ({ unit, id: ids[nth]! }));
  });
  const spelt = (isOutside: (id: number) => boolean): string =>
    rest.map(({ unit, id }) => (isOutside(id) ? unit : '')).join('');
  return spelt((id) => id < from) + typed + spelt((id) => id > to);
}

/** Where a gap sorts among the ids of a reading, part of which may be in a note at that gap. */
const placeAmong = (reading: readonly number[], { ids }: Passage, gap: number): number =>
  gap === 0 || reading.includes(ids[gap]!) ? ids[gap]! - 0.5 : ids[gap - 1]! + 0.5;

function supplyAt(
  state: BookState,
  { proof, gap }: Located,
  typed: string,
  late: boolean,
): PlannedEmendation {
  const { passage } = proof;
  const parts = proof.remarks.filter(({ kind }) => kind === 'emendation');
  const within = (stored: Emendation): PlannedEmendation => {
    const between = placeAmong(idsOf(state, stored), passage, gap);
    const reading = amid(state, [stored], { from: between, to: between }, typed);
    return { from: stored.from, to: stored.to, reading, absorbed: [stored] };
  };
  const around = parts.find(
    ({ from, to }) => gap < to && (from < gap || (from === gap && isSupplied(passage.ids[gap]!))),
  );
  if (around) return within(around.stored as Emendation);

  // Words supplied before the marks go before a deletion that stands after them.
  const previous = parts.findLast(
    (part) => part.to === gap && (late || part.from < gap || !('late' in part && part.late)),
  );
  // At the edge of a note or a paragraph that the scholar made, words beyond it may have the address.
  const at = (address: Address, more?: { late: true }): PlannedEmendation => {
    const there = state.spans.find({ kind: 'emendation', from: address, to: address });
    return there && isEmendation(there) ? within(there) : { ...atGap(address, typed), ...more };
  };
  if (gap === 0) return at(addressOf(passage, gap), { late: true });
  if (!previous) return at(addressOf(passage, gap));
  const stored = previous.stored as Emendation;
  if (previous.unfinished) return within(stored);
  if (stored.from < stored.to) return at(stored.to);
  // A gap of the base text has an address on each side, so it can take two supplies.
  const hasRoom = !leansOnNext(stored.to) && gap < passage.units.length;
  // Past a scholar's note, words before the marks would stand among those supplied at its end.
  const next = hasRoom ? addressBefore(passage, gap) : stored.to;
  const isPastNote = state.spans
    .touching({ from: stored.to, to: next })
    .some(({ kind, from, to }) => kind === 'note' && stored.to < from && to < next);
  if (!hasRoom || (isPastNote && !late && !stored.late)) return within(stored);
  return at(next, stored.late ? { late: true } : undefined);
}

/** The emendation by which the selection would read as it is `typed`. */
export function planEmendation(
  state: BookState,
  selection: Stretch<Located>,
  typed: string,
  late: boolean,
): PlannedEmendation {
  if (isPoint(selection)) return supplyAt(state, selection.from, typed, late);
  const absorbed = overlapped(state, selection, 'emendation').filter(isEmendation);
  const ids = partsOf(state, selection).flatMap(({ proof, from, to }) => [
    ...proof.passage.ids.subarray(from, to),
  ]);
  const reading = amid(state, absorbed, { from: ids[0]!, to: ids.at(-1)! }, typed);
  const own = ids.filter((id) => !isSupplied(id));
  const stretches = [
    ...absorbed.filter(({ from, to }) => from < to),
    ...(own.length > 0 ? [{ from: beforeId(own[0]!), to: afterId(own.at(-1)!) }] : []),
  ];
  if (stretches.length === 0) return { ...atGap(absorbed[0]!.to, reading), absorbed };
  return {
    from: Math.min(...stretches.map(({ from }) => from)) as Address,
    to: Math.max(...stretches.map(({ to }) => to)) as Address,
    reading,
    absorbed,
  };
}

/**
 * The patch, where `count` units were supplied at a gap and joined a reading that goes on into another
 * passage. The divisions there are moved, so that the units stand in the passage where they were typed.
 */
export function keptInPassage(
  state: BookState,
  patch: Patch,
  { proof: { passage }, gap }: Located,
  made: Emendation,
  count: number,
): Patch {
  const [previous, following] = [passage.ids[gap - 1], passage.ids[gap]];
  const old = idsOf(state, made);
  const start = old.filter((id) => id < placeAmong(old, passage, gap)).length;
  const goesOn = start < old.length && old[start] !== following;
  const cameBefore = start > 0 && old[start - 1] !== previous;
  if (goesOn === cameBefore) return patch;

  const next = state.trying(patch);
  const ids = idsOf(next, made);
  const edge = goesOn ? start + count : start;
  const [before, after] = [afterId(ids[edge - 1]!), beforeId(ids[edge]!)];
  const seam = {
    from: afterId(ids[start - 1] ?? previous!),
    to: beforeId(ids[start + count] ?? following!),
  };
  const isAtSeam = (address: Address): boolean => seam.from <= address && address <= seam.to;
  const moves = next.spans.touching(seam).flatMap((span): [Span, Span][] => {
    if (!isDivision(span) || span.kind === 'join' || span.kind === 'inline') return [];
    const moved = (address: Address): Address =>
      !isAtSeam(address) ? address : leansOnNext(address) ? after : before;
    return [[span, { ...span, from: moved(span.from), to: moved(span.to) }]];
  });
  const gone = new Set(moves.map(([span]) => keyOf(span)));
  return {
    ...patch,
    add: [
      ...(patch.add ?? []).filter((span) => !gone.has(keyOf(span))),
      ...moves.map(([, span]) => span),
    ],
    remove: [...(patch.remove ?? []), ...moves.map(([span]) => span)],
  };
}
