import { setImmediate } from 'node:timers/promises';
import { confirmedLesson, type Taught } from '../../../core/learning/lessons';
import type { Vocabulary } from '../../../core/model/vocabulary';
import { Document } from '../../document/document';
import { BookStore } from '../../library/books';
import type { Database } from '../../library/database';

export const decidedBooks = (db: Database): number[] =>
  new BookStore(db)
    .cards()
    .flatMap(({ id, removedAt, decided }) => (removedAt || !decided ? [] : id));

/** What was confirmed in each of these books that has any. The oldest is first, so the same books give the same folds. */
export async function libraryLessons(
  db: Database,
  books: readonly number[],
  vocabulary: Vocabulary,
): Promise<(Taught & { id: number })[]> {
  const taught = [];
  for (const id of [...new Set(books)].sort((a, b) => a - b)) {
    const { record, state } = new Document(db, id);
    const lessons = state.whole().flatMap((proof) => confirmedLesson(vocabulary, proof) ?? []);
    if (lessons.length > 0) taught.push({ id, title: record.title, lessons });
    await setImmediate();
  }
  return taught;
}
