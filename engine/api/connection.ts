import { setImmediate } from 'node:timers/promises';
import type { Book } from '../../core/text/book';
import { Refusal } from '../../core/messages/refusal';
import type { SourceFile } from '../../formats/source';
import { Document } from '../document/document';
import { BookStore } from '../library/books';
import type { Progress } from '../progress';
import type { Services } from '../services';
import type { EngineEvent } from './events';
import { OpenBook } from '../document/open-book';

const REPORT_MS = 100;

/** The book that was last added, as it was read then. Opening it next need not read it again. */
export const justRead = new WeakMap<
  Services,
  { id: number; files: readonly SourceFile[]; book: Book }
>();

/** One window's dealings with the engine: the book that it has open, and the long work that it waits for. */
export class Connection {
  current: OpenBook | undefined;
  private readonly works = new Set<AbortController>();

  constructor(
    readonly services: Services,
    readonly tell: (event: EngineEvent) => void,
  ) {}

  get store(): BookStore {
    return new BookStore(this.services.db);
  }

  open(id: number): OpenBook {
    const read = justRead.get(this.services);
    justRead.delete(this.services);
    const document = new Document(this.services.db, id, read?.id === id ? read : undefined);
    this.closeBook();
    return (this.current = new OpenBook(document, this.services, this.tell));
  }

  /** Opens the book if need be, so a window can go on after the engine has restarted. */
  book(id: number): OpenBook {
    return this.current?.document.id === id ? this.current : this.open(id);
  }

  closeBook(): void {
    this.current?.close();
    this.current = undefined;
  }

  /** Runs long work, with its progress shown and a way to cancel it. */
  async work<T>(run: (progress: Progress) => Promise<T>): Promise<T> {
    const work = new AbortController();
    this.works.add(work);
    let reported = 0;
    try {
      return await run(async (share) => {
        if (performance.now() - reported > REPORT_MS)
          [reported] = [performance.now(), this.tell({ kind: 'working', share })];
        await setImmediate();
        work.signal.throwIfAborted();
      });
    } finally {
      this.works.delete(work);
    }
  }

  /** The open book once every sheet has its suggestions. */
  async finished(id: number): Promise<OpenBook> {
    const open = this.book(id);
    await this.work(async (progress) => (await open.scheduler).finish(progress));
    return open;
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
