// The window's line to the engine. A call made while the engine is away waits for its return.
import { PORT_MESSAGE, type Bridge } from '../../rpc/bridge';
import { callsOver, type Channel } from '../../rpc/channel';
import { socketChannel } from '../../rpc/socket-channel';
import type { Api, EngineEvent, WindowApi } from '../../engine/api';

export const bridge = (window as { judou?: Bridge }).judou;

export type Result<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;
export type WindowEvent =
  | EngineEvent
  | { readonly kind: 'connected' | 'disconnected' }
  /** A change waits for leave, because it reaches the 卷 of these titles, which are at 定稿. */
  | { readonly kind: 'final'; readonly titles: string[]; readonly answer: (yes: boolean) => void }
  | { readonly kind: 'halted'; readonly log: string };

const RETRY_MS = 1000;
const listeners = new Set<(event: WindowEvent) => void>();
const tell = (event: WindowEvent): void => listeners.forEach((listener) => listener(event));

/** Returns the way to stop listening. */
export function listen(listener: (event: WindowEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const mayChange = (titles: string[]): Promise<boolean> =>
  new Promise((answer) => tell({ kind: 'final', titles, answer }));

let arrive: (api: Api) => void;
let current = new Promise<Api>((resolve) => (arrive = resolve));

function attach(channel: Channel): void {
  const api = callsOver<Api, WindowApi>(channel, { hear: tell, mayChange }) as Api;
  arrive(api);
  channel.onClose(() => {
    current = new Promise((resolve) => (arrive = resolve));
    tell({ kind: 'disconnected' });
  });
  tell({ kind: 'connected' });
}

export const engine = new Proxy({} as Api, {
  get:
    (_, name: keyof Api) =>
    async (...args: never[]) =>
      ((await current)[name] as (...args: never[]) => unknown)(...args),
});

function overPorts(desktop: Bridge): void {
  let onClose: (() => void)[] = [];
  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== window || data !== PORT_MESSAGE || !port) return;
    // A page is not told that a port has closed, but a new one means that the old engine is gone.
    for (const listener of onClose) listener();
    onClose = [];
    attach({
      post: (message) => port.postMessage(message),
      onMessage: (listener) => (port.onmessage = (event) => listener(event.data)),
      onClose: (listener) => onClose.push(listener),
      close: () => port.close(),
    });
  });
  desktop.onHalt((log) => tell({ kind: 'halted', log }));
  desktop.connect();
}

function overSocket(): void {
  if (/^#[\w-]+$/.test(location.hash)) {
    sessionStorage.setItem('token', location.hash.slice(1));
    history.replaceState(null, '', '#/');
  }
  const socket = new WebSocket(
    `ws://${location.host}/engine?token=${sessionStorage.getItem('token')}`,
  );
  socket.addEventListener('open', () => attach(socketChannel(socket)));
  socket.addEventListener('close', () => {
    tell({ kind: 'disconnected' });
    setTimeout(overSocket, RETRY_MS);
  });
}

export const connect = (): void => (bridge ? overPorts(bridge) : overSocket());
