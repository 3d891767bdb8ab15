// Linux's own account of processes.
import { readdirSync, readFileSync } from 'node:fs';

function statusOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return { alive: state !== 'Z', parent: Number(parent) };
  } catch {
    return { alive: false };
  }
}

export const isAlive = (pid) => statusOf(pid).alive;

export const childrenOf = (parent) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid && statusOf(pid).parent === parent && isAlive(pid));
