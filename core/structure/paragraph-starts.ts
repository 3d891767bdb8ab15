// Suggests where paragraphs begin in a long undivided text.
import { endsSentence, isCloser, isOpener, stopOf } from '../text/marks';
import { marksAt, type Marked } from '../marks/proof';
import { gapFeatures } from './blocks';
import { oddsOf } from './weights';

/** A shorter paragraph is left as its source has it. */
export const UNDIVIDED = 500;
const SHORTEST = 35;
/** Log odds. */
const LIKELY = -1.2;

/** The likeliest of some sentence ends, none of them near another or near an end of the text. */
export function likelyStarts(units: readonly string[], sentenceEnds: readonly number[]): number[] {
  const text = units.map((unit) => unit.codePointAt(0)!);
  const near = new Uint8Array(units.length + 1).fill(1, 0, SHORTEST).fill(1, -SHORTEST);
  return sentenceEnds
    .map((gap) => ({ gap, odds: oddsOf('opening', gapFeatures(text, gap)) }))
    .filter(({ odds }) => odds > LIKELY)
    .sort((a, b) => b.odds - a.odds)
    .filter(({ gap }) => !near[gap] && near.fill(1, gap - SHORTEST + 1, gap + SHORTEST))
    .map(({ gap }) => gap)
    .sort((a, b) => a - b);
}

/** Gaps, each after a sentence that ends outside any quotation. */
export function paragraphStarts(proof: Marked): number[] {
  const { kind, verse, units } = proof.passage;
  if (kind !== 'paragraph' || verse || units.length < UNDIVIDED) return [];
  const ends: number[] = [];
  for (let gap = 0, depth = 0; gap < units.length; gap++) {
    const marks = marksAt(proof, gap);
    depth = Math.max(depth - marks.filter(({ mark }) => isCloser(mark)).length, 0);
    if (depth === 0 && endsSentence(stopOf(marks))) ends.push(gap);
    depth += marks.filter(({ mark }) => isOpener(mark)).length;
  }
  return likelyStarts(units, ends);
}
