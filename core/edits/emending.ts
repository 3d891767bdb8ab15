// The scholar selects edited text, and an emendation is stored over the base text.
import { isEmendation, type Emendation } from '../spans/span';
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
import { wordsOf } from '../text/typed';
import type { BookState, Located } from './book-state';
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

function supplyAt(
  state: BookState,
  { proof, gap }: Located,
  typed: string,
  late: boolean,
): PlannedEmendation {
  const { passage } = proof;
  const parts = proof.remarks.filter(({ kind }) => kind === 'emendation');
  const within = (stored: Emendation): PlannedEmendation => {
    const between = gap > 0 ? passage.ids[gap - 1]! + 0.5 : passage.ids[0]! - 0.5;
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
  if (gap === 0) return { ...atGap(addressOf(passage, gap), typed), late: true };
  if (!previous) return atGap(addressOf(passage, gap), typed);
  const stored = previous.stored as Emendation;
  if (previous.unfinished) return within(stored);
  if (stored.from < stored.to) return atGap(stored.to, typed);
  // A gap of the base text has an address on each side, so it can take two supplies.
  const hasRoom = !leansOnNext(stored.to) && gap < passage.units.length;
  if (!hasRoom) return within(stored);
  return { ...atGap(addressBefore(passage, gap), typed), ...(stored.late && { late: true }) };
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
