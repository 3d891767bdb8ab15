import { parse, stringify } from 'devalue';
import type { Channel } from './channel';

/** The part of a WebSocket that the browser's and Node's have in common. */
interface Socket {
  send(data: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: () => void): void;
}

/** Carries maps and typed arrays as a message port would. A message that does not parse ends it. */
export const socketChannel = (socket: Socket): Channel => ({
  post: (message) => socket.send(stringify(message)),
  onMessage: (listener) =>
    socket.addEventListener('message', ({ data }) => {
      let message: unknown;
      try {
        message = parse(String(data));
      } catch {
        return socket.close();
      }
      listener(message);
    }),
  onClose: (listener) => socket.addEventListener('close', listener),
  close: () => socket.close(),
});
