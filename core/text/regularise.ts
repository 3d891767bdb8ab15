// What regularising would change in a book, for the scholar to review character by character.
import type { Passage } from './book';
import { entityOf } from './entities';
import { isSimplified, mainlandForm, standardOf, taiwanForm } from './forms';
import { languageOf } from './script';
import { simplify } from './simplify';

export const STANDARDS = ['taiwan', 'mainland'] as const;
export type Standard = (typeof STANDARDS)[number];

export interface Proposal {
  readonly form: string;
  readonly standard: string;
  readonly count: number;
  /** `simplified` is a short form in a traditional book, such as 无, which may be the author's own. */
  readonly why: 'form' | 'entity' | 'simplified' | 'own';
}

/** The commonest first. `own` are the scholar's pairs, which come before the tables. */
export function proposalsFor(
  passages: readonly Passage[],
  wanted: Standard,
  own: ReadonlyMap<string, string> = new Map(),
): Proposal[] {
  const counts = new Map<string, number>();
  for (const { units } of passages)
    for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  const traditional = languageOf(passages) === 'zh-Hant';
  const shaped = wanted === 'taiwan' ? taiwanForm : mainlandForm;
  const proposalOf = (form: string): Pick<Proposal, 'standard' | 'why'> => {
    if (own.has(form)) return { standard: own.get(form)!, why: 'own' };
    if (entityOf(form)) return { standard: shaped(form), why: 'entity' };
    if (traditional && isSimplified(form))
      return { standard: shaped(standardOf(form)), why: 'simplified' };
    if (traditional) return { standard: shaped(form), why: 'form' };
    // The tables' standard shapes are traditional, so in a simplified book they are simplified.
    return { standard: taiwanForm(form) === form ? form : simplify([form])[0]!, why: 'form' };
  };
  return [...counts]
    .map(([form, count]) => ({ form, count, ...proposalOf(form) }))
    .filter(({ form, standard }) => form !== standard)
    .sort((a, b) => b.count - a.count);
}
