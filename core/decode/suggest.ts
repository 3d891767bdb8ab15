import type { Given } from '../marks/givens';
import { labelOf, STOPS, stopOf, type Stop } from '../marks/marks';
import type { Decoding } from '../model/manifest';
import {
  LABELS,
  likeliestStop,
  roundChance,
  type PlacedMark,
  type Suggestion,
} from '../marks/proof';
import { Quotations } from '../marks/quotations';
import { decodePairs, type Additions } from './pairs';
import { suggestedLabel } from './stops';

/** The network's outputs for each gap of a passage. */
export interface Scores {
  readonly stops: Float32Array;
  readonly pairs: Float32Array;
}

/** Makes one gap's chances agree with what is given, and returns its stop. */
function chooseStop(
  chances: Float32Array,
  gap: number,
  given: Given,
  decoding: Decoding,
): Stop | undefined {
  const row = gap * LABELS;
  if (given.stop === 'settled' || gap === 0) {
    const stop = stopOf(given.marks);
    chances.fill(0, row, row + LABELS)[row + labelOf(stop)] = 1;
    return stop;
  }
  if (given.stop === 'break') {
    chances[row] = 0;
    const total = chances.subarray(row, row + LABELS).reduce((sum, chance) => sum + chance);
    for (let label = 1; label < LABELS; label++) chances[row + label]! /= total || 1;
    return STOPS[likeliestStop(chances, gap) - 1];
  }
  return STOPS[suggestedLabel(chances, gap, decoding) - 1];
}

const NO_ADDITIONS: Additions = { closers: [], openers: [] };

/** Turns scores into marks that keep what is given and follow the house rules. */
export function suggest(
  model: string,
  givens: readonly Given[],
  scores: Scores,
  decoding: Decoding,
): Suggestion {
  const chances = scores.stops.slice(0, givens.length * LABELS);
  const stops = givens.map((given, gap) => chooseStop(chances, gap, given, decoding));
  const { title, quote } = decodePairs(givens, stops, scores.pairs, decoding);

  const marks = new Map<number, readonly PlacedMark[]>();
  const quotations = new Quotations();
  givens.forEach((given, gap) => {
    let here = given.marks;
    if (title.has(gap) || quote.has(gap)) {
      const [titles, quotes] = [title.get(gap) ?? NO_ADDITIONS, quote.get(gap) ?? NO_ADDITIONS];
      here = [...titles.closers, ...quotes.closers, ...here, ...quotes.openers, ...titles.openers];
    }
    const stop = stops[gap];
    if (stop && !stopOf(given.marks)) {
      const confidence = roundChance(chances[gap * LABELS + labelOf(stop)]!);
      here = quotations.withStop(here, { mark: stop, origin: 'model', confidence });
    }
    if (here.length === 0) return;
    quotations.pass(here);
    if (!given.decided) marks.set(gap, here);
  });
  return { model, chances, marks };
}
