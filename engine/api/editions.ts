import { z } from 'zod';
import { transferInto } from '../../core/edits/transfer-into';
import { Refusal } from '../../core/messages/refusal';
import { refuseIfTooLongToEdit } from '../../core/text/work-files';
import { openSource, readBook } from '../../formats/source';
import { index } from '../../rpc/schemas';
import type { Document } from '../document/document';
import { transferredDecisions } from '../pipelines/editions';
import { revise, withRevised, type NewSource } from '../pipelines/revise';
import { readOptions, sourcesOf } from './books';
import { checked, uploads } from './checked';
import type { Connection } from './connection';

/** Every window that shows the old book is told where the work has gone. */
function revised(
  { services: { books } }: Connection,
  id: number,
  sourceFor: (old: Document) => NewSource & { replaced?: readonly string[] },
) {
  const book = books.get(id);
  return book.turns.changing(() => {
    const source = sourceFor(book.document);
    book.document.guard(book.document.state.volumes.final);
    const { document, displaced } = revise(book.document, source);
    book.views.tell({ kind: 'revised', to: books.offer(document) });
    return {
      id: document.id,
      displaced,
      replaced: source.replaced ?? [],
      files: source.files.length,
    };
  });
}

export const editionsApi = (connection: Connection) => ({
  /** Takes another edition's marks for every gap that is not yet confirmed, and says what came of it. */
  transferInto: checked([index, uploads], async (id, files) => {
    const from = { name: files[0]!.name, passages: readBook(sourcesOf(files)).passages };
    const book = connection.services.books.get(id);
    const { marks, kept, untouched, dropped, covers } = await book.apply((state) => {
      const {
        title,
        settings: { existing },
      } = book.document.record;
      const proofs = state.whole();
      const to = { name: title, passages: proofs.map(({ passage }) => passage) };
      const { given, covers } = transferredDecisions(from, to, existing, state.fold);
      return {
        action: 'transfer' as const,
        covers,
        ...transferInto(proofs, given, existing === 'redo'),
      };
    });
    return { marks, kept, untouched, dropped, covers };
  }),

  /** A revised file is read as the book's files are, but for its encoding. */
  updateSource: checked([index, uploads], (id, given) =>
    revised(connection, id, (old) => {
      const files = given.map(({ name, bytes, encoding }) => {
        const { lines, field } = old.files.find((file) => file.name === name) ?? old.files[0]!;
        return openSource(name, bytes, { lines, field, encoding });
      });
      refuseIfTooLongToEdit(files);
      return withRevised(old, files);
    }),
  ),

  /**
   * Reads the same files with what is given changed. `order` lists them by their present places,
   * and `encodings` gives each its own.
   */
  readAgain: checked(
    [
      index,
      readOptions.extend({ encodings: z.array(z.string()).optional() }),
      z.array(index).nullable(),
    ],
    (id, options, chosen) =>
      revised(connection, id, ({ record }) => {
        const files = connection.store.sources(id);
        const order = chosen ?? [...files.keys()];
        if ([...order].sort((a, b) => a - b).join() !== [...files.keys()].join())
          throw new Refusal(
            '{0}: the new order must have each of the book’s files once',
            record.title,
          );
        return {
          files: order.map((at) => {
            const { name, bytes, ...own } = files[at]!;
            const { encoding = options.encodings?.[at] ?? own.encoding, lines = own.lines } =
              options;
            return openSource(name, bytes, { field: own.field, encoding, lines });
          }),
          order: files.map((_, at) => order.indexOf(at)),
        };
      }),
  ),
});
