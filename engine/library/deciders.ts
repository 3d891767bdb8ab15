import type { Decision } from '../../core/marks/proof';
import type { AuthorId } from '../../core/spans/span';
import type { Address } from '../../core/text/address';
import { stopOf } from '../../core/text/marks';
import type { Database } from './database';

const CONFIRMATIONS = `SELECT gap_changes.address, before, after, coalesce(after ->> 'author', edits.author)
  FROM edits JOIN gap_changes ON edit = id
  WHERE book = ? AND state = 'done' AND after ->> 'review' = 'confirmed' ORDER BY id`;

const confirmedStop = (json: string | null): string | undefined => {
  const decision = JSON.parse(json ?? 'null') as Decision | null;
  return decision?.review === 'confirmed' ? (stopOf(decision.marks) ?? '') : undefined;
};

/** Who confirmed the stop at each address. Whoever later adds a quote there does not take it over. */
export function decidersIn(db: Database, book: number): Map<Address, AuthorId | null> {
  const deciders = new Map<Address, AuthorId | null>();
  const rows = db.prepare<[number], [Address, string | null, string, AuthorId | null]>(
    CONFIRMATIONS,
  );
  for (const [address, before, after, author] of rows.raw().iterate(book))
    if (confirmedStop(before) !== confirmedStop(after)) deciders.set(address, author);
  return deciders;
}
