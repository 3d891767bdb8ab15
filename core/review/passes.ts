// A review goes through a book in passes, each for one kind of doubt.
import { labelOf, pairKind, stopOf } from '../text/marks';
import { isAnswered, LABELS, marksAt, type Marked } from '../marks/proof';
import { namesOf } from '../marks/names';
import type { Stretch } from '../text/address';
import { levelOf } from './budget';
import { breakRiskAt } from './risk';

export const PASSES = ['breaks', 'stops', 'pairs', 'names'] as const;
export type Pass = (typeof PASSES)[number];

export interface Bounds {
  /** A break is doubtful in so many levels of risk. */
  readonly depth: number;
  /** Anything else is doubtful below this confidence. */
  readonly threshold: number;
}

/** Whether the passage may be a heading, or none. That settles all its breaks, so it goes with them. */
export const isKindDoubtful = ({ passage, decisions }: Marked, threshold: number): boolean =>
  (passage.certainty ?? 1) < threshold && !decisions.has(0);

/** The chance that the stop shown is the right one, granted that the gap takes one. */
function choiceCertaintyAt(proof: Marked, gap: number): number {
  const stop = stopOf(marksAt(proof, gap));
  if (!stop || !isAnswered(proof, gap)) return 1;
  const { chances } = proof.suggestion!;
  const any = 1 - chances[gap * LABELS]!;
  return any > 0 ? chances[gap * LABELS + labelOf(stop)]! / any : 0;
}

type Test = (proof: Marked, gap: number, bounds: Bounds) => boolean;

const TESTS: Record<Exclude<Pass, 'names'>, Test> = {
  breaks: (proof, gap, { depth, threshold }) =>
    gap === 0 ? isKindDoubtful(proof, threshold) : levelOf(breakRiskAt(proof, gap)) < depth,
  stops: (proof, gap, { threshold }) => choiceCertaintyAt(proof, gap) < threshold,
  pairs: (proof, gap, { threshold }) =>
    marksAt(proof, gap).some(
      ({ mark, confidence, review }) => confidence < threshold && pairKind(mark) && !review,
    ),
};

const whole = ({ passage }: Marked): Stretch => ({ from: 0, to: passage.units.length });

/** The undecided names below a confidence that end after units `from` to `to`. */
function doubtfulNames(proof: Marked, threshold: number, { from, to }: Stretch) {
  const { suggestion } = proof;
  const names = suggestion?.names?.filter(
    (name) => name.confidence < threshold && from < name.to && name.to <= to,
  );
  return suggestion && names?.length
    ? namesOf({ ...proof, suggestion: { ...suggestion, names } }).filter(
        ({ state }) => state === 'suggested',
      )
    : [];
}

/** A pass's doubts after units `from` to `to`, and before a passage's first. A name goes by its end. */
export function doubtsIn(proof: Marked, pass: Pass, bounds: Bounds, part = whole(proof)): number[] {
  if (pass === 'names') return doubtfulNames(proof, bounds.threshold, part).map(({ to }) => to);
  const [test, doubts] = [TESTS[pass], [] as number[]];
  for (let gap = part.from && part.from + 1; gap <= part.to; gap++)
    if (test(proof, gap, bounds) && !proof.decisions.has(gap)) doubts.push(gap);
  return doubts;
}
