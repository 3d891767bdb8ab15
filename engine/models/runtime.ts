import { join } from 'node:path';
import type { InferenceSession } from 'onnxruntime-node';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { readListed, type ListedFile } from './folder';

export const DEVICES = ['cpu', 'webgpu', 'cuda', 'dml', 'coreml'] as const;
export type Device = (typeof DEVICES)[number];

export interface Feed {
  readonly data: Int32Array | Float32Array;
  readonly dims: readonly number[];
}

export interface Run {
  readonly folder: string;
  readonly file: ListedFile;
  readonly device: Device;
  readonly threads: number;
  /** Those that the network does not take, or give, are passed over. */
  readonly feeds: Readonly<Record<string, Feed>>;
  readonly outputs: readonly string[];
}

export type Results = Partial<Record<string, Float32Array>>;

/** Runs ONNX networks, in this process or another. */
export interface Runtime {
  run(run: Run): Promise<Results>;
  close(): void;
}

const MOST_SESSIONS = 3;

/** Runs networks on this thread, which each run blocks. */
export class LocalRuntime implements Runtime {
  private readonly sessions = new Map<string, Promise<InferenceSession>>();
  private readonly library = import('onnxruntime-node');

  private async load({ folder, file, device, threads }: Run): Promise<InferenceSession> {
    const [{ InferenceSession }, bytes] = await Promise.all([
      this.library,
      readListed(folder, file),
    ]);
    const options: InferenceSession.SessionOptions = {
      executionProviders: [device],
      intraOpNumThreads: threads,
      interOpNumThreads: 1,
      logSeverityLevel: 4,
      enableMemPattern: false,
      // On the CPU the fused operator takes six times as long as the two that it replaces.
      extra: { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } },
    };
    return InferenceSession.create(bytes, options).catch((error: unknown) => {
      throw device === 'cpu'
        ? new Refusal(`${join(folder, file.name)}: the model does not load (${messageOf(error)})`)
        : error;
    });
  }

  async run(run: Run): Promise<Results> {
    const key = `${run.file.sha256} ${run.device} ${run.threads}`;
    const loading = this.sessions.get(key) ?? this.load(run);
    // Put back last, so that the least recently used comes first.
    this.sessions.delete(key);
    if (this.sessions.size >= MOST_SESSIONS)
      this.sessions.delete(this.sessions.keys().next().value!);
    this.sessions.set(key, loading);
    const session = await loading.catch((error: unknown) => {
      this.sessions.delete(key);
      throw error;
    });

    const { Tensor } = await this.library;
    const feeds = Object.entries(run.feeds)
      .filter(([name]) => session.inputNames.includes(name))
      .map(
        ([name, { data, dims }]) =>
          [name, new Tensor(data instanceof Int32Array ? 'int32' : 'float32', data, dims)] as const,
      );
    const results = await session.run(
      Object.fromEntries(feeds),
      run.outputs.filter((name) => session.outputNames.includes(name)),
    );
    return Object.fromEntries(
      Object.entries(results).map(([name, { data }]) => [name, data as Float32Array]),
    );
  }

  close(): void {
    this.sessions.clear();
  }
}
