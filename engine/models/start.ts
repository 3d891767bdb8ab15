import { spell } from '../../core/messages/phrase';
import { resolveDevice, usualThreads, type DeviceChoice } from './devices';
import type { Network } from './network';
import { canLoadOnnx } from './onnx';
import { Processor } from './processor';
import { Punctuator, SHIPPED_PUNCTUATION } from './punctuator';
import { LocalRuntime, type Device } from './runtime';
import { forkInference, SupervisedRuntime } from './supervised';

export interface DeviceOptions {
  readonly device?: DeviceChoice;
  readonly threads?: number;
  readonly onFallback?: (failed: Device, cause: string) => void;
}

/** The shipped network, by which devices are timed. */
export const shippedNetwork = async (): Promise<Network> =>
  (await Punctuator.load(SHIPPED_PUNCTUATION, new Processor(new LocalRuntime(), 1))).network;

/** Its runtime must be closed. A GPU runs in a child process, since its driver may crash. */
export async function startProcessor({
  device: choice = 'cpu',
  threads = usualThreads(),
  onFallback,
}: DeviceOptions): Promise<Processor> {
  const device = await resolveDevice(choice, shippedNetwork, forkInference);
  return new Processor(
    device === 'cpu' && canLoadOnnx ? new LocalRuntime() : new SupervisedRuntime(forkInference),
    threads,
    device,
    (failed, cause) => onFallback?.(failed, spell(cause)),
  );
}
