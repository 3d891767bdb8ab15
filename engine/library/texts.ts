import type { Block } from '../../core/text/blocks';
import type { Database } from './database';
import { blocksIn, partsOf } from './stored-text';

/** A book's base text. It is written once, when the book is added, and opening it runs no reader. */
export class TextStore {
  constructor(
    private readonly db: Database,
    private readonly book: number,
  ) {}

  get exists(): boolean {
    return this.db.prepare('SELECT 1 FROM texts WHERE book = ?').get(this.book) !== undefined;
  }

  add(blocks: readonly Block[]): void {
    const insert = this.db.prepare('INSERT INTO texts VALUES (?, ?, ?)');
    [...partsOf(blocks)].forEach((part, position) => insert.run(this.book, position, part));
  }

  parts(): Uint8Array[] {
    return this.db
      .prepare<[number], Buffer>('SELECT part FROM texts WHERE book = ? ORDER BY position')
      .pluck()
      .all(this.book);
  }

  blocks(): Block[] {
    return blocksIn(this.parts(), { checked: false });
  }
}
