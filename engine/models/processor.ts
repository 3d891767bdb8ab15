import { causeOf, Refusal, type Phrase } from '../../core/messages/refusal';
import { isVerbatim, phrase, spell, verbatim } from '../../core/messages/phrase';
import { WorkersLost } from '../pool/pool';
import { unpaddedBatchesOf, type Batch, type Row } from './batches';
import type { ListedFile } from './folder';
import { Gatherer } from './gathering';
import { SHARE_TOKENS } from './pooled';
import { DeviceFailure, type Device, type Results, type Runtime } from './runtime';

/** A network, and what is wanted of it. */
export interface Runnable {
  readonly folder: string;
  readonly files: Readonly<Record<'cpu' | 'gpu', ListedFile>>;
  /** The most tokens in a batch of several rows. */
  readonly batchTokens: Readonly<Record<'cpu' | 'gpu', number>>;
  readonly outputs: readonly string[];
}

/** One row's part of each output. */
export interface RowResults {
  /** The tokens that the row was padded to. */
  readonly length: number;
  readonly outputs: Results;
}

/** Why a device failed. A driver's own message is cut to its first line. */
export function reasonOf(error: unknown): Phrase {
  if (error instanceof DeviceFailure) return error.reason;
  const cause = causeOf(error);
  return isVerbatim(cause) ? verbatim(spell(cause).split('\n')[0]!) : cause;
}

/** Enough for a few full batches. */
const GPU_AHEAD = 32_768;

function byRow(batch: Batch, results: Results): RowResults[] {
  const { length } = batch[0]!;
  if (batch.length === 1) return [{ length, outputs: results }];
  return batch.map((_, nth) => {
    const parts = Object.entries(results).map(([name, all]) => {
      const size = all!.length / batch.length;
      return [name, all!.subarray(nth * size, (nth + 1) * size)] as const;
    });
    return { length, outputs: Object.fromEntries(parts) };
  });
}

/** The device that models run on. If it fails, the work is done again on the CPU, and stays there. */
export class Processor {
  private readonly gatherers = new Map<string, Gatherer<RowResults>>();

  constructor(
    readonly runtime: Runtime,
    /** How many runs the runtime can do at once on the CPU. */
    readonly workers: number,
    public device: Device = 'cpu',
    private readonly onFallback: (failed: Device, cause: Phrase) => void = () => undefined,
  ) {}

  /** How many tokens should be asked for beyond those awaited, so that the device is never idle. */
  get ahead(): number {
    if (this.device !== 'cpu') return GPU_AHEAD;
    return this.workers > 1 ? 3 * this.workers * SHARE_TOKENS : 0;
  }

  /** The results of each row, in order. */
  async run(network: Runnable, rows: readonly Row[]): Promise<RowResults[]> {
    if (rows.length === 0) return [];
    return this.onDevice((device) =>
      device === 'cpu' ? this.onCpu(network, rows) : this.gathererFor(network, device).run(rows),
    );
  }

  /** Does some work on the device, and again on the CPU if it fails with anything but a refusal. */
  async onDevice<T>(work: (device: Device) => Promise<T>): Promise<T> {
    const { device } = this;
    if (device === 'cpu') return work(device);
    try {
      return await work(device);
    } catch (error) {
      if (error instanceof Refusal && !(error instanceof WorkersLost)) throw error;
      if (this.device === device) this.fallBack(error);
      return work('cpu');
    }
  }

  protected fallBack(error: unknown): void {
    const failed = this.device;
    this.device = 'cpu';
    this.onFallback(failed, reasonOf(error));
  }

  private async onCpu(network: Runnable, rows: readonly Row[]): Promise<RowResults[]> {
    const { folder, files, batchTokens, outputs } = network;
    const batches = unpaddedBatchesOf(rows, batchTokens.cpu);
    const request = { folder, file: files.cpu, device: 'cpu', batches, outputs } as const;
    const results = await this.runtime.run(request);
    const found = new Map<Row, RowResults>();
    batches.forEach((batch, nth) =>
      byRow(batch, results[nth]!).forEach((own, at) => found.set(batch[at]!, own)),
    );
    return rows.map((row) => found.get(row)!);
  }

  private gathererFor(network: Runnable, device: Device): Gatherer<RowResults> {
    const { folder, files, batchTokens, outputs } = network;
    const runBatch = async (batch: Batch): Promise<RowResults[]> => {
      const request = { folder, file: files.gpu, device, batches: [batch], outputs };
      const [results] = await this.runtime.run(request);
      if (Object.values(results!).some((values) => values?.some(Number.isNaN)))
        throw new DeviceFailure(phrase('its answers are not numbers'));
      return byRow(batch, results!);
    };
    const key = JSON.stringify([device, network]);
    if (!this.gatherers.has(key)) this.gatherers.set(key, new Gatherer(batchTokens.gpu, runBatch));
    return this.gatherers.get(key)!;
  }
}
