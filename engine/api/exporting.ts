import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { Refusal } from '../../core/messages/refusal';
import { index, style } from '../../rpc/schemas';
import { extensionOf, TARGETS } from '../../formats/targets';
import { editionOf, leftOutBy } from '../document/edition';
import { decisionsOf, goldOf, namedPassagesOf } from '../document/training-data';
import { BOOK_EXTENSION, exportBookFile } from '../library/book-file';
import { checked, download } from './checked';
import type { Connection } from './connection';

export const layout = z.object({
  vertical: z.boolean(),
  collation: z.enum(['footnotes', 'endnotes']),
  commentary: z.enum(['inline', 'after']).optional(),
  emendations: z.enum(['shown', 'made']).optional(),
  leaves: z.boolean().optional(),
  simplified: z.boolean().optional(),
  names: z.boolean().optional(),
  titleLines: z.boolean().optional(),
});
const period = z.object({ since: z.iso.date().optional(), until: z.iso.date().optional() });

export const exportingApi = (connection: Connection) => ({
  /** Without `suggestions`, it has the source's marks and the scholar's alone. */
  exportText: checked(
    [index, z.enum([...TARGETS, 'pdf']), style, layout, z.boolean().optional()],
    (id, target, chosen, laidOut, suggestions = true) =>
      connection.work((progress, signal) =>
        connection.inTurn(id, async (book) => {
          const { desktop } = connection.services;
          if (target === 'pdf' && !desktop)
            throw new Refusal(
              'PDF needs the desktop app; export HTML and print it from the browser',
            );
          if (suggestions) await book.settle(true, progress);
          const { document } = book;
          const writing = {
            to: target === 'pdf' ? 'html' : target,
            style: chosen,
            layout: laidOut,
          } as const;
          const bytes = await buffer(
            Readable.from(editionOf(document, writing, suggestions), { signal }),
          );
          const { title } = connection.store.record(id);
          const file =
            target === 'pdf'
              ? download(`${title}.pdf`, await desktop!.printToPdf(bytes))
              : download(title + extensionOf(document.files, target), bytes);
          return { ...file, leftOut: leftOutBy(target, document) };
        }),
      ),
  ),

  exportData: checked(
    [index, z.enum(['decisions', 'gold', 'labels', 'names', 'book']), period],
    (id, what, days) =>
      connection.inTurn(id, ({ document }) => {
        const { title } = connection.store.record(id);
        if (what === 'book')
          return download(title + BOOK_EXTENSION, exportBookFile(document.db, id));
        if (what === 'decisions')
          return download(
            `${title}.decisions.jsonl`,
            [...decisionsOf(document, days, 'jsonl')].join(''),
          );
        if (what === 'names')
          return download(`${title}.names.jsonl`, namedPassagesOf(document, days));
        return what === 'gold'
          ? download(`${title}.gold.jsonl`, goldOf(document, days, 'jsonl'))
          : download(`${title}.gold.txt`, goldOf(document, days, 'txt'));
      }),
  ),
});
