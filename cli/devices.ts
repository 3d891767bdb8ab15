import { Command } from 'commander';
import { spell } from '../core/messages/phrase';
import { fastest, timeDevices } from '../engine/models/devices';
import { shippedNetwork } from '../engine/models/start';
import { forkWorker } from '../engine/pool/spawn';
import { deliver } from './terminal';

export const devicesCommand = (): Command =>
  new Command('devices')
    .description('time the model on each device, and remember the fastest for --device auto')
    .option('--json', 'print the timings as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const timings = await timeDevices(await shippedNetwork(), forkWorker);
      const auto = fastest(timings);
      const devices = timings.map((one) => ({
        ...one,
        problem: one.problem && spell(one.problem),
      }));
      const lines = devices.map(
        ({ device, charactersPerSecond, problem }) =>
          `${device.padEnd(8)}${problem ? `not usable: ${problem}` : `${charactersPerSecond} characters a second${device === auto ? ' (auto)' : ''}`}\n`,
      );
      await deliver(undefined, [], json ? [`${JSON.stringify({ auto, devices })}\n`] : lines);
    });
