// How the review of a part of a book stands, in figures that add up and suit any budget.
import { isAnswered, type Marked } from '../marks/proof';
import type { Stretch } from '../text/address';
import { addBreaks, noBreaks, openWithin, tallyBreaks, type BreakTally } from './budget';
import { doubtsIn, isKindDoubtful, PASSES, type Pass } from './passes';

export interface ReviewTally {
  /** Headings take no stops, so they count for neither figure. */
  gaps: number;
  decided: number;
  /** Whether the model has been through all of it. */
  suggested: boolean;
  readonly breaks: BreakTally;
  /** Those that do not depend on the budget. Among the breaks, they are passages of doubtful kind. */
  readonly doubts: Record<Pass, number>;
}

export const emptyTally = (): ReviewTally => ({
  ...{ gaps: 0, decided: 0, suggested: true, breaks: noBreaks() },
  doubts: { breaks: 0, stops: 0, pairs: 0, names: 0 },
});

export function reviewTallyOf(
  parts: Iterable<readonly [Marked, Stretch]>,
  threshold: number,
): ReviewTally {
  const tally = emptyTally();
  for (const [proof, part] of parts) {
    tally.suggested &&= isAnswered(proof, part.to);
    tallyBreaks(tally.breaks, proof, part);
    tally.doubts.breaks += Number(part.from === 0 && isKindDoubtful(proof, threshold));
    for (const pass of PASSES.slice(1))
      tally.doubts[pass] += doubtsIn(proof, pass, { depth: 0, threshold }, part).length;
    if (proof.passage.kind === 'heading') continue;
    tally.gaps += part.to - part.from;
    for (let gap = part.from + 1; gap <= part.to && proof.decisions.size > 0; gap++)
      tally.decided += Number(proof.decisions.has(gap));
  }
  return tally;
}

export function sumOf(parts: Iterable<ReviewTally>): ReviewTally {
  const sum = emptyTally();
  for (const { gaps, decided, suggested, breaks, doubts } of parts) {
    sum.gaps += gaps;
    sum.decided += decided;
    sum.suggested &&= suggested;
    addBreaks(sum.breaks, breaks);
    for (const pass of PASSES) sum.doubts[pass] += doubts[pass];
  }
  return sum;
}

export const doubtsLeft = ({ breaks, doubts }: ReviewTally, pass: Pass, depth: number): number =>
  doubts[pass] + (pass === 'breaks' ? openWithin(breaks, depth) : 0);
