import { setImmediate } from 'node:timers/promises';
import { confirmedLesson, type Taught } from '../../../core/learning/lessons';
import type { Proof } from '../../../core/marks/proof';
import type { Vocabulary } from '../../../core/model/vocabulary';
import type { AuthorId } from '../../../core/spans/span';
import { addressOf } from '../../../core/text/address';
import { Document } from '../../document/document';
import { BookStore } from '../../library/books';
import type { Database } from '../../library/database';
import { decidersIn } from '../../library/deciders';

export const decidedBooks = (db: Database): number[] =>
  new BookStore(db)
    .cards()
    .flatMap(({ id, removedAt, decided }) => (removedAt || !decided ? [] : id));

function decidedBy(
  authors: readonly (AuthorId | null | undefined)[],
  proofs: readonly Proof[],
  deciders: ReturnType<typeof decidersIn>,
): Proof[] {
  return proofs.map((proof) => {
    const isTheirs = ([gap]: [number, unknown]): boolean =>
      authors.includes(deciders.get(addressOf(proof.passage, gap)));
    return { ...proof, decisions: new Map([...proof.decisions].filter(isTheirs)) };
  });
}

/**
 * What was confirmed in each of these books that has any, by anyone or by some `authors`. The oldest
 * book is first, so the same books give the same folds.
 */
export async function libraryLessons(
  db: Database,
  books: readonly number[],
  vocabulary: Vocabulary,
  authors?: readonly AuthorId[],
): Promise<(Taught & { id: number })[]> {
  const taught = [];
  for (const id of [...new Set(books)].sort((a, b) => a - b)) {
    const { record, state } = new Document(db, id);
    const proofs = authors ? decidedBy(authors, state.whole(), decidersIn(db, id)) : state.whole();
    const lessons = proofs.flatMap((proof) => confirmedLesson(vocabulary, proof) ?? []);
    if (lessons.length > 0) taught.push({ id, title: record.title, lessons });
    await setImmediate();
  }
  return taught;
}
