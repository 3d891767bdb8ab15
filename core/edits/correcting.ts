// 徑改: changes a phrase in one way at many places.
import { BY_SCHOLAR, type Emendation } from '../spans/span';
import type { Address } from '../text/address';
import { trimmed } from '../text/align';
import type { BookState } from './book-state';
import type { Patch } from './edit';
import { planEmendation } from './emending';
import { reworded, suppliesLate } from './rewording';
import { baseSubjectOf, located } from './selection';

export interface Replacing {
  /** The units that were searched for, and those that they are to become. */
  readonly phrase: readonly string[];
  readonly reading: readonly string[];
  /** The 校勘記 for the first place. Without one, that is corrected silently too. */
  readonly collation: string;
}

/** The part of the phrase that changes, so that the words which only help to find it stay as they are. */
export function changeIn({ phrase, reading }: Omit<Replacing, 'collation'>) {
  const { aFrom, aTo, bFrom, bTo } = trimmed(
    { same: (a, b) => phrase[a] === reading[b] },
    { aFrom: 0, aTo: phrase.length, bFrom: 0, bTo: reading.length },
  );
  return { from: aFrom, to: aTo, words: reading.slice(bFrom, bTo).join('') };
}

/** A place is `skipped` where it would change an emendation that is not silent. */
export function correctAll(
  state: BookState,
  starts: readonly Address[],
  correction: Replacing,
): Patch & { readonly corrected: number; readonly skipped: number } {
  const { from, to, words } = changeIn(correction);
  const [add, remove] = [[] as Emendation[], new Set<Emendation>()];
  let [corrected, skipped] = [0, 0];
  for (const start of [...starts].sort((a, b) => a - b)) {
    const at = located(state, start);
    if (at.proof.passage.units.slice(at.gap + from, at.gap + to).join('') === words) continue;
    const selection = { from: { ...at, gap: at.gap + from }, to: { ...at, gap: at.gap + to } };
    // Added words stay on the side of a mark that the rest of the phrase is on.
    const late = from === 0 || (to < correction.phrase.length && suppliesLate(words));
    const { absorbed, ...extent } = planEmendation(state, selection, words, late);
    if (absorbed.some((old) => !old.silent || remove.has(old))) {
      skipped++;
      continue;
    }
    for (const old of absorbed) remove.add(old);
    corrected++;
    if (extent.reading === baseSubjectOf(state, extent, Infinity)) continue;
    const collation = add.length === 0 ? correction.collation : '';
    add.push({
      ...(from === to && { late }),
      ...{ kind: 'emendation', ...extent, collation, ...BY_SCHOLAR },
      ...(!collation && { silent: true }),
    });
  }
  return reworded(state, { action: 'correct', add, remove: [...remove], corrected, skipped });
}
