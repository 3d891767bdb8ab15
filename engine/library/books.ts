import type { Address } from '../../core/text/address';
import type { Counts } from '../../core/marks/tally';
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
  readonly settings: BookSettings;
  readonly scans: string | null;
  readonly cursor: Address | null;
  readonly revision: number;
}

const CARD =
  'id, title, characters, decided, imported, opened_at AS openedAt, removed_at AS removedAt';
const now = (): string => new Date().toISOString();
type Named = Pick<SourceFile, 'name' | 'bytes'>;
/** It is stored, so the order of its files is fixed, whatever order they are read in. */
const fingerprintOf = (files: readonly Named[]): string =>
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
      .prepare<[number], Omit<BookRecord, 'settings'> & { settings: string }>(
        `SELECT ${CARD}, settings, scans, cursor, revision FROM books WHERE id = ?`,
      )
      .get(id);
    if (!row) throw new Refusal('{0}: there is no book {1}', this.db.name, id);
    return { ...row, settings: bookSettings.parse(JSON.parse(row.settings)) };
  }

  files(id: number): SourceFile[] {
    const rows = this.db
      .prepare<[number], Omit<SourceFile, 'source' | 'parts'>>(
        'SELECT name, format, encoding, lines, field, rules, bytes FROM files WHERE book = ? ORDER BY position',
      )
      .all(id);
    return rows.map((row) => openSource(row.name, row.bytes, row));
  }

  fileNames(id: number): string[] {
    return this.db
      .prepare<[number], string>('SELECT name FROM files WHERE book = ?')
      .pluck()
      .all(id);
  }

  /** The scholar's own book made from exactly these files, even if it was removed. */
  find(files: readonly Named[]): number | undefined {
    return this.db
      .prepare<[string], number>(
        'SELECT id FROM books WHERE fingerprint = ? AND NOT imported ORDER BY removed_at IS NOT NULL, removed_at DESC, id',
      )
      .pluck()
      .get(fingerprintOf(files));
  }

  add(
    title: string,
    files: readonly SourceFile[],
    settings: BookSettings,
    imported = false,
  ): number {
    return this.db.transaction(() => {
      const { lastInsertRowid: id } = this.db
        .prepare(
          'INSERT INTO books (title, fingerprint, settings, characters, imported, opened_at) VALUES (?, ?, ?, 0, ?, ?)',
        )
        .run(title, fingerprintOf(files), JSON.stringify(settings), Number(imported), now());
      const insert = this.db.prepare('INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)');
      files.forEach(({ name, format, encoding, lines, field, rules, bytes }, position) =>
        insert.run(
          id,
          position,
          name,
          format,
          encoding,
          lines,
          field,
          Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
          rules,
        ),
      );
      return Number(id);
    })();
  }

  private set(id: number, column: string, value: string | number | null): void {
    this.db.prepare(`UPDATE books SET ${column} = ? WHERE id = ?`).run(value, id);
  }

  /** Sets the library's figures for a book that is at this revision. */
  recount(id: number, revision: number, { characters, decided }: Counts): void {
    ifPossible(() =>
      this.db
        .prepare(
          `UPDATE books SET characters = :characters, decided = :decided WHERE id = :id
           AND revision = :revision AND (characters != :characters OR decided != :decided)`,
        )
        .run({ id, revision, characters, decided }),
    );
  }

  rename(id: number, title: string): void {
    this.set(id, 'title', title);
  }

  configure(id: number, settings: BookSettings): void {
    this.set(id, 'settings', JSON.stringify(settings));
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
