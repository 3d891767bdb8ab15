import { randomUUID } from 'node:crypto';
import type { Displaced } from '../../core/edits/mapping';
import type { Address } from '../../core/text/address';
import type { SetAside } from '../../core/text/set-aside';
import type { DecidedCounts } from '../../core/marks/tally';
import { Refusal } from '../../core/messages/refusal';
import { bookSettings, type BookSettings } from '../../rpc/schemas';
import { openSource, type SourceFile } from '../../formats/source';
import { sha256 } from '../files';
import { ifPossible, type Database } from './database';

export interface BookCard {
  readonly id: number;
  readonly title: string;
  readonly characters: number;
  readonly decided: number;
  /** It came as a book file, and may be a colleague's. */
  readonly imported: 0 | 1;
  readonly openedAt: string;
  readonly removedAt: string | null;
}

export interface BookRecord extends BookCard {
  /** The same in every library that has a copy of the book. */
  readonly uid: string;
  /** Of its files' bytes. */
  readonly fingerprint: string;
  readonly settings: BookSettings;
  readonly displaced: readonly Displaced[];
  readonly setAside: SetAside;
  readonly scans: string | null;
  readonly cursor: Address | null;
  readonly revision: number;
}

/** How one of a book's files was read. */
export type FileRecord = Pick<SourceFile, 'name' | 'format' | 'encoding' | 'lines' | 'field'>;

export interface NewBook {
  readonly title: string;
  readonly files: readonly SourceFile[];
  readonly settings: BookSettings;
  /** Given for a copy of a book, or a revision. */
  readonly uid?: string;
  readonly imported?: boolean;
  readonly setAside?: SetAside;
}

const CARD =
  'id, title, characters, decided, imported, opened_at AS openedAt, removed_at AS removedAt';
const now = (): string => new Date().toISOString();
type Named = Pick<SourceFile, 'name' | 'bytes'>;
/** It is stored, so the order of its files is fixed, whatever order they are read in. */
export const fingerprintOf = (files: readonly Named[]): string =>
  sha256(
    ...[...files]
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map(({ bytes }) => sha256(bytes)),
  );

/** The library's books and their source files. */
export class BookStore {
  constructor(private readonly db: Database) {}

  /** The last opened first. */
  cards(): BookCard[] {
    return this.db
      .prepare<[], BookCard>(`SELECT ${CARD} FROM books ORDER BY opened_at DESC, id DESC`)
      .all();
  }

  record(id: number): BookRecord {
    const row = this.db
      .prepare<
        [number],
        Omit<BookRecord, 'settings' | 'displaced' | 'setAside'> & {
          settings: string;
          displaced: string | null;
          setAside: string | null;
        }
      >(
        `SELECT ${CARD}, uid, fingerprint, settings, displaced, set_aside AS setAside, scans, cursor, revision FROM books WHERE id = ?`,
      )
      .get(id);
    if (!row) throw new Refusal('{0}: there is no book {1}', this.db.name, id);
    const displaced = JSON.parse(row.displaced ?? '[]') as Displaced[];
    const setAside = JSON.parse(row.setAside ?? '{}') as SetAside;
    return { ...row, displaced, setAside, settings: bookSettings.parse(JSON.parse(row.settings)) };
  }

  noteSetAside(id: number, setAside: SetAside = {}): void {
    this.db
      .prepare('UPDATE books SET set_aside = ? WHERE id = ?')
      .run(JSON.stringify(setAside), id);
  }

  /** Whether its number is still this book's. After a restore it may be another's, or nobody's. */
  has({ id, uid, fingerprint }: BookRecord): boolean {
    const found = this.db.prepare('SELECT 1 FROM books WHERE (id, uid, fingerprint) = (?, ?, ?)');
    return found.get(id, uid, fingerprint) !== undefined;
  }

  files(id: number): FileRecord[] {
    return this.db
      .prepare<[number], FileRecord>(
        'SELECT name, format, encoding, lines, field FROM files WHERE book = ? ORDER BY position',
      )
      .all(id);
  }

  /** The files themselves, decoded as they were when the book was added. */
  sources(id: number): SourceFile[] {
    return this.db
      .prepare<[number], FileRecord & { bytes: Buffer; parts: string | null }>(
        'SELECT name, format, encoding, lines, field, parts, bytes FROM files WHERE book = ? ORDER BY position',
      )
      .all(id)
      .map(({ parts, ...row }) =>
        openSource(row.name, row.bytes, {
          ...row,
          parts: parts ? (JSON.parse(parts) as string[]) : undefined,
        }),
      );
  }

  /** The scholar's own book made from exactly these files, even if it was removed. */
  find(files: readonly Named[], accepts: (id: number) => boolean = () => true): number | undefined {
    return this.db
      .prepare<[string], number>(
        'SELECT id FROM books WHERE fingerprint = ? AND NOT imported ORDER BY removed_at IS NOT NULL, removed_at DESC, id',
      )
      .pluck()
      .all(fingerprintOf(files))
      .find(accepts);
  }

  add({ title, files, settings, uid = randomUUID(), imported = false, setAside }: NewBook): number {
    return this.db.transaction(() => {
      const { lastInsertRowid: id } = this.db
        .prepare(
          `INSERT INTO books (uid, title, fingerprint, settings, characters, imported, opened_at)
           VALUES (?, ?, ?, ?, 0, ?, ?)`,
        )
        .run(uid, title, fingerprintOf(files), JSON.stringify(settings), Number(imported), now());
      const insert = this.db.prepare('INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)');
      files.forEach(({ name, format, encoding, lines, field, bytes, parts }, position) =>
        insert.run(
          id,
          position,
          name,
          format,
          encoding,
          lines,
          field,
          bytes,
          JSON.stringify(parts),
        ),
      );
      this.noteSetAside(Number(id), setAside);
      return Number(id);
    })();
  }

  private set(id: number, column: string, value: string | number | null): void {
    this.db.prepare(`UPDATE books SET ${column} = ? WHERE id = ?`).run(value, id);
  }

  /** Sets the library's figures for a book that is at this revision. */
  recount(id: number, revision: number, { characters, decided }: DecidedCounts): void {
    ifPossible(() =>
      this.db
        .prepare(
          `UPDATE books SET characters = :characters, decided = :decided WHERE id = :id
           AND revision = :revision AND (characters != :characters OR decided != :decided)`,
        )
        .run({ id, revision, characters, decided }),
    );
  }

  /** Keeps the parts that a book of an earlier release turned out to be read from. */
  setParts(id: number, files: readonly SourceFile[]): void {
    const update = this.db.prepare('UPDATE files SET parts = ? WHERE book = ? AND position = ?');
    files.forEach(({ parts }, position) => update.run(JSON.stringify(parts), id, position));
  }

  setDisplaced(id: number, displaced: readonly Displaced[]): void {
    this.set(id, 'displaced', displaced.length > 0 ? JSON.stringify(displaced) : null);
  }

  rename(id: number, title: string): void {
    this.set(id, 'title', title);
  }

  configure(id: number, settings: BookSettings): void {
    this.set(id, 'settings', JSON.stringify(settings));
  }

  /** The books that have a scan. `engine/scans/links.ts` says what a link holds. */
  links() {
    return this.db
      .prepare<[], { id: number; title: string; link: string; removed: 0 | 1 }>(
        'SELECT id, title, scans AS link, removed_at IS NOT NULL AS removed FROM books WHERE scans IS NOT NULL',
      )
      .all();
  }

  linkScans(id: number, path: string | null): void {
    this.set(id, 'scans', path);
  }

  /** A removed book keeps everything, and can be put back. */
  setRemoved(id: number, removed: boolean): void {
    this.set(id, 'removed_at', removed ? now() : null);
  }

  noteOpened(id: number): void {
    ifPossible(() =>
      this.db
        .prepare('UPDATE books SET opened_at = ?, removed_at = NULL WHERE id = ?')
        .run(now(), id),
    );
  }

  noteCursor(id: number, cursor: Address): void {
    ifPossible(() => this.set(id, 'cursor', cursor));
  }
}
