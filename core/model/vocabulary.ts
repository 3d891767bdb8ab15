import type { Passage } from '../text/book';
import { resolved } from '../text/entities';
import { characterFor } from '../text/radicals';

const [UNKNOWN, PARAGRAPH, NOTE, FIRST_CHARACTER] = [1, 2, 3, 4];
const LOST = '□';

/** A model's own id for each character, under which it learned every spelling of it. */
export class Vocabulary {
  private readonly ids = new Uint16Array(0x110000).fill(UNKNOWN);

  /** `lines` has a line for each id, listing its spellings. */
  constructor(lines: string) {
    let id = FIRST_CHARACTER;
    for (const character of lines)
      if (character === '\n') id++;
      else this.ids[character.codePointAt(0)!] = id;
  }

  idOf(spelling: string): number {
    const unit = spelling[0] === '&' ? resolved(spelling) : characterFor(spelling);
    const code = unit.codePointAt(0)!;
    // The corpus prints □ where a source has an entity, a description or a private-use character.
    const unencoded =
      (unit.length > 1 && (code === 0x26 || code === 0x5b || (code >= 0x2ff0 && code <= 0x2fff))) ||
      (code >= 0xe000 && code <= 0xf8ff) ||
      code >= 0xf0000;
    return this.ids[unencoded ? LOST.codePointAt(0)! : code]!;
  }

  /** The passage between its two bounds. The gap after token `g` is the passage's gap `g`. */
  tokensOf({ kind, units }: Pick<Passage, 'kind' | 'units'>): Int32Array {
    const tokens = new Int32Array(units.length + 2);
    tokens[0] = kind === 'note' ? NOTE : PARAGRAPH;
    units.forEach((unit, at) => (tokens[at + 1] = this.idOf(unit)));
    tokens[units.length + 1] = PARAGRAPH;
    return tokens;
  }
}
