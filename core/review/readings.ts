// One misplaced break makes two gaps doubtful. They are put to the scholar as one choice.
import { STOPS, stopOf, type Stop } from '../text/marks';
import { likeliestStop, marksAt, type Marked } from '../marks/proof';
import { levelOf } from './budget';
import { breakRiskAt } from './risk';

/** Further apart, both breaks are often right. */
export const FURTHEST_RIVAL = 2;

/** The stop of each of some gaps, or null for none. */
export type StopsAtGaps = ReadonlyMap<number, Stop | null>;

export interface Choice {
  /** In order. */
  readonly gaps: readonly [number, number];
  /** As the text stands, and then the two others, the likelier first. */
  readonly readings: readonly [StopsAtGaps, StopsAtGaps, StopsAtGaps];
}

const stopAt = (proof: Marked, gap: number): Stop | null => stopOf(marksAt(proof, gap)) ?? null;

/** The riskiest doubt nearby with no stop between. */
function rivalOf(proof: Marked, gap: number, depth: number): number | undefined {
  let [rival, most] = [undefined as number | undefined, 0];
  for (const step of [-1, 1])
    for (let far = 1; far <= FURTHEST_RIVAL; far++) {
      const other = gap + step * far;
      if (other < 1 || other > proof.passage.units.length) break;
      const risk = breakRiskAt(proof, other);
      if (risk > most && levelOf(risk) < depth) [rival, most] = [other, risk];
      if (stopAt(proof, other)) break;
    }
  return rival;
}

/** The choice that a gap is one side of: it and another doubt are each the other's chief rival. */
export function choiceAt(proof: Marked, gap: number, depth: number): Choice | undefined {
  const rival = rivalOf(proof, gap, depth);
  if (rival === undefined || rivalOf(proof, rival, depth) !== gap) return undefined;
  const gaps = [Math.min(gap, rival), Math.max(gap, rival)] as const;
  const otherwise = (at: number): Stop | null =>
    stopAt(proof, at) ? null : STOPS[likeliestStop(proof.suggestion!.chances, at) - 1]!;
  const changing = (...changed: number[]): StopsAtGaps =>
    new Map(gaps.map((at) => [at, changed.includes(at) ? otherwise(at) : stopAt(proof, at)]));

  const stopped = gaps.filter((at) => stopAt(proof, at));
  if (stopped.length === 1)
    return { gaps, readings: [changing(), changing(...gaps), changing(...stopped)] };
  // With a stop at both or at neither, the others have one of the two.
  const [first, second] = [...gaps].sort((a, b) => breakRiskAt(proof, b) - breakRiskAt(proof, a));
  return { gaps, readings: [changing(), changing(first!), changing(second!)] };
}
