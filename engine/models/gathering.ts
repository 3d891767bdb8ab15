import { setImmediate } from 'node:timers/promises';
import { batchesOf, type Batch, type Row } from './batches';

interface Waiting<R> extends Row {
  readonly resolve: (result: R) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Feeds a GPU in full batches, whatever passages and files their rows come from. Rows gather while
 * it is busy, and the batch that is left part empty waits for those that came meanwhile.
 */
export class Gatherer<R> {
  private waiting: Waiting<R>[] = [];
  private busy = false;

  /** `runBatch` gives a result for each row. */
  constructor(
    private readonly tokens: number,
    private readonly runBatch: (batch: Batch) => Promise<R[]>,
  ) {}

  run(rows: readonly Row[]): Promise<R[]> {
    const results = rows.map(
      (row) => new Promise<R>((resolve, reject) => this.waiting.push({ ...row, resolve, reject })),
    );
    if (!this.busy) void this.drain();
    return Promise.all(results);
  }

  private async drain(): Promise<void> {
    this.busy = true;
    let held = new Set<Row>();
    for (await setImmediate(); this.waiting.length > 0; await setImmediate()) {
      const batches = batchesOf(this.waiting, this.tokens);
      // No row is held back twice.
      const holds = batches.length > 1 && !batches.at(-1)!.some((row) => held.has(row));
      this.waiting = holds ? batches.pop()! : [];
      held = new Set(this.waiting);
      try {
        for (const batch of batches) {
          const results = await this.runBatch(
            batch.map(({ length, inputs }) => ({ length, inputs })),
          );
          batch.forEach(({ resolve }, nth) => resolve(results[nth]!));
        }
      } catch (error) {
        for (const { reject } of [...batches.flat(), ...this.waiting.splice(0)]) reject(error);
      }
    }
    this.busy = false;
  }
}
