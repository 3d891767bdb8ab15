// Brings the rest of a book to bear on the network's scores for one passage.
import { LABELS } from '../marks/proof';
import type { Stretch } from '../text/address';
import type { Evidence, Phrases } from './phrases';
import type { Scores } from './suggest';
import type { Found, Terms } from './terms';
import { followTitles, MARKED } from './titles';

/** How a book is punctuated elsewhere. */
export interface Usage {
  /** Of the passage's section, which `own` is part of. */
  readonly phrases: Phrases;
  readonly own: Evidence;
  readonly titles: Terms;
  /** Each name's weight is its confirmations less its rejections. */
  readonly names?: Terms;
}

/** A stop stands in a confirmed name only where no stop has less chance than this: 楚王，安得. */
const UNBROKEN_ABOVE = 0.15;
const UNBROKEN = 0.9;

function spareConfirmed(stops: Float32Array, { from, to }: Found): void {
  const rows = Array.from({ length: to - from - 1 }, (_, nth) =>
    stops.subarray((from + nth + 1) * LABELS, (from + nth + 2) * LABELS),
  );
  if (rows.some((row) => row[0]! < UNBROKEN_ABOVE)) return;
  for (const row of rows.filter((row) => row[0]! < UNBROKEN)) {
    for (let label = 1; label < LABELS; label++) row[label]! *= (1 - UNBROKEN) / (1 - row[0]!);
    row[0] = UNBROKEN;
  }
}

/** `citations` count as titles that an editor marked, and need nothing of the rest of the book. */
export function following(
  usage: Usage | undefined,
  scores: Scores,
  units: readonly string[],
  citations: readonly Stretch[] = [],
): Scores {
  const taught = usage?.names?.in(usage.own.keys) ?? [];
  const moved = { ...scores, stops: scores.stops.slice(), pairs: scores.pairs.slice(), taught };
  usage?.phrases.share(usage.own, moved.stops);
  for (const name of taught) if (name.weight > 0) spareConfirmed(moved.stops, name);
  const cited = citations.map((stretch) => ({ ...stretch, weight: MARKED }));
  followTitles(moved, units, [...(usage?.titles.in(usage.own.keys) ?? []), ...cited]);
  return moved;
}
