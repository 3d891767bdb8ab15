// Keeps decided marks with their characters when the wording around them changes. Between two units
// that stay, the old gaps are merged into one, and its marks are dealt among the new gaps.
import { standsEarly } from '../layout/supplying';
import { spell } from '../marks/excerpt';
import { isStop, stopOf } from '../text/marks';
import { dealtMarks, mergedMarks, type Homes } from '../marks/merging';
import { END_SORTS } from '../marks/partial';
import {
  sourceMarksAt,
  storedAt,
  type Decision,
  type PlacedMark,
  type Proof,
} from '../marks/proof';
import {
  addressAfter,
  addressBefore,
  afterId,
  beforeId,
  gapsOf,
  idAt,
  isSupplied,
  type Address,
  type Stretch,
} from '../text/address';
import type { Passage } from '../text/book';
import type { BookState, Step } from './book-state';
import { decisionAt, halvesOf, likeIn, type Halves } from './edit';
import { Twins } from './twins';

interface OldGap {
  readonly proof: Proof;
  readonly gap: number;
}

/** The new gaps `from` to `to` of a passage, and the old ones whose place they take. */
interface Seam extends Stretch {
  readonly passage: Passage;
  readonly old: OldGap[];
}

/** The addresses under which a gap's decision is kept. */
const sidesOf = (passage: Passage, gap: number): Address[] => [
  ...(gap > 0 ? [addressAfter(passage, gap - 1)] : []),
  ...(gap === 0 || gap < passage.units.length ? [addressBefore(passage, gap)] : []),
];

/** The new gaps around an address, as far as the nearest units that were there before. */
function seamAt(state: BookState, twins: Twins, address: Address): Seam | undefined {
  const found = state.locate(address);
  if (!found) return undefined;
  const { passage } = found.proof;
  let [from, to] = [found.gap, found.gap];
  while (from > 0 && twins.isNew(passage.ids[from - 1]!)) from--;
  while (to < passage.units.length && twins.isNew(passage.ids[to]!)) to++;
  return { passage, from, to, old: [] };
}

/** Every stretch of old gaps that has a decision, and is not just the same gap as before. */
function seamsOf(
  { earlier, state, relaid }: Step,
  twins: Twins,
): { seams: Seam[]; vacated: OldGap[] } {
  const seams = new Map<Address, Seam>();
  const vacated: OldGap[] = [];
  const vanished: OldGap[][] = [];
  for (const proof of relaid!.before.flatMap(({ proofs }) => proofs)) {
    const { ids, units } = proof.passage;
    const isDecided = proof.decisions.size > 0 || proof.partial !== undefined;
    const twinAt = (unit: number) => (unit in units ? twins.of(ids[unit]!) : undefined);
    for (let [from, to] = [0, 0]; isDecided && from <= units.length; from = ++to) {
      while (to < units.length && twinAt(to) === undefined) to++;
      const old = gapsOf({ from, to }).map((gap) => ({ proof, gap }));
      if (!old.some(({ gap }) => storedAt(proof, gap))) continue;
      const [previous, next] = [twinAt(from - 1), twinAt(to)];
      const id = next ?? ids.find((one) => !isSupplied(one));
      if (previous === undefined && id === undefined) {
        vanished.push(old);
        continue;
      }
      const seam = seamAt(state, twins, previous === undefined ? beforeId(id!) : afterId(previous));
      const isSame =
        from === to &&
        seam?.from === seam?.to &&
        seam &&
        sidesOf(seam.passage, seam.from).join() === sidesOf(proof.passage, from).join();
      if (isSame) continue;
      vacated.push(...old);
      if (!seam) continue;
      const key = sidesOf(seam.passage, seam.from)[0]!;
      if (!seams.has(key)) seams.set(key, seam);
      seams.get(key)!.old.push(...old);
    }
  }
  // A passage that was all supplied words is gone with them, and hands its pairs' ends to the nearest gap.
  for (const old of vanished) {
    vacated.push(...old);
    const address = state.nearest(beforeId(old[0]!.proof.passage.ids[0]!));
    const found = seamAt(state, twins, address)!;
    const key = sidesOf(found.passage, found.from)[0]!;
    const before = earlier.locate(address);
    if (!seams.has(key))
      seams.set(key, { ...found, old: before && before.proof !== old[0]!.proof ? [before] : [] });
    const { old: there } = seams.get(key)!;
    there.splice(found.from === 0 ? 0 : there.length, 0, ...old);
  }
  return { seams: [...seams.values()], vacated };
}

/** The decision of some gaps as one. Undefined where it would say no more than the source does. */
function mergedDecision(old: readonly OldGap[], begins: boolean): Decision | undefined {
  const decisions = old.map(({ proof, gap }) => storedAt(proof, gap));
  if (old.length === 1) return decisions[0];
  const own = old.map(({ proof, gap }) => sourceMarksAt(proof.passage, gap));
  const held = decisions.map((decision, nth) => decision?.marks ?? own[nth]!);
  const gone = old.slice(0, -1).map(({ proof, gap }) => proof.passage.ids[gap]!);
  // Between two stops, supplied words take with them the one that came with them.
  if (gone.every(isSupplied) && stopOf(held[0]!) && stopOf(held.at(-1)!)) {
    const theirs = standsEarly(gone[0]!) ? 0 : held.length - 1;
    held[theirs] = held[theirs]!.filter(({ mark }) => !isStop(mark));
  }
  // Among decided stops, the source's has no precedence.
  const marks = mergedMarks(
    held.map((here) => here.map((placed) => ({ mark: placed.mark, placed }))),
    begins,
  ).map(({ placed }) => placed);
  const outer = [decisions.at(-1), decisions[0]].sort(
    (a, b) => Number(a?.only !== undefined) - Number(b?.only !== undefined),
  );
  const giver = outer.find((one) => one?.marks.some((placed) => marks.includes(placed)));
  if (!giver && !outer.every(Boolean) && spell(marks) === spell(mergedMarks(own, begins)))
    return undefined;
  const heir = giver ?? outer.find(Boolean) ?? { review: 'unread', answered: null, only: [] };
  if (!heir.only) return { ...heir, marks };
  // The source's ends that were deleted in any of the gaps stay so.
  const only = END_SORTS.filter((sort) =>
    decisions.some((one) => one && (one.only?.includes(sort) ?? true)),
  );
  return { ...heir, marks, only };
}

/** New words go on the side of the marks that their emendation asks for, or with the rest of its reading. */
function homesIn({ passage: { ids }, from, to, old }: Seam, { now }: Twins): Homes {
  const [previous, next] = [now.byId.get(ids[from - 1]!), now.byId.get(ids[to]!)];
  const wasLate = old.some(({ proof, gap }) =>
    proof.remarks.some(
      (part) => part.from === gap && part.to === gap && 'late' in part && part.late,
    ),
  );
  const leansBack = (id: number): boolean => {
    const words = now.byId.get(id);
    return words ? words === previous || (words !== next && standsEarly(id)) : !wasLate;
  };
  let closing = from;
  while (closing < to && leansBack(ids[closing]!)) closing++;
  const words = closing < to ? now.byId.get(ids[closing]!) : undefined;
  const title = words && words === next ? closing : to;
  const quote = (words ? words.emendation.late : wasLate) ? closing : title;
  return { closing: closing - from, quote: quote - from, title: title - from };
}

function dealtHalves(seam: Seam, { earlier }: Step, twins: Twins): Halves {
  const { passage, from, to } = seam;
  const decision = mergedDecision(seam.old, from === 0);
  if (!decision) return [];
  // A unit that comes back brings the decisions that it had when it was removed.
  const dormant = (address: Address) =>
    twins.old.ids.has(idAt(address)) ? undefined : earlier.halves.at(address);
  const gaps = gapsOf({ from, to });
  const woken = gaps.map((gap) => decisionAt(dormant, passage, gap));
  const own = gaps.map((gap, nth) => woken[nth]?.marks ?? sourceMarksAt(passage, gap));
  const homes = homesIn(seam, twins);
  const dealt = dealtMarks<PlacedMark>(decision.marks, own, homes, from === 0);

  // That no stop followed a character says nothing of the words that are then supplied after it.
  const { emendation } = twins.now.byId.get(passage.ids[from]!) ?? {};
  const isSupply = emendation && emendation.from === emendation.to;
  const stopped = stopOf(decision.marks) ? dealt.findIndex((marks) => stopOf(marks)) : -1;
  const heir = stopped >= 0 ? stopped : isSupply && decision.marks.length === 0 ? 0 : homes.closing;
  return gaps.flatMap((gap, nth) => {
    const marks = dealt[nth]!;
    const isDecided = woken[nth] ?? spell(marks) !== spell(own[nth]!);
    const lesser = woken[nth] ?? likeIn(decision);
    return nth === heir || isDecided
      ? halvesOf(passage, gap, { ...(nth === heir ? decision : lesser), marks })
      : [];
  });
}

export function movedMarks(step: Step): Halves {
  if (!step.relaid) return [];
  const twins = new Twins(step.relaid);
  const { seams, vacated } = seamsOf(step, twins);
  const cleared = vacated
    .flatMap(({ proof, gap }) => sidesOf(proof.passage, gap))
    // A removed unit of the base text keeps its halves, for the day that it is restored.
    .filter((address) => isSupplied(idAt(address)) || twins.now.ids.has(idAt(address)))
    .map((address) => [address, null] as const);
  // Where gaps merge, one stop may give way to another. So the first unit that is removed keeps the
  // whole decision of the gap before it, and restoring the unit brings that stop back.
  const keptForRestoring = seams.flatMap(({ old: [first, second] }): Halves => {
    const [id, decision] = [
      first!.proof.passage.ids[first!.gap]!,
      storedAt(first!.proof, first!.gap),
    ];
    const isRemoved = second && !isSupplied(id) && !twins.now.ids.has(id);
    return isRemoved && decision && first!.gap > 0 ? [[beforeId(id), decision]] : [];
  });
  return [
    ...cleared,
    ...keptForRestoring,
    ...seams.flatMap((seam) => dealtHalves(seam, step, twins)),
  ];
}
