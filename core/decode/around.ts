// A pair whose ends are both fixed is no business of the model's. The text inside it and the text
// around it are decoded apart, so that no suggested pair crosses it or takes one of its ends.
import type { Given } from '../marks/givens';
import { closerOf, isOpener, pairKind, type Mark, type PairKind, type Stop } from '../text/marks';
import { END_SORTS } from '../marks/partial';
import type { PlacedMark } from '../marks/proof';
import { quoteIn } from '../marks/style';
import type { Decoding } from '../model/manifest';
import { decodePairs, PAIR_SCORES, type SuggestedEnds } from './pairs';

interface Region {
  /** The kinds of pair that may be suggested in it. */
  readonly kinds: readonly PairKind[];
  /** Whether it lies inside 「」, so that its own outer quotes are 『』. */
  readonly nested: boolean;
  readonly slots: { readonly gap: number; readonly given: Given }[];
}

const INWARD: Partial<Record<Mark, Mark>> = { '「': '『', '『': '「', '」': '』', '』': '」' };
const SHUT = { stop: 'settled', pairs: 'settled' } as const;

const turned = (marks: readonly PlacedMark[]): PlacedMark[] =>
  marks.map((placed) => ({
    ...placed,
    mark: INWARD[quoteIn('corner', placed.mark)] ?? placed.mark,
  }));

const opensNested = ({ mark }: PlacedMark): boolean => quoteIn('corner', mark) === '「';

/** The source's own quotations and every title are taken to be complete within. */
const inside = (outer: Region, opener: PlacedMark): Region => ({
  kinds: outer.kinds.filter(
    (kind) => pairKind(opener.mark) === 'quote' && (kind === 'title' || opener.origin !== 'source'),
  ),
  nested: opensNested(opener),
  slots: [],
});

/**
 * The sorts of end that cannot be added in one slot of a gap, which has so many fixed `closers` and
 * `openers` and a slot on each side of each. Titles lie nearest the text, and quotes in the middle.
 */
function barredIn(slot: number, closers: number, openers: number) {
  const homes = { '》': 0, '」': closers, '「': closers, '《': closers + openers };
  return END_SORTS.filter((sort) => homes[sort] !== slot);
}

function regionsOf(givens: readonly Given[], within: readonly PlacedMark[]): Region[] {
  const open: Region[] = [{ kinds: ['title', 'quote'], nested: false, slots: [] }];
  const all = [...open];
  const enter = (opener: PlacedMark): void => {
    open.push(inside(open.at(-1)!, opener));
    all.push(open.at(-1)!);
  };
  within.forEach(enter);
  givens.forEach((given, gap) => {
    const add = (own: Given): unknown => open.at(-1)!.slots.push({ gap, given: own });
    if (!given.partnered?.includes(true)) return add(given);
    const ends = given.marks.filter(({ mark }) => pairKind(mark));
    const fixed = ends.filter((_, nth) => given.partnered![nth]);
    const openers = fixed.filter(({ mark }) => isOpener(mark)).length;
    let [held, slot] = [[] as PlacedMark[], 0];
    const flush = (): void => {
      const barred = given.barred?.concat(barredIn(slot++, fixed.length - openers, openers));
      add({ ...given, ...(barred ? { barred } : SHUT), marks: held });
      held = [];
    };
    ends.forEach((placed, nth) => {
      if (!given.partnered![nth]) return held.push(placed);
      flush();
      if (!isOpener(placed.mark)) return open.length > 1 && open.pop();
      // A quote shaped as an inner one may have a suggested one around it. Nothing else may.
      const isInner =
        pairKind(placed.mark) === 'quote' &&
        placed.origin !== 'source' &&
        opensNested(placed) === open.at(-1)!.nested;
      const marks = [placed, { ...placed, mark: closerOf(placed.mark) }];
      if (!isInner) add({ ...SHUT, marks, decided: false });
      enter(placed);
    });
    flush();
  });
  return all;
}

export function decodeAround(
  givens: readonly Given[],
  stops: readonly (Stop | undefined)[],
  scores: Float32Array,
  decoding: Decoding,
): Record<PairKind, Map<number, SuggestedEnds>> {
  const within = givens[0]?.within;
  if (!within) return decodePairs(givens, stops, scores, decoding);
  const all = { title: new Map<number, SuggestedEnds>(), quote: new Map<number, SuggestedEnds>() };
  for (const { kinds, nested, slots } of regionsOf(givens, within)) {
    if (kinds.length === 0) continue;
    const turn = (marks: readonly PlacedMark[]) => (nested ? turned(marks) : marks);
    const own = new Float32Array(slots.length * PAIR_SCORES);
    slots.forEach(({ gap }, at) =>
      own.set(scores.subarray(gap * PAIR_SCORES, (gap + 1) * PAIR_SCORES), at * PAIR_SCORES),
    );
    const found = decodePairs(
      slots.map(({ given }) => (nested ? { ...given, marks: turn(given.marks) } : given)),
      slots.map(({ gap }) => stops[gap]),
      own,
      decoding,
    );
    for (const kind of kinds)
      for (const [at, { closers, openers }] of found[kind]) {
        const { gap } = slots[at]!;
        const other = all[kind].get(gap);
        all[kind].set(gap, {
          closers: [...(other?.closers ?? []), ...turn(closers)],
          openers: [...(other?.openers ?? []), ...turn(openers)],
        });
      }
  }
  return all;
}
