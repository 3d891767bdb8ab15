import type { Book } from '../core/text/book';
import type { Named } from '../engine/pipelines/editions';
import { openSource, readBook, type ReadOptions, type SourceFile } from '../formats/source';
import { readingOf } from './options';
import { readInput } from './terminal';

/** One of the two texts that `transfer` and `compare` take. */
export async function readEdition(
  path: string,
  flags: ReadOptions,
): Promise<Named & { files: SourceFile[]; book: Book }> {
  const files = [openSource(path, await readInput(path, flags.encoding), readingOf(flags))];
  const book = readBook(files);
  return { name: path, files, book, passages: book.passages };
}
