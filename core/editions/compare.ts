import type { Place } from '../text/book';
import { contextOf, spell, type Context } from '../marks/excerpt';
import { labelOf, stopOf, type Mark } from '../text/marks';
import { LABELS, marksAt, roundChance, type Decision, type Proof } from '../marks/proof';
import { percent, StopCounts, type Figures } from '../scoring/counts';
import { quoteIn } from '../marks/style';
import { sides } from '../text/marks';
import { pageAt } from '../text/citing';
import type { Alignment } from './alignment';
import type { Cover } from './covers';

/** A gap of edition A that B punctuates otherwise. */
export interface Difference extends Place, Context {
  readonly page: string | null;
  readonly a: readonly Mark[];
  readonly b: readonly Mark[];
  /** Against the model alone: its probability for A's stop. */
  readonly chance?: number;
}

export interface Comparison {
  /** Those that both editions have. */
  readonly gaps: number;
  /** The percent of them that hold the same marks. */
  readonly agreement: number;
  /** B's stops, scored as if A's were right. */
  readonly break: Figures;
  readonly mark: Figures;
  readonly differences: readonly Difference[];
  /** The parts of A that B has, unless that is all of it. */
  readonly covers?: readonly Cover[];
}

const bare = (marks: readonly { mark: Mark }[]): Mark[] => marks.map(({ mark }) => mark);
// The shape of a quote, and which side of it a stop is on, are house style.
const essence = (marks: readonly { mark: Mark }[]): string =>
  [...spell(marks.map(({ mark }) => ({ mark: quoteIn('corner', mark) })))].sort().join('');

function compareBy(
  a: readonly Proof[],
  other: (passage: number, gap: number) => readonly { mark: Mark }[] | undefined,
): Comparison {
  const stops = new StopCounts();
  const differences: Difference[] = [];
  let gaps = 0;
  for (const proof of a)
    for (let gap = 0; gap <= proof.passage.units.length; gap++) {
      const [ours, theirs] = [marksAt(proof, gap), other(proof.index, gap)];
      if (!theirs || (gap === 0 && ours.length + theirs.length === 0)) continue;
      gaps++;
      stops.add(labelOf(stopOf(ours)), labelOf(stopOf(theirs)));
      if (ours.length + theirs.length > 0 && essence(ours) !== essence(theirs))
        differences.push({
          passage: proof.index,
          gap,
          page: pageAt(proof.passage, gap),
          ...contextOf(proof, gap),
          a: bare(ours),
          b: bare(theirs),
        });
    }
  return {
    gaps,
    agreement: percent(gaps - differences.length, gaps),
    ...stops.figures(),
    differences,
  };
}

/** Each of A's passages that has differences, as B punctuates it. */
export function passagesInB(
  a: readonly Proof[],
  differences: readonly Difference[],
): Map<number, Proof> {
  const inB = new Map<number, Proof & { decisions: Map<number, Decision> }>();
  for (const { passage, gap, b } of differences) {
    const proof = a[passage]!;
    if (!inB.has(passage)) inB.set(passage, { ...proof, decisions: new Map(proof.decisions) });
    const marks = b.map((mark) => ({ mark, origin: 'transfer', confidence: 1 }) as const);
    inB.get(passage)!.decisions.set(gap, { marks, review: 'unread', answered: null });
  }
  return inB;
}

/** `alignment` has B first and A second. */
export function compare(
  alignment: Alignment,
  a: readonly Proof[],
  b: readonly Proof[],
): Comparison {
  const passages = b.map(({ passage }) => passage);
  const side = (place: Place | undefined, nth: 0 | 1): readonly { mark: Mark }[] =>
    place ? sides(marksAt(b[place.passage]!, place.gap))[nth] : [];
  const comparison = compareBy(a, (passage, gap) => {
    const twins = alignment.twinsOf(passages, passage, gap);
    return twins && [...side(twins.closing, 0), ...side(twins.opening, 1)];
  });
  return { ...comparison, ...(alignment.covers && { covers: alignment.covers }) };
}

/** The edition's likeliest mistakes first. `fresh` is the model's reading of the same passages. */
export function compareWithModel(a: readonly Proof[], fresh: readonly Proof[]): Comparison {
  const comparison = compareBy(a, (passage, gap) => marksAt(fresh[passage]!, gap));
  const stopIn = (marks: readonly Mark[]): number =>
    labelOf(stopOf(marks.map((mark) => ({ mark }))));
  const differences = comparison.differences
    .filter((difference) => stopIn(difference.a) !== stopIn(difference.b))
    .map((difference) => ({
      ...difference,
      chance:
        fresh[difference.passage]!.suggestion!.chances[
          difference.gap * LABELS + stopIn(difference.a)
        ]!,
    }))
    .sort((first, second) => first.chance - second.chance)
    .map((difference) => ({ ...difference, chance: roundChance(difference.chance) }));
  return { ...comparison, differences };
}
