export const VARIANT_KINDS = ['change', 'addition', 'omission', 'transposition', 'form'] as const;
/** What the witness has done to the base. A `form` is the same character in another shape or script. */
export type VariantKind = (typeof VARIANT_KINDS)[number];

/**
 * Where the witness shows that its added words belong: `early` or `late`, before or after the marks and
 * notes of their gap, at the `head` of the next paragraph, or in a `paragraph` or a `note` of their own.
 */
export type Placing = 'early' | 'late' | 'head' | 'paragraph' | 'note';

/** What some witnesses have in place of the base. */
export interface Reading {
  readonly text: string;
  readonly kind: VariantKind;
  readonly sigla: readonly string[];
  readonly stands?: Placing;
}

/** What an emendation, or a variant that leaves the text as it is, puts in the 校勘記. */
export interface Annotated {
  /** The note itself. Without one there is no entry. */
  readonly collation: string;
  /** The words that head the entry, in place of the clause as it is printed. */
  readonly lemma?: string;
  /** What the witnesses had when it was decided. */
  readonly readings?: readonly Reading[];
  /** The sigla of those that had the base's words. */
  readonly agreeing?: readonly string[];
  /** It is about a long stretch, such as a lost leaf, within which there may be others. */
  readonly long?: boolean;
}
