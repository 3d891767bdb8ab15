// A book's quotations, with their sources and differences.
import type { Stretch } from '../text/address';
import type { Passage, PassageIndex } from '../text/book';
import type { Fold } from '../text/folding';
import type { Surrounded } from './matching';
import { parallelsIn } from './parallels';
import { quoted, type Quoted } from './quoting';
import type { Shelf } from './shelf';

/** A parallel with its likeliest source. It lies in one passage, and passes over that one's notes. */
export interface Quotation extends Stretch, Quoted {
  readonly passage: PassageIndex;
  /** Whether the text itself names the work. */
  readonly named: boolean;
  /** The other works that have it. */
  readonly others: readonly string[];
}

/** How much of the neighbouring paragraphs a passage is sought with. */
export const CONTEXT = 16;

/** A paragraph runs on from those before it and into those after, as far as a heading. A note stands alone. */
export function surrounded(passages: readonly Passage[], index: PassageIndex): Surrounded {
  const { kind, units } = passages[index]!;
  const beside = (step: 1 | -1): string[] => {
    let found: string[] = [];
    for (let at = index + step; kind === 'paragraph' && found.length < CONTEXT; at += step) {
      const other = passages[at];
      if (!other || other.kind === 'heading') break;
      if (other.kind === 'note') continue;
      found =
        step > 0
          ? [...found, ...other.units.slice(0, CONTEXT)]
          : [...other.units.slice(-CONTEXT), ...found];
    }
    return found;
  };
  return { before: beside(-1), units, after: beside(1) };
}

export function quotationsIn(
  shelf: Shelf,
  passages: readonly Passage[],
  index: PassageIndex,
  fold: Fold,
): Quotation[] {
  const passage = passages[index]!;
  if (passage.kind === 'heading') return [];
  return parallelsIn(shelf, surrounded(passages, index)).map(({ sources, ...parallel }) => ({
    ...parallel,
    ...quoted(shelf, passage, sources[0]!, fold),
    passage: index,
    others: sources.slice(1).map(({ work }) => work.name),
  }));
}
