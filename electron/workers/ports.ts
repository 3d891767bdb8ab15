import type { MessagePortMain } from 'electron';
import type { Channel } from '../../rpc/channel';
import type { Desktop } from '../../engine/services';

export function portChannel(port: MessagePortMain): Channel {
  port.start();
  return {
    post: (message) => port.postMessage(message),
    onMessage: (listener) => port.on('message', ({ data }) => listener(data)),
    onClose: (listener) => port.on('close', listener),
    close: () => port.close(),
  };
}

/** What the engine may ask of the main process. */
export interface MainApi extends Desktop {
  /** The engine is then sent a port to it. */
  startInference(id: number): void;
  stopInference(id: number): void;
}

/** What the main process sends the engine, each with a port. */
export type Handover =
  { readonly to: 'main' | 'window' } | { readonly to: 'inference'; readonly id: number };

export interface EngineProcessApi {
  openPath(path: string): Promise<void>;
  close(): Promise<void>;
}
