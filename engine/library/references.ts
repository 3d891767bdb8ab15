// What the scholar has said about references. It is in the library, and so in the backups; the index is not.
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { sha256 } from '../files';
import { BOOK_PREFIX, workOf, type Own } from '../references/own';
import type { Database } from './database';

export const workChoice = z.object({
  name: z.string().trim().min(1).max(30).optional(),
  preferred: z.boolean().optional(),
  removed: z.boolean().optional(),
});

const referenceSettings = z.object({
  folders: z.array(z.string()).default([]),
  /** By each work's title. */
  choices: z.record(z.string(), workChoice).default({}),
});
export type ReferenceSettings = z.infer<typeof referenceSettings>;

export const indexBeside = (library: string): string => join(dirname(library), 'references.sqlite');

export const readReferenceSettings = (db: Database): ReferenceSettings =>
  referenceSettings.parse(
    JSON.parse(
      db.prepare<[], string>('SELECT value FROM reference_settings').pluck().get() ?? '{}',
    ),
  );

export function writeReferenceSettings(db: Database, settings: ReferenceSettings): void {
  db.prepare('INSERT OR REPLACE INTO reference_settings VALUES (1, ?)').run(
    JSON.stringify(settings),
  );
}

/** A book of the library whose confirmed text serves the others. */
export interface LendingBook {
  readonly id: number;
  /** Its name among the index's files. */
  readonly path: string;
  /** It changes with each edit. */
  readonly stamp: string;
}

const PATH = `'${BOOK_PREFIX}' || id || ':' || uid`;

/** A book of an earlier release lends once it has been opened, since reading it would upgrade it. */
export const lendingBooks = (db: Database): LendingBook[] =>
  db
    .prepare<[], LendingBook>(
      `SELECT id, ${PATH} AS path, revision || ' ' || decided || ' ' || title AS stamp FROM books
       WHERE removed_at IS NULL AND decided > 0 AND EXISTS (SELECT 1 FROM texts WHERE book = id)
       ORDER BY id`,
    )
    .all();

/** What never serves a book: its files, its title, its copies, and the books that were removed. */
export function ownOfBook(db: Database, id: number): Own {
  const files = db
    .prepare<[number], { name: string; bytes: Buffer }>(
      'SELECT name, bytes FROM files WHERE book = ?',
    )
    .all(id);
  const title = db.prepare<[number], string>('SELECT title FROM books WHERE id = ?').pluck();
  const copies = db
    .prepare<{ id: number }, string>(
      `SELECT ${PATH} FROM books WHERE removed_at IS NOT NULL
       OR uid = (SELECT uid FROM books WHERE id = :id)
       OR fingerprint = (SELECT fingerprint FROM books WHERE id = :id)`,
    )
    .pluck();
  return {
    titles: [...title.all(id), ...new Set(files.map(({ name }) => workOf(name, null).work))],
    hashes: files.map(({ bytes }) => sha256(bytes)),
    paths: copies.all({ id }),
  };
}
