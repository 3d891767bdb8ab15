// What regularising would change in a book, for the scholar to review character by character.
import { UNEDITED, type Editorial } from '../editions/editorial';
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
  readonly why: 'form' | 'entity' | 'simplified' | 'own' | 'earlier';
  /** Whether it is ticked to begin with: as it stands in the book, or else if the tables are sure of it. */
  readonly chosen: boolean;
}

/** The commonest first. The scholar's pairs, and earlier choices, serve where the tables are silent. */
export function proposalsFor(
  passages: readonly Passage[],
  wanted: Standard,
  { pairs, regularised }: Editorial = UNEDITED,
): Proposal[] {
  const [own, earlier] = [new Map(pairs), new Map(regularised)];
  const counts = new Map<string, number>();
  for (const { units } of passages)
    for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  const traditional = languageOf(passages) === 'zh-Hant';
  const shaped = wanted === 'taiwan' ? taiwanForm : mainlandForm;
  const proposalOf = (form: string): Pick<Proposal, 'standard' | 'why'> => {
    if (entityOf(form)) return { standard: shaped(form), why: 'entity' };
    if (traditional && isSimplified(form))
      return {
        standard: shaped(standardOf(form)),
        why: mainlandForm(standardOf(form)) === form ? 'form' : 'simplified',
      };
    if (traditional) return { standard: shaped(form), why: 'form' };
    // The tables' standard shapes are traditional, so in a simplified book they are simplified.
    return { standard: taiwanForm(form) === form ? form : simplify([form])[0]!, why: 'form' };
  };
  return [...counts]
    .flatMap(([form, count]) => {
      const offers = [
        proposalOf(form),
        { standard: own.get(form) ?? form, why: 'own' as const },
        { standard: earlier.get(form) ?? form, why: 'earlier' as const },
      ];
      const offer = offers.find(({ standard }) => standard !== form);
      const chosen =
        earlier.size > 0 ? earlier.has(form) : offer?.why === 'form' || offer?.why === 'entity';
      return offer ? { form, count, ...offer, chosen } : [];
    })
    .sort((a, b) => b.count - a.count);
}
