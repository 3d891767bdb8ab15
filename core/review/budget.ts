// Turns the share of a book that the scholar will read into the least risk worth reading. Risks are
// counted by level, so that the counts of a book's parts add up and nothing need be sorted.
import { isAnswered, type Marked } from '../marks/proof';
import type { Stretch } from '../text/address';
import { decidedRiskAt, offeredRiskAt } from './risk';

/** Levels to each halving of the risk. One level holds about 0.2% of a book's gaps. */
const STEPS = 16;
/** Level 0 is the riskiest. A gap beyond the last, under 1 in 256, is never worth reading. */
export const LEVELS = 8 * STEPS;

export const levelOf = (risk: number): number =>
  risk > 0 ? Math.max(Math.floor(-STEPS * Math.log2(risk)), 0) : Infinity;
/** A gap lies in the first `depth` levels when its risk is above this. */
const riskAbove = (depth: number): number => 2 ** (-depth / STEPS);

const RATES = Array.from({ length: LEVELS }, (_, level) => riskAbove(level + 0.5));
/** Stands for the budget until the model has answered something. */
const FIRST_DEPTH = 3 * STEPS;

export interface BreakTally {
  /** The gaps that the budget is a share of: those of text in which the model had breaks to choose. */
  gaps: number;
  /** Undecided gaps that the model has yet to answer. */
  waiting: number;
  /** The doubts that were read, by the share that was being read at the time. */
  readonly spent: Record<string, number>;
  /** The other gaps, by level. A decided one stays where it was offered. */
  readonly offered: Uint32Array;
  /** Those of `offered` that are undecided. */
  readonly open: Uint32Array;
  /** The errors expected in gaps that no budget reaches: very safe ones, and those accepted unread. */
  beyond: number;
}

export const noBreaks = (): BreakTally => ({
  ...{ gaps: 0, waiting: 0, beyond: 0, spent: {} },
  ...{ offered: new Uint32Array(LEVELS), open: new Uint32Array(LEVELS) },
});

/** Counts in the gaps after units `from` to `to`. */
export function tallyBreaks(tally: BreakTally, proof: Marked, { from, to }: Stretch): void {
  if (proof.passage.kind === 'heading') return;
  let [gaps, hadChoice] = [0, false];
  for (let gap = from + 1; gap <= to; gap++) {
    const decision = proof.decisions.get(gap);
    if (!decision && !isAnswered(proof, gap)) {
      tally.waiting++;
      continue;
    }
    const risk = offeredRiskAt(proof, gap);
    const level = levelOf(risk);
    gaps++;
    hadChoice ||= risk > 0;
    if (decision?.budget) tally.spent[decision.budget] = (tally.spent[decision.budget] ?? 0) + 1;
    else if (level < LEVELS) tally.offered[level]!++;
    if (decision) tally.beyond += decidedRiskAt(proof, gap);
    else if (level < LEVELS) tally.open[level]!++;
    else tally.beyond += risk;
  }
  if (hadChoice) tally.gaps += gaps;
}

export function addBreaks(sum: BreakTally, part: BreakTally): void {
  const { gaps, waiting, spent, offered, open, beyond } = part;
  for (const share in spent) sum.spent[share] = (sum.spent[share] ?? 0) + spent[share]!;
  sum.gaps += gaps;
  sum.waiting += waiting;
  sum.beyond += beyond;
  for (let level = 0; level < LEVELS; level++) {
    sum.offered[level]! += offered[level]!;
    sum.open[level]! += open[level]!;
  }
}

/**
 * The fewest levels that hold `share` of the gaps, with the doubts that were read. Of those read under
 * a larger share only a part counts, so that the rest of the book still has doubts when it is lowered.
 */
export function depthFor({ gaps, spent, offered }: BreakTally, share: number): number {
  if (gaps === 0) return FIRST_DEPTH;
  let wanted = share * gaps;
  for (const then in spent) wanted -= spent[then]! * Math.min(share / Number(then), 1);
  let depth = 0;
  for (let left = Math.round(wanted); left > 0 && depth < LEVELS;) left -= offered[depth++]!;
  return depth;
}

export function openWithin({ open }: BreakTally, depth: number): number {
  let count = 0;
  for (let level = 0; level < depth; level++) count += open[level]!;
  return count;
}

/**
 * The break errors expected once the first `depth` levels have been read. Text that the model has
 * yet to answer is taken to be like the rest.
 */
export function errorsLeft(tally: BreakTally, depth: number): number {
  let [known, usual] = [tally.beyond, 0];
  for (let level = depth; level < LEVELS; level++) {
    known += tally.open[level]! * RATES[level]!;
    usual += tally.offered[level]! * RATES[level]!;
  }
  return known + (tally.gaps > 0 ? (usual * tally.waiting) / tally.gaps : 0);
}
