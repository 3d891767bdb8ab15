// The page and the line on which a gap lies.
import { firstWhere } from './address';
import type { Passage } from './book';

type Turns = Record<'page' | 'line', readonly number[]>;

/** A long paragraph has thousands of lines, and a list cites it at thousands of places. */
const known = new WeakMap<Passage['gaps'], Turns>();

function turnsOf({ gaps }: Passage): Turns {
  if (!known.has(gaps)) {
    const sorted = [...gaps.keys()].sort((a, b) => a - b);
    const turning = (what: keyof Turns): number[] => sorted.filter((gap) => gaps.get(gap)![what]);
    known.set(gaps, { page: turning('page'), line: turning('line') });
  }
  return known.get(gaps)!;
}

function lastBefore(passage: Passage, gap: number, what: keyof Turns): string | null | undefined {
  const turns = turnsOf(passage)[what];
  const last = turns[firstWhere(turns.length, (nth) => turns[nth]! >= gap) - 1];
  return (last === undefined ? passage : passage.gaps.get(last)!)[what];
}

export const pageAt = (passage: Passage, gap: number): string | null =>
  lastBefore(passage, gap, 'page') ?? null;

/** The head of the gap's line in the canon, where the source has line heads. */
export const lineAt = (passage: Passage, gap: number): string | undefined =>
  lastBefore(passage, gap, 'line') ?? undefined;

export const citedAt = (passage: Passage, gap: number): string | null =>
  lineAt(passage, gap) ?? pageAt(passage, gap);
