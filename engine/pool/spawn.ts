import { fork } from 'node:child_process';
import { join } from 'node:path';
import type { Channel } from '../../rpc/channel';
import { PACKAGE_ROOT } from '../paths';

/** A child process. Closing it kills it. */
export interface Child extends Channel {
  /** Whether it keeps this program from ending, as it does at first. */
  keepAlive?(keeps: boolean): void;
}

/** Starts a child process, which is a worker of a pool or does one long job. A host may pass over the flags. */
export type Spawn = (v8Flags?: readonly string[]) => Child | Promise<Child>;

/** Collecting garbage on several threads costs a long job a fifth more CPU time, and saves it none on the clock. */
const CHILD_V8_FLAG = '--single-threaded-gc';

export function forkWorker(v8Flags: readonly string[] = []): Child & { readonly pid?: number } {
  const child = fork(join(PACKAGE_ROOT, 'dist', 'inference.cjs'), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [CHILD_V8_FLAG, ...v8Flags],
  });
  // A write to a process that has just died fails, and its end is reported below.
  child.on('error', () => undefined);
  return {
    pid: child.pid,
    post: (message) => child.connected && child.send(message as object),
    onMessage: (listener) => child.on('message', listener),
    // A process that could not be started never exits.
    onClose: (listener) => child.on(child.pid === undefined ? 'error' : 'exit', listener),
    close: () => child.kill('SIGKILL'),
    keepAlive(keeps) {
      for (const handle of [child, child.channel]) handle?.[keeps ? 'ref' : 'unref']();
    },
  };
}
