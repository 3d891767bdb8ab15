import { z } from 'zod';
import { acceptAbove } from '../../core/edits/accepting';
import { NOWHERE } from '../../core/edits/edit';
import { command, index, share } from '../../rpc/schemas';
import { checked } from './checked';
import { cite } from './citation';
import type { Connection } from './connection';

const HISTORY_SHOWN = 200;

export const decidingApi = (connection: Connection, { books } = connection.services) => ({
  command: checked([index, command, z.string().max(64).nullable()], (id, wanted, token) =>
    books.get(id).turns.send({ command: wanted, token }),
  ),
  travel: checked([index, z.enum(['undo', 'redo'])], (id, way) => books.get(id).travel(way)),
  retry: checked([index, z.boolean()], (id, discarding) =>
    books.get(id).turns.retry({ discarding }),
  ),

  acceptAbove: checked([index, share], (id, threshold) =>
    connection.settled(
      id,
      true,
      async (book) => void (await book.apply((state) => acceptAbove(state, threshold))),
    ),
  ),

  /** A merge goes by the author of the file that was merged. */
  history: checked([index], (id) =>
    connection.inTurn(id, ({ document: { journal, state } }) => {
      const intakes = new Map(
        journal.exchanges.standing().map((one) => [one.id, one.exchange.intake]),
      );
      return journal.history(HISTORY_SHOWN).map((entry) => ({
        ...entry,
        author: intakes.get(entry.id)?.sender ?? entry.author,
        citation: entry.address === NOWHERE ? null : cite(state, state.nearest(entry.address)),
      }));
    }),
  ),
});
