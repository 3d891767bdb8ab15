import { z } from 'zod';
import { transferInto } from '../../core/editions/transfer-into';
import { Refusal } from '../../core/messages/refusal';
import { openSource, readBook } from '../../formats/source';
import { index } from '../../rpc/schemas';
import type { Document } from '../document/document';
import { transferredDecisions } from '../pipelines/editions';
import { revise, withRevised, type NewSource } from '../pipelines/revise';
import { readOptions, sourcesOf } from './books';
import { checked, uploads } from './checked';
import type { Connection } from './connection';

type Fold = (unit: string) => number;

/** Every window that shows the old book is told where the work has gone. */
const revised = (
  connection: Connection,
  id: number,
  sourceFor: (old: Document, fold: Fold) => NewSource & { replaced?: readonly string[] },
) =>
  connection.inTurn(id, async (book) => {
    const { fold } = (await book.scheduler).suggester.punctuator.vocabulary;
    book.refuseIfUnsaved();
    const source = sourceFor(book.document, fold);
    const { document, homeless } = revise(book.document, source, fold);
    book.views.tell({ kind: 'revised', to: connection.services.books.offer(document) });
    return {
      id: document.id,
      homeless,
      replaced: source.replaced ?? [],
      files: source.files.length,
    };
  });

export const editionsApi = (connection: Connection) => ({
  /** Takes another edition's marks for every gap that is not yet confirmed, and says what came of it. */
  transferInto: checked([index, uploads], (id, files) =>
    connection.inTurn(id, async (book) => {
      const { punctuator } = (await book.scheduler).suggester;
      const { record, state } = book.document;
      const { existing } = record.settings;
      const proofs = state.whole();
      const given = transferredDecisions(
        punctuator,
        { name: files[0]!.name, passages: readBook(sourcesOf(files)).passages },
        { name: record.title, passages: proofs.map(({ passage }) => passage) },
        existing,
      );
      const { gaps, ...summary } = transferInto(proofs, given, existing === 'redo');
      book.apply({ action: 'transfer', gaps });
      return summary;
    }),
  ),

  /** A revised file is read as the book's files are, but for its encoding. */
  updateSource: checked([index, uploads], (id, given) =>
    revised(connection, id, (old, fold) => {
      const files = given.map(({ name, bytes }) => {
        const { lines, field } = old.files.find((file) => file.name === name) ?? old.files[0]!;
        return openSource(name, bytes, { lines, field });
      });
      return withRevised(old, files, fold);
    }),
  ),

  /** Reads the same files with what is given changed. `order` lists them by their present places. */
  readAgain: checked([index, readOptions, z.array(index).nullable()], (id, options, chosen) =>
    revised(connection, id, ({ files, record }) => {
      const order = chosen ?? [...files.keys()];
      if ([...order].sort((a, b) => a - b).join() !== [...files.keys()].join())
        throw new Refusal(
          '{0}: the new order must have each of the book’s files once',
          record.title,
        );
      return {
        files: order.map((at) => {
          const { name, bytes, ...own } = files[at]!;
          const { encoding = own.encoding, lines = own.lines } = options;
          // A book is brought to the present readers when it is read again, but not when reordered.
          const kept = order.some((was, now) => was !== now) ? own : { field: own.field };
          return openSource(name, bytes, { ...kept, encoding, lines });
        }),
        order: files.map((_, at) => order.indexOf(at)),
      };
    }),
  ),
});
