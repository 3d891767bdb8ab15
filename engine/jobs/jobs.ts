// Long work on a book of the library. Each job reads a snapshot of its own and changes nothing, so for a
// long book it runs in a process of its own, where it delays no key and can be stopped at once.
import { dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { callsOver, type Channel } from '../../rpc/channel';
import { BookStore } from '../library/books';
import type { Database } from '../library/database';
import { readPreferences } from '../library/preferences';
import { indexBeside } from '../library/references';
import { connect } from '../library/sqlite';
import { Processor } from '../models/processor';
import { ModelRegistry } from '../models/registry';
import type { Runtime } from '../models/runtime';
import type { Spawn } from '../pool/spawn';
import type { Writing } from '../pipelines/punctuate';
import type { Progress } from '../progress';
import { updateIndex, type Updated, type UpdateOrder } from '../references/updating';
import { apparatusOf, type CollationOrder } from './collating';
import { editionOf, snapshotOf } from './exporting';
import { reportOf, type ReportOrder } from './parallels';
import type { Range } from './range';

/** A shorter book is done sooner than a process starts. */
const LONG_BOOK = 20_000;
const REPORT_MS = 100;

interface Workplace {
  readonly db: Database;
  readonly models: ModelRegistry;
  readonly progress: Progress;
}

export interface ExportOrder {
  readonly writing: Writing;
  /** Whether the model's marks are in it. */
  readonly suggestions: boolean;
  readonly range?: Range;
}

const JOBS = {
  collate: ({ db }: Workplace, id: number, order: CollationOrder) => apparatusOf(db, id, order),

  parallels: ({ db, progress }: Workplace, id: number, order: ReportOrder) =>
    reportOf(db, id, order, progress),

  async export(
    { db, models, progress }: Workplace,
    id: number,
    { writing, suggestions, range }: ExportOrder,
  ): Promise<Uint8Array> {
    const snapshot = snapshotOf(db, id);
    const model = snapshot.record.settings.model ?? readPreferences(db).model;
    // The open book has already said why a model cannot be used.
    const punctuator = suggestions ? await models.usable(model, () => undefined) : undefined;
    return buffer(
      editionOf(snapshot, writing, punctuator, { index: indexBeside(db.name), progress, range }),
    );
  },
};

type Name = keyof typeof JOBS;
type OrderOf<N extends Name> = Parameters<(typeof JOBS)[N]>[2];
type ResultOf<N extends Name> = Awaited<ReturnType<(typeof JOBS)[N]>>;

interface Job<N extends Name = Name> {
  readonly name: N;
  readonly id: number;
  readonly order: OrderOf<N>;
}

const carryOut = async <N extends Name>({ name, id, order }: Job<N>, place: Workplace) =>
  (await JOBS[name](place, id, order as never)) as ResultOf<N>;

/** What a job's process may ask of the engine, whose networks it shares. */
export interface Employer extends Pick<Runtime, 'run'> {
  report(share: number): void;
}

export interface Worker {
  work(job: Job, library: string, on: Pick<Processor, 'workers' | 'device'>): Promise<unknown>;
  index(order: UpdateOrder, library: string): Promise<Updated>;
}

function reportingTo(employer: { report(share: number): unknown }): Progress {
  let reported = 0;
  return async (share) => {
    if (performance.now() - reported < REPORT_MS) return;
    reported = performance.now();
    await employer.report(share);
  };
}

export async function indexFor(
  employer: { report(share: number): unknown },
  ...[order, library]: Parameters<Worker['index']>
): Promise<Updated> {
  const db = await connect(library, { fileMustExist: true });
  return updateIndex(db, order, reportingTo(employer)).finally(() => db.close());
}

/** The side of a job that runs in its own process. */
export async function workFor(
  employer: { run: Runtime['run']; report(share: number): unknown },
  ...[job, library, { workers, device }]: Parameters<Worker['work']>
): Promise<unknown> {
  const processor = new Processor(
    { run: (run) => employer.run(run), close: () => undefined },
    workers,
    device,
  );
  const db = await connect(library, { fileMustExist: true });
  try {
    return await carryOut(job, {
      db,
      models: new ModelRegistry(dirname(library), processor),
      progress: reportingTo(employer),
    });
  } finally {
    db.close();
  }
}

interface Engine {
  readonly db: Database;
  readonly models: ModelRegistry;
  readonly processor: Processor;
  readonly spawn: Spawn;
}

export interface Watch {
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

export class Jobs {
  constructor(private readonly engine: Engine) {}

  /** It finishes, or rejects with the signal's reason. */
  async run<N extends Name>(job: Job<N>, { progress, signal }: Watch): Promise<ResultOf<N>> {
    const { db, models, processor } = this.engine;
    // Seeking parallels takes far longer than the rest, character for character.
    if (job.name !== 'parallels' && new BookStore(db).record(job.id).characters < LONG_BOOK) {
      const result = await carryOut(job, { db, models, progress });
      signal.throwIfAborted();
      return result;
    }
    const { workers, device } = processor;
    return (await this.apart({ progress, signal }, (worker) =>
      worker.work(job, db.name, { workers, device }),
    )) as ResultOf<N>;
  }

  /** The one job that writes, and to the index alone. What it has finished is kept if it is stopped. */
  index(order: UpdateOrder, watch: Watch): Promise<Updated> {
    const library = this.engine.db.name;
    return this.apart(watch, (worker) => worker.index(order, library));
  }

  private async apart<T>({ progress, signal }: Watch, use: (worker: Worker) => Promise<T>) {
    const { processor, spawn } = this.engine;
    const channel: Channel = await spawn();
    const stop = (): void => channel.close();
    signal.addEventListener('abort', stop);
    try {
      signal.throwIfAborted();
      const worker = callsOver<Worker, Employer>(channel, {
        run: (run) => processor.runtime.run(run, signal),
        report: (share) => void progress(share).catch(() => undefined),
      });
      return await use(worker);
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }
}
