import { causeOf, Refusal, type Phrase } from '../../core/messages/refusal';
import { isVerbatim, phrase, spell, verbatim } from '../../core/messages/phrase';
import type { Device, Results, SessionRequest, Runtime } from './runtime';

export type RunOn = (run: Omit<SessionRequest, 'device' | 'threads'>) => Promise<Results>;

/** A device hung, or gave an answer that cannot be right. Unlike a refusal, the CPU may mend it. */
export class DeviceFailure extends Error {
  constructor(readonly reason: Phrase) {
    super(spell(reason));
  }
}

/** Why a device failed. A driver's own message is cut to its first line. */
export function reasonOf(error: unknown): Phrase {
  if (error instanceof DeviceFailure) return error.reason;
  const cause = causeOf(error);
  return isVerbatim(cause) ? verbatim(spell(cause).split('\n')[0]!) : cause;
}

/** The device that models run on. If it fails, the work is done again on the CPU, and stays there. */
export class Processor {
  constructor(
    readonly runtime: Runtime,
    readonly threads: number,
    public device: Device = 'cpu',
    private readonly onFallback: (failed: Device, cause: Phrase) => void = () => undefined,
  ) {}

  protected runOn(device: Device): RunOn {
    return async (run) => {
      const results = await this.runtime.run({ ...run, device, threads: this.threads });
      if (device !== 'cpu' && Object.values(results).some((values) => values?.some(Number.isNaN)))
        throw new DeviceFailure(phrase('its answers are not numbers'));
      return results;
    };
  }

  /** `work` may be called twice, since a device decides which file is run and in what batches. */
  async attempt<T>(work: (device: Device, run: RunOn) => Promise<T>): Promise<T> {
    const { device } = this;
    try {
      return await work(device, this.runOn(device));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (device !== 'cpu' && this.device === device) {
        this.device = 'cpu';
        this.onFallback(device, reasonOf(error));
      }
      return work('cpu', this.runOn('cpu'));
    }
  }
}
