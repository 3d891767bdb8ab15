// What a program and its workers use together, by Linux's own account.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { childrenOf } from '../test/support/processes';

const SAMPLE_MS = 100;
const TICKS_A_SECOND = 100;

/** Its megabytes are its own pages, and its share of those that others have too. */
function usageOf(pid: number): { megabytes: number; cpu: number } | undefined {
  try {
    const pages = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    return {
      megabytes: Number(/^Pss:\s*(\d+)/m.exec(pages)![1]) / 1024,
      cpu: (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND,
    };
  } catch {
    return undefined;
  }
}

/** Runs a program to its end. Both figures are sampled, and are 0 except on Linux. */
export async function watched(program: string, call: readonly string[]) {
  const child = spawn(program, call, { stdio: ['ignore', 'pipe', 'pipe'] });
  const seconds = new Map<number, number>();
  let peakMegabytes = 0;
  const sample = (): void => {
    let megabytes = 0;
    for (const pid of [child.pid!, ...childrenOf(child.pid!)]) {
      const usage = usageOf(pid);
      if (usage) seconds.set(pid, usage.cpu);
      megabytes += usage?.megabytes ?? 0;
    }
    peakMegabytes = Math.max(peakMegabytes, megabytes);
  };
  const sampling = process.platform === 'linux' ? setInterval(sample, SAMPLE_MS) : undefined;
  const [output, said] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]).finally(() => clearInterval(sampling));
  if (child.exitCode !== 0) throw new Error(said);
  return { output, peakMegabytes, cpu: [...seconds.values()].reduce((a, b) => a + b, 0) };
}
