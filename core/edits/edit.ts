import { addressAt, addressOf, type Address } from '../text/address';
import { keyOf, type Annotation } from '../spans/span';
import type { Passage } from '../text/book';
import type { Decision } from '../marks/proof';
import { sides } from '../marks/typeset';

export const ACTIONS = [
  'accept',
  'mark',
  'delete',
  'move',
  'acceptSentence',
  'acceptPassage',
  'acceptAbove',
  'underline',
  'comment',
  'emend',
  'divide',
  'concordance',
  'transfer',
  'compare',
  'carry',
] as const;
export type Action = (typeof ACTIONS)[number];

/**
 * All that the scholar has decided in a book. A gap's decision is kept as two halves: its closing
 * marks with the unit before, and its opening marks, if any, with the unit after. So a paragraph
 * can be split or joined at that gap and each mark stays with its own text.
 */
export interface Ledger {
  readonly gaps: Map<Address, Decision>;
  readonly annotations: Map<string, Annotation>;
}

export const emptyLedger = (): Ledger => ({ gaps: new Map(), annotations: new Map() });

/** What the scholar wants the ledger to say. */
export interface Patch {
  readonly action: Action;
  readonly gaps: readonly (readonly [Address, Decision | null])[];
  readonly add?: readonly Annotation[];
  readonly remove?: readonly Annotation[];
}

export interface Change<T> {
  readonly before: T | null;
  readonly after: T | null;
}

/** A patch together with what it replaced, and so one step of undo. */
export interface Edit {
  readonly action: Action;
  readonly gaps: readonly (Change<Decision> & { readonly address: Address })[];
  readonly annotations: readonly Change<Annotation>[];
}

export function halvesOf(passage: Passage, gap: number, decision: Decision | null): Patch['gaps'] {
  if (gap === 0 || gap === passage.units.length) return [[addressOf(passage, gap), decision]];
  const [closing, opening] = sides(decision?.marks ?? []);
  const opens = decision && opening.length > 0;
  return [
    [addressOf(passage, gap), opens ? { ...decision, marks: closing } : decision],
    [
      addressAt(passage.file, passage.starts[gap]!, true),
      opens ? { ...decision, marks: opening, answered: null } : null,
    ],
  ];
}

export function decisionAt({ gaps }: Ledger, passage: Passage, gap: number): Decision | undefined {
  const closing = gaps.get(addressOf(passage, gap));
  const inside = gap > 0 && gap < passage.units.length;
  const opening = inside
    ? gaps.get(addressAt(passage.file, passage.starts[gap]!, true))
    : undefined;
  if (!opening?.marks.length) return closing;
  return closing ? { ...closing, marks: [...closing.marks, ...opening.marks] } : opening;
}

export function decisionsIn(ledger: Ledger, passage: Passage): Map<number, Decision> {
  const decisions = new Map<number, Decision>();
  for (let gap = 0; gap <= passage.units.length && ledger.gaps.size > 0; gap++) {
    const decision = decisionAt(ledger, passage, gap);
    if (decision) decisions.set(gap, decision);
  }
  return decisions;
}

const differs = <T>({ before, after }: Change<T>): boolean =>
  !before !== !after || JSON.stringify(before) !== JSON.stringify(after);

/** Leaves out whatever the ledger already says. Of two patches on one address, the last stands. */
export function editOf(ledger: Ledger, { action, gaps, add = [], remove = [] }: Patch): Edit {
  const wanted = new Map<string, Annotation | null>([
    ...remove.map((old) => [keyOf(old), null] as const),
    ...add.map((made) => [keyOf(made), made] as const),
  ]);
  return {
    action,
    gaps: Array.from(new Map(gaps), ([address, after]) => ({
      address,
      before: ledger.gaps.get(address) ?? null,
      after,
    })).filter(differs),
    annotations: Array.from(wanted, ([key, after]) => ({
      before: ledger.annotations.get(key) ?? null,
      after,
    })).filter(differs),
  };
}

export function inverse({ action, gaps, annotations }: Edit): Edit {
  const swap = <T, C extends Change<T>>(change: C): C => ({
    ...change,
    before: change.after,
    after: change.before,
  });
  return { action, gaps: gaps.map(swap), annotations: annotations.map(swap) };
}

/** The only way in which a ledger changes. It works in place, as a ledger may hold millions. */
export function enter(
  ledger: Ledger,
  { gaps, annotations }: Pick<Edit, 'gaps' | 'annotations'>,
): void {
  for (const { address, after } of gaps)
    if (after) ledger.gaps.set(address, after);
    else ledger.gaps.delete(address);
  for (const { before, after } of annotations)
    if (after) ledger.annotations.set(keyOf(after), after);
    else if (before) ledger.annotations.delete(keyOf(before));
}

/** Where a reader would look to see the edit. */
export const firstAddress = ({ gaps, annotations }: Edit): Address | undefined =>
  gaps[0]?.address ?? (annotations[0]?.after ?? annotations[0]?.before)?.from;
