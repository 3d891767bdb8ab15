// A very long paragraph is drawn, and read by the model, a segment at a time, so that no key costs
// more than a segment's worth of work. No command, selection or address knows of the cuts.
import { isOpener, stopOf } from '../text/marks';
import { LABELS, type Marked, type Proof } from '../marks/proof';
import { unfinished, type PlacedRemark } from '../spans/placing';
import { addressBefore, addressOf, type Address, type Stretch } from '../text/address';
import { firstAddress, type Block } from '../text/blocks';
import { sourceGap, type PassageIndex } from '../text/book';
import { sliced } from './cutting';

/** About how many units a segment holds, with those of its notes. */
export const SEGMENT = 1200;
/** How much further one may run in search of a likely sentence end. */
const SLACK = 200;
const FINAL_PARTICLES = '也矣焉哉耳';

/** Where a segment lies in its block. A note is never cut. */
export interface Cut extends Stretch {
  readonly passage: PassageIndex;
}

/** A segment of a block's main text, and then each of the notes that interrupt it. */
export interface Run {
  readonly first: Address;
  readonly units: number;
  readonly cuts: readonly Cut[];
}

export function runsOf(block: Block): Run[] {
  const main = block[0]!;
  const runs: Run[] = [];
  let left = block.reduce((sum, { units }) => sum + units.length, 0);
  let [from, held, notes] = [0, 0, [] as Cut[]];
  const end = (to: number): void => {
    const first = from === 0 ? firstAddress(block) : addressBefore(main, from);
    runs.push({ first, units: held, cuts: [{ passage: 0, from, to }, ...notes] });
    [left, from, held, notes] = [left - held, to, 0, []];
  };
  let taken = 0;
  const takeNotes = (before: number): void => {
    for (let note; (note = block[taken + 1]) && note.ids[0]! < before; held += note.units.length)
      notes.push({ passage: ++taken, from: 0, to: note.units.length });
  };

  for (let gap = 1; gap < main.units.length && left > 2 * SEGMENT; gap++) {
    const { marks, leading, sealed } = sourceGap(main, gap);
    takeNotes(main.ids[gap]!);
    if (++held < SEGMENT || sealed || leading || marks.some(({ mark }) => isOpener(mark))) continue;
    if (held >= SEGMENT + SLACK || stopOf(marks) || FINAL_PARTICLES.includes(main.units[gap - 1]!))
      end(gap);
  }
  takeNotes(Infinity);
  held = left;
  end(main.units.length);
  return runs;
}

/** A segment with its marks, as a window has it. The gap at a cut is in the segments on both sides. */
export interface Segment extends Marked {
  /** The address before its first unit. */
  readonly key: Address;
  /** The first and last gaps of its passage. */
  readonly whole: Stretch<Address>;
  /** The address of its first gap, if more of its paragraph comes before. */
  readonly seam: Address | null;
  /** Whether more comes after. */
  readonly continued: boolean;
  /** The keys of the notes at each gap. */
  readonly notes: ReadonlyMap<number, readonly Address[]>;
}

export type Marking = Pick<
  Segment,
  'key' | 'suggestion' | 'decisions' | 'partial' | 'remarks' | 'rejectedNames'
>;

export const addressOn = ({ passage, seam }: Segment, gap: number): Address =>
  gap === 0 && seam !== null ? seam : addressOf(passage, gap);

function between<T>(byGap: ReadonlyMap<number, T>, { from, to }: Stretch): Map<number, T> {
  const own = new Map<number, T>();
  for (let gap = from; gap <= to && byGap.size > 0; gap++)
    if (byGap.has(gap)) own.set(gap - from, byGap.get(gap)!);
  return own;
}

function remarksOn(remarks: readonly PlacedRemark[], { from, to }: Stretch): PlacedRemark[] {
  return remarks
    .filter((remark) =>
      remark.from === remark.to
        ? (remark.to > from || from === 0) && remark.to <= to
        : remark.to > from && remark.from < to,
    )
    .map((remark) => ({
      ...(remark.to > to ? unfinished(remark) : remark),
      ...(remark.from < from && { replaced: undefined }),
      from: Math.max(remark.from - from, 0),
      to: Math.min(remark.to, to) - from,
    }));
}

const wholeOn = <T extends Stretch>(all: readonly T[] | undefined, cut: Stretch): T[] | undefined =>
  all
    ?.filter(({ from, to }) => cut.from <= from && to <= cut.to)
    .map((one) => ({ ...one, from: one.from - cut.from, to: one.to - cut.from }));

export function markingOf(
  { passage, suggestion, decisions, partial, remarks, rejectedNames = [] }: Proof,
  cut: Stretch,
): Marking {
  const key = addressBefore(passage, cut.from);
  if (cut.to - cut.from === passage.units.length)
    return { key, suggestion, decisions, partial, remarks, rejectedNames };
  return {
    key,
    suggestion: suggestion && {
      ...suggestion,
      chances: suggestion.chances.slice(cut.from * LABELS, (cut.to + 1) * LABELS),
      marks: between(suggestion.marks, cut),
      names: wholeOn(suggestion.names, cut),
    },
    decisions: between(decisions, cut),
    partial: partial && between(partial, cut),
    remarks: remarksOn(remarks, cut),
    rejectedNames: wholeOn(rejectedNames, cut),
  };
}

export function segmentOf(
  proofs: readonly Proof[],
  cut: Cut,
  proof = proofs[cut.passage]!,
): Segment {
  const passage = sliced(proof.passage, cut.from, cut.to);
  const notes = new Map<number, Address[]>();
  for (const [gap, source] of passage.gaps)
    if (source.notes.length > 0 && (gap > 0 || cut.from === 0))
      notes.set(
        gap,
        source.notes.map((note) => addressBefore(proofs[note]!.passage, 0)),
      );
  const size = proof.passage.units.length;
  return {
    ...{ ...markingOf(proof, cut), passage, notes, continued: cut.to < size },
    whole: { from: addressOf(proof.passage, 0), to: addressOf(proof.passage, size) },
    seam: cut.from > 0 ? addressOf(proof.passage, cut.from) : null,
  };
}
