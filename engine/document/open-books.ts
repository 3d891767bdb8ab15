import type { Database } from 'better-sqlite3';
import { Document } from './document';
import { OpenBook, type Host } from './open-book';

/** The books that are open. Every window that shows a book has the same one. */
export class OpenBooks {
  private readonly open = new Map<number, OpenBook>();
  /** The book that was last made. Opening it next need not read it again. */
  private made: Document | undefined;

  /** The library is asked for each time, since restoring a backup replaces it. */
  constructor(
    private readonly library: () => Database,
    private readonly host: Omit<Host, 'idle'>,
  ) {}

  /** The default model has changed. */
  restartAll(): void {
    for (const book of this.open.values()) book.suggestions.restart();
  }

  /** The references have changed. */
  consultAnew(): void {
    for (const book of this.open.values()) book.consultAnew();
  }

  /** The threshold of doubt has changed. */
  retallyAll(): void {
    for (const book of this.open.values()) book.tallies.renew();
  }

  /** A book that is in memory has its title there too. */
  renamed(id: number, title: string): void {
    for (const document of [this.made, this.open.get(id)?.document])
      if (document?.id === id) document.record = { ...document.record, title };
    this.open.get(id)?.consultAnew();
  }

  offer(document: Document): number {
    return (this.made = document).id;
  }

  /** It stays open until a turn of its queue ends, or a window leaves it, with nothing left to do. */
  get(id: number): OpenBook {
    const { made } = this;
    if (!this.open.has(id)) {
      this.made = undefined;
      const book: OpenBook = new OpenBook(
        made?.id === id && made.journal.isCurrent ? made : new Document(this.library(), id),
        {
          ...this.host,
          idle: () => this.open.get(id) === book && this.close(id),
        },
      );
      this.open.set(id, book);
    }
    return this.open.get(id)!;
  }

  private close(id: number): void {
    this.open.get(id)?.close();
    this.open.delete(id);
  }

  /** Tries once more to save every edit that waits. Returns the books in which some still do. */
  async saveAll(): Promise<{ title: string; count: number }[]> {
    const books = [...this.open.values()];
    await Promise.allSettled(books.map(({ turns }) => turns.retry({ discarding: false })));
    return books.flatMap(({ document, turns: { unsaved } }) =>
      unsaved ? { title: document.record.title, count: unsaved.count } : [],
    );
  }

  closeAll(): void {
    this.made = undefined;
    for (const id of [...this.open.keys()]) this.close(id);
  }
}
