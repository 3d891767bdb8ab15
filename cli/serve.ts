import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Command } from 'commander';
import { socketChannel } from '../rpc/socket-channel';
import { contentPolicy } from '../engine/content-policy';
import { naming, sha256 } from '../engine/files';
import { forkWorker } from '../engine/pool/spawn';
import { homeFolder, PACKAGE_ROOT } from '../engine/paths';
import type { Services } from '../engine/services';
import { wholeNumber } from './options';
import { say } from './terminal';

const LOOPBACK = '127.0.0.1';
/** A file of the largest size that Judou reads, once spelt in base 64. */
const LARGEST_MESSAGE = 400 * 2 ** 20;

async function stop(services: Services): Promise<never> {
  const unsaved = await services.quit();
  for (const { title, count } of unsaved)
    say(`${title}: ${count} edits could not be saved, and are lost`);
  process.exit(unsaved.length > 0 ? 1 : 0);
}

export const serveCommand = (): Command =>
  new Command('serve')
    .description('serve the app to a browser on this machine')
    .argument('[book]', 'a file or folder to open')
    .option('--port <n>', 'in place of any free one', wholeNumber(0, 65535), 0)
    .action(async (book: string | undefined, { port }: { port: number }) => {
      // No other command should wait for these to load.
      const { createServer } = await import('node:http');
      const { default: sirv } = await import('sirv');
      const { WebSocketServer } = await import('ws');
      const { serveWindow } = await import('../engine/api');
      const { openPath } = await import('../engine/api/books');
      const { Services } = await import('../engine/services');
      const services = await Services.start(homeFolder(), forkWorker);
      const token = randomBytes(24).toString('base64url');
      const files = sirv(join(PACKAGE_ROOT, 'dist', 'renderer'));
      const server = createServer();
      try {
        void services.db;
        await once(server.listen(port, LOOPBACK), 'listening').catch(naming(`${LOOPBACK}:${port}`));
      } catch (error) {
        services.close();
        throw error;
      }
      const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;

      // The page itself holds nothing private. Checking the host defeats DNS rebinding.
      server.on('request', (request: IncomingMessage, response) => {
        if (request.headers.host !== host) return response.writeHead(403).end();
        response.setHeaders(
          new Headers({
            'Content-Security-Policy': contentPolicy(`ws://${host}`),
            'X-Content-Type-Options': 'nosniff',
            'Referrer-Policy': 'no-referrer',
          }),
        );
        files(request, response);
      });
      const admits = ({ headers, url = '' }: IncomingMessage): boolean =>
        headers.host === host &&
        headers.origin === `http://${host}` &&
        timingSafeEqual(Buffer.from(sha256(url)), Buffer.from(sha256(`/engine?token=${token}`)));
      new WebSocketServer({
        server,
        maxPayload: LARGEST_MESSAGE,
        verifyClient: ({ req }: { req: IncomingMessage }) => admits(req),
      }).on('connection', (socket) => {
        socket.on('error', () => socket.terminate());
        serveWindow(services, socketChannel(socket));
      });

      if (book) await openPath(services, book);
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void stop(services));
      say('open this address in a browser; press Ctrl+C to stop');
      process.stdout.write(`http://${host}/#${token}\n`);
    });
