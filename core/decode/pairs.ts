import type { Given } from '../marks/givens';
import {
  closerOf,
  isCloser,
  isOpener,
  openerAt,
  pairKind,
  type Mark,
  type PairKind,
  type Stop,
} from '../text/marks';
import type { Decoding } from '../model/manifest';
import { roundChance, type PlacedMark } from '../marks/proof';
import { bestNesting, type Opening, type PairEnds } from './nesting';

/** The width of the model's `pairs` output, and each kind's columns in it. */
export const PAIR_SCORES = 10;
export const COLUMNS = {
  quote: { open: 0, close: 1, inside: 8 },
  title: { open: 2, close: 3, inside: 9 },
};
const TWICE = 4;
export const OPENING = Object.values(COLUMNS).flatMap(({ open }) => [open, open + TWICE]);
export const QUOTE_OPENING = [COLUMNS.quote.open, COLUMNS.quote.open + TWICE];

/** Scores below this are not worth a search. */
const NEGLIGIBLE = 0.02;
/** The gain from giving a partner to a mark that the scholar placed. */
const PARTNERED = 0.6;
const NOTHING: readonly number[] = [];

/** The suggested marks of one kind in one gap. Closers run from the innermost, openers to it. */
export interface SuggestedEnds {
  readonly closers: readonly PlacedMark[];
  readonly openers: readonly PlacedMark[];
}

const ofKind = (marks: readonly PlacedMark[], kind: PairKind): readonly PlacedMark[] =>
  marks.length === 0 ? marks : marks.filter(({ mark }) => pairKind(mark) === kind);

/** Flags the gaps strictly inside a pair. With `loose`, a mark with no partner reaches the edge. */
export function enclosed(
  gaps: number,
  marksAt: (gap: number) => readonly PlacedMark[],
  loose: boolean,
): Uint8Array {
  const inside = new Uint8Array(gaps);
  const opened: number[] = [];
  for (let gap = 0; gap < gaps; gap++) {
    const marks = marksAt(gap);
    if (marks.length === 0) continue;
    for (const { mark } of marks)
      if (isOpener(mark)) opened.push(gap);
      else if (opened.length > 0 || loose) inside.fill(1, (opened.pop() ?? -1) + 1, gap);
  }
  if (loose && opened.length > 0) inside.fill(1, opened[0]! + 1);
  return inside;
}

interface Limits {
  /** No suggested pair runs through the gap. */
  readonly wall: (gap: number) => boolean;
  /** No mark is added in the gap. */
  readonly shut: (gap: number) => boolean;
}

function decodeKind(
  kind: PairKind,
  givens: readonly Given[],
  scores: Float32Array,
  decoding: Decoding,
  limits: Limits,
): Map<number, SuggestedEnds> {
  const { open, close, inside } = COLUMNS[kind];
  const threshold = kind === 'quote' ? decoding.quoteAbove : decoding.titleAbove;
  const score = (gap: number, column: number): number => scores[gap * PAIR_SCORES + column]!;
  const own = (gap: number): readonly PlacedMark[] => ofKind(givens[gap]!.marks, kind);
  const mayHold = (column: number): boolean =>
    givens.some(({ decided }, gap) => decided || score(gap, column) >= NEGLIGIBLE);
  if (!mayHold(open) || !mayHold(close)) return new Map();
  // The source's pairs are complete as they stand, but the scholar's may be waiting for a partner.
  const inSource = enclosed(givens.length, (gap) => (givens[gap]!.decided ? [] : own(gap)), true);

  const gains = (gap: number, column: number, side: (mark: Mark) => boolean): readonly number[] => {
    const { decided, pairs, barred } = givens[gap]!;
    if (decided)
      return own(gap)
        .filter(({ mark }) => side(mark))
        .slice(0, 2)
        .map(() => PARTNERED);
    if (barred?.some((sort) => pairKind(sort) === kind && side(sort))) return NOTHING;
    if (pairs === 'settled' || score(gap, column) < NEGLIGIBLE || inSource[gap] || limits.shut(gap))
      return NOTHING;
    return [score(gap, column) - threshold, score(gap, column + TWICE) - threshold];
  };
  const openingAt = (gap: number): Opening => ({
    closing: gains(gap, close, isCloser),
    opening: gains(gap, open, isOpener),
    inside: givens[gap]!.pairs === 'open' ? decoding.insideWeight * (score(gap, inside) - 0.5) : 0,
    wall: (!givens[gap]!.decided && own(gap).length > 0) || limits.wall(gap),
  });

  const additions = new Map<number, SuggestedEnds>();
  const opened: Mark[] = [];
  const suggested = (mark: Mark, confidence: number): PlacedMark => ({
    mark,
    origin: 'model',
    confidence: roundChance(confidence),
  });
  const take = (gap: number, { closes, opens }: PairEnds): void => {
    const closed = opened.splice(opened.length - closes).reverse();
    if (givens[gap]!.decided) {
      const openers = own(gap).filter(({ mark }) => isOpener(mark));
      opened.push(...openers.slice(openers.length - opens).map(({ mark }) => mark));
      return;
    }
    const closers = closed.map((opener, nth) =>
      suggested(closerOf(opener), score(gap, close + nth * TWICE)),
    );
    const openers = Array.from({ length: opens }, (_, nth) =>
      suggested(openerAt(kind, opened.length + nth), score(gap, open + nth * TWICE)),
    );
    opened.push(...openers.map(({ mark }) => mark));
    additions.set(gap, { closers, openers });
  };
  for (const [gap, step] of [...bestNesting(givens.length, openingAt)].reverse()) take(gap, step);
  return additions;
}

/** Titles first, within clauses; then quotes, around them. Both balance and neither crosses. */
export function decodePairs(
  givens: readonly Given[],
  stops: readonly (Stop | undefined)[],
  scores: Float32Array,
  decoding: Decoding,
): Record<PairKind, Map<number, SuggestedEnds>> {
  const title = decodeKind('title', givens, scores, decoding, {
    wall: (gap) => {
      const stop = stops[gap];
      const endsClause = stop !== undefined && stop !== '、' && stop !== '，';
      return endsClause || givens[gap]!.marks.some(({ mark }) => pairKind(mark) === 'quote');
    },
    shut: () => false,
  });
  const titlesAt = (gap: number): readonly PlacedMark[] => {
    const added = title.get(gap);
    return added ? [...added.closers, ...added.openers] : ofKind(givens[gap]!.marks, 'title');
  };
  const inTitle = enclosed(givens.length, titlesAt, false);
  const quote = decodeKind('quote', givens, scores, decoding, {
    wall: () => false,
    shut: (gap) => inTitle[gap] === 1,
  });
  return { title, quote };
}
