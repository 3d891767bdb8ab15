// What a restore would take out of the library. Models are not among it, since a restore removes none.
import { isDeepStrictEqual } from 'node:util';
import { BookStore, type BookRecord } from './books';
import { hasPreferences, readPreferences } from './preferences';
import { readReferenceSettings } from './references';
import type { Database } from './sqlite';

export interface BookLoss {
  readonly title: string;
  /** Whether the backup lacks the book altogether. */
  readonly whole: boolean;
  /** Whether it is among the library's removed books, from which it could still be put back. */
  readonly removed?: true;
  /** Those that stand and that the backup lacks, and those that were undone and that it has. */
  readonly edits: number;
  /** The backup's title for the book, where that is another. */
  readonly formerTitle?: string;
  /** How many of the house style's terms the backup lacks. */
  readonly terms?: number;
  /** Whether the rest of the house style, or the link to the scans, is another. */
  readonly settings?: true;
}

export type Loss =
  BookLoss | { readonly model: string; readonly labels: number } | { readonly preferences: true };

/** The edit that an upgrade adds is made again whenever the backup's book is upgraded. */
const EDITS =
  "SELECT uid, state = 'done' FROM edits WHERE book = ? AND uid NOT LIKE '% carry' ORDER BY id";

/** Whether each of a book's edits stands, by its id. */
const editsOf = (db: Database, { id }: BookRecord): Map<string, number> =>
  new Map(db.prepare<[number], [string, number]>(EDITS).raw().all(id));

function booksOf(db: Database): BookRecord[] {
  const store = new BookStore(db);
  const ids = store.cards().map(({ id }) => id);
  return ids.sort((a, b) => a - b).map((id) => store.record(id));
}

function changedSince(then: BookRecord, now: BookRecord): Partial<BookLoss> {
  const [kept, terms] = [new Set(then.settings.terms), new Set(now.settings.terms)];
  const lostTerms = [...terms].filter((term) => !kept.has(term)).length;
  const restOf = ({ settings, scans }: BookRecord): object => ({ ...settings, terms: [], scans });
  return {
    ...(then.title !== now.title && { formerTitle: then.title }),
    ...(lostTerms > 0 && { terms: lostTerms }),
    ...(!isDeepStrictEqual(restOf(then), restOf(now)) && { settings: true }),
  };
}

/** A book that was read again or imported shares its id with another, so copies are paired in order. */
function lostBooks(library: Database, backup: Database): BookLoss[] {
  const earlier = booksOf(backup);
  const unpaired = new Set(earlier);
  const losses = booksOf(library).flatMap((now) => {
    const relatives = earlier.filter(({ uid }) => uid === now.uid);
    const then = relatives.find(
      (book) => unpaired.has(book) && book.fingerprint === now.fingerprint,
    );
    if (then) unpaired.delete(then);
    const kept = (then ? [then] : relatives).map((book) => editsOf(backup, book));
    const edits = [...editsOf(library, now)].filter(
      ([uid, stands]) => Boolean(stands) !== kept.some((edits) => edits.get(uid)),
    ).length;
    const changes = then ? changedSince(then, now) : {};
    const isLoss = !then || edits > 0 || Object.keys(changes).length > 0;
    const removed = now.removedAt !== null && { removed: true as const };
    return isLoss ? [{ title: now.title, whole: !then, edits, ...removed, ...changes }] : [];
  });
  return losses.sort((a, b) => Number(!!a.removed) - Number(!!b.removed) || b.edits - a.edits);
}

function lostLabels(library: Database, backup: Database): Loss[] {
  const isKept = backup.prepare('SELECT 1 FROM labels WHERE (model, item, labels) = (?, ?, ?)');
  const rows = library.prepare<[], [string, string, string]>(
    'SELECT model, item, labels FROM labels ORDER BY model',
  );
  const lost = new Map<string, number>();
  for (const row of rows.raw().all())
    if (!isKept.get(...row)) lost.set(row[0], (lost.get(row[0]) ?? 0) + 1);
  return Array.from(lost, ([model, labels]) => ({ model, labels }));
}

/** Both must be of the present format. */
export function lossesBetween(library: Database, backup: Database): Loss[] {
  const losesPreferences =
    hasPreferences(library) &&
    !isDeepStrictEqual(readPreferences(library), readPreferences(backup));
  const references = readReferenceSettings(library);
  const losesReferences =
    references.folders.length + Object.keys(references.choices).length > 0 &&
    !isDeepStrictEqual(references, readReferenceSettings(backup));
  return [
    ...lostBooks(library, backup),
    ...lostLabels(library, backup),
    ...(losesPreferences || losesReferences ? [{ preferences: true } as const] : []),
  ];
}
