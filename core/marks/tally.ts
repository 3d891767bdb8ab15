import { labelOf, stopOf } from './marks';
import { certaintyAt, DOUBTFUL_BELOW, stopCertaintyAt, type Decision, type Marked } from './proof';

/** The state of some gaps, in figures that add up. */
export interface Tally {
  readonly gaps: number;
  readonly decided: number;
  readonly doubtful: number;
  /** The sum of each stop's probability of being wrong or missing, where it is neither doubtful nor confirmed. */
  readonly unseenErrors: number;
}

export const NO_TALLY: Tally = { gaps: 0, decided: 0, doubtful: 0, unseenErrors: 0 };

export const addTallies = (a: Tally, b: Tally): Tally => ({
  gaps: a.gaps + b.gaps,
  decided: a.decided + b.decided,
  doubtful: a.doubtful + b.doubtful,
  unseenErrors: a.unseenErrors + b.unseenErrors,
});

/** Accepting a gap unread makes it no likelier to be right. */
const riskOf = ({ review, risk, answered, marks }: Decision): number =>
  review === 'confirmed' ? 0 : (risk ?? 1 - (answered?.chances[labelOf(stopOf(marks))] ?? 1));

/** Of the gaps after units `from` to `to`, so that there are as many gaps as characters. */
export function tallyOf(
  proof: Marked,
  threshold = DOUBTFUL_BELOW,
  from = 0,
  to = proof.passage.units.length,
): Tally {
  let [decided, doubtful, unseenErrors] = [0, 0, 0];
  if (from === 0 && certaintyAt(proof, 0) < threshold) doubtful++;
  if (proof.passage.kind === 'heading') return { ...NO_TALLY, doubtful };
  for (let gap = from + 1; gap <= to; gap++)
    if (proof.decisions.has(gap))
      [decided, unseenErrors] = [decided + 1, unseenErrors + riskOf(proof.decisions.get(gap)!)];
    else if (certaintyAt(proof, gap) < threshold) doubtful++;
    else unseenErrors += 1 - stopCertaintyAt(proof, gap);
  return { gaps: to - from, decided, doubtful, unseenErrors };
}

/** How far a book has come. Headings take no stops, so they count for neither figure. */
export interface Counts {
  readonly characters: number;
  readonly decided: number;
}

export function countsOf(proofs: Iterable<Marked>): Counts {
  let [characters, decided] = [0, 0];
  for (const { passage, decisions } of proofs) {
    if (passage.kind === 'heading') continue;
    characters += passage.units.length;
    decided += decisions.size - Number(decisions.has(0));
  }
  return { characters, decided };
}
