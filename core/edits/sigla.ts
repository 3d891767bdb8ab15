// Gives a witness another siglum, in the book's list and in all that was decided of it.
import { cited } from '../editions/draft';
import type { BookState } from './book-state';
import type { Patch } from './edit';
import { isVerdict } from './settling';

const QUOTED = '「[^」]*」|“[^”]*”';
/** A citation begins a clause, or follows one of these words. After any other it may be part of a longer name. */
const LEADS = '據据從从依與与及同惟唯按案如';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A 校勘記 that cites the witness anew. Quoted words stay, and so does 宋本 in 北宋本. */
export const citingAnew = (note: string, old: string, siglum: string): string =>
  note.replace(
    new RegExp(`${QUOTED}|(?<=^|[^\\p{L}\\p{N}]|[${LEADS}])(${escaped(cited([old]))})`, 'gu'),
    (found, citation?: string) => (citation ? cited([siglum]) : found),
  );

/** It counts the notes that were `reworded`, and those `left` with the old name in them. */
export function renameWitness(
  { editorial, spans }: BookState,
  old: string,
  siglum: string,
): Patch & { readonly reworded: number; readonly left: number } {
  const renamed = (sigla: readonly string[]): string[] => [
    ...new Set(sigla.map((one) => (one === old ? siglum : one))),
  ];
  const verdicts = spans.all.filter(isVerdict);
  const add = verdicts.map((verdict) => ({
    ...verdict,
    collation: citingAnew(verdict.collation, old, siglum),
    ...(verdict.readings && {
      readings: verdict.readings.map((reading) => ({ ...reading, sigla: renamed(reading.sigla) })),
    }),
    ...(verdict.agreeing && { agreeing: renamed(verdict.agreeing) }),
  }));
  const witnesses = editorial.witnesses.map((witness) =>
    witness.siglum === old ? { ...witness, siglum } : witness,
  );
  const known = new RegExp(
    [QUOTED, ...witnesses.map((witness) => escaped(cited([witness.siglum])))].join('|'),
    'gu',
  );
  return {
    action: 'witness',
    add,
    editorial: { ...editorial, witnesses },
    reworded: add.filter(({ collation }, nth) => collation !== verdicts[nth]!.collation).length,
    left: add.filter(({ collation }) => collation.replace(known, ' ').includes(cited([old])))
      .length,
  };
}
