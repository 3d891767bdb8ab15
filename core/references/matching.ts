// Finds the stretches of a text that stand in the references. Seven units that agree exactly are a
// seed. From a seed the two texts are followed in both directions, and where they part, the nearest
// point at which they agree again is sought, for as long as what agrees outweighs what does not.
import type { Stretch } from '../text/address';
import { TABLES_ALONE } from '../text/folding';
import { GRAM } from './grams';
import { NOTHING, type Origin, type Shelf } from './shelf';

/** Units `from` to `to` of the text, which stand unchanged at a place. */
export interface Agreement extends Stretch {
  readonly place: number;
}

export interface Match extends Stretch, Origin {
  /** In order. The texts differ between one and the next. */
  readonly agreements: readonly Agreement[];
  /** How many units agree. */
  readonly size: number;
}

/** Every agreement of so many units is found, though only every other seed is looked up. */
export const SHORTEST = GRAM + 1;
/** The most units that either text may have where the other has something else. */
const WIDEST = 6;
/** How far the score may fall below its best before the match is taken to have ended. */
const PATIENCE = 3;

export const endOf = ({ from, to, place }: Agreement): number => place + to - from;

/** How many units agree from a unit and a place on, going by `step`. */
function agreeing(
  shelf: Shelf,
  keys: Int32Array,
  unit: number,
  place: number,
  step: number,
): number {
  let count = 0;
  while (keys[unit + count * step] === shelf.keyAt(place + count * step)) count++;
  return count;
}

/** The best agreement a little beyond a unit and a place that differ, with what it adds to the score. */
function resumption(shelf: Shelf, keys: Int32Array, unit: number, place: number, step: number) {
  let best: { agreement: Agreement; gain: number } | undefined;
  for (let theirs = 0; theirs <= WIDEST; theirs++) {
    const there = place + theirs * step;
    const key = shelf.keyAt(there);
    if (key === NOTHING) break;
    for (let ours = 0; ours <= WIDEST; ours++) {
      const here = unit + ours * step;
      if (keys[here] !== key) continue;
      const length = agreeing(shelf, keys, here, there, step);
      const gain = length - Math.max(ours, theirs) - (ours === theirs ? 0.5 : 1);
      if (gain <= (best?.gain ?? -PATIENCE)) continue;
      const back = step < 0 ? length - 1 : 0;
      const agreement = { from: here - back, to: here - back + length, place: there - back };
      best = { agreement, gain };
    }
  }
  return best;
}

/** The further agreements on one side of a seed's, nearest first. */
function followed(shelf: Shelf, keys: Int32Array, seed: Agreement, step: 1 | -1): Agreement[] {
  const found: Agreement[] = [];
  let [score, best, kept] = [0, 0, 0];
  for (let last = seed; score > best - PATIENCE;) {
    const [unit, place] = step > 0 ? [last.to, endOf(last)] : [last.from - 1, last.place - 1];
    const next = resumption(shelf, keys, unit, place, step);
    if (!next) break;
    found.push((last = next.agreement));
    score += next.gain;
    if (score > best) [best, kept] = [score, found.length];
  }
  return found.slice(0, kept);
}

/** `most` bounds the places that are tried for each seed, which a stock phrase has thousands of. */
export function matchesIn(shelf: Shelf, keys: Int32Array, most: number): Match[] {
  const matches: Match[] = [];
  /** For each distance between a place and its unit, how far the text has been matched at it. */
  const reached = new Map<number, number>();
  for (let unit = 0; unit + GRAM <= keys.length; unit += SHORTEST - GRAM + 1)
    for (const place of shelf.placesOf(keys, unit, GRAM, most).some) {
      if (unit < (reached.get(place - unit) ?? 0)) continue;
      const origin = shelf.originAt(place);
      const ahead = origin ? agreeing(shelf, keys, unit, place, 1) : 0;
      if (!origin || ahead < GRAM) continue;
      const behind = agreeing(shelf, keys, unit - 1, place - 1, -1);
      const seed = { from: unit - behind, to: unit + ahead, place: place - behind };
      const agreements = [
        ...followed(shelf, keys, seed, -1).reverse(),
        seed,
        ...followed(shelf, keys, seed, 1),
      ];
      for (const one of agreements) reached.set(one.place - one.from, one.to);
      const size = agreements.reduce((sum, { from, to }) => sum + to - from, 0);
      const [from, to] = [agreements[0]!.from, agreements.at(-1)!.to];
      if (size >= SHORTEST) matches.push({ ...origin, from, to, agreements, size });
    }
  return matches;
}

/** A passage's units, with some of those that it runs on from and into. */
export interface Surrounded {
  readonly before: readonly string[];
  readonly units: readonly string[];
  readonly after: readonly string[];
}

/**
 * The matches in a passage. They are sought with the text on either side, so that a short line is
 * found with its neighbours, and then cut back to the passage. `size` still counts the whole.
 */
export function matchesWithin(shelf: Shelf, text: Surrounded, most: number): Match[] {
  const { before, units, after } = text;
  const all = TABLES_ALONE.keysOf([...before, ...units, ...after]);
  return matchesIn(shelf, all, most).flatMap((match) => {
    const agreements = match.agreements.flatMap((whole) => {
      const from = Math.max(whole.from - before.length, 0);
      const to = Math.min(whole.to - before.length, units.length);
      return from < to ? { from, to, place: whole.place + from + before.length - whole.from } : [];
    });
    const [first, last] = [agreements[0], agreements.at(-1)];
    return first && last ? { ...match, from: first.from, to: last.to, agreements } : [];
  });
}
