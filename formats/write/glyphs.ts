// The characters that a press cannot set from the text alone.
import { entityOf } from '../../core/text/entities';
import { codePointOf } from '../../core/text/rare';

export interface Glyph {
  /** As the source spells it. An entity goes by its number: KR0751. */
  readonly name: string;
  /** What the text has in its place. */
  readonly printed: string;
  readonly description: string | null;
  /** `missing` has no character, `replaced` is printed in its ordinary form, and `rare` may be in no font. */
  readonly need: 'missing' | 'replaced' | 'rare';
  count: number;
  /** The first few leaves that have it. */
  readonly pages: string[];
}

/** The printer's mark for a character that is yet to be cut. */
const GETA = '〓';
const PAGES_CITED = 6;
const COMPONENT = '(?:&[\\w.+-]+;|[^\\u2ff0-\\u2fff])';
const UNSET = new RegExp(
  `&[A-Za-z][\\w.+-]*\\d;|\\[[^\\][*/@+\\s-]+[*/@+-][^\\]\\s]+\\]|(?:[\\u2ff0-\\u2fff]+${COMPONENT}{1,2})+|[\\p{Co}\\u{20000}-\\u{3ffff}]`,
  'gu',
);

function glyphOf(found: string): Pick<Glyph, 'name' | 'printed' | 'description' | 'need'> {
  if (!found.startsWith('&')) {
    const code = `U+${codePointOf(found)}`;
    const isEncoded = [...found].length === 1;
    const need = isEncoded && !/\p{Co}/u.test(found) ? 'rare' : 'missing';
    return { name: isEncoded ? code : found, printed: found, description: null, need };
  }
  const { exact = null, normal = null, description = null } = entityOf(found) ?? {};
  const need = exact ? 'rare' : normal ? 'replaced' : 'missing';
  return { name: found.slice(1, -1), printed: exact ?? normal ?? GETA, description, need };
}

/** Whether a unit stands for a character that Unicode lacks, or that was lost: a 缺字. */
export const isMissing = (unit: string): boolean =>
  unit === GETA ||
  unit === '\ufffd' ||
  (unit.match(UNSET) ?? []).some((found) => glyphOf(found).need === 'missing');

/** Takes entities out of a book's text as it is written, and lists what is left for the press to do. */
export class Glyphs {
  private readonly found = new Map<string, Glyph>();

  /** `show` may wrap what is printed for an entity. A text with no `page` repeats one that was counted. */
  set(text: string, page?: string | null, show = ({ printed }: Glyph) => printed): string {
    return text.replace(UNSET, (spelling) => {
      const glyph = this.found.get(spelling) ?? { ...glyphOf(spelling), count: 0, pages: [] };
      this.found.set(spelling, glyph);
      if (page !== undefined) glyph.count++;
      if (page && glyph.pages.length < PAGES_CITED && !glyph.pages.includes(page))
        glyph.pages.push(page);
      return spelling.startsWith('&') ? show(glyph) : spelling.replace(/&([\w.+-]+);/g, '$1');
    });
  }

  get all(): Glyph[] {
    return [...this.found.values()];
  }

  /** Those with no character come first. */
  get wanted(): Glyph[] {
    const order = ['missing', 'replaced', 'rare'];
    return this.all
      .filter(({ need, printed }) => need !== 'rare' || printed.length > 1)
      .sort((a, b) => order.indexOf(a.need) - order.indexOf(b.need));
  }
}
