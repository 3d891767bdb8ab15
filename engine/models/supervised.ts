import { fork } from 'node:child_process';
import { join } from 'node:path';
import { phrase } from '../../core/messages/phrase';
import { callsOver, type Channel } from '../../rpc/channel';
import { PACKAGE_ROOT } from '../paths';
import { DeviceFailure } from './processor';
import type { Results, SessionRequest, Runtime } from './runtime';

/** Starts a child process, which runs networks or one long job. */
export type Spawn = () => Channel | Promise<Channel>;

type Inference = Pick<Runtime, 'run'>;

/** Collecting garbage on several threads costs a long job a fifth more CPU time, and saves it none on the clock. */
const CHILD_V8_FLAG = '--single-threaded-gc';

export const forkInference: Spawn = () => {
  const child = fork(join(PACKAGE_ROOT, 'dist', 'inference.cjs'), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [CHILD_V8_FLAG],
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

/** Far longer than a working GPU takes to compile a network and run the largest batch. */
const PATIENCE_MS = 45_000;

/**
 * Runs networks in another process, and starts a new one whenever that has died. One that is silent
 * for too long while a GPU has work is killed.
 */
export class SupervisedRuntime implements Runtime {
  private current: Promise<{ channel: Channel; inference: Inference }> | undefined;
  private readonly watches = new Set<NodeJS.Timeout>();

  constructor(
    private readonly spawn: Spawn,
    private readonly patience = PATIENCE_MS,
  ) {}

  async run(run: SessionRequest): Promise<Results> {
    const starting = (this.current ??= Promise.resolve(this.spawn()).then((channel) => {
      channel.onClose(() => this.current === starting && (this.current = undefined));
      // Runs wait their turn, so an answer to any of them shows that the device is alive.
      channel.onMessage(() => this.watches.forEach((watch) => watch.refresh()));
      return { channel, inference: callsOver<Inference, object>(channel, {}) };
    }));
    const answer = (await starting).inference.run(run);
    return run.device === 'cpu' ? answer : this.watched(answer);
  }

  private watched(answer: Promise<Results>): Promise<Results> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        // The others hang behind this one. Their timers must not kill the process that follows.
        this.watches.forEach(clearTimeout);
        this.watches.clear();
        this.close();
        reject(new DeviceFailure(phrase('it gave no answer in {0} s', this.patience / 1000)));
      };
      const watch = setTimeout(giveUp, this.patience);
      this.watches.add(watch);
      void answer.then(resolve, reject).finally(() => {
        clearTimeout(watch);
        this.watches.delete(watch);
      });
    });
  }

  close(): void {
    void this.current?.then(({ channel }) => channel.close());
    this.current = undefined;
  }
}
