import type { Author } from '../../core/spans/authorship';
import type { Database } from './database';

/** Someone who has no library and is known only by name, as a reader in Word is. */
export const authorNamed = (name: string): Author => ({ id: `named ${name}`, name, namedAt: '' });

/** The library's own author, and the others whose work it has seen. */
export class AuthorStore {
  constructor(private readonly db: Database) {}

  /** The library's own is first. */
  all(): Author[] {
    return this.db
      .prepare<[], Author>(
        `SELECT id, name, named_at AS namedAt FROM author
         UNION ALL SELECT id, name, named_at FROM other_authors`,
      )
      .all();
  }

  own(): Author {
    return this.all()[0]!;
  }

  rename(name: string): void {
    this.db.prepare('UPDATE author SET name = ?, named_at = ?').run(name, new Date().toISOString());
  }

  /** No file changes the library's own name, and an old one does not bring back another's. */
  learn(authors: readonly Author[]): void {
    const { id: own } = this.own();
    const note = this.db.prepare(
      `INSERT INTO other_authors VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET name = excluded.name, named_at = excluded.named_at WHERE excluded.named_at > named_at`,
    );
    for (const { id, name, namedAt } of authors) if (id !== own) note.run(id, name, namedAt);
  }
}
