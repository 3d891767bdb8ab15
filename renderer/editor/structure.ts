// What the editor offers about a book's shape.
import { paragraphStarts } from '../../core/structure/paragraph-starts';
import type { Segment } from '../../core/structure/segments';

const starts = new WeakMap<Segment, readonly number[]>();

/** The gaps at which a paragraph is suggested to begin. */
export function startsIn(segment: Segment): readonly number[] {
  if (!starts.has(segment)) starts.set(segment, paragraphStarts(segment));
  return starts.get(segment)!;
}
