// What the references have to say of a segment's marks. `core/decode/borrowing.ts` weighs it against the model.
import { LABELS } from '../marks/proof';
import type { Stretch } from '../text/address';
import { labelOf, STOPS, type Mark } from '../text/marks';
import { gapsLent, type LentGap } from './lending';
import { matchesWithin, type Match, type Surrounded } from './matching';
import { foldedTitle, namesOf, SAYS } from './naming';
import { hasBreak, type Shelf } from './shelf';

/** It is plain data, so that a worker can gather it. */
export interface Testimony {
  /** By gap: the weight of the works that have no stop there, and then of those that have each stop. */
  readonly votes: ReadonlyMap<number, readonly number[]>;
  /** The paired marks that some work has inside a match, each kind in one shape. */
  readonly pairs: readonly { readonly gap: number; readonly mark: Mark }[];
  /** How far a work is quoted after its name and a 曰 or 云. A match that names no source often runs on past the quotation. */
  readonly quotations: readonly Stretch[];
  /** Those names. */
  readonly titles: readonly Stretch[];
}

const MOST_PLACES = 16;
const LONGEST_NAME = 8;

/** Fitted on dev. A match's end says little of a gap that is empty, since the texts part there. */
function weightOf({ before, after }: LentGap, isBreak: boolean, { size }: Match): number {
  const reach = Math.min(before, after);
  const byReach = isBreak ? (reach > 1 ? 2.85 : 0.9) : reach > 0 ? 0.7 : 0.05;
  return byReach * (Math.min(size, 32) / 10) ** 0.7;
}

/** A paragraph that ends with no stop counts as a full one. */
const labelIn = (marks: string): number =>
  hasBreak(marks) ? labelOf(STOPS.find((stop) => marks.includes(stop)) ?? '。') : 0;

const [OPENS, CLOSES] = [/[「『“‘]/, /[」』”’]/];
const SHAPES: readonly (readonly [Mark, RegExp])[] = [
  ['「', OPENS],
  ['」', CLOSES],
  ['《', /[《〈]/],
  ['》', /[》〉]/],
];

function titleBefore(shelf: Shelf, units: readonly string[], match: Match): Stretch | undefined {
  const { work, agreements } = match;
  const names = namesOf([work.title, work.name], shelf.sectionAt(agreements[0]!.place));
  const to = match.from - 1;
  for (let from = Math.max(to - LONGEST_NAME, 0); from < to; from++)
    if (names.includes(foldedTitle(units.slice(from, to).join('')))) return { from, to };
  return undefined;
}

/** Where the source closes the quotation that a match begins in, or else where the match ends a clause. */
function quotationEnd(gaps: readonly LentGap[]): number | undefined {
  let depth = 0;
  for (const { gap, marks } of gaps.slice(1))
    for (const mark of marks)
      if (OPENS.test(mark)) depth++;
      else if (CLOSES.test(mark) && --depth < 0) return gap;
  const { gap, marks } = gaps.at(-1)!;
  return hasBreak(marks) ? gap : undefined;
}

export function testimonyOn(shelf: Shelf, text: Surrounded): Testimony {
  const { units } = text;
  /** Each work has one vote at a gap, however often it repeats itself. */
  const ballots = new Map<number, Map<unknown, { label: number; weight: number }>>();
  const pairs = new Map<string, { gap: number; mark: Mark }>();
  const [quotations, titles] = [new Map<number, Stretch & { size: number }>(), [] as Stretch[]];
  for (const match of matchesWithin(shelf, text, MOST_PLACES)) {
    const { from, work } = match;
    const title = SAYS.test(units[from - 1] ?? '') && titleBefore(shelf, units, match);
    if (title) titles.push(title);
    if (!match.punctuated) continue;
    const gaps = gapsLent(shelf, match);
    for (const lent of gaps) {
      const { gap, marks, before, after } = lent;
      const label = marks ? labelIn(marks) : 0;
      const weight = weightOf(lent, label > 0, match);
      if (!ballots.has(gap)) ballots.set(gap, new Map());
      const cast = ballots.get(gap)!;
      if (weight > (cast.get(work)?.weight ?? 0)) cast.set(work, { label, weight });
      for (const [mark, shapes] of marks && before > 0 && after > 0 ? SHAPES : [])
        if (shapes.test(marks)) pairs.set(mark + gap, { gap, mark });
    }
    const end = title ? quotationEnd(gaps) : undefined;
    if (end && match.size > (quotations.get(from)?.size ?? 0))
      quotations.set(from, { from, to: end, size: match.size });
  }
  const votes = new Map<number, number[]>();
  for (const [gap, cast] of ballots) {
    const sums = new Array<number>(LABELS).fill(0);
    for (const { label, weight } of cast.values()) sums[label]! += weight;
    votes.set(gap, sums);
  }
  return { votes, pairs: [...pairs.values()], quotations: [...quotations.values()], titles };
}
