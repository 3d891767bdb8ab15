// The index of names. A press sets the pages anew, so it cites paragraphs, which are numbered for it.
import { Fold } from '../../core/text/folding';
import { bySpelling } from '../../core/text/spellings';
import { levelOf, type PrintedParagraph, type Role } from './volumes';
import { languageIn, type Edition } from './writer';

export interface NameIndex {
  /** By strokes in traditional script, and by pinyin in simplified. */
  readonly entries: readonly {
    /** The entry goes by the first. */
    readonly spellings: readonly string[];
    readonly paragraphs: readonly number[];
  }[];
  /** For each spelling, the one that its entry goes by. */
  readonly headwords: ReadonlyMap<string, string>;
  /** They run through the whole book. */
  readonly numbers: ReadonlyMap<PrintedParagraph, number>;
}

const NUMBERED: readonly Role[] = ['body', 'verse', 'ci'];

/**
 * Of the names that have a 專名線, or null if none has. A heading and a byline are cited by the
 * paragraph below them, and a note by the one above.
 */
export function nameIndexOf(
  blocks: readonly PrintedParagraph[],
  edition: Edition,
): NameIndex | null {
  const numbers = new Map<PrintedParagraph, number>();
  let isAbove = true;
  const places = blocks.flatMap((block) => {
    const { role, names } = block;
    if (NUMBERED.includes(role)) numbers.set(block, numbers.size + 1);
    if (role !== 'commentary') isAbove = levelOf(role) > 0 || role === 'byline';
    const paragraph = numbers.size + Number(isAbove);
    return Array.from(names?.values() ?? [], (text) => ({ text, paragraph }));
  });
  if (places.length === 0) return null;

  const collation = languageIn(edition) === 'zh-Hans' ? 'pinyin' : 'stroke';
  const { compare } = new Intl.Collator(`zh-u-co-${collation}`);
  const entries = bySpelling(places, new Fold(edition.pairs))
    .map(({ spellings, places }) => ({
      spellings,
      paragraphs: [...new Set(places.map(({ paragraph }) => Math.min(paragraph, numbers.size)))],
    }))
    .sort((a, b) => compare(a.spellings[0]!, b.spellings[0]!));
  const headwords = new Map(
    entries.flatMap(({ spellings }) => spellings.map((text) => [text, spellings[0]!] as const)),
  );
  return { entries, headwords, numbers };
}
