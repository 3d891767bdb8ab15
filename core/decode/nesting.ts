/** What one gap offers to one kind of paired mark. */
export interface Opening {
  /** The gain from closing one pair here, and from closing a second. Empty where none may. */
  readonly closing: readonly number[];
  readonly opening: readonly number[];
  /** The gain from being inside a pair after this gap. */
  readonly inside: number;
  /** No pair runs through this gap. */
  readonly wall: boolean;
}

export interface PairEnds {
  readonly closes: number;
  readonly opens: number;
}

const DEPTHS = 3;
const sumOf = (gains: readonly number[], count: number): number =>
  (count > 0 ? gains[0]! : 0) + (count > 1 ? gains[1]! : 0);

/** The marks with the greatest total gain among those that balance and nest at most two deep. */
export function bestNesting(gaps: number, at: (gap: number) => Opening): Map<number, PairEnds> {
  // Viterbi over the depth after each gap. A back pointer packs closes and opens.
  const taken = new Uint8Array(gaps * DEPTHS);
  const [best, next] = [Float64Array.of(0, -Infinity, -Infinity), new Float64Array(DEPTHS)];
  for (let gap = 0; gap < gaps; gap++) {
    const { closing, opening, inside, wall } = at(gap);
    if (wall || closing.length + opening.length > 0) {
      next.fill(-Infinity);
      for (let depth = 0; depth < DEPTHS; depth++)
        for (let closes = wall ? depth : 0; closes <= Math.min(depth, closing.length); closes++)
          for (let opens = 0; opens <= opening.length && depth - closes + opens < DEPTHS; opens++) {
            const gain = best[depth]! + sumOf(closing, closes) + sumOf(opening, opens);
            const reached = depth - closes + opens;
            if (gain > next[reached]!) {
              next[reached] = gain;
              taken[gap * DEPTHS + reached] = closes * DEPTHS + opens;
            }
          }
      best.set(next);
    }
    best[1]! += inside;
    best[2]! += inside;
  }

  const steps = new Map<number, PairEnds>();
  for (let gap = gaps - 1, depth = 0; gap >= 0; gap--) {
    const packed = taken[gap * DEPTHS + depth]!;
    if (packed === 0) continue;
    const step = { closes: Math.floor(packed / DEPTHS), opens: packed % DEPTHS };
    steps.set(gap, step);
    depth += step.closes - step.opens;
  }
  return steps;
}
