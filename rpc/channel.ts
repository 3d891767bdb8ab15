import { createBirpc, type BirpcReturn } from 'birpc';
import { isVerbatim, spell, type Phrase } from '../core/messages/phrase';
import { causeOf, Refusal } from '../core/messages/refusal';

/** Carries structured data between two processes. */
export interface Channel {
  post(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** Called when the other end has gone, for whatever reason. */
  onClose(listener: () => void): void;
  close(): void;
}

/** The other end went away before it answered. */
export class Disconnected extends Error {
  readonly code = 'DISCONNECTED';

  constructor() {
    super('the process stopped');
  }
}

const errorOf = (cause: Phrase): Error =>
  isVerbatim(cause) ? new Error(spell(cause)) : Refusal.from(cause);

/** Calls across a channel. They reject when it closes, and a refusal keeps its code and values. */
export function callsOver<Remote extends object, Local extends object>(
  channel: Channel,
  local: Local,
  events: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  const remote = createBirpc<Remote, Local>(local, {
    post: (message) => channel.post(message),
    on: (listener) => channel.onMessage(listener),
    serialize: (message: { e?: unknown }) =>
      message.e ? { ...message, e: { cause: causeOf(message.e) } } : message,
    deserialize: (message: { e?: { cause: Phrase } }) =>
      message.e ? { ...message, e: errorOf(message.e.cause) } : message,
    eventNames: events,
    timeout: -1,
  });
  channel.onClose(() => remote.$close(new Disconnected()));
  return remote;
}
