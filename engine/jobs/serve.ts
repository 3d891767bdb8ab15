import { callsOver, type Channel } from '../../rpc/channel';
import { LocalRuntime, type Runtime } from '../models/runtime';
import type { Employer, Worker } from './jobs';

/** The whole life of one of the engine's child processes: it runs networks, or one long job. */
export function serveEngine(channel: Channel): void {
  const runtime = new LocalRuntime();
  const engine = callsOver<Employer, Worker & Pick<Runtime, 'run'>>(channel, {
    run: (run) => runtime.run(run),
    work: async (...order): Promise<unknown> => (await import('./jobs')).workFor(engine, ...order),
  });
  channel.onClose(() => process.exit());
}
