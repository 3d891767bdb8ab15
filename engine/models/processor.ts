import { messageOf, Refusal } from '../../core/messages/refusal';
import type { Device, Results, Run, Runtime } from './runtime';

export type RunOn = (run: Omit<Run, 'device' | 'threads'>) => Promise<Results>;

/** The device that models run on. If it fails, the work is done again on the CPU, and stays there. */
export class Processor {
  constructor(
    readonly runtime: Runtime,
    readonly threads: number,
    public device: Device = 'cpu',
    private readonly onFallback: (failed: Device, cause: string) => void = () => undefined,
  ) {}

  /** `work` may be called twice, since a device decides which file is run and in what batches. */
  async attempt<T>(work: (device: Device, run: RunOn) => Promise<T>): Promise<T> {
    const on = (device: Device): Promise<T> =>
      work(device, (run) => this.runtime.run({ ...run, device, threads: this.threads }));
    const { device } = this;
    try {
      return await on(device);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (device !== 'cpu' && this.device === device) {
        this.device = 'cpu';
        this.onFallback(device, messageOf(error));
      }
      return on('cpu');
    }
  }
}
