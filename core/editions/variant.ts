export const VARIANT_KINDS = ['change', 'addition', 'omission', 'transposition', 'form'] as const;
/** What the witness has done to the base. A `form` is the same character in another shape or script. */
export type VariantKind = (typeof VARIANT_KINDS)[number];

/**
 * `taboo`: perhaps 避諱. `look-alike`: perhaps a slip of the eye. `related`: two characters that are
 * one in some senses. `guessed`: a form that no table has. `moved`: the text stands elsewhere.
 */
export type Flag = 'taboo' | 'look-alike' | 'related' | 'guessed' | 'moved';

/**
 * Where the witness shows that its added words belong: `early` or `late`, before or after the marks and
 * notes of their gap, at the `head` of the next paragraph, or in a `paragraph` or a `note` of their own.
 */
export type Placing = 'early' | 'late' | 'head' | 'paragraph' | 'note';

/** Where one witness differs from the base. */
export interface Variant {
  /** In units of the base in reading order, each note where it interrupts. */
  readonly start: number;
  readonly end: number;
  readonly base: string;
  readonly reading: string;
  readonly kind: VariantKind;
  readonly flags: readonly Flag[];
  /** It is wholly in the commentary. */
  readonly note: boolean;
  /** The witness's page. */
  readonly page: string | null;
  readonly stands?: Placing;
}

/** What some witnesses have in place of the base. */
export interface Reading {
  readonly text: string;
  readonly kind: VariantKind;
  readonly sigla: readonly string[];
  readonly stands?: Placing;
}
