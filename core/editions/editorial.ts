import type { Proof } from '../marks/proof';
import type { Passage } from '../text/book';
import { unitsOf } from './draft';

/** Two units that are one character. The second is the standard one. */
export type FormPair = readonly [form: string, standard: string];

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
  /** Taken for one character wherever the witnesses are compared. */
  readonly pairs: readonly FormPair[];
  /** Each form is shown and written as its standard. */
  readonly regularised: readonly FormPair[];
}

export const UNEDITED: Editorial = { witnesses: [], pairs: [], regularised: [] };

function regulariserOf(pairs: Editorial['regularised']): (proof: Proof) => Proof {
  const standards = new Map(pairs);
  const respelt = (units: readonly string[]): string[] =>
    units.map((unit) => standards.get(unit) ?? unit);
  // A long paragraph is drawn a segment at a time, so each passage is respelt once and remembered.
  const made = new WeakMap<Passage, Passage>();
  return ({ passage, remarks, ...proof }) => {
    if (!made.has(passage)) made.set(passage, { ...passage, units: respelt(passage.units) });
    return {
      ...proof,
      passage: made.get(passage)!,
      remarks: remarks.map((remark) =>
        remark.kind === 'emendation'
          ? { ...remark, reading: respelt(unitsOf(remark.reading)).join('') }
          : remark,
      ),
    };
  };
}

const regularisers = new WeakMap<Editorial['regularised'], (proof: Proof) => Proof>();

/** The proof with its regularised characters, in the source's words and in those that were supplied. */
export function regularised({ regularised: pairs }: Editorial, proof: Proof): Proof {
  if (pairs.length === 0) return proof;
  if (!regularisers.has(pairs)) regularisers.set(pairs, regulariserOf(pairs));
  return regularisers.get(pairs)!(proof);
}
