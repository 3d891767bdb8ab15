// What the editor offers about a book's shape.
import { paragraphStarts } from '../../core/structure/paragraph-starts';
import type { Segment } from '../../core/structure/segments';

const starts = new WeakMap<Segment, readonly number[]>();

/** The gaps at which a paragraph is suggested to begin. */
export function startsIn(segment: Segment): readonly number[] {
  if (!starts.has(segment)) starts.set(segment, paragraphStarts(segment));
  return starts.get(segment)!;
}

/** Whether it is doubtful that this is a heading, or that it is none. */
export const isInDoubt = ({ passage, decisions }: Segment, threshold: number): boolean =>
  (passage.certainty ?? 1) < threshold && !decisions.has(0);
