import { percent } from './counts';

const BINS = 10;

/** Holds the confidence of suggestions against how often they are right. */
export class Calibration {
  private readonly tallies = Array.from({ length: BINS }, () => ({
    count: 0,
    confidence: 0,
    right: 0,
  }));

  add(confidence: number, right: boolean): void {
    const tally = this.tallies[Math.min(Math.floor(confidence * BINS), BINS - 1)]!;
    tally.count++;
    tally.confidence += confidence;
    tally.right += Number(right);
  }

  /** In percent, with each bin weighed by its count. */
  get error(): number {
    return percent(
      this.tallies.reduce((sum, { confidence, right }) => sum + Math.abs(confidence - right), 0),
      this.tallies.reduce((sum, { count }) => sum + count, 0),
    );
  }

  get bins(): { count: number; confidence: number; accuracy: number }[] {
    return this.tallies.map(({ count, confidence, right }) => ({
      count,
      confidence: percent(confidence, count),
      accuracy: percent(right, count),
    }));
  }
}
