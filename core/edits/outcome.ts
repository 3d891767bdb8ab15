import type { Mark } from '../text/marks';
import type { Remark } from '../spans/span';
import type { Address } from '../text/address';
import type { Patch } from './edit';

/** Why a command cannot be carried out. The window has the words for each. */
export type Objection =
  | 'noPlaceForMark'
  | 'noPair'
  | 'noSelection'
  | 'noPlaceForDivision'
  | 'acrossNote'
  | 'wouldCross'
  | 'wouldChangeSpan'
  | 'spanIsGone';

/** Something of the scholar's, or of the source's, that a command would take away. */
export interface Obstacle {
  readonly subject: string;
  readonly what: Remark | { readonly kind: 'pair'; readonly marks: readonly [string, string] };
}

export interface Made extends Patch {
  /** Where the work goes on, if not where the command was given. */
  readonly cursor?: Address;
  /** The mark that was moved there. */
  readonly moved?: Mark;
}

/** With `obstacles`, the same command goes through once it is given with `replacing`. */
export type Outcome =
  Made | { readonly objection: Objection } | { readonly obstacles: readonly Obstacle[] };
