// The engine's own process, which holds the library and the open book.
import { callsOver, type Channel } from '../../rpc/channel';
import { serveWindow } from '../../engine/api';
import { openPath } from '../../engine/api/books';
import { homeFolder } from '../../engine/paths';
import { Services } from '../../engine/services';
import { portChannel, type EngineProcessApi, type Handover, type MainApi } from './ports';

const awaited = new Map<number, (channel: Channel) => void>();
let spawned = 0;
let services: Promise<Services>;

function start(channel: Channel): void {
  const main = callsOver<MainApi, EngineProcessApi>(channel, {
    openPath: async (path) => openPath(await services, path),
    close: async () => void (await (await services).quit()),
  });
  const spawn = async (): Promise<Channel> => {
    const id = spawned++;
    const arrival = new Promise<Channel>((resolve) => awaited.set(id, resolve));
    await main.startInference(id);
    // A hung process would never see its port close, so it is killed instead.
    return { ...(await arrival), close: () => void main.stopInference(id).catch(() => undefined) };
  };
  services = Services.start(homeFolder(), spawn, {
    choose: (what) => main.choose(what),
    pathOf: (ticket) => main.pathOf(ticket),
    printToPdf: (html) => main.printToPdf(html),
  });
}

process.parentPort.on('message', ({ data, ports: [port] }) => {
  const handover = data as Handover;
  if (handover.to === 'inference') {
    awaited.get(handover.id)?.(portChannel(port!));
    awaited.delete(handover.id);
  } else if (handover.to === 'main') start(portChannel(port!));
  // The port is started only once there is someone to answer on it.
  else void services.then((ready) => serveWindow(ready, portChannel(port!)));
});
