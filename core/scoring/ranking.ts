import { percent } from './counts';

const RANKS = 2000;

/** Gaps in order of certainty, with the errors among them. */
export class Ranking {
  private readonly ranks = Array.from({ length: RANKS }, () => ({ gaps: 0, errors: 0 }));

  add(certainty: number, wrong: boolean): void {
    const rank = this.ranks[Math.min(Math.max(Math.floor(certainty * RANKS), 0), RANKS - 1)]!;
    rank.gaps++;
    rank.errors += Number(wrong);
  }

  /** For each percent of the gaps, least certain first, the percent of errors that they hold. */
  errorsFound(): number[] {
    const ranks = this.ranks.filter(({ gaps }) => gaps > 0);
    const gaps = ranks.reduce((sum, rank) => sum + rank.gaps, 0);
    const errors = ranks.reduce((sum, rank) => sum + rank.errors, 0);
    return Array.from({ length: 101 }, (_, share) => {
      let [left, found] = [(gaps * share) / 100, 0];
      for (const rank of ranks) {
        const taken = Math.min(left, rank.gaps);
        [left, found] = [left - taken, found + (rank.errors * taken) / rank.gaps];
      }
      return percent(found, errors);
    });
  }
}
