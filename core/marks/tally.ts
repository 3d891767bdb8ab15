import { certaintyAt, DOUBTFUL_BELOW, stopCertaintyAt, type Proof } from './proof';

/** The state of some gaps, in figures that add up. */
export interface Tally {
  readonly gaps: number;
  readonly decided: number;
  readonly doubtful: number;
  /** The sum of each stop's probability of being wrong or missing, among gaps that are not doubtful. */
  readonly unseenErrors: number;
}

export const NO_TALLY: Tally = { gaps: 0, decided: 0, doubtful: 0, unseenErrors: 0 };

export const addTallies = (a: Tally, b: Tally): Tally => ({
  gaps: a.gaps + b.gaps,
  decided: a.decided + b.decided,
  doubtful: a.doubtful + b.doubtful,
  unseenErrors: a.unseenErrors + b.unseenErrors,
});

/** Of the gaps after units `from` to `to`, so that there are as many gaps as characters. */
export function tallyOf(
  proof: Proof,
  threshold = DOUBTFUL_BELOW,
  from = 0,
  to = proof.passage.units.length,
): Tally {
  let [decided, doubtful, unseenErrors] = [0, 0, 0];
  if (proof.passage.kind === 'heading') return NO_TALLY;
  if (from === 0 && certaintyAt(proof, 0) < threshold) doubtful++;
  for (let gap = from + 1; gap <= to; gap++)
    if (proof.decisions.has(gap)) decided++;
    else if (certaintyAt(proof, gap) < threshold) doubtful++;
    else unseenErrors += 1 - stopCertaintyAt(proof, gap);
  return { gaps: to - from, decided, doubtful, unseenErrors };
}
