import type { Given } from '../marks/givens';
import { isOpener, labelOf, pairKind, STOPS, stopOf, type Stop } from '../text/marks';
import type { Decoding } from '../model/manifest';
import {
  LABELS,
  likeliestStop,
  roundChance,
  type PlacedMark,
  type SuggestedName,
  type Suggestion,
} from '../marks/proof';
import { withMarks } from '../marks/partial';
import { Quotations } from '../marks/quotations';
import type { Testimony } from '../references/testimony';
import { decodeAround } from './around';
import { decodeNames } from './names';
import { enclosed } from './pairs';
import { suggestedLabel } from './stops';
import type { Found } from './terms';

/** The network's outputs for each gap of a passage. */
export interface Scores {
  readonly stops: Float32Array;
  readonly pairs: Float32Array;
  /** Row `g` is about the unit before gap `g`. */
  readonly names?: Float32Array;
  /** Where the passage has a name that the scholar confirmed elsewhere or, below zero, rejected. */
  readonly taught?: readonly Found[];
  /** What the references say of the same gaps. */
  readonly testimony?: Testimony;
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

const NO_MARKS: readonly PlacedMark[] = [];
const isOfTitle = ({ mark }: PlacedMark): boolean => pairKind(mark) === 'title';

/** Names hold no mark, and lie outside titles. */
function namesAmong(
  marks: readonly (readonly PlacedMark[])[],
  { names, taught }: Scores,
  decoding: Decoding,
): SuggestedName[] {
  const titles = marks.map((here) => (here.some(isOfTitle) ? here.filter(isOfTitle) : NO_MARKS));
  const inTitle = enclosed(marks.length, (gap) => titles[gap]!, false);
  return decodeNames(
    marks.length - 1,
    names!,
    decoding,
    {
      // The dot of a foreign name is part of it.
      wall: (gap) => marks[gap]!.some(({ mark }) => mark !== '·'),
      shut: (unit) => inTitle[unit] === 1 || titles[unit]!.some(({ mark }) => isOpener(mark)),
    },
    taught,
  );
}

/** Takes back the stops that were suggested inside a confident name. */
function spareNames(
  stops: (Stop | undefined)[],
  givens: readonly Given[],
  scores: Scores,
  decoding: Decoding,
): void {
  const { noStopInNameAbove = 1 } = decoding;
  if (noStopInNameAbove === 1) return;
  const marks = givens.map((given) => given.marks);
  for (const { from, to, confidence } of namesAmong(marks, scores, decoding))
    for (let gap = from + 1; gap < to && confidence > noStopInNameAbove; gap++)
      if (givens[gap]!.stop === 'open') stops[gap] = undefined;
}

/** Turns scores into marks that keep what is given and follow the house rules. */
export function suggest(
  model: string,
  givens: readonly Given[],
  scores: Scores,
  decoding: Decoding,
): Suggestion {
  const chances = scores.stops.slice(0, givens.length * LABELS);
  const stops = givens.map((given, gap) => chooseStop(chances, gap, given, decoding));
  if (scores.names) spareNames(stops, givens, scores, decoding);
  const { title, quote } = decodeAround(givens, stops, scores.pairs, decoding);

  const marks = new Map<number, readonly PlacedMark[]>();
  const quotations = new Quotations();
  givens.forEach((given, gap) => {
    let here = given.marks;
    for (const added of [title.get(gap), quote.get(gap)])
      if (added) here = withMarks(here, [...added.closers, ...added.openers]);
    const stop = stops[gap];
    if (stop && !stopOf(given.marks)) {
      const confidence = roundChance(chances[gap * LABELS + labelOf(stop)]!);
      const placed = { mark: stop, origin: 'model', confidence } as const;
      const after = given.marks[given.stopAt ?? -1];
      // The source's stop keeps its side of a closing quote.
      const at = given.stopAt === undefined ? -1 : after ? here.indexOf(after) : here.length;
      here =
        at < 0
          ? quotations.withStop(here, placed)
          : [...here.slice(0, at), placed, ...here.slice(at)];
    }
    if (here.length === 0) return;
    quotations.pass(here);
    if (!given.decided) marks.set(gap, here);
  });
  if (!scores.names) return { model, chances, marks };
  const shown = givens.map((given, gap) => marks.get(gap) ?? given.marks);
  return { model, chances, marks, names: namesAmong(shown, scores, decoding) };
}
