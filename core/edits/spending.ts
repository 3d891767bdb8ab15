// Suggestions change as a review goes on, so what used up its budget is noted when it is decided.
import { levelOf } from '../review/budget';
import { breakRiskAt } from '../review/risk';
import type { BookState } from './book-state';
import type { Patch } from './edit';

export interface Budget {
  /** Of the book's gaps. */
  readonly share: number;
  /** The levels of risk that it now reaches. */
  readonly depth: number;
}

/** The patch, with the budget on each doubt that it confirms. A gap that is decided again keeps what it had. */
export function withSpending(state: BookState, patch: Patch, { share, depth }: Budget): Patch {
  const gaps = patch.gaps?.map((change) => {
    const [address, half] = change;
    // Only the closing half of a decision has the offer.
    const at = half?.review === 'confirmed' && half.answered && state.locate(address);
    if (!at) return change;
    const isDoubt = levelOf(breakRiskAt(at.proof, at.gap)) < depth;
    const budget = isDoubt ? share : at.proof.decisions.get(at.gap)?.budget;
    return budget ? ([address, { ...half, budget }] as const) : change;
  });
  return { ...patch, gaps };
}
