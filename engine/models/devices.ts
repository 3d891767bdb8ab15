// Which devices can run the model here, and how fast. A device is timed, never trusted: a software
// GPU loads the model and then takes a hundred times as long as the CPU.
import { readFile } from 'node:fs/promises';
import { availableParallelism, hostname } from 'node:os';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { writeWhole } from '../files';
import { homeFolder } from '../paths';
import type { Network, Question } from './network';
import { Processor, type RunOn } from './processor';
import { DEVICES, type Device } from './runtime';
import { SupervisedRuntime, type Spawn } from './supervised';

export const DEVICE_CHOICES = ['cpu', 'auto', 'webgpu', 'cuda', 'dml', 'coreml'] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

export interface Timing {
  readonly device: Device;
  /** Null where the device cannot be used. */
  readonly charactersPerSecond: number | null;
  readonly problem: string | null;
}

const PLATFORMS: Record<Device, readonly NodeJS.Platform[] | 'all'> = {
  cpu: 'all',
  webgpu: 'all',
  cuda: ['linux'],
  dml: ['win32'],
  coreml: ['darwin'],
};
const PATIENCE_MS = 60_000;
/** A device that takes longer than this over one short line is not given a long text. */
const SLOW_MS = 300;

/** A window is too small a job to share among more. */
export const usualThreads = (): number => Math.min(availableParallelism(), 4);

/** A failure here must be seen, so this one never falls back. */
class Unforgiving extends Processor {
  override attempt<T>(work: (device: Device, run: RunOn) => Promise<T>): Promise<T> {
    const { device, threads } = this;
    return work(device, (run) => this.runtime.run({ ...run, device, threads }));
  }
}

const sample = (length: number): Question => ({
  tokens: Int32Array.from({ length }, (_, at) => 4 + (at % 7)),
  known: new Int32Array(2 * length),
});

/** In a process of its own, which a driver may crash. With `quick`, it only proves that the device works. */
export async function timeDevice(
  network: Network,
  device: Device,
  spawn: Spawn,
  quick = false,
): Promise<Timing> {
  const platforms = PLATFORMS[device];
  if (platforms !== 'all' && !platforms.includes(process.platform))
    return {
      device,
      charactersPerSecond: null,
      problem: `it does not exist on ${process.platform}`,
    };
  const processor = new Unforgiving(new SupervisedRuntime(spawn), usualThreads(), device);
  const timer = setTimeout(() => processor.runtime.close(), PATIENCE_MS);
  const time = async (length: number): Promise<number> => {
    const began = performance.now();
    await network.ask(processor, [sample(length)]);
    return performance.now() - began;
  };
  try {
    const first = await time(16);
    const short = quick ? first : await time(16);
    const speed =
      quick || short > SLOW_MS ? 16 / short : 4000 / Math.min(await time(4000), await time(4000));
    return { device, charactersPerSecond: Math.round(1000 * speed), problem: null };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return { device, charactersPerSecond: null, problem: problemOf(device, messageOf(error)) };
  } finally {
    clearTimeout(timer);
    processor.runtime.close();
  }
}

function problemOf(device: Device, message: string): string {
  if (device === 'cuda' && /load library|shared object/i.test(message))
    return 'the CUDA libraries are not installed (see docs/speed.md)';
  if (device === 'webgpu' && /adapter/i.test(message)) return 'there is no WebGPU adapter';
  return message.split('\n')[0]!;
}

const memoryPath = (): string => join(homeFolder(), 'devices.json');
const keyOf = (network: Network): string => `${hostname()} ${network.manifest.files.gpu.sha256}`;

/** The last timings of this model on this machine. */
export async function rememberedTimings(network: Network): Promise<Timing[] | undefined> {
  try {
    const { key, timings } = JSON.parse(await readFile(memoryPath(), 'utf8')) as {
      key: string;
      timings: Timing[];
    };
    return key === keyOf(network) ? timings : undefined;
  } catch {
    return undefined;
  }
}

export async function timeDevices(network: Network, spawn: Spawn): Promise<Timing[]> {
  const timings = [];
  for (const device of DEVICES) timings.push(await timeDevice(network, device, spawn));
  // With nowhere to remember them, they are only taken again.
  await writeWhole(memoryPath(), [JSON.stringify({ key: keyOf(network), timings })]).catch(
    () => undefined,
  );
  return timings;
}

export const fastest = (timings: readonly Timing[]): Device =>
  timings.reduce((best, next) =>
    (next.charactersPerSecond ?? 0) > (best.charactersPerSecond ?? 0) ? next : best,
  ).device;

/** Refuses a named device that cannot be used. */
export async function resolveDevice(
  choice: DeviceChoice,
  network: () => Promise<Network>,
  spawn: Spawn,
): Promise<Device> {
  if (choice === 'cpu') return choice;
  const loaded = await network();
  if (choice === 'auto')
    return fastest((await rememberedTimings(loaded)) ?? (await timeDevices(loaded, spawn)));
  const { problem } = await timeDevice(loaded, choice, spawn, true);
  if (problem) throw new Refusal(`the device ${choice} cannot be used: ${problem}`);
  return choice;
}
