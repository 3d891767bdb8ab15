// How other books punctuate a few characters.
import type { Stretch } from '../text/address';
import { GRAM } from './grams';
import { stopIn, textAround, textBetween, type Shelf } from './shelf';

export interface Line {
  readonly work: string;
  readonly section: string | null;
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

export interface Way {
  /** The stop, or nothing, in each gap that was asked about. */
  readonly stops: readonly string[];
  /** Whether the characters stand in 《》, and nothing else does. */
  readonly isTitle: boolean;
  readonly count: number;
  /** From different works as far as may be, preferred ones first. */
  readonly lines: readonly Line[];
}

export interface Elsewhere extends Stretch {
  /** The commonest first. */
  readonly ways: readonly Way[];
  /** Whether the counts are of an even sample, since the phrase has too many places to read. */
  readonly sampled: boolean;
}

const MOST_PLACES = 1000;
const MOST_LINES = 5;
const REACH = 10;
/** The units taken before and after a gap, widest first. */
const CONTEXTS = [
  [4, 3],
  [3, 3],
  [3, 2],
  [2, 3],
  [2, 2],
  [2, 1],
  [1, 2],
  [1, 1],
] as const;
/** A narrower context is tried until one has so many places. */
const ENOUGH = 3;

function linesOf(shelf: Shelf, places: readonly number[], length: number): Line[] {
  const seen = new Set<unknown>();
  return places
    .map((place) => {
      const { work } = shelf.originAt(place)!;
      const rank = 2 * Number(seen.has(work)) + Number(!work.preferred);
      seen.add(work);
      return { place, work, rank };
    })
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_LINES)
    .map(({ place, work }) => ({
      work: work.name,
      section: shelf.sectionAt(place),
      text: textBetween(shelf, place, place + length),
      ...textAround(shelf, place, place + length, REACH),
    }));
}

function waysOf(
  shelf: Shelf,
  keys: Int32Array,
  phrase: Stretch,
  gaps: readonly number[],
): Elsewhere {
  const { from, to } = phrase;
  const words = keys.subarray(from, to);
  const { some, total } = shelf.placesOf(keys, from, Math.min(words.length, GRAM), MOST_PLACES);
  const ways = new Map<string, { stops: string[]; isTitle: boolean; places: number[] }>();
  for (const place of [...some].sort((a, b) => a - b)) {
    if (!shelf.originAt(place)?.punctuated) continue;
    if (words.some((key, nth) => shelf.keyAt(place + nth) !== key)) continue;
    const marksAt = (gap: number): string => shelf.marksBefore(place + gap - from);
    const stops = gaps.map((gap) => stopIn(marksAt(gap)));
    const isTitle =
      gaps.length === words.length - 1 &&
      /[《〈]/.test(marksAt(from)) &&
      /[》〉]/.test(marksAt(to));
    const name = `${isTitle} ${stops.join(' ')}`;
    if (!ways.get(name)?.places.push(place)) ways.set(name, { stops, isTitle, places: [place] });
  }
  return {
    ...{ from, to, sampled: total > some.length },
    ways: [...ways.values()]
      .sort((a, b) => b.places.length - a.places.length)
      .map(({ places, ...way }) => ({
        ...way,
        count: places.length,
        lines: linesOf(shelf, places, words.length),
      })),
  };
}

/** The ways of marking the gaps within a phrase. One character has none. */
export function phraseElsewhere(shelf: Shelf, keys: Int32Array, phrase: Stretch): Elsewhere {
  const { from, to } = phrase;
  if (to - from < 2) return { from, to, ways: [], sampled: false };
  const gaps = Array.from({ length: to - from - 1 }, (_, nth) => from + nth + 1);
  return waysOf(shelf, keys, phrase, gaps);
}

/** The ways of marking one gap, in the widest context that other books have often enough. */
export function gapElsewhere(shelf: Shelf, keys: Int32Array, gap: number): Elsewhere {
  let found: Elsewhere = { from: gap, to: gap, ways: [], sampled: false };
  for (const [before, after] of CONTEXTS) {
    if (gap < before || gap + after > keys.length) continue;
    // One place of a long phrase says more than many of two or three characters.
    if (found.ways.length > 0 && before + after < 4) break;
    const next = waysOf(shelf, keys, { from: gap - before, to: gap + after }, [gap]);
    if (next.ways.length > 0) found = next;
    if (found.ways.reduce((sum, { count }) => sum + count, 0) >= ENOUGH) break;
  }
  return found;
}
