import type { Placing, VariantKind } from '../spans/annotated';

/**
 * `taboo`: perhaps 避諱. `look-alike`: perhaps a slip of the eye. `related`: two characters that are
 * one in some senses. `guessed`: a form that no table has. `moved`: the text stands elsewhere.
 * `recognised`: the witness was read from a scan, and not proofread. `doubtful`: the recogniser hesitated there.
 */
export type Flag =
  'taboo' | 'look-alike' | 'related' | 'guessed' | 'moved' | 'recognised' | 'doubtful';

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
