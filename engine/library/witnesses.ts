import { openSource, type SourceFile } from '../../formats/source';
import { sha256 } from '../files';
import type { Database } from './database';

/** Each witness's files, by their fingerprint. */
export type WitnessFiles = ReadonlyMap<string, readonly SourceFile[]>;

export const fingerprintOfWitness = (files: readonly SourceFile[]): string =>
  sha256(...files.flatMap(({ bytes, encoding, lines }) => [sha256(bytes), encoding, lines]));

/** The files of every witness that a book has had. None is ever deleted, since an undo may want it. */
export class WitnessStore {
  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {}

  add(witnesses: WitnessFiles): void {
    const insert = this.db.prepare(
      'INSERT OR IGNORE INTO witness_files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    );
    this.db.transaction(() => {
      for (const [fingerprint, files] of witnesses)
        files.forEach(({ name, format, encoding, lines, field, bytes }, position) =>
          insert.run(
            this.book,
            fingerprint,
            position,
            name,
            format,
            encoding,
            lines,
            field,
            Buffer.from(bytes),
          ),
        );
    })();
  }

  files(fingerprint: string): SourceFile[] {
    return this.db
      .prepare<[number, string], Omit<SourceFile, 'source' | 'parts'>>(
        `SELECT name, format, encoding, lines, field, bytes FROM witness_files
         WHERE book = ? AND fingerprint = ? ORDER BY position`,
      )
      .all(this.book, fingerprint)
      .map((row) => openSource(row.name, row.bytes, row));
  }

  all(): WitnessFiles {
    const fingerprints = this.db
      .prepare<[number], string>(
        'SELECT DISTINCT fingerprint FROM witness_files WHERE book = ? ORDER BY 1',
      )
      .pluck()
      .all(this.book);
    return new Map(fingerprints.map((fingerprint) => [fingerprint, this.files(fingerprint)]));
  }
}
