import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { refuse, resolve } from '../../core/merging/deciding';
import { bringsNews } from '../../core/merging/merge';
import { Refusal } from '../../core/messages/refusal';
import { index } from '../../rpc/schemas';
import type { Document } from '../document/document';
import { incomingOf, requireIncoming, type Incoming, type Plan } from '../merging/incoming';
import { bookFor, offerOf, planIn, savingOf, type Offer } from '../merging/offer';
import {
  changeItems,
  changesOf,
  conflictIn,
  conflictItems,
  conflictsIn,
  mergesIn,
  placesOfChanges,
  placesOfConflicts,
} from '../merging/review';
import { checked, upload } from './checked';
import type { Connection } from './connection';

interface Offered {
  readonly token: string;
  readonly book: number;
  readonly incoming: Incoming;
  readonly plan: Plan;
  /** The book and its revision when the plan was made. A restore may give its number to another. */
  readonly uid: string;
  readonly basis: string;
}

const basisOf = ({ record, journal }: Document): string =>
  `${record.fingerprint} ${journal.revision} ${journal.history(1)[0]?.uid}`;

const ids = z.array(index).max(200);

export function mergingApi(connection: Connection, { books } = connection.services) {
  /** A window has one offer at a time. */
  let offered: Offered | undefined;
  const reading = <T>(id: number, read: (document: Document) => T): Promise<T> =>
    connection.inTurn(id, ({ document }) => read(document));

  const offer = (book: number, incoming: Incoming): Promise<Offer & { token: string }> =>
    reading(book, (document) => {
      const [token, plan] = [randomUUID(), planIn(document, incoming)];
      offered = { token, book, incoming, plan, uid: document.record.uid, basis: basisOf(document) };
      return { ...offerOf(document, plan), token };
    });

  return {
    /** What a file would bring to a book. With none named, null unless it is a copy of one. */
    mergeOffer: checked([upload, index.optional()], async (file, book) => {
      if (book !== undefined) return offer(book, await requireIncoming(file));
      try {
        const incoming = await incomingOf(file);
        const isShown = (id: number): boolean => connection.showing(id) !== undefined;
        const found = incoming && bookFor(connection.store, incoming, isShown);
        return incoming && found !== undefined ? await offer(found, incoming) : null;
      } catch (error) {
        // Another work may have the same title, and what cannot be merged may still be opened.
        if (error instanceof Refusal) return null;
        throw error;
      }
    }),
    dropMergeOffer: checked([], () => void (offered = undefined)),

    /** Makes the merge that was offered, into the book as it now is, as one step of undo. */
    merge: checked([z.string()], async (token) => {
      const lapsed = new Refusal('the offer to merge has lapsed; open the file again');
      if (offered?.token !== token) throw lapsed;
      const { book: id, incoming, plan: old, uid, basis } = offered;
      const book = books.get(id);
      await book.apply(() => {
        const { document } = book;
        if (document.record.uid !== uid) throw lapsed;
        const plan = basisOf(document) === basis ? old : planIn(document, incoming);
        return bringsNews(plan) ? savingOf(document, plan) : { action: 'merge' };
      });
      offered = undefined;
    }),

    merges: checked([index], (id) =>
      reading(id, (document) => ({
        conflicts: conflictsIn(document).length,
        merges: mergesIn(document),
      })),
    ),

    conflicts: checked([index], (id) => reading(id, placesOfConflicts)),
    describeConflicts: checked([index, ids], (id, wanted) =>
      reading(id, (document) => conflictItems(document, wanted)),
    ),
    resolveConflict: checked(
      [index, index, z.enum(['ours', 'theirs'])],
      async (id, which, side) => {
        const book = books.get(id);
        await book.apply((state) => resolve(state, conflictIn(book.document, which), side));
      },
    ),

    /** With `all`, those too that only accepted what was shown. */
    mergedChanges: checked([index, z.string(), z.boolean()], (id, merge, all) =>
      reading(id, (document) => placesOfChanges(document, merge, all)),
    ),
    describeChanges: checked([index, z.string(), ids], (id, merge, wanted) =>
      reading(id, (document) => changeItems(document, merge, wanted)),
    ),
    /** Gives the cells of a change what they held before the merge, or again what it brought. */
    refuseChange: checked(
      [index, z.string(), index, z.boolean()],
      async (id, merge, which, refused) => {
        const book = books.get(id);
        await book.apply((state) => {
          const change = changesOf(book.document, merge)[which];
          return refuse(state, (refused ? change?.before : change?.after) ?? new Map());
        });
      },
    ),
  };
}
