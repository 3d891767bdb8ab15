import { z } from 'zod';
import type { BookState } from '../../core/edits/book-state';
import { segmentsBetween } from '../../core/edits/runs';
import { subjectOf } from '../../core/edits/selection';
import { doubtsIn, PASSES } from '../../core/review/passes';
import { isRemark } from '../../core/spans/span';
import { addressOf, indexAt, type Address } from '../../core/text/address';
import { resolved } from '../../core/text/entities';
import { address, index, share } from '../../rpc/schemas';
import { precedentFor } from '../document/reasons';
import { checked } from './checked';
import { cite } from './citation';
import type { Connection } from './connection';

/** Each page's label, where it begins, and the first gap on it, in order. */
const pagesOf = ({ blocks }: BookState): { label: string; address: Address; inside: Address }[] =>
  blocks
    .flatMap(({ passages }) => passages)
    .flatMap((passage) =>
      [...passage.gaps].flatMap(([gap, { page }]) => {
        const inside = addressOf(passage, Math.min(gap + 1, passage.units.length));
        return page ? { label: page, address: addressOf(passage, gap), inside } : [];
      }),
    )
    .sort((a, b) => a.address - b.address);

export const readingApi = (connection: Connection) => ({
  openBook: checked([index], (id) => {
    connection.show(id);
    connection.store.noteOpened(id);
  }),
  closeBook: checked([index], (id) => {
    if (connection.showing(id)) connection.closeBook();
    connection.services.references.takeInBooks();
  }),

  /** Says which chunks the window wants. Those that it lacks have been sent when this returns. */
  watch: checked([index, z.array(address)], (id, addresses) => {
    const shown = connection.showing(id);
    shown?.book.watch(shown.watcher, addresses);
  }),
  /** Resolves once the chunk at an address has its suggestions, and the window has been sent them. */
  caughtUp: checked([index, address], async (id, at) => {
    const { book } = connection.showing(id) ?? {};
    if (book) await book.suggestions.reach([book.views.chunkAt(at)]);
  }),
  noteCursor: checked([index, address], (id, at) => connection.store.noteCursor(id, at)),

  /** Only the settings that are named change. */
  configureBook: checked([index, z.record(z.string(), z.unknown())], (id, change) =>
    connection.services.books.get(id).configure(change),
  ),

  outline: checked([index], (id) =>
    connection.inTurn(id, ({ document: { state } }) => {
      const headings = state.blocks.flatMap(({ passages: [main] }) => {
        const { level, units } = main!;
        return level && units.length > 0
          ? { text: units.map(resolved).join(''), level, address: addressOf(main!, 0) }
          : [];
      });
      return { headings, pages: pagesOf(state) };
    }),
  ),

  /**
   * The nearest chunk beyond the one at an address that has a doubt of a pass, round the book and
   * back. Where there is none, the window has been sent every tally by the time this returns.
   */
  chunkWithDoubt: checked(
    [
      index,
      address,
      z.literal([1, -1]),
      z.enum(PASSES),
      z.object({ depth: index, threshold: share }),
    ],
    (id, from, step, pass, bounds) =>
      connection.work((progress) =>
        connection.alongside(id, async (book) => {
          const { chunks } = book.views;
          for (let nth = 1; nth <= chunks.length; nth++) {
            const chunk = chunks.at((indexAt(chunks, from) + step * nth) % chunks.length)!;
            await book.suggestions.reach([book.views.chunkAt(chunk.first)]);
            const hasDoubt = segmentsBetween(book.document.state, book.views.stretchOf(chunk)).some(
              ({ block, cut }) =>
                doubtsIn(block.proofs[cut.passage]!, pass, bounds, cut).length > 0,
            );
            if (hasDoubt) return chunk.first;
            if (nth % 16 === 0) await progress(nth / chunks.length);
          }
          book.tallies.flush();
          return null;
        }),
      ),
  ),

  precedent: checked([index, address], async (id, at) => {
    const { book } = connection.showing(id) ?? {};
    const suggester = await book?.suggestions.suggester();
    const found = suggester && (await precedentFor(book!.document.state, suggester, at));
    return found === undefined ? null : cite(book!.document.state, found);
  }),

  /** Every comment, query and emendation, in order. */
  remarks: checked([index], (id) =>
    connection.inTurn(id, ({ document: { state } }) =>
      state.spans.all.filter(isRemark).flatMap((remark) => {
        const citation =
          remark.kind !== 'underline' && remark.state !== 'rejected' && cite(state, remark.to);
        const shown = state.forms.note(remark);
        return citation ? { ...citation, remark: shown, subject: subjectOf(state, remark) } : [];
      }),
    ),
  ),
});
