import { placeOf, type Address } from '../text/address';
import type { Passage } from '../text/book';

/** What a scholar attaches to a stretch of text, or to one gap. */
export type Remark =
  /** 專名線, or the wavy 書名線. */
  | { readonly kind: 'underline'; readonly line: 'name' | 'title' }
  | { readonly kind: 'comment'; readonly text: string; readonly query: boolean }
  /** `reading` replaces the stretch: on a gap it supplies, and when empty it deletes. */
  | { readonly kind: 'emendation'; readonly reading: string; readonly collation: string };

/** A correction to how the source was divided into passages. */
export interface Division {
  /**
   * `split` is at a gap. `join` (to the paragraph before), `heading` and `paragraph` are at a
   * passage's first gap. `note` is over a stretch, and `inline` is at the first gap of a note.
   */
  readonly kind: 'split' | 'join' | 'heading' | 'paragraph' | 'note' | 'inline';
}

/** The gaps at either end of a stretch, which are one gap where it is empty. */
export interface Stretch<T = number> {
  readonly from: T;
  readonly to: T;
}

export type Annotation = (Remark | Division) & Stretch<Address>;

/** A remark as its passage shows it. `from` and `to` are gaps of that passage. */
export type PlacedRemark = Remark & Stretch & { readonly stored: Annotation };

export const isRemark = (annotation: Annotation): annotation is Remark & Stretch<Address> =>
  annotation.kind === 'underline' ||
  annotation.kind === 'comment' ||
  annotation.kind === 'emendation';

/** A book holds at most one annotation for each key. */
export const keyOf = ({ kind, from, to }: Annotation): string => `${kind}:${from}:${to}`;

/** A stretch that a split has cut in two is shown on its first part. */
export function placeRemark(
  passages: readonly Passage[],
  stored: Remark & Stretch<Address>,
): { passage: number; remark: PlacedRemark } | null {
  const [start, end] = [placeOf(passages, stored.from), placeOf(passages, stored.to)];
  if (!start || !end) return null;
  const size = passages[start.passage]!.units.length;
  if (start.passage !== end.passage && start.gap === size)
    return { passage: end.passage, remark: { ...stored, from: 0, to: end.gap, stored } };
  const to = start.passage === end.passage ? end.gap : size;
  return { passage: start.passage, remark: { ...stored, from: start.gap, to, stored } };
}
