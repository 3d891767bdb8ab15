import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { InferenceSession } from 'onnxruntime-node';
import pLimit from 'p-limit';
import { spell, type Phrase } from '../../core/messages/phrase';
import { causeOf, Refusal } from '../../core/messages/refusal';
import type { Pool } from '../pool/pool';
import { Stacker, type Batch } from './batches';
import { readListed, type ListedFile } from './folder';
import { loadOnnx } from './onnx';

export const DEVICES = ['cpu', 'webgpu', 'cuda', 'dml', 'coreml'] as const;
export type Device = (typeof DEVICES)[number];

/** A device stopped, hung, or gave an answer that cannot be right. Unlike a refusal, the CPU may mend it. */
export class DeviceFailure extends Error {
  constructor(readonly reason: Phrase) {
    super(spell(reason));
  }
}

export interface SessionRequest {
  readonly folder: string;
  readonly file: ListedFile;
  readonly device: Device;
  /** Inputs that the network does not take are passed over, as are outputs that it does not give. */
  readonly batches: readonly Batch[];
  /** By default, all. */
  readonly outputs?: readonly string[];
}

export type Results = Partial<Record<string, Float32Array>>;

/** Runs ONNX networks, in this process or others. */
export interface Runtime {
  /** Its workers, which can be given other tasks too. */
  readonly pool?: Pool;
  /** The one worker that drives a GPU. */
  readonly gpu?: Pool;
  /** The results of each batch. After `signal`, it may leave the rest undone and reject. */
  run(request: SessionRequest, signal?: AbortSignal): Promise<Results[]>;
  close(): void;
}

const MOST_SESSIONS = 3;
/** CoreML runs LayerNormalization only as an MLProgram, and otherwise leaves each to the CPU. */
const CORE_ML = { name: 'coreml', coreMlFlags: 0x10 } as const;

/** Runs networks on this thread, which each run blocks. */
export class LocalRuntime implements Runtime {
  private readonly sessions = new LRUCache<string, InferenceSession>({ max: MOST_SESSIONS });
  /** One thing at a time, so that no session is released while a run waits for it. */
  private readonly inTurn = pLimit(1);
  private readonly stacker = new Stacker();

  private async load({ folder, file, device }: SessionRequest): Promise<InferenceSession> {
    const [bytes, { InferenceSession }] = await Promise.all([readListed(folder, file), loadOnnx()]);
    const options: InferenceSession.SessionOptions = {
      executionProviders: [device === 'coreml' ? CORE_ML : device],
      // A window is too small a job to share: two threads take longer over it than one.
      intraOpNumThreads: 1,
      interOpNumThreads: 1,
      logSeverityLevel: 4,
      enableMemPattern: false,
      // On the CPU the fused operator takes six times as long as the two that it replaces.
      extra: { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } },
    };
    return InferenceSession.create(bytes, options).catch((error: unknown) => {
      throw device === 'cpu'
        ? new Refusal('{0}: the model does not load ({1})', join(folder, file.name), causeOf(error))
        : error;
    });
  }

  /** A session's memory is not the collector's, and is given back only by this. */
  private async releaseAllBut(kept: number): Promise<void> {
    while (this.sessions.size > kept) await this.sessions.pop()!.release();
  }

  private async sessionFor(run: SessionRequest): Promise<InferenceSession> {
    const key = `${run.file.sha256} ${run.device}`;
    const cached = this.sessions.get(key);
    if (cached) return cached;
    // Room is made before loading, so that no more than the limit are ever in memory.
    await this.releaseAllBut(MOST_SESSIONS - 1);
    const session = await this.load(run);
    this.sessions.set(key, session);
    return session;
  }

  /** Requests take turns, a batch at a time. */
  async run(request: SessionRequest): Promise<Results[]> {
    const results = [];
    for (const batch of request.batches)
      results.push(await this.inTurn(() => this.runNow(request, batch)));
    return results;
  }

  private async runNow(run: SessionRequest, batch: Batch): Promise<Results> {
    const session = await this.sessionFor(run);
    const { Tensor } = await loadOnnx();
    const feeds = session.inputNames
      .filter((name) => name in batch[0]!.inputs)
      .map((name) => {
        const { data, dims } = this.stacker.stack(batch, name);
        const type = data instanceof Int32Array ? 'int32' : 'float32';
        return [name, new Tensor(type, data, dims)] as const;
      });
    const results = await session.run(
      Object.fromEntries(feeds),
      run.outputs?.filter((name) => session.outputNames.includes(name)) ?? session.outputNames,
    );
    return Object.fromEntries(
      Object.entries(results).map(([name, { data }]) => [name, data as Float32Array]),
    );
  }

  close(): void {
    void this.inTurn(() => this.releaseAllBut(0));
  }
}
