// What regularising would change in a book, for the scholar to review character by character.
import { isEmendation, type Span } from '../spans/span';
import type { Passage } from '../text/book';
import { entityOf } from '../text/entities';
import { isSimplified, mainlandForm, standardOf, taiwanForm, type Standard } from '../text/forms';
import { languageOf } from '../text/script';
import { unitsOf } from '../text/units';
import { UNEDITED, type Editorial } from './editorial';

export interface Proposal {
  readonly form: string;
  readonly standard: string;
  readonly count: number;
  /** `simplified` is a short form in a traditional book, such as 无, which may be the author's own. */
  readonly why: 'form' | 'entity' | 'simplified' | 'own' | 'earlier';
  /** Whether it is ticked to begin with: as it stands in the book, or else if the tables are sure of it. */
  readonly chosen: boolean;
}

type Offer = Pick<Proposal, 'standard' | 'why'>;

/** Writes a traditional form in the book's own script. */
type InScript = (form: string) => string;

const shapeIn = (standard: Standard) => (standard === 'taiwan' ? taiwanForm : mainlandForm);
const isSure = ({ why }: Offer): boolean => why === 'form' || why === 'entity';

/** `simplify` is given for a book in simplified script, since the tables' shapes are traditional. */
function offerFor(form: string, wanted: Standard, simplify?: InScript): Offer {
  const shaped = shapeIn(wanted);
  if (entityOf(form)) return { standard: shaped(form), why: 'entity' };
  if (simplify) return { standard: taiwanForm(form) === form ? form : simplify(form), why: 'form' };
  if (!isSimplified(form)) return { standard: shaped(form), why: 'form' };
  const why = mainlandForm(standardOf(form)) === form ? 'form' : 'simplified';
  return { standard: shaped(standardOf(form)), why };
}

/**
 * For the base text and the emendations' readings, the commonest first. The scholar's pairs, and
 * earlier choices, serve where the tables are silent.
 */
export function proposalsFor(
  passages: readonly Passage[],
  wanted: Standard,
  simplify: InScript,
  { pairs, regularised, standard: was = 'taiwan' }: Editorial = UNEDITED,
  spans: readonly Span[] = [],
): Proposal[] {
  const [own, earlier] = [new Map(pairs), new Map(regularised)];
  const readings = spans.filter(isEmendation).map(({ reading }) => ({ units: unitsOf(reading) }));
  const counts = new Map<string, number>();
  for (const { units } of [...passages, ...readings])
    for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  const inScript = languageOf(passages) === 'zh-Hans' ? simplify : undefined;
  const reshaped = (unit: string): string => {
    const offer = offerFor(unit, wanted, inScript);
    return isSure(offer) ? offer.standard : unit;
  };
  return [...counts]
    .flatMap(([form, count]) => {
      const offers: Offer[] = [
        offerFor(form, wanted, inScript),
        { standard: reshaped(own.get(form) ?? form), why: 'own' },
        { standard: reshaped(earlier.get(form) ?? form), why: 'earlier' },
      ];
      const offer = offers.find(({ standard }) => standard !== form);
      const wasDeclined = earlier.size > 0 && offerFor(form, was, inScript).standard !== form;
      return offer
        ? { form, count, ...offer, chosen: earlier.has(form) || (isSure(offer) && !wasDeclined) }
        : [];
    })
    .sort((a, b) => b.count - a.count);
}

/** A regularised book takes in the forms that these readings are the first to bring into it. */
export function withFormsOf(
  readings: readonly string[],
  editorial: Editorial,
  passages: readonly Passage[],
): Editorial {
  const { regularised, standard: wanted } = editorial;
  if (!wanted || regularised.length === 0 || languageOf(passages) === 'zh-Hans') return editorial;
  const added = [...new Set(readings.flatMap(unitsOf))].flatMap((form) => {
    const offer = offerFor(form, wanted);
    const isNew =
      offer.standard !== form &&
      isSure(offer) &&
      !regularised.some(([known]) => known === form) &&
      !passages.some(({ units }) => units.includes(form));
    return isNew ? [[form, offer.standard] as const] : [];
  });
  return { ...editorial, regularised: [...regularised, ...added] };
}
