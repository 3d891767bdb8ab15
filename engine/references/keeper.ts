// Keeps the library's index of references up to date, without ever writing it on the engine's own thread.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Phrase } from '../../core/messages/phrase';
import { phraseOf } from '../../core/messages/refusal';
import type { Jobs } from '../jobs/jobs';
import type { Database } from '../library/database';
import {
  indexBeside,
  lendingBooks,
  readReferenceSettings,
  writeReferenceSettings,
  type LendingBook,
  type ReferenceSettings,
} from '../library/references';
import type { Failure } from '../pipelines/batch/walk';
import { isBeyondRepair } from './file';

export interface IndexStatus {
  /** How far the work has come, while there is any. */
  readonly share: number | null;
  /** The folders were not read to the end. */
  readonly stopped: boolean;
  readonly problem: Phrase | null;
  /** Rises whenever the references may give other answers. */
  readonly version: number;
}

interface Engine {
  readonly db: Database;
  readonly jobs: Jobs;
}

interface Listener {
  status(status: IndexStatus): void;
  /** What was made from the references is out of date. */
  changed(): void;
}

/** Each kind of work takes in those before it. */
const UPKEEPS = ['books', 'scan', 'rebuild'] as const;
type Upkeep = (typeof UPKEEPS)[number];
/** So that a failing disk does not have the index made again and again. */
const MOST_MENDINGS = 2;

export class ReferenceKeeper {
  status: IndexStatus = { share: null, stopped: false, problem: null, version: 0 };
  /** The files that the last scan could not read. */
  failures: readonly Failure[] = [];
  /** Resolves once the work that was asked for so far has ended, however it did. */
  rested: Promise<void> = Promise.resolve();
  private wanted: Upkeep | undefined;
  private running: AbortController | undefined;
  /** The stamps that the index was last given, by path. Unknown at first. */
  private stamps: ReadonlyMap<string, string> | undefined;
  private mendings = 0;
  private closed = false;

  constructor(
    private readonly engine: Engine,
    private readonly listener: Listener,
  ) {}

  get index(): string {
    return indexBeside(this.engine.db.name);
  }

  get settings(): ReferenceSettings {
    return readReferenceSettings(this.engine.db);
  }

  private report(change: Partial<IndexStatus>): void {
    this.listener.status((this.status = { ...this.status, ...change }));
  }

  private changed(): void {
    this.listener.changed();
    this.report({ version: this.status.version + 1 });
  }

  setFolders(folders: readonly string[]): void {
    writeReferenceSettings(this.engine.db, { ...this.settings, folders: [...new Set(folders)] });
    this.ask('scan');
  }

  choose(title: string, choice: ReferenceSettings['choices'][string]): void {
    const { folders, choices } = this.settings;
    writeReferenceSettings(this.engine.db, { folders, choices: { ...choices, [title]: choice } });
    this.changed();
  }

  /** Goes on with whatever a quit, a kill or a restore left undone. */
  resume(): void {
    if (this.settings.folders.length > 0 || existsSync(this.index)) this.ask('scan');
  }

  /** Takes in what was confirmed in the library's books, but for one that is being opened. */
  takeInBooks(opened?: number): void {
    const { db } = this.engine;
    const books = lendingBooks(db);
    const { stamps = new Map<string, string>() } = this;
    const isNew = ({ id, path, stamp }: LendingBook): boolean =>
      id !== opened && stamps.get(path) !== stamp;
    const paths = new Set(books.map(({ path }) => path));
    const hasBorrower = db.prepare('SELECT count(*) > 1 FROM books').pluck().get() === 1;
    if ((hasBorrower && books.some(isNew)) || [...stamps.keys()].some((path) => !paths.has(path)))
      this.ask('books');
  }

  /** A lookup has failed. An index that is lost or damaged is made again. */
  failed(error: unknown): void {
    // The work in hand may be making it at this moment, and a cancelled one waits to be resumed.
    if (!this.running && !this.status.stopped) this.mend(error);
  }

  private mend(error: unknown): void {
    if (isBeyondRepair(error) && ++this.mendings <= MOST_MENDINGS) this.ask('rebuild');
  }

  /** New folders and a rebuilding cut short the work in hand, which loses a file at most. */
  ask(work: Upkeep): void {
    if (this.closed) return;
    const isIdle = !this.running && !this.wanted;
    if (!this.wanted || UPKEEPS.indexOf(work) > UPKEEPS.indexOf(this.wanted)) this.wanted = work;
    if (work !== 'books') this.running?.abort();
    if (isIdle) this.rested = this.drain();
  }

  cancel(): void {
    this.wanted = undefined;
    this.running?.abort();
  }

  /** For good, since the library is about to be closed. */
  close(): void {
    this.closed = true;
    this.cancel();
  }

  private async drain(): Promise<void> {
    for (let work; (work = this.wanted);) {
      [this.wanted, this.running] = [undefined, new AbortController()];
      const { signal } = this.running;
      let changed = true;
      this.report({ share: 0, problem: null });
      try {
        changed = await this.carryOut(work, signal);
      } catch (error) {
        if (!signal.aborted) this.mend(error);
        this.report({ stopped: true, problem: signal.aborted ? null : phraseOf(error) });
      }
      if (changed && !this.closed) this.changed();
    }
    this.running = undefined;
    this.report({ share: null });
  }

  private async carryOut(work: Upkeep, signal: AbortSignal): Promise<boolean> {
    const { index, engine } = this;
    const scan = work !== 'books' || !existsSync(index);
    // On Windows a file stays until the last lookup has let go of it.
    for (const suffix of work === 'rebuild' ? ['-wal', '-shm', '-journal', ''] : [])
      await rm(index + suffix, { force: true, recursive: true, maxRetries: 10 });
    const books = lendingBooks(engine.db);
    this.stamps = new Map(books.map(({ path, stamp }) => [path, stamp]));
    const { changed, failures } = await engine.jobs.index(
      { index, scan, books, folders: this.settings.folders },
      { signal, progress: async (share) => void (signal.aborted || this.report({ share })) },
    );
    if (scan) [this.failures, this.status] = [failures, { ...this.status, stopped: false }];
    return changed || work === 'rebuild';
  }
}
