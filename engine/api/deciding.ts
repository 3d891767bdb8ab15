import { z } from 'zod';
import { acceptAbove } from '../../core/edits/accepting';
import { command, index, share } from '../../rpc/schemas';
import { checked } from './checked';
import { cite } from './citation';
import type { Connection } from './connection';

const HISTORY_SHOWN = 200;

export const decidingApi = (connection: Connection, { books } = connection.services) => ({
  command: checked([index, command, z.string().max(64).nullable()], (id, wanted, token) =>
    books.get(id).command(wanted, token),
  ),
  travel: checked([index, z.enum(['undo', 'redo'])], (id, way) => books.get(id).travel(way)),
  retry: checked([index, z.boolean()], (id, discarding) => books.get(id).retry(discarding)),

  acceptAbove: checked([index, share], (id, threshold) =>
    connection.settled(id, true, (book) => book.apply(acceptAbove(book.document.state, threshold))),
  ),

  history: checked([index], (id) =>
    connection.inTurn(id, ({ document: { journal, state } }) =>
      journal
        .history(HISTORY_SHOWN)
        .map((entry) => ({ ...entry, citation: cite(state, entry.address) })),
    ),
  ),
});
