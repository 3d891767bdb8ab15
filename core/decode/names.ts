import { roundChance, type SuggestedName } from '../marks/proof';
import type { Decoding } from '../model/manifest';

/** The width of the model's `names` output: a token is outside a name, begins one, or is inside. */
export const NAME_SCORES = 3;
const [BEGINS, INSIDE] = [1, 2];
const LONGEST_NAME = 16;

export interface NameLimits {
  /** No name runs through the gap. */
  readonly wall: (gap: number) => boolean;
  /** No name holds the unit. */
  readonly shut: (unit: number) => boolean;
}

/** Every stretch whose tags are likely enough. Unit `u` has row `u + 1` of the scores. */
function candidatesIn(
  units: number,
  scores: Float32Array,
  { nameAbove = 0.5, namePower = 1 }: Decoding,
  { wall, shut }: NameLimits,
): SuggestedName[] {
  const chance = (unit: number, tag: number): number => scores[(unit + 1) * NAME_SCORES + tag]!;
  // Tags are scored apart but err together, so their product is too low until it is raised.
  const least = nameAbove ** (1 / namePower);
  const found: SuggestedName[] = [];
  for (let from = 0; from < units; from++) {
    let soFar = chance(from, BEGINS);
    if (soFar <= least || shut(from)) continue;
    for (let to = from + 1; soFar > least && to <= from + LONGEST_NAME; to++) {
      const goesOn = to === units || wall(to) || shut(to) ? 0 : chance(to, INSIDE);
      const whole = soFar * (1 - goesOn);
      if (whole > least) found.push({ from, to, confidence: roundChance(whole ** namePower) });
      soFar *= goesOn;
    }
  }
  return found;
}

/** The likeliest names that do not overlap, in order. Adjacent names stay apart. */
export function decodeNames(
  units: number,
  scores: Float32Array,
  decoding: Decoding,
  limits: NameLimits,
): SuggestedName[] {
  const taken = new Uint8Array(units);
  return candidatesIn(units, scores, decoding, limits)
    .sort((a, b) => b.confidence - a.confidence)
    .filter(({ from, to }) => {
      if (taken.subarray(from, to).includes(1)) return false;
      taken.fill(1, from, to);
      return true;
    })
    .sort((a, b) => a.from - b.from);
}
