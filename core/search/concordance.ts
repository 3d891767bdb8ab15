// Finds phrases whatever their marks and spelling. `keys` holds each passage's folded units.
import { assembleWhole } from '../text/assemble';
import type { Passage, Place } from '../text/book';
import { scan } from '../text/pieces';

/** A typed phrase, as a passage with its marks. Undefined if it has no text. */
export const phraseOf = (typed: string): Passage | undefined =>
  assembleWhole([
    {
      source: typed,
      paragraphs: [{ kind: 'paragraph', pieces: scan(typed, { start: 0, end: typed.length }) }],
    },
  ])[0];

/** The gap before each occurrence. No two overlap. */
export function* occurrences(keys: readonly Int32Array[], phrase: Int32Array): Generator<Place> {
  for (const [passage, text] of keys.entries())
    for (let gap = text.indexOf(phrase[0]!); gap >= 0;) {
      const found = phrase.every((key, at) => text[gap + at] === key);
      if (found) yield { passage, gap };
      gap = text.indexOf(phrase[0]!, gap + (found ? phrase.length : 1));
    }
}
