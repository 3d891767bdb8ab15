import type { Editorial } from '../editions/editorial';
import { isOpener, sides } from '../text/marks';
import { END_SORTS } from '../marks/partial';
import { sourceMarksAt, type Decision } from '../marks/proof';
import type { Span } from '../spans/span';
import { addressBefore, addressOf, type Address } from '../text/address';
import type { Passage } from '../text/book';

export const ACTIONS = [
  'accept',
  'mark',
  'delete',
  'move',
  'acceptSentence',
  'acceptPassage',
  'acceptAbove',
  'redoUnread',
  'underline',
  'comment',
  'emend',
  'divide',
  'concordance',
  'transfer',
  'compare',
  'carry',
  'correct',
  'proofread',
  'keep',
  'adopt',
  'dismiss',
  'witness',
  'pair',
  'regularise',
  'stage',
  'merge',
  'resolve',
  'refuse',
] as const;
export type Action = (typeof ACTIONS)[number];

/**
 * A gap's decision is kept as two halves: its closing marks with the unit before, and its opening
 * marks with the unit after. So text can be regrouped at that gap and each mark stays with its own.
 */
export type Halves = readonly (readonly [Address, Decision | null])[];

/** What a command wants the book to say. */
export interface Patch {
  readonly action: Action;
  readonly gaps?: Halves;
  readonly add?: readonly Span[];
  readonly remove?: readonly Span[];
  readonly editorial?: Editorial;
}

export interface Change<T> {
  readonly before: T | null;
  readonly after: T | null;
}

/** A patch together with what it replaced, and so one step of undo. */
export interface Edit {
  readonly action: Action;
  readonly gaps: readonly (Change<Decision> & { readonly address: Address })[];
  readonly spans: readonly Change<Span>[];
  readonly editorial?: { readonly before: Editorial; readonly after: Editorial };
}

const isInner = ({ units }: Passage, gap: number): boolean => gap > 0 && gap < units.length;
const sourceOpens = (passage: Passage, gap: number): boolean =>
  passage.gaps.get(gap)?.marks.some(({ mark }) => isOpener(mark)) ?? false;

/** For marks that are decided along with a decision, and as far as it is. */
export const likeIn = ({ review, only }: Decision): Omit<Decision, 'marks'> => ({
  ...{ review, answered: null },
  ...(only && { only }),
});

export function halvesOf(passage: Passage, gap: number, decision: Decision): Halves {
  if (!isInner(passage, gap)) return [[addressOf(passage, gap), decision]];
  const [closing, opening] = sides(decision.marks);
  const opens = opening.length > 0 || sourceOpens(passage, gap);
  return [
    [addressOf(passage, gap), { ...decision, marks: closing }],
    [addressBefore(passage, gap), opens ? { ...likeIn(decision), marks: opening } : null],
  ];
}

/** Where only one half was decided, as after a join, the source's marks stand in the other. */
export function decisionAt(
  halfAt: (address: Address) => Decision | null | undefined,
  passage: Passage,
  gap: number,
): Decision | undefined {
  const closing = halfAt(addressOf(passage, gap)) ?? undefined;
  if (!isInner(passage, gap)) return closing;
  const [opening, opens] = [halfAt(addressBefore(passage, gap)), sourceOpens(passage, gap)];
  const speaks = opening && (opening.marks.length > 0 || opens);
  if (!speaks && !(opens && closing)) return closing;
  const own = sides(sourceMarksAt(passage, gap));
  const marks = [...(closing?.marks ?? own[0]), ...(speaks ? opening.marks : own[1])];
  if (closing && !closing.only) return { ...closing, marks };
  // Openers say nothing of the stop before them.
  const only = END_SORTS.filter(
    (sort) =>
      closing?.only?.includes(sort) || (speaks && (opening.only?.includes(sort) ?? isOpener(sort))),
  );
  return { review: 'unread', answered: null, ...closing, marks, only };
}

export function inverse({ action, gaps, spans, editorial }: Edit): Edit {
  const swap = <T, C extends Change<T>>(change: C): C => ({
    ...change,
    before: change.after,
    after: change.before,
  });
  return {
    action,
    gaps: gaps.map(swap),
    spans: spans.map(swap),
    editorial: editorial && swap(editorial),
  };
}

export const isEmpty = ({ gaps, spans, editorial }: Edit): boolean =>
  gaps.length + spans.length === 0 && !editorial;

export const spanOf = ({ before, after }: Change<Span>): Span => (after ?? before)!;

/** The site of an edit to the book as a whole. No gap has this address. */
export const NOWHERE = 0 as Address;

/** Where a reader would look to see the edit. */
export const siteOf = ({ gaps, spans }: Edit): Address =>
  spans[0] ? spanOf(spans[0]).from : (gaps[0]?.address ?? NOWHERE);
