// What each of the scholar's actions decides, given the proof that the scholar is looking at.
import { sourceGap } from '../text/book';
import { halvesOf, type Patch } from './edit';
import {
  closerOf,
  endsSentence,
  isCloser,
  isOpener,
  isStop,
  openerAt,
  pairKind,
  stopOf,
  type Mark,
  type PairKind,
} from '../marks/marks';
import { pairingOf, partnerOf } from '../spans/pairs';
import { marksAt, offerAt, type PlacedMark, type Proof, type Review } from '../marks/proof';
import { Quotations } from '../marks/quotations';
import { sides } from '../marks/typeset';

type Gaps = Patch['gaps'];
type Marks = readonly PlacedMark[];

export const byScholar = (mark: Mark): PlacedMark => ({ mark, origin: 'scholar', confidence: 1 });

export const decide = (
  proof: Proof,
  gap: number,
  marks: Marks,
  review: Review = 'confirmed',
): Gaps => halvesOf(proof.passage, gap, { marks, review, answered: offerAt(proof, gap) });

/** Takes the gap as it is shown. What was confirmed is never demoted. */
export function accept(proof: Proof, gap: number, review: Review = 'confirmed'): Gaps {
  const unanswered = !proof.suggestion && !proof.decisions.has(gap);
  return unanswered || proof.decisions.get(gap)?.review === 'confirmed'
    ? []
    : decide(proof, gap, marksAt(proof, gap), review);
}

/** The first and last gaps of the sentence that the gap is in, or ends. */
export function sentenceAround(proof: Proof, gap: number): [number, number] {
  const ends = (at: number): boolean => endsSentence(stopOf(marksAt(proof, at)));
  let [first, last] = [gap, Math.max(gap, 1)];
  while (first > 0 && !ends(first - 1)) first--;
  while (last < proof.passage.units.length && !ends(last)) last++;
  return [first, last];
}

/** Openers need a unit after them, and every other mark but a dash one before it. */
export function admits({ passage }: Proof, gap: number, mark: Mark): boolean {
  if (sourceGap(passage, gap).sealed && passage.kind !== 'note') return false;
  return isOpener(mark) ? gap < passage.units.length : gap > 0 || !(isStop(mark) || isCloser(mark));
}

/** Puts a mark among a gap's others in the order of the house rules. A stop replaces any other. */
export function withMark(
  proof: Proof,
  gap: number,
  marks: Marks,
  placed: PlacedMark,
  outermost = false,
): Marks {
  const quotations = new Quotations();
  for (let earlier = 0; earlier < gap; earlier++) quotations.pass(marksAt(proof, earlier));
  if (isStop(placed.mark)) return quotations.withStop(marks, placed);
  const [closing, opening] = sides(marks);
  const outer = outermost || pairKind(placed.mark) === 'quote';
  if (isOpener(placed.mark)) return outer ? [...closing, placed, ...opening] : [...marks, placed];
  const stop = marks.find(({ mark }) => isStop(mark));
  const added =
    outer || !isCloser(placed.mark) ? [...closing, placed, ...opening] : [placed, ...marks];
  return stop && isCloser(placed.mark) ? quotations.withStop(added, stop) : added;
}

/** The proof as it will be once a gap holds these marks. */
const having = (proof: Proof, gap: number, marks: Marks): Proof => ({
  ...proof,
  decisions: new Map(proof.decisions).set(gap, {
    marks,
    review: 'confirmed',
    answered: offerAt(proof, gap),
  }),
});

/** Entering the mark that a gap already shows accepts it. A lone quote takes its depth's form. */
export function enterMark(proof: Proof, gap: number, mark: Mark): Gaps {
  if (!admits(proof, gap, mark)) return [];
  const marks = marksAt(proof, gap);
  if (marks.some((placed) => placed.mark === mark)) return decide(proof, gap, marks);
  return decide(proof, gap, withMark(proof, gap, marks, byScholar(mark)));
}

/** Which of a gap's marks a key acts on: the stop before any other, unless `pairFirst`. */
function chosenIn(marks: Marks, pairFirst: boolean): number {
  const at = pairFirst
    ? marks.findLastIndex(({ mark }) => pairKind(mark))
    : marks.findIndex(({ mark }) => isStop(mark));
  return at < 0 ? marks.length - 1 : at;
}

const without = (marks: Marks, nth: number): Marks => marks.filter((_, at) => at !== nth);

/** A paired mark goes with its partner. On an empty gap, this confirms that it is empty. */
export function deleteMark(proof: Proof, gap: number, pairFirst = false): Gaps {
  const marks = marksAt(proof, gap);
  const nth = chosenIn(marks, pairFirst);
  const partner = partnerOf(proof, gap, nth);
  if (!partner) return decide(proof, gap, without(marks, nth));
  if (partner.gap === gap)
    return decide(
      proof,
      gap,
      marks.filter((_, at) => at !== nth && at !== partner.nth),
    );
  // The scholar may not have looked at the partner's stop.
  const review = proof.decisions.get(partner.gap)?.review ?? 'unread';
  return [
    ...decide(proof, gap, without(marks, nth)),
    ...decide(proof, partner.gap, without(marksAt(proof, partner.gap), partner.nth), review),
  ];
}

/** Moves a mark by one unit: a paired one if the gap has any, and never as far as its partner. */
export function moveMark(proof: Proof, gap: number, step: 1 | -1): Gaps {
  const marks = marksAt(proof, gap);
  const nth = chosenIn(marks, true);
  const [moved, to] = [marks[nth], gap + step];
  const partner = partnerOf(proof, gap, nth);
  if (
    !moved ||
    to < 0 ||
    to > proof.passage.units.length ||
    !admits(proof, to, moved.mark) ||
    partner?.gap === to
  )
    return [];
  const left = without(marks, nth);
  return [
    ...decide(proof, gap, left),
    ...decide(
      proof,
      to,
      withMark(having(proof, gap, left), to, marksAt(proof, to), byScholar(moved.mark)),
    ),
    ...(partner ? accept(proof, partner.gap, 'unread') : []),
  ];
}

/** Puts a pair around the units between two gaps. Those of its kind inside it alternate anew. */
export function enclose(proof: Proof, from: number, to: number, kind: PairKind): Gaps {
  const ofKind = pairingOf(proof).pairs.filter(([{ mark }]) => pairKind(mark) === kind);
  if (ofKind.some(([opener, closer]) => opener.gap === from && closer.gap === to))
    return [...accept(proof, from), ...accept(proof, to)];
  const around = (start: number, end: number): number =>
    ofKind.filter(([opener, closer]) => opener.gap <= start && closer.gap >= end).length;
  const opener = openerAt(kind, around(from, to));
  if (from >= to || !admits(proof, from, opener) || !admits(proof, to, closerOf(opener))) return [];

  const changed = new Map<number, (PlacedMark | null)[]>();
  const replace = (gap: number, nth: number, placed: PlacedMark | null): void => {
    if (!changed.has(gap)) changed.set(gap, [...marksAt(proof, gap)]);
    changed.get(gap)![nth] = placed;
  };
  for (const [open, close] of ofKind) {
    const [opensInside, closesInside] = [
      open.gap >= from && open.gap < to,
      close.gap > from && close.gap <= to,
    ];
    const surrounds = open.gap <= from && close.gap >= to;
    if (surrounds || !(opensInside || closesInside)) continue;
    // A pair that the new one would cross gives way to it.
    const inner = opensInside && closesInside ? openerAt(kind, around(open.gap, close.gap)) : null;
    replace(open.gap, open.nth, inner && byScholar(inner));
    replace(close.gap, close.nth, inner && byScholar(closerOf(inner)));
  }
  const now = (gap: number): Marks =>
    changed.get(gap)?.filter((placed) => placed !== null) ?? marksAt(proof, gap);
  const cleared = [...changed.keys()].reduce((result, gap) => having(result, gap, now(gap)), proof);
  const opened = withMark(cleared, from, now(from), byScholar(opener));
  const closed = withMark(having(cleared, from, opened), to, now(to), byScholar(closerOf(opener)));
  const inOrder = (marks: Marks): Marks => sortedByNesting(marks, kind, around(from, to));
  return [
    ...[...changed.keys()].flatMap((gap) =>
      decide(proof, gap, now(gap), proof.decisions.get(gap)?.review ?? 'unread'),
    ),
    ...decide(proof, from, inOrder(opened)),
    ...decide(proof, to, inOrder(closed)),
  ];
}

/** Where a gap has two openers or two closers of a kind, the outer one stands further from the text. */
function sortedByNesting(marks: Marks, kind: PairKind, depth: number): Marks {
  const sorted = [...marks];
  for (const side of [isOpener, isCloser]) {
    const [first, second] = marks.flatMap(({ mark }, at) =>
      pairKind(mark) === kind && side(mark) ? [at] : [],
    );
    if (second === undefined) continue;
    const outer = openerAt(kind, Math.max(depth - 1, 0));
    const wrong =
      side === isOpener ? marks[second]!.mark === outer : marks[first!]!.mark === closerOf(outer);
    if (wrong) [sorted[first!], sorted[second]] = [marks[second]!, marks[first!]!];
  }
  return sorted;
}
