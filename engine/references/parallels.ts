import { quotationsIn, type Quotation } from '../../core/references/report';
import type { Passage } from '../../core/text/book';
import { TABLES_ALONE } from '../../core/text/folding';
import { unwatched, type Progress } from '../progress';
import type { References, Serving } from './references';

/** So many passages are sought at once, between two reports of progress. */
const AT_ONCE = 50;

/** Every parallel of a book, passage by passage. */
export async function quotationsOf(
  references: References,
  serving: Serving,
  passages: readonly Passage[],
  progress: Progress = unwatched,
  fold = TABLES_ALONE,
): Promise<Quotation[]> {
  const all: Quotation[][] = [];
  for (let first = 0; first < passages.length; first += AT_ONCE) {
    references.consult(serving, (shelf) => {
      for (let index = first; index < Math.min(first + AT_ONCE, passages.length); index++)
        all.push(quotationsIn(shelf, passages, index, fold));
    });
    await progress(all.length / passages.length);
  }
  return all.flat();
}
