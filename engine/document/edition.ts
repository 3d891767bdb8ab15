import { byParagraph } from '../../core/text/book';
import { written, type Writing } from '../pipelines/punctuate';
import type { Document } from './document';

/** The book as the window shows it. Every sheet should have its suggestions by now. */
export function editionOf(document: Document, writing: Writing): AsyncIterable<Uint8Array> {
  const paragraphs = byParagraph(document.book.passages, document.whole());
  return written(
    { title: document.record.title, files: document.files, book: document.book, paragraphs },
    writing,
  );
}

/** How many emendations, underlines, comments and divisions this way of writing cannot show. */
export const leftOutBy = ({ to }: Pick<Writing, 'to'>, document: Document): number =>
  to === 'same' ? document.ledger.annotations.size : 0;
