// Puts supplied units into a passage of the base text, each with an id that sorts where it stands.
import { pairKind, sides } from '../text/marks';
import {
  addressAfter,
  addressBefore,
  afterId,
  beforeId,
  ID_STEP,
  placeOf,
  type Address,
} from '../text/address';
import type { Block } from '../text/blocks';
import { EMPTY_GAP, sourceGap, type Passage, type Place, type SourceGap } from '../text/book';

/**
 * What may stand in one gap of the base text, in order: the rest of a reading that is longer than the
 * words it replaces, two supplies before the gap's marks and notes, and two after them. Each has a
 * range of the ids that lie between two of the base text's.
 */
const SLOTS = ['overflow', 'early', 'secondEarly', 'late', 'secondLate'] as const;
export type Slot = (typeof SLOTS)[number];

const SLOT_SIZE = ID_STEP / 8;
export const LONGEST_READING = SLOT_SIZE - 1;

/** Whether a supplied unit stands before the marks and notes of the gap that it was put in. */
export const standsEarly = (id: number): boolean =>
  id % ID_STEP < SLOTS.indexOf('late') * SLOT_SIZE;

export interface Supply {
  readonly gap: number;
  readonly firstId: number;
  readonly units: readonly string[];
  /** Whether the gap's opening quotes stand before it. */
  readonly quoted: boolean;
}

/** The id of the unit after a gap and its notes, or the unused one that ends the passage. */
function idBeyond(block: Block, { passage, gap }: Place): number {
  const { ids, gaps } = block[passage]!;
  if (gap < ids.length) return ids[gap]!;
  const note = gaps.get(gap)?.notes.at(-1);
  if (note === undefined) return ids[gap - 1]! + ID_STEP;
  return idBeyond(block, { passage: note, gap: block[note]!.ids.length }) + ID_STEP;
}

export function firstIdIn(block: Block, place: Place, slot: Slot): number {
  const offset = SLOTS.indexOf(slot) * SLOT_SIZE + 1;
  return standsEarly(offset)
    ? block[place.passage]!.ids[place.gap - 1]! + offset
    : idBeyond(block, place) - ID_STEP + offset;
}

/** The reverse: the address of the base text at which a unit was supplied, and its place there. */
export function anchorOf(
  block: Block,
  id: number,
): { address: Address; slot: Slot; nth: number } | undefined {
  const slot = SLOTS[Math.floor((id % ID_STEP) / SLOT_SIZE)]!;
  const [floor, nth] = [id - (id % ID_STEP), (id % SLOT_SIZE) - 1];
  const ends = block.map(({ ids }, passage) => ({ passage, gap: ids.length }));
  const place = standsEarly(id)
    ? placeOf(block, afterId(floor))
    : (placeOf(block, beforeId(floor + ID_STEP)) ??
      ends.find((end) => idBeyond(block, end) === floor + ID_STEP));
  if (!place) return undefined;
  const passage = block[place.passage]!;
  const address = slot.startsWith('second')
    ? addressBefore(passage, place.gap)
    : addressAfter(passage, place.gap - 1);
  return { address, slot, nth };
}

/** Deals what a gap held among the gaps around the units that are put in it. */
function dealt(source: SourceGap, supplies: readonly Supply[]): SourceGap[] {
  const countOf = (some: readonly Supply[]): number =>
    some.reduce((sum, { units }) => sum + units.length, 0);
  const late = supplies.filter(({ firstId }) => !standsEarly(firstId));
  const [last, middle] = [countOf(supplies), countOf(supplies) - countOf(late)];
  const overflow = countOf(supplies.filter(({ firstId }) => firstId % ID_STEP === 1));
  const [closing, opening] = sides(source.marks);
  const title = opening.findIndex(({ mark }) => pairKind(mark) === 'title');
  const quotes = late[0]?.quoted ? opening.slice(0, title < 0 ? undefined : title) : [];

  const gaps = new Array<SourceGap>(last + 1).fill(
    source.sealed ? { ...EMPTY_GAP, sealed: true } : EMPTY_GAP,
  );
  gaps[middle] = { ...source, marks: [...closing, ...quotes], trailing: '', leading: '' };
  gaps[overflow] = { ...gaps[overflow]!, trailing: source.trailing };
  const marks = [...gaps[last]!.marks, ...opening.slice(quotes.length)];
  gaps[last] = { ...gaps[last]!, marks, leading: source.leading };
  return gaps;
}

export function withSupplies(passage: Passage, supplies: readonly Supply[]): Passage {
  const byGap = new Map<number, Supply[]>();
  for (const supply of [...supplies].sort((a, b) => a.firstId - b.firstId))
    byGap.set(supply.gap, [...(byGap.get(supply.gap) ?? []), supply]);
  const size = supplies.reduce((sum, { units }) => sum + units.length, passage.units.length);
  const units: string[] = [];
  const [ids, starts, ends] = [
    new Float64Array(size),
    new Uint32Array(size),
    new Uint32Array(size),
  ];
  const gaps = new Map<number, SourceGap>();
  const add = (unit: string, id: number, start: number, end: number): void => {
    const at = units.push(unit) - 1;
    [ids[at], starts[at], ends[at]] = [id, start, end];
  };
  for (let gap = 0; gap <= passage.units.length; gap++) {
    const here = byGap.get(gap);
    if (here) {
      dealt(sourceGap(passage, gap), here).forEach((source, nth) => {
        if (source !== EMPTY_GAP) gaps.set(units.length + nth, source);
      });
      const offset = passage.ends[gap - 1] ?? passage.starts[0]!;
      for (const supply of here)
        supply.units.forEach((unit, nth) => add(unit, supply.firstId + nth, offset, offset));
    } else if (passage.gaps.has(gap)) gaps.set(units.length, passage.gaps.get(gap)!);
    if (gap < passage.units.length)
      add(passage.units[gap]!, passage.ids[gap]!, passage.starts[gap]!, passage.ends[gap]!);
  }
  return { ...passage, units, ids, starts, ends, gaps };
}
