import { createBirpc, type BirpcReturn } from 'birpc';
import { messageOf, Refusal } from '../core/messages/refusal';

/** Carries structured data between two processes. */
export interface Channel {
  post(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** Called when the other end has gone, for whatever reason. */
  onClose(listener: () => void): void;
  close(): void;
}

interface Reply {
  e?: unknown;
}

/** Calls across a channel. They reject when it closes, and a refusal arrives as a refusal. */
export function callsOver<Remote extends object, Local extends object>(
  channel: Channel,
  local: Local,
  events: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  const remote = createBirpc<Remote, Local>(local, {
    post: (message) => channel.post(message),
    on: (listener) => channel.onMessage(listener),
    serialize: (message: Reply) =>
      message.e
        ? {
            ...message,
            e: { message: messageOf(message.e), refused: message.e instanceof Refusal },
          }
        : message,
    deserialize: (message: { e?: { message: string; refused: boolean } }) =>
      message.e
        ? { ...message, e: new (message.e.refused ? Refusal : Error)(message.e.message) }
        : message,
    eventNames: events,
    timeout: -1,
  });
  channel.onClose(() => remote.$close(new Error('the process stopped')));
  return remote;
}
