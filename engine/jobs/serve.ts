import { callsOver, type Channel } from '../../rpc/channel';
import { LocalRuntime } from '../models/runtime';
import { performerFor, type Parent, type Performer } from '../pool/tasks';
import type { Updated } from '../references/updating';
import type { Employer, Worker } from './jobs';

/** The whole life of one of the engine's child processes: it is a worker of a pool, or does one long job. */
export function serveEngine(channel: Channel): void {
  const engine = callsOver<Employer & Parent, Worker & Performer>(channel, {
    ...performerFor(new LocalRuntime(), (...call): Promise<unknown> => engine.help(...call)),
    work: async (...order): Promise<unknown> => (await import('./jobs')).workFor(engine, ...order),
    index: async (...order): Promise<Updated> =>
      (await import('./jobs')).indexFor(engine, ...order),
  });
  channel.onClose(() => process.exit());
}
