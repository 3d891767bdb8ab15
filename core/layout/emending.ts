// Works out what each emendation does to each unit of the base text.
import { partsIn } from '../spans/placing';
import type { Emendation, Span } from '../spans/span';
import { divide } from '../structure/divide';
import { afterId, ID_STEP, idAt, indexAt, leansOnNext, placeOf } from '../text/address';
import { firstAddress, type Block } from '../text/blocks';
import type { Passage } from '../text/book';
import { wordsOf } from '../text/typed';
import { firstIdIn, withSupplies, type Slot, type Supply } from './supplying';

/** What an emendation makes of one unit, be it the base text's or a supplied one. */
export interface Rewording {
  readonly emendation: Emendation;
  /** Null where the unit is removed. */
  readonly unit: string | null;
  readonly isLast: boolean;
}

export interface Emended {
  /** The blocks with the supplied units in them, and none yet changed or removed. */
  readonly blocks: readonly Block[];
  /** By id. */
  readonly rewordings: ReadonlyMap<number, Rewording>;
}

const indexed = (blocks: readonly Block[]) =>
  blocks.map((block) => ({ first: firstAddress(block), block }));

/** The ids and units that a span holds, in reading order. */
function heldBy(divided: ReturnType<typeof indexed>, span: Emendation) {
  return divided
    .slice(indexAt(divided, span.from), indexAt(divided, span.to) + 1)
    .flatMap(({ block }) =>
      partsIn(block, span).flatMap(([index, { from, to }]) => {
        const { units, ids } = block[index]!;
        return units.slice(from, to).map((unit, nth) => ({ unit, id: ids[from + nth]! }));
      }),
    )
    .sort((a, b) => a.id - b.id);
}

/**
 * How many units at the end of a reading stand for the same ones at the end of the old words. The
 * rest are paired from the start, of which a longer reading needs one for its overflow to follow.
 */
function sharedEnding(old: readonly string[], reading: readonly string[]): number {
  const most = reading.length > old.length ? old.length - 1 : reading.length;
  let shared = 0;
  while (shared < most && old.at(-1 - shared) === reading.at(-1 - shared)) shared++;
  return shared;
}

/** A note that ends on supplied words ends, in the base text, on the unit before them. */
const onBaseText = (division: Span): Span =>
  division.kind === 'note'
    ? { ...division, to: afterId(idAt(division.to) - (idAt(division.to) % ID_STEP)) }
    : division;

/** Both lists are in reading order. An emendation passes over the notes that the `divisions` make. */
export function emend(
  base: readonly Block[],
  emendations: readonly Emendation[],
  divisions: readonly Span[],
): Emended {
  const rewordings = new Map<number, Rewording>();
  if (emendations.length === 0) return { blocks: base, rewordings };
  const [blocks, divided] = [indexed(base), indexed(divide(base, divisions.map(onBaseText)))];
  const supplies = new Map<Passage, Supply[]>();

  /** Returns the new units' ids. */
  const supply = (
    { to: address, late = false }: Pick<Emendation, 'to' | 'late'>,
    units: readonly string[],
    slotAt: (gap: number) => Slot,
  ): number[] => {
    const { block } = blocks[indexAt(blocks, address)]!;
    const place = placeOf(block, address);
    if (!place || units.length === 0) return [];
    const passage = block[place.passage]!;
    if (!supplies.has(passage)) supplies.set(passage, []);
    const firstId = firstIdIn(block, place, slotAt(place.gap));
    supplies.get(passage)!.push({ gap: place.gap, firstId, units, quoted: late });
    return units.map((_, nth) => firstId + nth);
  };

  const supplied = (emendation: Emendation, reading: readonly string[]) =>
    supply(emendation, reading, (gap) => {
      if (!leansOnNext(emendation.to)) return emendation.late ? 'late' : 'early';
      return emendation.late || gap === 0 ? 'secondLate' : 'secondEarly';
    }).map((id, nth) => [id, reading[nth]!] as const);

  const replaced = (emendation: Emendation, reading: readonly string[]) => {
    const held = heldBy(divided, emendation).filter(({ id }) => !rewordings.has(id));
    if (held.length === 0) return [];
    const shared = sharedEnding(
      held.map(({ unit }) => unit),
      reading,
    );
    const [old, rest] = [held.slice(0, held.length - shared), reading.length - shared];
    const overflow = reading.slice(old.length, rest);
    const ids =
      old.length > 0 ? supply({ to: afterId(old.at(-1)!.id) }, overflow, () => 'overflow') : [];
    return [
      ...old.map(({ id }, nth) => [id, nth < rest ? reading[nth]! : null] as const),
      ...ids.map((id, nth) => [id, overflow[nth]!] as const),
      ...held.slice(old.length).map(({ id, unit }) => [id, unit] as const),
    ];
  };

  for (const emendation of emendations) {
    const make = emendation.from === emendation.to ? supplied : replaced;
    make(emendation, wordsOf(emendation.reading).units).forEach(([id, unit], nth, all) =>
      rewordings.set(id, { emendation, unit, isLast: nth === all.length - 1 }),
    );
  }
  const filled = (passage: Passage): Passage =>
    supplies.has(passage) ? withSupplies(passage, supplies.get(passage)!) : passage;
  return {
    blocks: base.map((block) =>
      block.some((passage) => supplies.has(passage)) ? block.map(filled) : block,
    ),
    rewordings,
  };
}
