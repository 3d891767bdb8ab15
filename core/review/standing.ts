// How the review of a part of a book stands, in figures that add up and suit any budget.
import { isAnswered, type Marked } from '../marks/proof';
import type { Stretch } from '../text/address';
import { addBreaks, noBreaks, openWithin, tallyBreaks, type BreakTally } from './budget';
import { doubtsIn, isKindDoubtful, PASSES, type Pass } from './passes';

export interface Standing {
  /** Headings take no stops, so they count for neither figure. */
  gaps: number;
  decided: number;
  /** Whether the model has been through all of it. */
  suggested: boolean;
  readonly breaks: BreakTally;
  /** Those that do not depend on the budget. Among the breaks, they are passages of doubtful kind. */
  readonly doubts: Record<Pass, number>;
}

export const noStanding = (): Standing => ({
  ...{ gaps: 0, decided: 0, suggested: true, breaks: noBreaks() },
  doubts: { breaks: 0, stops: 0, pairs: 0, names: 0 },
});

export function standingOf(
  parts: Iterable<readonly [Marked, Stretch]>,
  threshold: number,
): Standing {
  const standing = noStanding();
  for (const [proof, part] of parts) {
    standing.suggested &&= isAnswered(proof, part.to);
    tallyBreaks(standing.breaks, proof, part);
    standing.doubts.breaks += Number(part.from === 0 && isKindDoubtful(proof, threshold));
    for (const pass of PASSES.slice(1))
      standing.doubts[pass] += doubtsIn(proof, pass, { depth: 0, threshold }, part).length;
    if (proof.passage.kind === 'heading') continue;
    standing.gaps += part.to - part.from;
    for (let gap = part.from + 1; gap <= part.to && proof.decisions.size > 0; gap++)
      standing.decided += Number(proof.decisions.has(gap));
  }
  return standing;
}

export function sumOf(parts: Iterable<Standing>): Standing {
  const sum = noStanding();
  for (const { gaps, decided, suggested, breaks, doubts } of parts) {
    sum.gaps += gaps;
    sum.decided += decided;
    sum.suggested &&= suggested;
    addBreaks(sum.breaks, breaks);
    for (const pass of PASSES) sum.doubts[pass] += doubts[pass];
  }
  return sum;
}

export const doubtsLeft = ({ breaks, doubts }: Standing, pass: Pass, depth: number): number =>
  doubts[pass] + (pass === 'breaks' ? openWithin(breaks, depth) : 0);
