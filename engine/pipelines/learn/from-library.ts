import { confirmedLesson } from '../../../core/learning/lessons';
import type { Lesson } from '../../../core/model/book-counts';
import type { Vocabulary } from '../../../core/model/vocabulary';
import { Document } from '../../document/document';
import type { Database } from '../../library/database';

/** What was confirmed in these books, and the titles of those that had any. */
export function libraryLessons(
  db: Database,
  books: readonly number[],
  vocabulary: Vocabulary,
): { lessons: Lesson[]; from: string[] } {
  const each = books.map((id) => {
    const document = new Document(db, id);
    return {
      title: document.record.title,
      lessons: document.state.whole().flatMap((proof) => confirmedLesson(vocabulary, proof) ?? []),
    };
  });
  return {
    lessons: each.flatMap(({ lessons }) => lessons),
    from: each.filter(({ lessons }) => lessons.length > 0).map(({ title }) => title),
  };
}
