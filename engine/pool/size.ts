// How many workers this machine has room for. Node 18 and 20 overlook a container's CPU quota, and
// every version overlooks a limit on a group above the process's own, which is where Slurm puts it.
import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';

const WORKER_BYTES = 150 * 2 ** 20;
/** What the parent needs for a book of ten million characters. */
const PARENT_BYTES = 500 * 2 ** 20;
/** The rest is left to other programs. */
const SHARE_OF_MEMORY = 0.75;

export interface Resources {
  readonly cores: number;
  readonly bytes: number;
}

function textOf(...path: string[]): string {
  try {
    return readFileSync(join(...path), 'utf8');
  } catch {
    return '';
  }
}

/** A missing file, `max` and -1 all mean that there is no limit. */
const limitIn = (text = ''): number => (Number(text) > 0 ? Number(text) : Infinity);

/** The tightest limits on this process's control groups, of version 1 or 2. They are infinite off Linux. */
export function groupLimits(root = '/'): Resources {
  let [cores, bytes] = [Infinity, Infinity];
  const groups = textOf(root, 'proc/self/cgroup').matchAll(/^\d+:([^:\n]*):(.*)$/gm);
  for (const [, controllers, path] of groups) {
    if (controllers && !/\b(cpu|memory)\b/.test(controllers)) continue;
    const steps = path!.split('/').filter(Boolean);
    for (let depth = steps.length; depth >= 0; depth--) {
      const read = (name: string): string =>
        textOf(root, 'sys/fs/cgroup', controllers!, ...steps.slice(0, depth), name);
      const [quota, period] = controllers
        ? [read('cpu.cfs_quota_us'), read('cpu.cfs_period_us')]
        : read('cpu.max').split(' ');
      cores = Math.min(cores, limitIn(quota) / (Number(period) || 1));
      for (const name of controllers ? ['memory.limit_in_bytes'] : ['memory.max', 'memory.high'])
        bytes = Math.min(bytes, limitIn(read(name)));
    }
  }
  return { cores, bytes };
}

function available(): Resources {
  const { cores, bytes } = groupLimits();
  return { cores: Math.min(cores, availableParallelism()), bytes: Math.min(bytes, totalmem()) };
}

/** One for each core but the `spared` ones, as far as memory allows, and at least one. */
export function usualWorkers(spared = 0, { cores, bytes } = available()): number {
  const room = Math.min(bytes - PARENT_BYTES, SHARE_OF_MEMORY * bytes);
  return Math.max(Math.min(Math.round(cores) - spared, Math.floor(room / WORKER_BYTES)), 1);
}
