import { z } from 'zod';
import { addressAt, addressOf } from '../../core/text/address';
import type { Place } from '../../core/text/book';
import { halvesOf, type Action, type Patch } from '../../core/edits/edit';
import { certaintyAt, marksAt, offerAt, type Decision } from '../../core/marks/proof';
import { index, place, patch, share } from '../../rpc/schemas';
import type { Touched } from '../document/document';
import { OutOfDate } from '../library/journal';
import { checked } from './checked';
import type { Marking } from './events';
import { cite, openedOf, type Opened } from './opened';
import type { OpenBook } from '../document/open-book';
import type { Connection } from './connection';

/** What a window must show once an edit is on disk. With `opened`, it must read the book anew. */
export interface Outcome {
  readonly markings: readonly Marking[];
  readonly opened: Opened | null;
  /** Where an undo or a redo happened. */
  readonly place: Place | null;
}

const HISTORY_SHOWN = 200;
const TELLS_NOTHING_NEW: readonly Action[] = [
  'accept',
  'acceptSentence',
  'acceptPassage',
  'acceptAbove',
  'underline',
  'comment',
  'emend',
];

/** Makes a change, on the book as it now is if another window got there first. */
function change(
  connection: Connection,
  id: number,
  corrected: boolean,
  make: (open: OpenBook) => { touched?: Touched; address?: number } | undefined,
): Outcome {
  const attempt = (open: OpenBook, reopened: boolean): Outcome => {
    const { touched = [], address } = make(open) ?? {};
    const markings = open.edited(touched, corrected);
    return {
      markings,
      opened: reopened || touched === 'layout' ? openedOf(open) : null,
      place: address === undefined ? null : open.document.placeOf(address),
    };
  };
  try {
    return attempt(connection.book(id), false);
  } catch (error) {
    if (error instanceof OutOfDate) return attempt(connection.open(id), true);
    throw error;
  }
}

export const rule = (connection: Connection, id: number, wanted: Patch): Outcome =>
  change(connection, id, !TELLS_NOTHING_NEW.includes(wanted.action), ({ document }) => ({
    touched: document.rule(wanted),
  }));

export const decidingApi = (connection: Connection) => ({
  rule: checked([index, patch], (id, wanted) => rule(connection, id, wanted)),
  travel: checked([index, z.enum(['undo', 'redo'])], (id, way) =>
    change(connection, id, true, ({ document }) => document.travel(way)),
  ),

  /** Accepts, as unread, every undecided gap that the model is at least this sure of. */
  acceptAbove: checked([index, share], async (id, threshold) => {
    const { document } = await connection.finished(id);
    const empty: Decision = { marks: [], review: 'unread', answered: null };
    const gaps: Patch['gaps'][number][] = [];
    for (const proof of document.proofs)
      for (
        let gap = 0;
        gap <= proof.passage.units.length && proof.passage.kind !== 'heading';
        gap++
      ) {
        const marks = marksAt(proof, gap);
        if (
          proof.decisions.has(gap) ||
          certaintyAt(proof, gap) < threshold ||
          gap + marks.length === 0
        )
          continue;
        // An empty gap's offer is not kept: a long book has millions, and they teach nothing.
        gaps.push(
          ...halvesOf(
            proof.passage,
            gap,
            marks.length > 0 ? { ...empty, marks, answered: offerAt(proof, gap) } : empty,
          ).filter(([, half]) => half),
        );
      }
    return rule(connection, id, { action: 'acceptAbove', gaps });
  }),

  /** The scholar's earlier correction of this kind that made the book divide, or run on, at a gap. */
  divisionAt: checked([index, z.string(), place], (id, kind, { passage, gap }) => {
    const { sheets, ledger } = connection.book(id).document;
    const sheet = sheets[passage];
    if (!sheet) return null;
    const previous = sheets.findLast((other, at) => at < passage && !other.parent);
    const before = gap > 0 ? sheet : sheet.parent ? sheets[sheet.parent.passage] : previous;
    const addresses = [
      addressAt(sheet.file, sheet.starts[gap] ?? 0, true),
      ...(before && !['heading', 'paragraph'].includes(kind)
        ? [addressOf(before, gap || (sheet.parent?.gap ?? before.units.length))]
        : []),
    ];
    return (
      [...ledger.annotations.values()].find(
        (made) => made.kind === kind && addresses.includes(made.from),
      ) ?? null
    );
  }),

  history: checked([index], (id) => {
    const { document } = connection.book(id);
    return document.journal.history(HISTORY_SHOWN).map((entry) => {
      const found = document.placeOf(entry.address);
      return { ...entry, citation: found && cite(document, found) };
    });
  }),
});
