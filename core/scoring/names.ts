// Scores suggested names by exact span, whatever their kind.
import type { SuggestedName } from '../marks/proof';
import type { Extent, Passage } from '../text/book';
import { Calibration } from './calibration';
import { figuresOf, noCounts, type Figures } from './counts';

export interface NameScores extends Figures {
  readonly calibration: {
    readonly error: number;
    readonly bins: readonly { names: number; confidence: number; accuracy: number }[];
  };
}

export class NameScorecard {
  private readonly counts = noCounts();
  private readonly calibration = new Calibration();

  /** One text: all its names, and what was suggested in each of its passages. */
  add(
    gold: readonly Extent[],
    suggested: readonly { passage: Passage; names: readonly SuggestedName[] }[],
  ): void {
    const wanted = new Set(gold.map(({ start, end }) => `${start} ${end}`));
    this.counts.gold += wanted.size;
    for (const { passage, names } of suggested)
      for (const { from, to, confidence } of names) {
        const right = wanted.has(`${passage.starts[from]} ${passage.ends[to - 1]}`);
        this.counts.found++;
        this.counts.right += Number(right);
        this.calibration.add(confidence, right);
      }
  }

  result(): NameScores {
    const { error, bins } = this.calibration;
    return {
      ...figuresOf(this.counts),
      calibration: { error, bins: bins.map(({ count, ...bin }) => ({ names: count, ...bin })) },
    };
  }
}
