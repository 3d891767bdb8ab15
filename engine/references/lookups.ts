// What the editor asks of the references. Each is a worker's task, so that no key waits for one.
import { gapElsewhere, phraseElsewhere, type Elsewhere } from '../../core/references/elsewhere';
import { gapsLent, type LentGap } from '../../core/references/lending';
import { endOf, matchesIn, type Surrounded } from '../../core/references/matching';
import { parallelsIn } from '../../core/references/parallels';
import { quoted, type Quoted } from '../../core/references/quoting';
import type { Stretch } from '../../core/text/address';
import type { Passage } from '../../core/text/book';
import { Fold, TABLES_ALONE } from '../../core/text/folding';
import type { FormPair } from '../../core/text/respelling';
import { References } from './references';
import type { Consulted } from './testimony';

export interface ParallelsOrder extends Consulted {
  readonly pairs: readonly FormPair[];
  readonly texts: readonly (Omit<Surrounded, 'units'> & { readonly passage: Passage })[];
}

/** In the gaps of the text that was asked about. */
export interface FoundParallel extends Stretch, Quoted {
  /** The other works that have it. */
  readonly others: readonly string[];
  /** Of the likeliest source that is punctuated, if any is. */
  readonly lent: readonly LentGap[];
  readonly lender: string | null;
  /** The gaps at which the first source has words of its own after a break. */
  readonly late: readonly number[];
}

export function findParallels({ index, pairs, texts, ...serving }: ParallelsOrder) {
  const fold = pairs.length > 0 ? new Fold(pairs) : TABLES_ALONE;
  return References.using(index, (references) =>
    references.consult(serving, (shelf) =>
      texts.map(({ passage, ...around }) =>
        parallelsIn(shelf, { ...around, units: passage.units }).map(
          ({ from, to, sources }): FoundParallel => {
            const lender = sources.find(({ punctuated }) => punctuated);
            return {
              ...{ from, to, ...quoted(shelf, passage, sources[0]!, fold) },
              others: sources.slice(1).map(({ work }) => work.name),
              lent: lender ? gapsLent(shelf, lender) : [],
              lender: lender?.work.name ?? null,
              late: gapsLent(shelf, sources[0]!)
                .filter(({ marks, after }) => marks && after === 0)
                .map(({ gap }) => gap),
            };
          },
        ),
      ),
    ),
  );
}

export interface ElsewhereOrder extends Consulted {
  readonly units: readonly string[];
  /** The gap that is asked about. Without one, it is every gap within the units. */
  readonly gap?: number;
}

export function findElsewhere({ index, units, gap, ...serving }: ElsewhereOrder) {
  const keys = TABLES_ALONE.keysOf(units);
  return References.using(index, (references) =>
    references.consult(serving, (shelf): Elsewhere =>
      gap === undefined
        ? phraseElsewhere(shelf, keys, { from: 0, to: units.length })
        : gapElsewhere(shelf, keys, gap),
    ),
  );
}

export interface WordingsOrder extends Consulted {
  readonly texts: readonly (readonly string[])[];
}

/** So many places are tried for each phrase, and so many units are taken beyond each end of a match. */
const WORDINGS = { places: 16, beyond: 4 };

/** The words of each place in the references that agrees with a stretch of some text. */
export function findWordings({ index, texts, ...serving }: WordingsOrder): Promise<string[][]> {
  return References.using(index, (references) =>
    references.consult(serving, (shelf) =>
      texts
        .flatMap((units) => matchesIn(shelf, TABLES_ALONE.keysOf(units), WORDINGS.places))
        .map(({ agreements }) => {
          const from = Math.max(agreements[0]!.place - WORDINGS.beyond, 0);
          const length = endOf(agreements.at(-1)!) + WORDINGS.beyond - from;
          return Array.from({ length }, (_, nth) => shelf.unitAt(from + nth) || ' ');
        }),
    ),
  );
}

export const holdingsOf = ({ index }: { index: string }) =>
  References.using(index, (references) => ({
    works: references.works(),
    files: references.fingerprintOfFiles,
  }));
