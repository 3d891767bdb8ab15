// From the many matches in a passage to the few that an editor would call its parallels.
import type { Stretch } from '../text/address';
import { endOf, matchesWithin, type Match, type Surrounded } from './matching';
import { ageOf, foldedTitle, isNamedIn, namesOf } from './naming';
import { hasBreak, type Shelf, type Work } from './shelf';

/** A stretch of a passage that stands in the references. */
export interface Parallel extends Stretch {
  /** The likeliest source first, and then one match from each other work that has most of it. */
  readonly sources: readonly Match[];
  /** Whether the text itself names the first. */
  readonly named: boolean;
}

const MOST_PLACES = 300;
/** How far before a quotation its source's name may stand. */
const LEAD = 12;
/** What a match's length is multiplied by, to choose among the works that have a stretch. */
const MERIT = { named: 4, preferred: 2.5, early: 2, middle: 1.7, late: 1.4, other: 1 };

/** Dates, numbers and ranks recur between books that owe each other nothing. */
const FORMULAIC =
  /[一二三四五六七八九十百千萬万年月日朔甲乙丙丁戊己庚辛壬癸丑寅卯辰巳午未申酉戌亥卷第州縣县郡府司侍郎尉監监]/;
const INTRODUCES = /[曰云謂谓稱称]/;
/** The fewest telling characters in a match that nothing marks as a quotation, and in one that is. */
const FEWEST = { unmarked: 10, marked: 6 };
/** A short phrase that so many works have, and no classic, belongs to none of them. */
const STOCK = { works: 8, shorterThan: 16 };

const titles = new WeakMap<Work, string>();

/** Two editions of a work may spell its title in two scripts. */
function titleOf(work: Work): string {
  if (!titles.has(work)) titles.set(work, foldedTitle(work.title));
  return titles.get(work)!;
}

const overlap = (a: Stretch, b: Stretch): number => Math.min(a.to, b.to) - Math.max(a.from, b.from);
const lengthOf = ({ from, to }: Stretch): number => to - from;

/** One character beyond the source's own clause agrees by chance, as 也 or 曰 often does. */
function trimmed(shelf: Shelf, match: Match): Match {
  const agreements = [...match.agreements];
  const isClauseEnd = (place: number): boolean => hasBreak(shelf.marksBefore(place));
  const first = agreements[0]!;
  if (lengthOf(first) > 2 && isClauseEnd(first.place + 1) && !isClauseEnd(first.place))
    agreements[0] = { ...first, from: first.from + 1, place: first.place + 1 };
  const last = agreements.at(-1)!;
  if (lengthOf(last) > 2 && isClauseEnd(endOf(last) - 1) && !isClauseEnd(endOf(last)))
    agreements[agreements.length - 1] = { ...last, to: last.to - 1 };
  return { ...match, agreements, from: agreements[0]!.from, to: agreements.at(-1)!.to };
}

function isTelling({ from, to, sources, named }: Parallel, { before, units }: Surrounded): boolean {
  const { size, work } = sources[0]!;
  // What is left of a neighbour's parallel.
  if (to - from < Math.min(units.length, 4)) return false;
  const telling = size - units.slice(from, to).filter((unit) => FORMULAIC.test(unit)).length;
  const isIntroduced = INTRODUCES.test((units[from - 1] ?? before.at(-1) ?? '') + units[from]);
  const isAuthority = named || work.preferred || ageOf(work.title) !== undefined;
  if (!isAuthority && !isIntroduced && size < STOCK.shorterThan && sources.length >= STOCK.works)
    return false;
  return telling >= (isAuthority || isIntroduced ? FEWEST.marked : FEWEST.unmarked);
}

/** In the order of the text. One may lie within another, as a quotation does in a passage that was copied. */
export function parallelsIn(shelf: Shelf, text: Surrounded): Parallel[] {
  const { before, units } = text;
  const isNamed = ({ from, work }: Match, section: string | null): boolean => {
    const lead = [...before, ...units.slice(Math.max(from - LEAD, 0), from)].slice(-LEAD).join('');
    const names = namesOf([work.title, work.name], section);
    // The match may have begun on the 曰 that both texts have.
    return isNamedIn(lead, names) || isNamedIn(lead + units[from], names);
  };
  const ranked = matchesWithin(shelf, text, MOST_PLACES)
    .map((match) => trimmed(shelf, match))
    .map((match) => {
      const section = shelf.sectionAt(match.agreements[0]!.place);
      const named = isNamed(match, section);
      const { preferred, title } = match.work;
      const weight =
        (named ? MERIT.named : 1) *
        (preferred ? MERIT.preferred : 1) *
        MERIT[ageOf(title) ?? 'other'];
      const length = match.agreements.reduce((sum, one) => sum + lengthOf(one), 0);
      // Between equals, the one that has marks to lend and a section to cite.
      const merit = weight * length + Number(match.punctuated) / 2 + Number(section !== null) / 4;
      return { match, named, merit };
    })
    .sort(
      (a, b) => b.merit - a.merit || a.match.agreements[0]!.place - b.match.agreements[0]!.place,
    );

  const parallels: (Parallel & { sources: Match[] })[] = [];
  const covered = new Uint8Array(units.length);
  for (const { match, named } of ranked) {
    const { from, to, work } = match;
    const fresh = covered.subarray(from, to).reduce((sum, taken) => sum + 1 - taken, 0);
    const like = parallels.find(
      (one) => overlap(one, match) >= 0.6 * Math.max(lengthOf(one), lengthOf(match)),
    );
    if (like) {
      const isAnother = (source: Match) => titleOf(source.work) !== titleOf(work);
      if (like.sources.every(isAnother)) like.sources.push(match);
    } else if (2 * fresh > lengthOf(match) || named) {
      parallels.push({ from, to, sources: [match], named });
      covered.fill(1, from, to);
    }
  }
  return parallels
    .filter((parallel) => isTelling(parallel, text))
    .sort((a, b) => a.from - b.from || b.to - a.to);
}
