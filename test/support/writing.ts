import { buffer } from 'node:stream/consumers';
import { byParagraph } from '../../core/text/book';
import { freshProof } from '../../core/marks/proof';
import { FULL_STYLE } from '../../core/marks/style';
import { written } from '../../engine/pipelines/punctuate';
import { openSource, readBook } from '../../formats/source';
import { PLAIN_LAYOUT } from '../../formats/write/writer';

/** Reads a file, lets `finish` mark each passage's proof, and writes it. */
export async function rewrite(name, content, finish, writing = {}, reading = {}) {
  const files = [openSource(name, Buffer.from(content), reading)];
  const book = readBook(files);
  const paragraphs = byParagraph(
    book.passages,
    book.passages.map((passage, index) => finish(freshProof(index, passage))),
  );
  return buffer(
    written(
      { files, book, paragraphs },
      { to: 'same', style: FULL_STYLE, layout: PLAIN_LAYOUT, ...writing },
    ),
  );
}
