// Which devices can run the model here, and how fast. A device is tried, never trusted: a software
// GPU takes a hundred times as long as the CPU, and a bad driver answers wrongly without an error.
import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { phrase, type Phrase } from '../../core/messages/phrase';
import { messageOf, Refusal } from '../../core/messages/refusal';
import { writeWhole } from '../files';
import { homeFolder } from '../paths';
import { usualWorkers } from '../pool/size';
import type { Spawn } from '../pool/spawn';
import type { Network, Question } from './network';
import { agree, probe } from './probe';
import { PooledRuntime } from './pooled';
import { Processor, reasonOf } from './processor';
import { DeviceFailure, DEVICES, type Device } from './runtime';

export const DEVICE_CHOICES = ['cpu', 'auto', 'webgpu', 'cuda', 'dml', 'coreml'] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

export interface Timing {
  readonly device: Device;
  /** Null where the device cannot be used, or had no rival and was not timed. */
  readonly charactersPerSecond: number | null;
  readonly problem: Phrase | null;
}

const PLATFORMS: Record<Device, readonly NodeJS.Platform[] | 'all'> = {
  cpu: 'all',
  webgpu: 'all',
  cuda: ['linux'],
  dml: ['win32'],
  coreml: ['darwin'],
};
/** A device that takes longer than this over one short line is not given a long text. */
const SLOW_MS = 300;

/** A failure here must be seen, so this one never falls back. */
class Unforgiving extends Processor {
  protected override fallBack(error: unknown): never {
    throw error;
  }
}

const sample = (length: number): Question => ({
  tokens: Int32Array.from({ length }, (_, at) => 4 + (at % 7)),
  known: new Int32Array(2 * length),
});

/** In a process of its own, which a driver may crash. With `quick`, it only proves that the device answers as the CPU does. */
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
      problem: phrase('it does not exist on {0}', process.platform),
    };
  const workers = device === 'cpu' ? usualWorkers() : 1;
  const processor = new Unforgiving(new PooledRuntime(spawn, workers), workers, device);
  const long = 4000 * workers;
  const time = async (length: number): Promise<number> => {
    const began = performance.now();
    await network.ask(processor, [sample(length)]);
    return performance.now() - began;
  };
  try {
    const found = await probe(network, processor);
    if (
      device !== 'cpu' &&
      !agree(found, await probe(network, new Processor(processor.runtime, 1)))
    )
      throw new DeviceFailure(phrase("its answers differ from the CPU's"));
    const short = await time(16);
    const speed =
      quick || short > SLOW_MS ? 16 / short : long / Math.min(await time(long), await time(long));
    return { device, charactersPerSecond: Math.round(1000 * speed), problem: null };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return { device, charactersPerSecond: null, problem: problemOf(device, error) };
  } finally {
    processor.runtime.close();
  }
}

function problemOf(device: Device, error: unknown): Phrase {
  const message = messageOf(error);
  if (device === 'cuda' && /load library|shared object/i.test(message))
    return phrase('the CUDA libraries are not installed (see docs/reference/command.md)');
  if (device === 'webgpu' && /adapter/i.test(message)) return phrase('there is no WebGPU adapter');
  return reasonOf(error);
}

const memoryPath = (): string => join(homeFolder(), 'devices.json');
/** The number rises when timings change their shape or meaning. */
const keyOf = (network: Network): string => `3 ${hostname()} ${network.manifest.files.gpu.sha256}`;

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

/** The CPU first. Timing it takes every core for seconds, which only a choice, or a question, is worth. */
export async function timeDevices(
  network: Network,
  spawn: Spawn,
  { onlyToChoose = false } = {},
): Promise<Timing[]> {
  const timings: Timing[] = [];
  for (const device of DEVICES)
    if (device !== 'cpu') timings.push(await timeDevice(network, device, spawn));
  timings.unshift(
    onlyToChoose && timings.every(({ problem }) => problem)
      ? { device: 'cpu', charactersPerSecond: null, problem: null }
      : await timeDevice(network, 'cpu', spawn),
  );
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

/** A remembered GPU is probed again, since its driver may have changed. */
async function bestDevice(network: Network, spawn: Spawn): Promise<Device> {
  const remembered = await rememberedTimings(network);
  const best = remembered && fastest(remembered);
  if (best === 'cpu' || (best && !(await timeDevice(network, best, spawn, true)).problem))
    return best;
  return fastest(await timeDevices(network, spawn, { onlyToChoose: true }));
}

/** Refuses a named device that cannot be used. */
export async function resolveDevice(
  choice: DeviceChoice,
  network: () => Promise<Network>,
  spawn: Spawn,
): Promise<Device> {
  if (choice === 'cpu') return choice;
  const loaded = await network();
  if (choice === 'auto') return bestDevice(loaded, spawn);
  const { problem } = await timeDevice(loaded, choice, spawn, true);
  if (problem) throw new Refusal('the device {0} cannot be used: {1}', choice, problem);
  return choice;
}
