import { roundChance, type SuggestedName } from '../marks/proof';
import type { Decoding } from '../model/manifest';
import type { Stretch } from '../text/address';
import type { Found } from './terms';

/** The width of the model's `names` output: a token is outside a name, begins one, or is inside. */
export const NAME_SCORES = 3;
const [BEGINS, INSIDE] = [1, 2];
export const LONGEST_NAME = 16;
/** A confirmed name's odds are raised so many times, and its confidence to this at the least. */
const [CONFIRMED_ODDS, CONFIRMED] = [8, 0.6];
/** One character is more often a word, so the model must give it this much chance as a name. */
const LEAST_ALONE = 0.05;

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
  // Tags are scored apart, so their product is a true chance only after a power fitted on dev.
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

/** The places that can hold a name confirmed elsewhere. */
function confirmedIn(
  scores: Float32Array,
  taught: readonly Found[],
  { wall, shut }: NameLimits,
): SuggestedName[] {
  const chance = (unit: number, tag: number): number => scores[(unit + 1) * NAME_SCORES + tag] ?? 0;
  return taught.flatMap(({ from, to, weight }) => {
    if (weight < 0 || shut(from)) return [];
    let own = chance(from, BEGINS) * (1 - chance(to, INSIDE));
    for (let unit = from + 1; unit < to; unit++) {
      if (wall(unit) || shut(unit)) return [];
      own *= chance(unit, INSIDE);
    }
    if (to - from === 1 && own < LEAST_ALONE) return [];
    const raised = (own * CONFIRMED_ODDS) / (own * CONFIRMED_ODDS + 1 - own);
    return { from, to, confidence: roundChance(Math.max(raised, CONFIRMED)) };
  });
}

const lengthOf = ({ from, to }: Stretch): number => to - from;

/**
 * The likeliest names that do not overlap, in order. Adjacent names stay apart. A confirmed name
 * gives way only to a longer one around it, as 王安 does to 王安石.
 */
export function decodeNames(
  units: number,
  scores: Float32Array,
  decoding: Decoding,
  limits: NameLimits,
  taught: readonly Found[] = [],
): SuggestedName[] {
  const found = candidatesIn(units, scores, decoding, limits)
    .filter(({ from, to }) => !taught.some((name) => name.from === from && name.to === to))
    .sort((a, b) => b.confidence - a.confidence);
  const confirmed = confirmedIn(scores, taught, limits).sort(
    (a, b) => lengthOf(b) - lengthOf(a) || b.confidence - a.confidence,
  );
  const around = found.filter(({ from, to, confidence }) => {
    const inside = confirmed.filter((name) => name.from >= from && name.to <= to);
    const isSeveral =
      inside.some((name) => name.from === from) && inside.some((name) => name.to === to);
    const isPart = confirmed.some((name) => name.from <= from && name.to >= to);
    return confidence > 0.5 && inside.length > 0 && !isSeveral && !isPart;
  });
  const taken = new Uint8Array(units);
  return [...around, ...confirmed, ...found]
    .filter(({ from, to }) => {
      if (taken.subarray(from, to).includes(1)) return false;
      taken.fill(1, from, to);
      return true;
    })
    .sort((a, b) => a.from - b.from);
}
