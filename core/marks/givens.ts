import { sourceGap, type Passage } from '../text/book';
import { isStop, pairKind, stopOf } from './marks';
import { sourceMarksAt, type Decision, type PlacedMark } from './proof';
import { isSinograph } from '../text/units';

export const EXISTING = ['keep', 'upgrade', 'redo'] as const;
/** What becomes of the source's own marks. */
export type Existing = (typeof EXISTING)[number];

/** What is fixed in a gap before the model is asked. */
export interface Given {
  readonly marks: readonly PlacedMark[];
  /** At a `break` there is a stop, and the model chooses which. */
  readonly stop: 'settled' | 'break' | 'open';
  readonly pairs: 'settled' | 'open';
  readonly decided: boolean;
}

const OPEN: Given = { marks: [], stop: 'open', pairs: 'open', decided: false };
const UNBROKEN: Given = { ...OPEN, stop: 'settled' };
const SHUT: Given = { ...UNBROKEN, pairs: 'settled' };

/** A longer run than this with no stop was never punctuated, so `upgrade` may break it. */
const LONGEST_CLAUSE = 32;

function fromSource(passage: Passage, gap: number, existing: Existing): Given {
  const all = sourceMarksAt(passage, gap);
  if (passage.kind === 'heading' || sourceGap(passage, gap).sealed)
    return { marks: all, stop: 'settled', pairs: 'settled', decided: false };
  if (all.length === 0) return OPEN;
  if (existing === 'redo')
    return { ...OPEN, marks: all.filter(({ mark }) => !isStop(mark) && !pairKind(mark)) };

  const pairs = all.some(({ mark }) => pairKind(mark)) ? 'settled' : 'open';
  if (!stopOf(all)) {
    const joined = all.some(({ mark }) => !pairKind(mark));
    return { marks: all, stop: joined ? 'settled' : 'open', pairs, decided: false };
  }
  return existing === 'keep' || gap === 0
    ? { marks: all, stop: 'settled', pairs: 'settled', decided: false }
    : { marks: all.filter(({ mark }) => !isStop(mark)), stop: 'break', pairs, decided: false };
}

/** Closes the gaps within each clause that the source ends, so that its breaks are the only ones. */
function keepBreaks(givens: Given[]): void {
  let previous = 0;
  for (let gap = 1; gap < givens.length; gap++) {
    const unstoppedEnd = gap === givens.length - 1 && previous > 0;
    if (givens[gap]!.stop !== 'break' && !unstoppedEnd) continue;
    if (gap - previous <= LONGEST_CLAUSE)
      for (let inside = previous + 1; inside < gap; inside++)
        givens[inside] =
          givens[inside] === OPEN ? UNBROKEN : { ...givens[inside]!, stop: 'settled' };
    previous = gap;
  }
}

/** The model knows only Chinese, so it adds nothing within other writing, or before any Chinese. */
function leaveForeign(givens: Given[], { units }: Passage): void {
  let begun = false;
  units.forEach((unit, at) => {
    if (isSinograph(unit)) begun = true;
    else if (givens[at + 1] === OPEN && !(begun && isSinograph(units[at + 1] ?? '□')))
      givens[at + 1] = SHUT;
  });
}

/** One for each gap of the passage. */
export function givensOf(
  passage: Passage,
  decisions: ReadonlyMap<number, Pick<Decision, 'marks'>>,
  existing: Existing,
): Given[] {
  const givens = Array.from({ length: passage.units.length + 1 }, (_, gap) =>
    fromSource(passage, gap, existing),
  );
  leaveForeign(givens, passage);
  if (existing === 'upgrade') keepBreaks(givens);
  for (const [gap, { marks }] of decisions)
    givens[gap] = { marks, stop: 'settled', pairs: 'settled', decided: true };
  return givens;
}

/** False where the model could add nothing, as in a heading. */
export const leavesChoice = (givens: readonly Given[]): boolean =>
  givens.some(({ stop, pairs }) => stop !== 'settled' || pairs !== 'settled');
