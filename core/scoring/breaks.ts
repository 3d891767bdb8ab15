// Holds a review of breaks, and the errors that it expects to leave, against the gold.
import { depthFor, errorsLeft, levelOf, LEVELS, noBreaks, tallyBreaks } from '../review/budget';
import { stopOf } from '../text/marks';
import { marksAt, sourceMarksAt, type Proof } from '../marks/proof';
import { breakRiskAt } from '../review/risk';
import { Ranking } from './ranking';

/** In percent of the gaps. */
export const BUDGETS = [0, 5, 10, 15, 20, 30] as const;

export interface BreakScores {
  /** Gaps with a stop where the gold has none, or with none where it has one. */
  readonly breakErrors: number;
  /** For each percent of the gaps, riskiest break first, the percent of break errors that they hold. */
  readonly breakErrorsFound: readonly number[];
  /** After reading each of BUDGETS: the count that the editor would give, and the true one. */
  readonly breakErrorsLeft: readonly { read: number; expected: number; actual: number }[];
}

export class BreakScorecard {
  private readonly ranking = new Ranking();
  private readonly tally = noBreaks();
  /** By level. The last has those of every further one. */
  private readonly errors = new Uint32Array(LEVELS + 1);

  add(proof: Proof): void {
    const { passage } = proof;
    tallyBreaks(this.tally, proof, { from: 0, to: passage.units.length });
    for (let gap = 1; gap <= passage.units.length; gap++) {
      const risk = breakRiskAt(proof, gap);
      const wrong = !stopOf(sourceMarksAt(passage, gap)) !== !stopOf(marksAt(proof, gap));
      this.ranking.add(1 - risk, wrong);
      if (wrong) this.errors[Math.min(levelOf(risk), LEVELS)]!++;
    }
  }

  result(): BreakScores {
    const errorsFrom = (depth: number): number =>
      this.errors.subarray(depth).reduce((sum, count) => sum + count);
    return {
      breakErrors: errorsFrom(0),
      breakErrorsFound: this.ranking.errorsFound(),
      breakErrorsLeft: BUDGETS.map((read) => {
        const depth = read && depthFor(this.tally, read / 100);
        const expected = Math.round(errorsLeft(this.tally, depth));
        return { read, expected, actual: errorsFrom(depth) };
      }),
    };
  }
}
