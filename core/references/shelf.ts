// The references as the core sees them: one long text, in which each unit has a numbered place.
import { STOPS } from '../text/marks';

export interface Work {
  /** As its files give it. Files of one title are one work. */
  readonly title: string;
  /** As the scholar wants it cited. */
  readonly name: string;
  readonly preferred: boolean;
}

export interface Origin {
  readonly work: Work;
  /** Text that is not punctuated serves for its wording alone. */
  readonly punctuated: boolean;
}

export interface Places {
  /** An even sample, if there were more than were asked for. */
  readonly some: readonly number[];
  readonly total: number;
}

/** The key of no unit. It stands between texts that do not run on, and at every place that is empty. */
export const NOTHING = 0;
/** It stands among a gap's marks where a paragraph ends. */
export const PARAGRAPH_END = '\n';

export interface Shelf {
  /**
   * Where `length` keys, from two to GRAM of them, may stand. Every true place is among them, and a
   * few false ones, so the caller compares the keys.
   */
  placesOf(keys: Int32Array, from: number, length: number, most: number): Places;
  /** By the fold of the tables alone. */
  keyAt(place: number): number;
  unitAt(place: number): string;
  /** The marks in the gap before a place, as they are spelt. */
  marksBefore(place: number): string;
  /** Undefined where the place is empty, or its text is left out. */
  originAt(place: number): Origin | undefined;
  /** The heading that the place is under. */
  sectionAt(place: number): string | null;
}

const ANY_STOP = new RegExp(`[${STOPS.join('')}]`);

/** The first stop among a gap's marks, or nothing. */
export const stopIn = (marks: string): string => ANY_STOP.exec(marks)?.[0] ?? '';

export const hasBreak = (marks: string): boolean =>
  stopIn(marks) !== '' || marks.includes(PARAGRAPH_END);

/** The units from one place to another with the marks between them, but not those at either end. */
export function textBetween(shelf: Shelf, from: number, to: number): string {
  let text = '';
  for (let place = from; place < to; place++)
    text += (place > from ? shelf.marksBefore(place) : '') + shelf.unitAt(place);
  return text.replaceAll(PARAGRAPH_END, '');
}

/** Up to `reach` units on either side of a stretch, with the marks at its ends. */
export function textAround(shelf: Shelf, from: number, to: number, reach: number) {
  let [first, last] = [from, to];
  while (first > from - reach && shelf.keyAt(first - 1) !== NOTHING) first--;
  while (last < to + reach && shelf.keyAt(last) !== NOTHING) last++;
  const marks = (place: number): string => shelf.marksBefore(place).replace(PARAGRAPH_END, '');
  return {
    before: textBetween(shelf, first, from) + marks(from),
    after: marks(to) + textBetween(shelf, to, last),
  };
}
