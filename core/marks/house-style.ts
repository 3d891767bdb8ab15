import type { Stretch } from '../text/address';
import type { Passage } from '../text/book';
import type { Existing, Given } from './givens';
import { labelOf, STOPS, stopOf, type Stop } from '../text/marks';
import { LABELS } from './proof';
import type { Style } from './style';

/** A book's 凡例. It bears on suggestions alone: the scholar may still enter any mark. */
export interface HouseStyle {
  readonly stops: readonly Stop[];
  readonly quotes: Style['quotes'];
  /** Whether a short note takes a final stop. */
  readonly shortNotesStopped: boolean;
  /** Names and terms that no suggested mark may split. */
  readonly terms: readonly string[];
}

export const USUAL_STYLE: HouseStyle = {
  stops: STOPS,
  quotes: 'corner',
  shortNotesStopped: true,
  terms: [],
};

export const SHORT_NOTE = 8;

const NEAREST: Record<Stop, string> = {
  '，': '、；。：！？',
  '。': '；！，？：、',
  '、': '，；。：！？',
  '；': '，。、：！？',
  '：': '，。；、！？',
  '？': '。！，；：、',
  '！': '。？，；：、',
};

/** Gives each banned stop's probability to the nearest allowed one, in place. */
export function restrictStops(chances: Float32Array, allowed: readonly Stop[]): void {
  for (const banned of STOPS.filter((stop) => !allowed.includes(stop))) {
    const heir = labelOf(([...NEAREST[banned]] as Stop[]).find((stop) => allowed.includes(stop)));
    for (let row = 0, label = labelOf(banned); row < chances.length; row += LABELS) {
      chances[row + heir]! += chances[row + label]!;
      chances[row + label] = 0;
    }
  }
}

/** Closes the open gaps that the style keeps empty, in place. `terms` are where its terms lie. */
export function closeByStyle(
  givens: Given[],
  passage: Passage,
  style: Pick<HouseStyle, 'shortNotesStopped'>,
  terms: readonly Stretch[],
): void {
  const close = (gap: number, pairs: Given['pairs']): void => {
    if (givens[gap]?.stop === 'open') givens[gap] = { ...givens[gap], stop: 'settled', pairs };
  };
  const last = passage.units.length;
  if (!style.shortNotesStopped && passage.kind === 'note' && last <= SHORT_NOTE)
    close(last, givens[last]!.pairs);
  for (const { from, to } of terms) for (let gap = from + 1; gap < to; gap++) close(gap, 'settled');
}

export const ADDITIONS = ['everywhere', 'bare', 'nowhere'] as const;
/** Where marks may be suggested beside the source's own. `bare` is the passages that it left bare. */
export type Additions = (typeof ADDITIONS)[number];

export const addsNothing = (settings: { existing: Existing; additions: Additions }): boolean =>
  settings.existing === 'keep' && settings.additions === 'nowhere';

/** A punctuated passage has a stop for every so many units, or more. */
const SPARSEST = 32;
/** The share of a finished text that is in such passages. Lists and bylines make up the rest. */
const FINISHED = 0.9;

export function isPunctuated({ gaps, units }: Passage): boolean {
  let stops = 0;
  for (const { marks } of gaps.values()) stops += Number(stopOf(marks) !== undefined);
  return stops > 0 && stops * SPARSEST >= units.length;
}

/** What a newly opened source calls for: nothing added where it is finished, and its own quotes. */
export function styleFor(passages: readonly Passage[]): {
  additions: Additions;
  quotes: Style['quotes'];
} {
  let [units, punctuated, curly] = [0, 0, 0];
  for (const passage of passages) {
    if (passage.kind !== 'heading') units += passage.units.length;
    if (passage.kind !== 'heading' && isPunctuated(passage)) punctuated += passage.units.length;
    for (const { marks } of passage.gaps.values())
      for (const { mark } of marks) curly += Number(mark === '“') - Number(mark === '「');
  }
  return {
    additions: punctuated > FINISHED * units ? 'nowhere' : 'bare',
    quotes: curly > 0 ? 'curly' : 'corner',
  };
}
