import { byParagraph } from '../../core/text/book';
import { written, type Writing } from '../pipelines/punctuate';
import type { Desk } from './document';

/** The book as the window shows it. Every sheet should have its suggestions by now. */
export function editionOf(desk: Desk, writing: Writing): AsyncIterable<Uint8Array> {
  const paragraphs = byParagraph(desk.book.passages, desk.whole());
  return written(
    { title: desk.record.title, files: desk.files, book: desk.book, paragraphs },
    writing,
  );
}

/** How many emendations, underlines, comments and divisions this way of writing cannot show. */
export const leftOutBy = ({ to }: Pick<Writing, 'to'>, desk: Desk): number =>
  to === 'same' ? desk.ledger.annotations.size : 0;
