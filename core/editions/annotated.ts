import type { Entry } from './apparatus';
import type { Reading } from './variant';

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

/** What a decision keeps of an entry. */
export function annotationOf({ readings, witnesses, long }: Entry, collation: string): Annotated {
  const differing = readings.flatMap(({ sigla }) => sigla);
  const agreeing = witnesses.filter(
    ({ siglum, reading }) => reading !== null && !differing.includes(siglum),
  );
  return {
    collation,
    readings,
    agreeing: agreeing.map(({ siglum }) => siglum),
    ...(long && { long }),
  };
}
