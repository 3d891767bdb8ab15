import { spell } from '../../core/messages/phrase';
import { usualWorkers } from '../pool/size';
import { forkWorker } from '../pool/spawn';
import { resolveDevice, type DeviceChoice } from './devices';
import type { Network } from './network';
import { canLoadOnnx } from './onnx';
import { PooledRuntime } from './pooled';
import { Processor } from './processor';
import { Punctuator, SHIPPED_PUNCTUATION } from './punctuator';
import { LocalRuntime, type Device } from './runtime';

export interface DeviceOptions {
  readonly device?: DeviceChoice;
  /** How many cores work at once, each in a process of its own. By default, all that memory allows. */
  readonly threads?: number;
  readonly onFallback?: (failed: Device, cause: string) => void;
}

/** The shipped network, by which devices are timed. */
export const shippedNetwork = async (): Promise<Network> =>
  (await Punctuator.load(SHIPPED_PUNCTUATION, new Processor(new LocalRuntime(), 1))).network;

/** It starts no worker until there is work for one. Its runtime must be closed. */
export async function startProcessor({
  device: choice = 'cpu',
  threads = usualWorkers(),
  onFallback,
}: DeviceOptions): Promise<Processor> {
  if (!Number.isInteger(threads) || threads < 1)
    throw new RangeError(`threads must be a whole number from 1, and is ${threads}`);
  const device = await resolveDevice(choice, shippedNetwork, forkWorker);
  const local = canLoadOnnx ? new LocalRuntime() : undefined;
  return new Processor(
    new PooledRuntime(forkWorker, threads, { local }),
    threads,
    device,
    (failed, cause) => onFallback?.(failed, spell(cause)),
  );
}
