import type { Decoding } from '../model/manifest';
import { LABELS, likeliestStop } from '../marks/proof';

/**
 * The label to suggest at an open gap, or 0 for none. A stop of the wrong kind costs the scholar a
 * key as a stray one does, so the chances of its rivals count against it too.
 */
export function suggestedLabel(
  chances: Float32Array,
  gap: number,
  { noStopBelow, rivalWeight = 0 }: Decoding,
): number {
  const label = likeliestStop(chances, gap);
  const none = chances[gap * LABELS]!;
  const rivals = 1 - none - chances[gap * LABELS + label]!;
  return none + rivalWeight * rivals < noStopBelow ? label : 0;
}
