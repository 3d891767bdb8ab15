// Linux's own account of processes.
import { readdirSync, readFileSync } from 'node:fs';

function statusOf(pid: number): { alive: boolean; parent?: number } {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .split(') ')
      .at(-1)!
      .split(' ');
    return { alive: state !== 'Z', parent: Number(parent) };
  } catch {
    return { alive: false };
  }
}

export const isAlive = (pid: number) => statusOf(pid).alive;

export const childrenOf = (parent: number) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && statusOf(pid).parent === parent && isAlive(pid));
