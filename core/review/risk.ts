// The chance that a break is wrong: a stop where there should be none, or none where there should be one.
import { stopOf } from '../text/marks';
import { isAnswered, LABELS, marksAt, type Marked, type PlacedMark } from '../marks/proof';

const riskOf = (marks: readonly PlacedMark[], none: number): number =>
  stopOf(marks) ? none : 1 - none;

/** By the model's own chances. It is 0 where the gap is decided, or the model has not been. */
export const breakRiskAt = (proof: Marked, gap: number): number =>
  gap === 0 || proof.decisions.has(gap) || !isAnswered(proof, gap)
    ? 0
    : riskOf(marksAt(proof, gap), proof.suggestion!.chances[gap * LABELS]!);

/** As it stood when the gap was decided, if it has been. */
export function offeredRiskAt(proof: Marked, gap: number): number {
  const decision = proof.decisions.get(gap);
  if (!decision) return breakRiskAt(proof, gap);
  const { answered, risk = 0 } = decision;
  return answered ? riskOf(answered.marks, answered.chances[0]!) : risk;
}

/** What a decision leaves. Accepting a gap unread makes it no likelier to be right. */
export function decidedRiskAt(proof: Marked, gap: number): number {
  const { review, risk, answered, marks } = proof.decisions.get(gap)!;
  if (review === 'confirmed') return 0;
  return risk ?? (answered ? riskOf(marks, answered.chances[0]!) : 0);
}
