import pLimit from 'p-limit';
import { phrase } from '../core/messages/phrase';
import { causeOf, messageOf, phraseOf, Refusal } from '../core/messages/refusal';
import { DEVICE_NAMES } from '../core/messages/devices';
import { preferences, type Preferences } from '../rpc/schemas';
import type { EngineEvent } from './api/events';
import { OpenBooks } from './document/open-books';
import { Jobs } from './jobs/jobs';
import { BatchQueue } from './pipelines/batch/queue';
import { runBatch } from './pipelines/batch/run';
import type { Backup } from './library/backup-folders';
import { backUp, backUpDaily, copyToSecondFolder, needsDailyBackup } from './library/backups';
import {
  DamagedLibrary,
  ifPossible,
  libraryIn,
  openDatabase,
  type Database,
} from './library/database';
import { generationOf } from './library/generation';
import { readPreferences } from './library/preferences';
import { restore, setAside } from './library/restore';
import { ModelRegistry } from './models/registry';
import { resolveDevice, type DeviceChoice } from './models/devices';
import { PooledRuntime } from './models/pooled';
import { Processor } from './models/processor';
import type { Punctuator } from './models/punctuator';
import type { Pool } from './pool/pool';
import { usualWorkers } from './pool/size';
import type { Spawn } from './pool/spawn';
import { ReferenceKeeper } from './references/keeper';
import type { IndexState } from './references/references';
import { referencesOfBatch } from './references/serving';
import { ChosenScans } from './scans/chosen-scans';

/** What only a desktop can do. Every path that the engine touches for a window came from its dialog. */
export interface Desktop {
  choose(what: 'folder'): Promise<string | null>;
  /** Of a file that the window had the scholar pick. */
  pathOf(ticket: number): Promise<string>;
  printToPdf(html: Uint8Array): Promise<Uint8Array>;
}

const RESTORE_CHECK_MS = 1000;
const BACKUP_CHECK_MS = 60_000;
const BACKUP_REST_MS = 3_600_000;

/** What all the windows of one app share. */
export class Services {
  readonly processor: Processor;
  readonly pool: Pool;
  readonly models: ModelRegistry;
  readonly batches: BatchQueue;
  readonly scans: ChosenScans;
  readonly jobs = new Jobs(this);
  readonly references: ReferenceKeeper = new ReferenceKeeper(this, {
    status: (status) => this.tell({ kind: 'references', status }),
    changed: () => this.books.consultAnew(),
  });
  readonly books = new OpenBooks(() => this.db, {
    jobs: this.jobs,
    references: {
      index: () => this.references.index,
      pool: () => this.pool,
      failed: (error) => this.references.failed(error),
    },
    punctuator: (model) => this.punctuator(model),
    preferences: () => this.preferences,
    failed: (error) => this.tell({ kind: 'problem', message: phraseOf(error) }),
  });
  readonly listeners = new Set<(event: EngineEvent) => void>();
  /** The paths that the scholar has chosen. */
  readonly chosen = new Set<string>();
  /** Backups and restores go one at a time. */
  readonly inTurn = pLimit(1);
  /** Where a damaged library was moved to at start-up. */
  setAside: string | null = null;
  private database: Database | undefined;
  private failure: unknown;
  private readonly unheard: EngineEvent[] = [];
  private readonly backups = setInterval(
    () => void this.backUpIfDue(BACKUP_REST_MS),
    BACKUP_CHECK_MS,
  ).unref();
  private generation: string | undefined;
  private readonly restores = setInterval(
    () => ifPossible(() => this.noticeRestore()),
    RESTORE_CHECK_MS,
  ).unref();
  private backupProblem: string | undefined;
  private wanted: DeviceChoice = 'cpu';

  private constructor(
    readonly home: string,
    readonly spawn: Spawn,
    readonly desktop: Desktop | undefined,
    workers: number,
  ) {
    const runtime = new PooledRuntime(spawn, workers);
    this.pool = runtime.pool;
    this.processor = new Processor(runtime, workers, 'cpu', (failed, cause) => {
      const failure = phrase(
        '{0} failed ({1}); going on with the CPU',
        DEVICE_NAMES[failed],
        cause,
      );
      this.tell({ kind: 'device', device: 'cpu', failure });
    });
    this.models = new ModelRegistry(home, this.processor);
    this.scans = new ChosenScans(this);
    this.batches = new BatchQueue(
      async ({ input, output, options, overwrite }, progress) =>
        runBatch(
          await this.punctuator(null),
          [input],
          output,
          { ...options, references: await this.referencesOfBatch() },
          { ...options, overwrite },
          progress,
        ),
      () => this.tell({ kind: 'batches', jobs: this.batches.jobs, paused: this.batches.paused }),
    );
  }

  /**
   * Never fails: a library that cannot be opened is reported by each call that needs it.
   * One core is left to the window.
   */
  static async start(
    home: string,
    spawn: Spawn,
    desktop?: Desktop,
    workers = usualWorkers(1),
  ): Promise<Services> {
    const services = new Services(home, spawn, desktop, workers);
    await services.openLibrary().catch((error: unknown) => (services.failure = error));
    void services.backUpIfDue(0);
    // The model is loaded and run once now, while the window opens.
    void services
      .punctuator(null)
      .then(({ network }) =>
        network.ask(services.processor, [
          { tokens: Int32Array.of(2, 2), known: new Int32Array(4) },
        ]),
      )
      .catch(() => undefined);
    return services;
  }

  private async openLibrary(): Promise<void> {
    const path = libraryIn(this.home);
    try {
      this.database = await openDatabase(path, { check: await needsDailyBackup(path) });
    } catch (error) {
      if (!(error instanceof DamagedLibrary)) throw error;
      this.setAside = await setAside(path);
      this.database = await openDatabase(path);
    }
    this.generation = generationOf(this.database);
    this.references.resume();
  }

  /** Another process may have restored a backup. A key that comes sooner is guarded by its book's journal. */
  private noticeRestore(): void {
    if (!this.database?.open) return;
    const generation = generationOf(this.database);
    if (generation === this.generation) return;
    this.generation = generation;
    this.books.closeAll();
    this.references.resume();
    this.tell({ kind: 'reopened' });
  }

  /** A failure is told once, not at each try. */
  private backUpIfDue(rest: number): Promise<void> {
    return this.inTurn(async () => {
      if (!this.database?.open) return;
      await backUpDaily(this.database, new Date(), rest);
      await copyToSecondFolder(this.database);
      this.backupProblem = undefined;
    }).catch((error: unknown) => {
      // The file's name changes with each try.
      const problem = messageOf(error).split(': ').at(-1);
      if (this.database?.open && problem !== this.backupProblem)
        this.tell({
          kind: 'problem',
          message: phrase('no backup could be made: {0}', causeOf(error)),
          everywhere: true,
        });
      this.backupProblem = problem;
    });
  }

  backUpNow(): Promise<void> {
    return this.inTurn(async () => {
      await backUp(this.db, 'manual');
      await copyToSecondFolder(this.db);
    });
  }

  get db(): Database {
    if (!this.database) throw this.failure;
    return this.database;
  }

  get preferences(): Preferences {
    return this.database ? readPreferences(this.database) : preferences.parse({});
  }

  /** Whether it succeeds or not, the library is opened anew and every window is told. */
  restore(backup: Backup): Promise<void> {
    return this.inTurn(async () => {
      this.books.closeAll();
      this.references.cancel();
      await this.references.rested;
      this.database?.close();
      this.database = undefined;
      this.failure = new Refusal('a backup is being restored');
      try {
        await restore(libraryIn(this.home), backup, (model) => this.models.has(model));
        this.setAside = null;
      } finally {
        await this.openLibrary().catch((error: unknown) => (this.failure = error));
        this.tell({ kind: 'reopened' });
      }
    });
  }

  /** Tells every window. With none yet, the first to arrive hears it. */
  tell(event: EngineEvent): void {
    if (this.listeners.size === 0 && ['open', 'scan', 'undecided', 'problem'].includes(event.kind))
      this.unheard.push(event);
    for (const listener of this.listeners) listener(event);
  }

  listen(listener: (event: EngineEvent) => void): void {
    this.listeners.add(listener);
    this.unheard.splice(0).forEach(listener);
  }

  /** A batch waits for the index, so that all its files have the same references. */
  private async referencesOfBatch(): Promise<IndexState | undefined> {
    const { references, pool } = this;
    const ask = async (): Promise<IndexState | undefined> => {
      await references.rested;
      return this.database && referencesOfBatch(this.database, references.index, pool);
    };
    return ask()
      .catch((error: unknown) => (references.failed(error), ask()))
      .catch((error: unknown) => void this.tell({ kind: 'problem', message: phraseOf(error) }));
  }

  /** A book's model, or the default one. If that cannot be used, says why and gives the shipped one. */
  punctuator(id: string | null): Promise<Punctuator> {
    return this.models.usable(id ?? this.preferences.model, (error) =>
      this.tell({ kind: 'problem', message: phraseOf(error) }),
    );
  }

  /** The CPU works meanwhile, so timing the devices delays no suggestion. */
  async useDevice(choice: DeviceChoice): Promise<void> {
    if (choice === this.wanted) return;
    const before = this.wanted;
    this.wanted = choice;
    try {
      const device = await resolveDevice(
        choice,
        async () => (await this.models.punctuator('punctuation')).network,
        this.spawn,
      );
      if (this.wanted === choice)
        this.tell({ kind: 'device', device: (this.processor.device = device), failure: null });
    } catch (error) {
      this.wanted = before;
      throw error;
    }
  }

  /** Closes, once the day's work is backed up. Returns the books with edits that could not be saved. */
  async quit(): ReturnType<OpenBooks['saveAll']> {
    const unsaved = await this.books.saveAll();
    await this.backUpIfDue(0);
    this.close();
    return unsaved;
  }

  close(): void {
    clearInterval(this.backups);
    clearInterval(this.restores);
    this.references.close();
    this.processor.runtime.close();
    this.books.closeAll();
    this.database?.close();
  }
}
