// Everything that a page could reach, shut: the network, other pages, permissions and files.
import { readFile } from 'node:fs/promises';
import { extname, join, posix } from 'node:path';
import {
  app,
  protocol,
  session,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  type Session,
} from 'electron';
import { contentPolicy } from '../../engine/content-policy';

export const ORIGIN = 'judou://app';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

/** Must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'judou', privileges: { standard: true, secure: true } },
  ]);
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', restrict);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

function restrict(created: Session): void {
  created.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !/^(judou|blob|data|devtools):/.test(url) }),
  );
  created.setPermissionRequestHandler((_, __, answer) => answer(false));
  created.setPermissionCheckHandler(() => false);
  // The spelling checker would download dictionaries.
  created.setSpellCheckerEnabled(false);
  if (process.platform !== 'darwin') created.setSpellCheckerLanguages([]);
}

/** Serves the window's own bundle, and nothing outside it. */
export function serveRenderer(): void {
  session.defaultSession.protocol.handle('judou', async ({ url }) => {
    const path = posix.normalize(new URL(url).pathname).replace(/^\/$/, '/index.html');
    const bytes = await readFile(join(__dirname, 'renderer', path)).catch(() => null);
    return new Response(bytes, {
      status: bytes ? 200 : 404,
      headers: {
        'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
        'Content-Security-Policy': contentPolicy(),
      },
    });
  });
}

export const isOurPage = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
  senderFrame === sender.mainFrame && senderFrame.url.startsWith(`${ORIGIN}/`);
