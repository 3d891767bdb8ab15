import type { Standard } from '../text/forms';
import type { FormPair } from '../text/respelling';

export interface Witness {
  readonly siglum: string;
  /** Of its first file. */
  readonly name: string;
  /** Under which the library keeps its files. */
  readonly fingerprint: string;
}

/** What the scholar has settled for the book as a whole. It changes by edits, as marks do. */
export interface Editorial {
  readonly witnesses: readonly Witness[];
  /** Taken for one character wherever two texts are compared or searched. */
  readonly pairs: readonly FormPair[];
  /** Each form is shown and written as its standard. */
  readonly regularised: readonly FormPair[];
  /** Whose forms those are. A form that a later reading brings into the book follows it too. */
  readonly standard?: Standard;
}

export const UNEDITED: Editorial = { witnesses: [], pairs: [], regularised: [] };
