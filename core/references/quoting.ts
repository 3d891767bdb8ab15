// A match as a reader is shown it: its source, its words there, and where they differ from the text's.
import { baseText, collate } from '../editions/collate';
import type { Variant } from '../editions/variant';
import { sliced } from '../structure/cutting';
import type { Passage } from '../text/book';
import type { Fold } from '../text/folding';
import { isSimplified, simplifiedForm, standardOf } from '../text/forms';
import { unitsOf } from '../text/units';
import { endOf, type Match } from './matching';
import { PARAGRAPH_END, stopIn, textBetween, type Shelf } from './shelf';

export interface Quoted {
  readonly work: string;
  readonly section: string | null;
  /** With its marks, and with the stop that ends it. */
  readonly text: string;
  /** `start` and `end` are gaps of the passage. Differences of script and form are left out. */
  readonly variants: readonly Variant[];
}

/** As a 校勘記 cites it: 《論語·學而》, or 《史記》卷四十. */
export function citationOf({ work, section }: Pick<Quoted, 'work' | 'section'>): string {
  if (!section) return `《${work}》`;
  return section.startsWith('卷') ? `《${work}》${section}` : `《${work}·${section}》`;
}

/** Circles part stanzas and glosses, and are no words. */
const DIVIDERS = /^[○◎●]+$/;
/** Woodblocks have a few simplified forms too. Simplified text has about one in five. */
const SIMPLIFIED_SHARE = 0.06;

/** Collation sees the units alone, as one paragraph. */
const plain = (like: Passage, units: readonly string[]): Passage => ({
  ...like,
  ...{ kind: 'paragraph', parent: null, page: null, units, gaps: new Map() },
});

/** A title at either end keeps both its brackets, and the last clause its stop. */
function withEnds(text: string, opening: string, closing: string): string {
  const opener = opening.endsWith('《') && /^[^《]*》/.test(text) ? '《' : '';
  const closer = closing.startsWith('》') && /《[^》]*$/.test(text) ? '》' : '';
  return opener + text + closer + stopIn(closing);
}

/** A reading may be adopted, so it is spelt in the quoting passage's script where that is plain. */
function inScriptOf({ units }: Passage, reading: string): string {
  const theirs = unitsOf(reading);
  const isSimple = units.filter(isSimplified).length > SIMPLIFIED_SHARE * units.length;
  if (isSimple) return theirs.map((unit) => simplifiedForm(unit) ?? unit).join('');
  return theirs.map((unit) => (isSimplified(unit) ? standardOf(unit) : unit)).join('');
}

export function quoted(shelf: Shelf, passage: Passage, match: Match, fold: Fold): Quoted {
  const [first, last] = [match.agreements[0]!.place, endOf(match.agreements.at(-1)!)];
  const ours = sliced(passage, match.from, match.to);
  const theirs = Array.from({ length: last - first }, (_, nth) => shelf.unitAt(first + nth));
  const { variants } = collate(baseText([plain(ours, ours.units)], fold), [plain(ours, theirs)]);
  const [closing = ''] = shelf.marksBefore(last).split(PARAGRAPH_END);
  const spelt = (words: string): string => fold.keysOf(unitsOf(words)).join();
  return {
    work: match.work.name,
    section: shelf.sectionAt(first),
    text: withEnds(textBetween(shelf, first, last), shelf.marksBefore(first), closing),
    variants: variants
      .filter(({ base, reading }) => spelt(base) !== spelt(reading))
      .filter(({ kind, base, reading }) => kind !== 'form' && !DIVIDERS.test(base + reading))
      .map((variant) => ({
        ...variant,
        ...{ start: variant.start + match.from, end: variant.end + match.from },
        reading: inScriptOf(passage, variant.reading),
        note: passage.kind === 'note',
      })),
  };
}
