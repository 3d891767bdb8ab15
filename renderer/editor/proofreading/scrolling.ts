import type { Stretch } from '../../../core/text/address';

/** What a frame shows along one axis, and the room that it leaves around what matters. */
interface View {
  readonly start: number;
  readonly size: number;
  readonly margin: number;
}

/**
 * Where a view should start, to show all of a half-leaf or else that part of it, and little blank
 * paper. It stays still while the part is well in view, as it is under a click.
 */
export function scrollFor(view: View, half: Stretch<number>, part: Stretch<number>): number {
  const { start, size, margin } = view;
  const centring = ({ from, to }: Stretch<number>): number => (from + to - size) / 2;
  if (half.to - half.from <= size) return centring(half);
  const isInView = part.from - margin >= start && part.to + margin <= start + size;
  const wanted = isInView ? start : centring(part);
  return Math.min(Math.max(wanted, half.from - margin), half.to + margin - size);
}
