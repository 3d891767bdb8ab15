// Two readings of one group of cells, in the words around them.
import type { BookState, Located } from '../edits/book-state';
import { decisionAt, NOWHERE, type Action } from '../edits/edit';
import { addressIn, subjectOf } from '../edits/selection';
import { contextOf, excerpt, spell, type Context } from '../marks/excerpt';
import { overlaid } from '../marks/partial';
import { sourceMarksAt, storedAt, type Decision, type PlacedMark } from '../marks/proof';
import { isDivision, type Span } from '../spans/span';
import type { Address } from '../text/address';
import { citedAt } from '../text/citing';
import { isStop, pairKind } from '../text/marks';
import {
  addressOfKey,
  anchorsOf,
  isDecision,
  isHalf,
  isSetting,
  isSpan,
  readAlike,
  valueIn,
  type Answer,
  type Key,
  type Setting,
  type Value,
  type Values,
} from './cells';
import type { Stamp } from './exchange';

/** A group is called by the first of these that it holds. */
export const KINDS = [
  ...['witness', 'form', 'stage', 'emendation', 'variant', 'division'],
  ...['name', 'title', 'pair', 'mark', 'comment', 'proofread'],
] as const satisfies string[];
export type Kind = (typeof KINDS)[number];

function kindOfCell(key: Key, value: Value | null): Kind {
  if (isHalf(key))
    return isDecision(value) && value.marks.some(({ mark }) => pairKind(mark)) ? 'pair' : 'mark';
  if (isSetting(key)) return key.startsWith('@witness') ? 'witness' : 'form';
  const span = isSpan(value) ? value : (anchorsOf(key) as Span);
  if (isDivision(span)) return 'division';
  return span.kind === 'underline' ? (span.line ?? 'name') : span.kind;
}

export function kindOf(one: Values, other: Values): Kind {
  const kinds = new Set<Kind>();
  for (const [key, value] of one) {
    const pair = [value, other.get(key) ?? null];
    const ends = pair.map((held) =>
      isDecision(held) ? spell(held.marks.filter(({ mark }) => pairKind(mark))) : undefined,
    );
    // A stop that changes beside a closer changes no pair.
    if (isHalf(key) && ends[0] === ends[1]) kinds.add('mark');
    else for (const held of pair) if (held) kinds.add(kindOfCell(key, held));
  }
  return KINDS.find((kind) => kinds.has(kind)) ?? 'mark';
}

const ACCEPTING: readonly Action[] = [
  ...(['accept', 'acceptSentence', 'acceptPassage', 'acceptAbove', 'stage'] as const),
];

/** Whether a cell's change only accepted what was shown there already. */
export function onlyAccepts(before: Value | null, after: Value | null, by: Stamp | null): boolean {
  if (before) return after !== null && readAlike(before, after);
  if (isSpan(after)) return after.origin === 'model' && after.state !== 'rejected';
  if (!isDecision(after) || !by || !ACCEPTING.includes(by.action)) return false;
  const stops = (marks: readonly PlacedMark[]) => spell(marks.filter(({ mark }) => isStop(mark)));
  return (
    after.marks.every(({ origin }) => origin !== 'scholar') &&
    (!after.answered || stops(after.answered.marks) === stops(after.marks))
  );
}

/** Where a reader would look to see some cells. */
export function siteOfKeys(state: BookState, keys: Iterable<Key>): Address {
  const [first] = [...keys].flatMap((key) => addressOfKey(key) ?? []).sort((a, b) => a - b);
  return first === undefined ? NOWHERE : addressIn(state.locate(state.nearest(first))!);
}

export interface Version {
  /** The marks of the gaps that differ, with the text between those gaps. */
  readonly marks: string;
  readonly spans: readonly { readonly span: Span; readonly subject: string }[];
  readonly others: readonly (Answer | Setting)[];
}

export interface Difference extends Context {
  readonly kind: Kind;
  readonly page: string | null;
  /** Whether the versions have gaps, in which case `before` and `after` lie outside them all. */
  readonly hasMarks: boolean;
  readonly versions: readonly [Version, Version];
}

const LONGEST_BETWEEN = 12;

function textBetween(from: Located, to: Located): string {
  if (from.proof === to.proof && to.gap - from.gap <= LONGEST_BETWEEN)
    return excerpt(from.proof, from.gap, to.gap);
  const half = LONGEST_BETWEEN / 2;
  return `${excerpt(from.proof, from.gap, from.gap + half)}…${excerpt(to.proof, to.gap - half, to.gap)}`;
}

const hasEnds = (marks: readonly PlacedMark[] = []): boolean =>
  marks.some(({ mark }) => pairKind(mark));

/** What a gap shows with each of two sets of values. Where one leaves it undecided, that is the offer. */
function marksWith(state: BookState, { proof, gap }: Located, both: readonly Values[]): string[] {
  const decisions = both.map((values) => {
    const halfAt = (address: Address) =>
      (values.has(address) ? values.get(address) : state.halves.at(address)) as Decision | null;
    return decisionAt(halfAt, proof.passage, gap);
  });
  const offer =
    [...decisions, storedAt(proof, gap)].find((one) => one?.answered)?.answered?.marks ??
    proof.suggestion?.marks.get(gap) ??
    sourceMarksAt(proof.passage, gap);
  // The model would not offer an end that it was only told of by a decision.
  const offered = decisions.some((one) => hasEnds(one?.marks))
    ? offer.filter(({ mark, origin }) => origin === 'source' || !pairKind(mark))
    : offer;
  return decisions.map((one) =>
    spell(one ? (one.only ? overlaid(offered, one) : one.marks) : offered),
  );
}

/** Both sets of values are of the same cells. */
export function describe(state: BookState, one: Values, other: Values): Difference {
  const keys = [...one.keys()];
  const located = keys
    .filter(isHalf)
    .sort((a, b) => a - b)
    .flatMap((address) => state.locate(address) ?? []);
  const all = [...new Map(located.map((at) => [addressIn(at), at])).values()].map((at) => ({
    at,
    marks: marksWith(state, at, [one, other]),
  }));
  const unlike = all.filter(({ marks }) => marks[0] !== marks[1]);
  const gaps = unlike.length > 0 || !keys.every(isHalf) ? unlike : all;

  const versionOf = (values: Values, side: number): Version => {
    const held = [...values.values()].filter((value) => value !== null);
    return {
      marks: gaps
        .map(
          ({ at, marks }, nth) =>
            (nth > 0 ? textBetween(gaps[nth - 1]!.at, at) : '') + marks[side]!,
        )
        .join(''),
      spans: held.filter(isSpan).map((span) => ({ span, subject: subjectOf(state, span) })),
      others: held.flatMap((value) => (isSpan(value) || isDecision(value) ? [] : [value])),
    };
  };
  const site = siteOfKeys(state, keys);
  const first = gaps[0]?.at ?? (site === NOWHERE ? undefined : state.locate(site));
  const last = gaps.at(-1)?.at ?? first;
  return {
    kind: kindOf(one, other),
    page: first ? citedAt(first.proof.passage, first.gap) : null,
    before: first ? contextOf(first.proof, first.gap).before : '',
    after: last ? contextOf(last.proof, last.gap).after : '',
    hasMarks: gaps.length > 0,
    versions: [versionOf(one, 0), versionOf(other, 1)],
  };
}

/** The book's own values first, and then the given ones. */
export const describeAgainst = (state: BookState, values: Values): Difference =>
  describe(state, new Map([...values.keys()].map((key) => [key, valueIn(state, key)])), values);
