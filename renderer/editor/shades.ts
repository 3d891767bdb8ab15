// How deeply the doubts of a segment are shaded. Only what a shaded pass would stop at has any shade.
import { stopCertaintyAt } from '../../core/marks/proof';
import { doubtsIn, type Bounds, type Pass } from '../../core/review/passes';
import { breakRiskAt } from '../../core/review/risk';
import type { Segment } from '../../core/structure/segments';
import type { ReviewPass } from './review/review.svelte';

/** A shade runs from 0 to 1, and is undefined where there is none. */
export interface Shades {
  /** Whether the passage may be a heading, or none. */
  readonly kind: boolean;
  /** For the gap's stop, or its lack of one. */
  stop(gap: number): number | undefined;
  /** For a paired mark, and for a name, that the model is so sure of. */
  pair(confidence: number): number | undefined;
  name(confidence: number): number | undefined;
}

/** In steps that the eye can tell apart, of which the lightest still shows. */
const shadeOf = (certainty: number): number => Math.round(3 + 9 * (1 - certainty)) / 20;

export function shadesOf(segment: Segment, passes: readonly ReviewPass[], bounds: Bounds): Shades {
  const doubtsOf = (pass: Pass): Set<number> =>
    new Set(passes.includes(pass) ? doubtsIn(segment, pass, bounds) : []);
  const [breaks, stops] = [doubtsOf('breaks'), doubtsOf('stops')];
  const below = (pass: Pass) => (confidence: number) =>
    passes.includes(pass) && confidence < bounds.threshold ? shadeOf(confidence) : undefined;
  return {
    kind: breaks.has(0),
    stop(gap) {
      if (stops.has(gap)) return shadeOf(stopCertaintyAt(segment, gap));
      return gap > 0 && breaks.has(gap) ? shadeOf(1 - breakRiskAt(segment, gap)) : undefined;
    },
    pair: below('pairs'),
    name: below('names'),
  };
}
