// Workers are processes, not threads: ONNX Runtime crashes Electron when many threads load it, and a
// thread that runs out of memory or meets a bad driver takes the whole program with it.
import { Refusal } from '../../core/messages/refusal';
import { callsOver, Disconnected } from '../../rpc/channel';
import type { Child, Spawn } from './spawn';
import type { HelpersOf, OrderOf, Parent, Performer, ResultOf, TaskName } from './tasks';

export interface PoolOptions {
  /** How many workers one task may lose before it is given up. */
  readonly tries?: number;
  /** A worker that takes more milliseconds than this over a task is killed. */
  readonly patience?: number;
}

export interface TaskOptions<N extends TaskName> {
  readonly helpers?: HelpersOf<N>;
  /** It is short and someone is waiting for it, so it goes before the others in the queue. */
  readonly pressing?: boolean;
  /** Takes it out of the queue. One that a worker has begun is finished. */
  readonly signal?: AbortSignal;
}

/** Every worker that was given a task stopped, or was killed for taking too long. */
export class WorkersLost extends Refusal {}

/** A worker other than the first gives its memory back after so long with no work. */
const IDLE_MS = 30_000;
/** It saves each worker 25 MB. */
const SMALL_NURSERY = '--max-semi-space-size=4';

interface Task extends TaskOptions<TaskName> {
  readonly name: TaskName;
  readonly order: unknown;
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
  lost: number;
}

type Helpers = Record<string, (...values: unknown[]) => Promise<unknown>>;

class Worker {
  readonly tasks = new Map<TaskName, Task>();
  idle: NodeJS.Timeout | undefined;
  private readonly started: Promise<{ child: Child; performer: Performer }>;

  constructor(spawn: Spawn, ended: () => void) {
    const start = async (): Worker['started'] => {
      const child = await spawn([SMALL_NURSERY]);
      child.onClose(ended);
      const performer = callsOver<Performer, Parent>(child, {
        help: (task, helper, values) =>
          (this.tasks.get(task)!.helpers as unknown as Helpers)[helper]!(...values),
      });
      return { child, performer };
    };
    this.started = start().catch(() => {
      ended();
      throw new Disconnected();
    });
  }

  async perform({ name, order }: Task): Promise<unknown> {
    const { child, performer } = await this.started;
    child.keepAlive?.(true);
    return performer.perform(name, order);
  }

  /** It no longer keeps the program from ending. */
  rest(): void {
    const letGo = (child: Child): unknown => this.tasks.size === 0 && child.keepAlive?.(false);
    this.started.then(({ child }) => letGo(child)).catch(() => undefined);
  }

  kill(): void {
    clearTimeout(this.idle);
    this.started.then(({ child }) => child.close()).catch(() => undefined);
  }
}

/**
 * Up to `size` workers, each started when there is work that the others have no time for. A worker
 * takes one task of each name, so that a network's short run never waits for a whole file. The work
 * of one that dies is done again, and each ends with its parent.
 */
export class Pool {
  private workers: Worker[] = [];
  private queue: Task[] = [];

  constructor(
    private readonly spawn: Spawn,
    readonly size: number,
    private readonly options: PoolOptions = {},
  ) {}

  get isStarted(): boolean {
    return this.workers.length > 0;
  }

  run<N extends TaskName>(
    name: N,
    order: OrderOf<N>,
    options: TaskOptions<N> = {},
  ): Promise<ResultOf<N>> {
    return new Promise((resolve, reject) => {
      this.enqueue({ ...options, name, order, resolve: resolve as never, reject, lost: 0 });
    });
  }

  private enqueue(task: Task): void {
    const goesFirst = ({ pressing, lost }: Task): boolean => pressing === true || lost > 0;
    const place = goesFirst(task) ? this.queue.findIndex((other) => !goesFirst(other)) : -1;
    this.queue.splice(place < 0 ? this.queue.length : place, 0, task);
    this.dispatch();
  }

  private dispatch(): void {
    this.queue = this.queue.filter((task) => {
      if (task.signal?.aborted) return task.reject(task.signal.reason);
      const worker = this.workerFor(task);
      if (worker) void this.give(worker, task);
      return !worker;
    });
  }

  private workerFor({ name, lost, pressing }: Task): Worker | undefined {
    const idle = this.workers.find(({ tasks }) => tasks.size === 0);
    if (idle) return idle;
    // One short task alone has its turn sooner than another worker starts.
    const canWait = pressing && this.isStarted && this.queue.length === 1;
    if (this.workers.length < this.size && !canWait) return this.start();
    // Two tasks that have each lost a worker are kept apart, since only one may be to blame.
    return this.workers.find(
      ({ tasks }) =>
        !tasks.has(name) && (lost === 0 || [...tasks.values()].every((task) => task.lost === 0)),
    );
  }

  private start(): Worker {
    const worker: Worker = new Worker(this.spawn, () => this.dismiss(worker));
    this.workers.push(worker);
    return worker;
  }

  private dismiss(worker: Worker): void {
    this.workers = this.workers.filter((other) => other !== worker);
    worker.kill();
  }

  private async give(worker: Worker, task: Task): Promise<void> {
    const { tries = 3, patience } = this.options;
    clearTimeout(worker.idle);
    worker.tasks.set(task.name, task);
    const giveUp = (): void => {
      task.reject(new WorkersLost('it gave no answer in {0} s', patience! / 1000));
      worker.tasks.delete(task.name);
      this.dismiss(worker);
      this.dispatch();
    };
    const watch = patience === undefined ? undefined : setTimeout(giveUp, patience);
    let again = false;
    try {
      task.resolve(await worker.perform(task));
    } catch (error) {
      if (!(error instanceof Disconnected)) task.reject(error);
      else if (++task.lost < tries) again = worker.tasks.has(task.name);
      else task.reject(lostAfter(tries));
    }
    clearTimeout(watch);
    worker.tasks.delete(task.name);
    if (again) this.enqueue(task);
    else this.dispatch();
    if (worker.tasks.size === 0) this.rest(worker);
  }

  private rest(worker: Worker): void {
    worker.rest();
    if (this.workers.indexOf(worker) > 0)
      worker.idle = setTimeout(() => this.dismiss(worker), IDLE_MS).unref();
  }

  /** Kills the workers, and rejects all that is not done. */
  close(): void {
    const begun = this.workers.flatMap(({ tasks }) => [...tasks.values()]);
    for (const task of [...begun, ...this.queue.splice(0)]) task.reject(new Refusal('cancelled'));
    for (const worker of this.workers) {
      worker.tasks.clear();
      this.dismiss(worker);
    }
  }
}

const lostAfter = (tries: number): WorkersLost =>
  tries === 1
    ? new WorkersLost('the process stopped')
    : new WorkersLost(
        'a worker process stopped {0} times on the same work, perhaps for lack of memory',
        tries,
      );
