import { sourceGap, type Passage } from '../text/book';
import { glossesIn } from '../text/glosses';
import { isCloser, isOpener, isStop, pairKind, stopOf } from '../text/marks';
import { overlaid, sortsOf, type EndSort } from './partial';
import { sourceMarksAt, type Decision, type PlacedMark } from './proof';
import { isAlphabetic, isSinograph } from '../text/units';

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
  /** Where `pairs` are open, the sorts of end that may not be added. */
  readonly barred?: readonly EndSort[];
  /** At a `break`, how many of the marks stood before the source's own stop. */
  readonly stopAt?: number;
  /** For each of the gap's paired marks, whether its partner is fixed too. */
  readonly partnered?: readonly boolean[];
  /** Only on the first gap. These open the fixed pairs that are still open there, outermost first. */
  readonly within?: readonly PlacedMark[];
}

const OPEN: Given = { marks: [], stop: 'open', pairs: 'open', decided: false };
const UNBROKEN: Given = { ...OPEN, stop: 'settled' };
const SHUT: Given = { ...UNBROKEN, pairs: 'settled' };

/** A longer run than this with no stop was never punctuated, so `upgrade` may break it. */
const LONGEST_CLAUSE = 32;

function fromSource(passage: Passage, gap: number, existing: Existing): Given {
  const all = sourceMarksAt(passage, gap);
  const { sealed, dharani } = sourceGap(passage, gap);
  if (passage.kind === 'heading' || sealed || dharani)
    return { marks: all, stop: 'settled', pairs: 'settled', decided: false };
  if (all.length === 0) return OPEN;
  if (existing === 'redo')
    return { ...OPEN, marks: all.filter(({ mark }) => !isStop(mark) && !pairKind(mark)) };

  const pairs = all.some(({ mark }) => pairKind(mark)) ? 'settled' : 'open';
  if (!stopOf(all)) {
    const joined = all.some(({ mark }) => !pairKind(mark));
    return { marks: all, stop: joined ? 'settled' : 'open', pairs, decided: false };
  }
  const closes = all.some(({ mark }) => isCloser(mark) && pairKind(mark) === 'quote');
  const stopAt = closes ? all.findIndex(({ mark }) => isStop(mark)) : undefined;
  return existing === 'keep' || gap === 0
    ? { marks: all, stop: 'settled', pairs: 'settled', decided: false }
    : {
        marks: all.filter(({ mark }) => !isStop(mark)),
        stop: 'break',
        pairs,
        decided: false,
        stopAt,
      };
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

const KANA_OR_HANGUL = /^[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** In another language, only a run of Han this long is a quotation from the Chinese. */
const SHORTEST_QUOTED = 10;

/** A Han character says about as much as two kana, or a few letters. */
function isForeign(units: readonly string[]): boolean {
  let [han, other] = [0, 0];
  for (const unit of units)
    if (isSinograph(unit)) han++;
    else
      other += KANA_OR_HANGUL.test(unit)
        ? 2
        : isAlphabetic(unit) && !/^\p{Nd}/u.test(unit)
          ? 0.5
          : 0;
  return han === 0 || (other > han && units.length >= SHORTEST_QUOTED);
}

/** The model knows only Chinese, so it adds nothing within other writing, or before any Chinese. */
function leaveForeign(givens: Given[], { units }: Passage): void {
  const shut = (gap: number): void => {
    const { stop, pairs, marks } = givens[gap]!;
    if (stop === 'open') givens[gap] = marks.length > 0 ? { ...SHUT, marks } : SHUT;
    else if (pairs === 'open') givens[gap] = { ...givens[gap]!, pairs: 'settled' };
  };
  if (isForeign(units)) {
    for (let start = 0, end = 0; start <= units.length; start = ++end) {
      while (end < units.length && isSinograph(units[end]!)) end++;
      for (let gap = start; gap <= end; gap++)
        if (end - start < SHORTEST_QUOTED || gap === start || gap === end) shut(gap);
    }
    return;
  }
  let begun = false;
  units.forEach((unit, at) => {
    if (isSinograph(unit)) begun = true;
    else if (givens[at + 1] === OPEN && !(begun && isSinograph(units[at + 1] ?? '□'))) shut(at + 1);
  });
}

const setStop = (givens: Given[], gap: number, stop: Given['stop']): void => {
  if (givens[gap]!.stop === 'open') givens[gap] = { ...givens[gap]!, stop };
};

/** No stop is added inside a source's own 《》. */
function spareTitles(givens: Given[]): void {
  const opened: number[] = [];
  const reach = new Map<number, number>();
  givens.forEach(({ marks }, gap) => {
    for (const { mark } of marks)
      if (pairKind(mark) !== 'title') continue;
      else if (isOpener(mark)) opened.push(gap);
      else reach.set(opened.pop() ?? gap, gap);
  });
  for (let gap = 0, end = 0; reach.size > 0 && gap < givens.length; gap++) {
    if (gap < end) setStop(givens, gap, 'settled');
    end = Math.max(end, reach.get(gap) ?? 0);
  }
}

/** A stop is due where the layout pauses, and none parts a label from what it introduces. */
function followLayout(givens: Given[], passage: Passage): void {
  const { units, gaps } = passage;
  for (const [gap, { notes }] of gaps) {
    const label = [1, 2].find((size) => gaps.get(gap - size)?.pause === 'part');
    const labels = label && /^([疏䟽]|音[義义])$/.test(units.slice(gap - label, gap).join(''));
    if (!labels || notes.length === 0) continue;
    for (let at = gap - label + 1; at <= gap; at++) if (givens[at] === OPEN) givens[at] = SHUT;
  }
  for (const [gap, { pause }] of gaps) if (pause && gap > 0) setStop(givens, gap, 'break');
  units.forEach((unit, at) => {
    if (unit === '○' && (at === 0 || gaps.get(at)?.pause)) setStop(givens, at + 1, 'settled');
  });
}

/** A note that only gives sounds has a stop between its glosses, and no other. */
function setGlosses(givens: Given[], { kind, units }: Passage): void {
  const glosses = kind === 'note' ? glossesIn(units) : [];
  for (const { from, to } of glosses) {
    for (let gap = from + 1; gap < to; gap++) if (givens[gap] === OPEN) givens[gap] = SHUT;
    if (to < units.length) setStop(givens, to, 'break');
    else if (givens[to] === OPEN) givens[to] = SHUT;
  }
}

/** One for each gap of the passage. */
export function givensOf(
  passage: Passage,
  decisions: ReadonlyMap<number, Pick<Decision, 'marks'>>,
  existing: Existing,
  partial: ReadonlyMap<number, Decision> = new Map(),
): Given[] {
  const givens = Array.from({ length: passage.units.length + 1 }, (_, gap) =>
    fromSource(passage, gap, existing),
  );
  leaveForeign(givens, passage);
  if (existing === 'upgrade') keepBreaks(givens);
  spareTitles(givens);
  followLayout(givens, passage);
  setGlosses(givens, passage);
  for (const [gap, ends] of partial) {
    const given = givens[gap]!;
    givens[gap] = { ...given, marks: overlaid(given.marks, ends), barred: sortsOf(ends) };
  }
  for (const [gap, { marks }] of decisions)
    givens[gap] = { marks, stop: 'settled', pairs: 'settled', decided: true };
  return givens;
}

/** False where the model could add nothing, as in a heading. */
export const leavesChoice = (givens: readonly Given[]): boolean =>
  givens.some(({ stop, pairs }) => stop !== 'settled' || pairs !== 'settled');
