import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../core/messages/refusal';
import type { Opened } from '../document/events';
import type { OpenBook } from '../document/open-book';
import type { Watcher } from '../document/views';
import { BookStore } from '../library/books';
import type { Progress } from '../progress';
import type { Services } from '../services';
import type { EngineEvent } from './events';

const REPORT_MS = 100;

/** One window's dealings with the engine: the book that it shows, and the long work that it waits for. */
export class Connection {
  private shown: { readonly book: OpenBook; readonly watcher: Watcher } | undefined;
  private readonly works = new Set<AbortController>();

  constructor(
    readonly services: Services,
    readonly tell: (event: EngineEvent) => void,
    /** Asks the scholar whether the 卷 of these titles may be changed, although they are at 定稿. */
    readonly mayChange: (titles: string[]) => Promise<boolean> = async () => false,
  ) {}

  get store(): BookStore {
    return new BookStore(this.services.db);
  }

  show(id: number): Opened {
    const [old, book] = [this.shown, this.services.books.get(id)];
    const watcher: Watcher = (event) => this.tell({ ...event, book: id });
    const opened = book.join(watcher);
    this.shown = { book, watcher };
    old?.book.leave(old.watcher);
    this.services.references.takeInBooks(id);
    return opened;
  }

  /** Undefined unless this window shows the book. */
  showing(id: number): Connection['shown'] {
    return this.shown?.book.document.id === id ? this.shown : undefined;
  }

  closeBook(): void {
    this.shown?.book.leave(this.shown.watcher);
    this.shown = undefined;
  }

  /** Works on a book in its turn. The window need not show it, or go on showing it. */
  inTurn<T>(id: number, work: (book: OpenBook) => T | Promise<T>): Promise<T> {
    const book = this.services.books.get(id);
    return book.turns.take(() => work(book));
  }

  /** The same for long work, which later keys do not wait for. */
  alongside<T>(id: number, work: (book: OpenBook) => T | Promise<T>): Promise<T> {
    const book = this.services.books.get(id);
    return book.turns.alongside(() => work(book));
  }

  /** Runs long work, with its progress shown and a way to cancel it. */
  async work<T>(run: (progress: Progress, signal: AbortSignal) => Promise<T>): Promise<T> {
    const work = new AbortController();
    this.works.add(work);
    let reported = 0;
    try {
      return await run(async (share) => {
        if (performance.now() - reported > REPORT_MS) {
          reported = performance.now();
          this.tell({ kind: 'working', share });
        }
        await setImmediate();
        work.signal.throwIfAborted();
      }, work.signal);
    } finally {
      this.works.delete(work);
    }
  }

  /** Long work on a book whose suggestions are all made, and with `current` all up to date. */
  settled<T>(
    id: number,
    current: boolean,
    use: (book: OpenBook, progress: Progress, signal: AbortSignal) => T | Promise<T>,
  ): Promise<T> {
    return this.work((progress, signal) =>
      this.alongside(id, async (book) => {
        await book.suggestions.settle(current, progress);
        return use(book, progress, signal);
      }),
    );
  }

  cancel(): void {
    for (const work of this.works) work.abort(new Refusal('cancelled'));
  }

  close(): void {
    this.cancel();
    this.closeBook();
    this.services.listeners.delete(this.tell);
  }
}
