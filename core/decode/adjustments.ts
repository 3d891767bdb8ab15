// What happens to the network's scores before they are decoded, and to the marks after. A new rule is
// one more entry in one of these lists, which are applied in order.
import { restrictStops } from '../marks/house-style';
import type { Stop } from '../text/marks';
import { LABELS, type Suggestion } from '../marks/proof';
import { withoutLinedTitles } from '../marks/suggestion';
import type { Decoding } from '../model/manifest';
import { borrow } from './borrowing';
import type { Chapters } from './chapters';
import { citationsIn } from './citations';
import { followForm } from './form';
import { evidenceOf, type Evidence, type Phrases } from './phrases';
import type { Request } from './request';
import { suggest, type Scores } from './suggest';
import type { Teaching } from './teaching';
import type { Found, Terms } from './terms';
import { followTitles, MARKED, titlesIn } from './titles';

/** The model and the house style, which are the same for every segment of a book. */
export interface Rules {
  readonly model: string;
  readonly decoding: Decoding;
  readonly stops: readonly Stop[];
  readonly chapters: Chapters;
  /** Whether the corpus's editors mark a word as a title. */
  listsTitle(units: readonly string[]): boolean;
}

/** What the model made of one segment, as the rest of its book may use it. */
export interface Findings extends Evidence {
  readonly titles: readonly { readonly word: Int32Array; readonly weight: number }[];
}

/** How a book is punctuated elsewhere. */
export interface Usage {
  /** Of the segment's section, which `own` is part of. */
  readonly phrases: Phrases;
  readonly own: Evidence;
  /** Those of that section and of the earlier ones. */
  readonly titles: Terms;
  /** What the scholar has decided anywhere in the book. */
  readonly teaching?: Teaching;
}

interface Context {
  readonly request: Request;
  readonly rules: Rules;
  readonly usage?: Usage;
}

/** It changes the scores in place. */
type Adjustment = (scores: Scores, context: Context) => void;
type Rewrite = (suggestion: Suggestion, context: Context) => Suggestion;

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

const followLayout: Adjustment = (scores, { request: { passage, givens, before, after } }) =>
  followForm(scores, passage, givens, { first: before.length === 0, last: after.length === 0 });

const keepToHouseStops: Adjustment = ({ stops }, { rules }) => restrictStops(stops, rules.stops);

const followRepeats: Adjustment = ({ stops }, { usage }) => usage?.phrases.share(usage.own, stops);

const followParallels: Adjustment = (scores, { request, rules }) => {
  if (scores.testimony) borrow(scores, request, scores.testimony, rules.decoding);
};

const followHabits: Adjustment = ({ stops }, { request, usage }) =>
  usage?.teaching?.habits.follow(request, stops);

const spareConfirmedNames: Adjustment = ({ stops, taught = [] }) => {
  for (const name of taught) if (name.weight > 0) spareConfirmed(stops, name);
};

/** A cited book counts as a title that an editor marked, and needs nothing of the rest of the text. */
const followKnownTitles: Adjustment = (scores, { request: { passage, keys }, rules, usage }) => {
  const cited = [
    ...citationsIn(passage.units, scores, rules.listsTitle),
    ...(scores.testimony?.titles ?? []),
  ];
  followTitles(scores, passage.units, [
    ...(usage?.teaching?.titles.in(keys) ?? []),
    ...(usage?.titles.in(keys) ?? []),
    ...cited.map((stretch) => ({ ...stretch, weight: MARKED })),
  ]);
};

const dotChapters: Rewrite = (suggestion, { request: { keys, givens }, rules }) =>
  rules.chapters.dotted(suggestion, keys, givens);

const spareLinedTitles: Rewrite = (suggestion, { request: { passage, titleLines } }) =>
  withoutLinedTitles(passage, suggestion, titleLines);

/** These need nothing but the segment, so its findings are taken after them. */
const OWN_ADJUSTMENTS = [followLayout, keepToHouseStops];
const BOOK_ADJUSTMENTS = [
  followRepeats,
  followParallels,
  followHabits,
  spareConfirmedNames,
  followKnownTitles,
];
const REWRITES = [dotChapters, spareLinedTitles];

/** Makes a segment's own adjustments to the network's scores, in place. */
export function adjust(scores: Scores, request: Request, rules: Rules): void {
  for (const adjustment of OWN_ADJUSTMENTS) adjustment(scores, { request, rules });
}

/** From the adjusted scores. */
export const findingsOf = ({ passage, keys, givens }: Request, scores: Scores): Findings => ({
  ...evidenceOf(passage, keys, givens, scores.stops),
  titles: titlesIn(givens, scores).map(({ from, to, weight }) => ({
    word: keys.subarray(from, to),
    weight,
  })),
});

/** From the adjusted scores, which it leaves as they are. */
export function suggestionOf(own: Scores, context: Context): Suggestion {
  const { request, rules, usage } = context;
  const taught = usage?.teaching?.names.in(request.keys);
  const scores = { ...own, stops: own.stops.slice(), pairs: own.pairs.slice(), taught };
  for (const adjustment of BOOK_ADJUSTMENTS) adjustment(scores, context);
  return REWRITES.reduce(
    (suggestion, rewrite) => rewrite(suggestion, context),
    suggest(rules.model, request.givens, scores, rules.decoding),
  );
}
