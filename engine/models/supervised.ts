import { fork } from 'node:child_process';
import { join } from 'node:path';
import { callsOver, type Channel } from '../../rpc/channel';
import { PACKAGE_ROOT } from '../paths';
import { LocalRuntime, type Results, type Run, type Runtime } from './runtime';

/** Starts an inference process. */
export type Spawn = () => Channel | Promise<Channel>;

type Inference = Pick<Runtime, 'run'>;

/** The whole job of an inference process. */
export function serveInference(channel: Channel): void {
  const runtime = new LocalRuntime();
  callsOver<object, Inference>(channel, { run: (run) => runtime.run(run) });
  channel.onClose(() => process.exit());
}

export const forkInference: Spawn = () => {
  const child = fork(join(PACKAGE_ROOT, 'dist', 'inference.cjs'), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [],
  });
  // A write to a process that has just died fails, and its exit is reported below.
  child.on('error', () => undefined);
  return {
    post: (message) => child.send(message as object),
    onMessage: (listener) => child.on('message', listener),
    onClose: (listener) => child.on('exit', listener),
    close: () => child.kill('SIGKILL'),
  };
};

/** Runs networks in another process, and starts a new one whenever that has died. */
export class SupervisedRuntime implements Runtime {
  private current: Promise<{ channel: Channel; inference: Inference }> | undefined;

  constructor(private readonly spawn: Spawn) {}

  async run(run: Run): Promise<Results> {
    const starting = (this.current ??= Promise.resolve(this.spawn()).then((channel) => {
      channel.onClose(() => this.current === starting && (this.current = undefined));
      return { channel, inference: callsOver<Inference, object>(channel, {}) };
    }));
    return (await starting).inference.run(run);
  }

  close(): void {
    void this.current?.then(({ channel }) => channel.close());
    this.current = undefined;
  }
}
