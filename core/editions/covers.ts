// Which parts of a text another one has, in a form that can be told to the scholar.
import type { Passage } from '../text/book';
import { pageAt } from '../text/citing';
import { resolved } from '../text/entities';
import type { Strand } from './strand';

/** A stretch of a text, in units in reading order, that an excerpt reaches. */
export interface Cover {
  readonly start: number;
  readonly end: number;
  /** The passage and the page on which it begins. */
  readonly passage: number;
  readonly page: string | null;
  /** Its first and last words: 學而時習之不……不亦君子乎. */
  readonly words: string;
}

const CITED = 6;
const MOST_LISTED = 5;

/** In order, with those joined that meet. Undefined if the stretches are the whole text. */
export function coversOf(
  text: Strand,
  book: readonly Passage[],
  stretches: readonly (readonly [start: number, end: number])[],
): Cover[] | undefined {
  const joined: [number, number][] = [];
  for (const [start, end] of [...stretches].sort(([x], [y]) => x - y)) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  if (joined[0]?.[0] === 0 && joined[0][1] === text.keys.length) return undefined;
  const spelt = (from: number, to: number): string =>
    Array.from({ length: to - from }, (_, nth) => {
      const { passage, gap } = text.before(from + nth);
      return resolved(book[passage]!.units[gap]!);
    }).join('');
  return joined.map(([start, end]) => {
    const { passage, gap } = text.before(start);
    const words =
      end - start > 2 * CITED
        ? `${spelt(start, start + CITED)}……${spelt(end - CITED, end)}`
        : spelt(start, end);
    return { start, end, passage, page: pageAt(book[passage]!, gap), words };
  });
}

/** The first few by their words and pages, and how many more there are. */
export function listed(covers: readonly Cover[]): string {
  const first = covers
    .slice(0, MOST_LISTED)
    .map(({ words, page }) => `「${words}」${page ? `（${page}）` : ''}`);
  return first.join('') + (covers.length > MOST_LISTED ? ` +${covers.length - MOST_LISTED}` : '');
}
