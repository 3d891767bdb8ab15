import { causeOf } from '../../core/messages/refusal';
import { Pool, WorkersLost } from '../pool/pool';
import { sharesOf } from '../pool/shares';
import type { Spawn } from '../pool/spawn';
import { tokensIn, type Batch } from './batches';
import { DeviceFailure, type Results, type Runtime, type SessionRequest } from './runtime';

/** A worker's task is about a tenth of a second's work, so that a pressing one never waits for long. */
export const SHARE_TOKENS = 2048;
/** Less work than this is done sooner than workers start. */
export const SHORT_TOKENS = 8192;
/** Far longer than a working GPU takes to compile a network and run the largest batch. */
const PATIENCE_MS = 45_000;

const totalOf = (batches: readonly Batch[]): number =>
  batches.reduce((sum, batch) => sum + tokensIn(batch), 0);

export interface PooledOptions {
  /** Runs a short text, or with one worker any text, so that no process need be started. */
  readonly local?: Runtime;
  readonly patience?: number;
}

/** Spreads the CPU's work over a pool. A GPU has a worker of its own, since its driver may crash or hang. */
export class PooledRuntime implements Runtime {
  readonly pool: Pool;
  readonly gpu: Pool;
  private readonly local: Runtime | undefined;
  private localTokens = 0;

  constructor(spawn: Spawn, workers: number, { local, patience }: PooledOptions = {}) {
    this.pool = new Pool(spawn, workers);
    this.gpu = new Pool(spawn, 1, { tries: 1, patience: patience ?? PATIENCE_MS });
    this.local = local;
  }

  async run(request: SessionRequest, signal?: AbortSignal): Promise<Results[]> {
    const { pool, local } = this;
    if (request.device !== 'cpu')
      return this.gpu.run('run', request, { signal }).catch((error: unknown) => {
        throw error instanceof WorkersLost ? new DeviceFailure(causeOf(error)) : error;
      });
    const tokens = totalOf(request.batches);
    const isShort = !pool.isStarted && this.localTokens + tokens < SHORT_TOKENS;
    if (local && (isShort || pool.size === 1)) {
      this.localTokens += tokens;
      return local.run(request).finally(() => (this.localTokens -= tokens));
    }
    const shares = sharesOf(request.batches, tokensIn, SHARE_TOKENS);
    const failed = new AbortController();
    const stop = (): void => failed.abort(signal?.reason);
    signal?.addEventListener('abort', stop);
    const options = { pressing: shares.length === 1, signal: failed.signal };
    try {
      const runs = shares.map((batches) => pool.run('run', { ...request, batches }, options));
      return (await Promise.all(runs)).flat();
    } finally {
      signal?.removeEventListener('abort', stop);
      // Once one share has failed, the others are not wanted.
      stop();
    }
  }

  close(): void {
    for (const runner of [this.pool, this.gpu, this.local]) runner?.close();
  }
}
