import { z } from 'zod';
import { phrase } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import { noticeOf } from '../../core/text/set-aside';
import { address, index, style } from '../../rpc/schemas';
import { extensionOf, TARGETS, type Target } from '../../formats/targets';
import type { OpenBook } from '../document/open-book';
import { decisionsOf, goldOf, namedPassagesOf } from '../document/training-data';
import { leftOutBy, workIn } from '../jobs/exporting';
import { filesIn, rangeOver, stemOf } from '../jobs/range';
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
  comments: z.boolean().optional(),
  nameIndex: z.boolean().optional(),
});
const volumes = z.object({ from: address, to: address }).refine(({ from, to }) => from <= to);
const period = z.object({ since: z.iso.date().optional(), until: z.iso.date().optional() });

/** An export holds what is saved. It tries the edits that wait, and says so if any still do. */
async function saveFirst(connection: Connection, { turns, document }: OpenBook): Promise<void> {
  await turns.retry({ discarding: false });
  if (!turns.unsaved) return;
  const message = phrase(
    '{0}: the export lacks {1} edits that are not saved',
    document.record.title,
    turns.unsaved.count,
  );
  connection.tell({ kind: 'problem', message });
}

export const exportingApi = (connection: Connection) => ({
  /** What the book has that an export may hold, and what each format would leave out of it. */
  exportable: checked([index], (id) =>
    connection.inTurn(id, ({ document: { state } }) => ({
      ...workIn(state),
      leftOut: Object.fromEntries(TARGETS.map((to) => [to, leftOutBy(to, state)])),
    })),
  ),

  /** Without `suggestions`, it has the source's marks and the scholar's alone. With a stretch, it has the 卷 that hold it. */
  exportText: checked(
    [index, z.enum([...TARGETS, 'pdf']), style, layout, z.boolean().optional(), volumes.nullish()],
    (id, target, chosen, laidOut, suggestions = true, within) =>
      connection.work((progress, signal) =>
        connection.alongside(id, async (book) => {
          const { desktop, jobs } = connection.services;
          if (target === 'pdf' && !desktop)
            throw new Refusal(
              'PDF needs the desktop app; export HTML and print it from the browser',
            );
          await saveFirst(connection, book);
          const to: Target = target === 'pdf' ? 'html' : target;
          const { state, files } = book.document;
          const range = within ? rangeOver(state, within) : undefined;
          const order = { writing: { to, style: chosen, layout: laidOut }, suggestions, range };
          const bytes = await jobs.run({ name: 'export', id, order }, { progress, signal });
          const { title, setAside } = connection.store.record(id);
          const file =
            target === 'pdf'
              ? download(`${stemOf(title, range)}.pdf`, await desktop!.printToPdf(bytes))
              : download(stemOf(title, range) + extensionOf(filesIn(files, range), target), bytes);
          return { ...file, setAside: to === 'same' ? null : noticeOf(setAside) };
        }),
      ),
  ),

  exportData: checked(
    [index, z.enum(['decisions', 'gold', 'labels', 'names', 'book']), period],
    (id, what, days) =>
      connection.alongside(id, async (book) => {
        await saveFirst(connection, book);
        const { document } = book;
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
