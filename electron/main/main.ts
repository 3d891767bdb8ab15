import { join, resolve } from 'node:path';
import { app, ipcMain, Menu, session } from 'electron';
import { homeFolder } from '../../engine/paths';
import { crashLog } from './crashes';
import { desktopOf } from './desktop';
import { saveInLastFolder } from './dialogs';
import { Engine } from './engine';
import { setMenu } from './menu';
import { Picks } from './picks';
import { isOurPage, lockDown, serveRenderer } from './security';
import { openWindow, setPrompts } from './window';

/** Unpackaged, the first argument that is no switch is the app itself. */
const booksAmong = (argv: readonly string[]): string[] =>
  argv
    .slice(1)
    .filter((argument, at, all) => !argument.startsWith('-') && all[at - 1] !== '-r')
    .slice(app.isPackaged ? 0 : 1)
    .map((path) => resolve(path));

async function run(): Promise<void> {
  const waiting = booksAmong(process.argv);
  let open = (path: string): void => void waiting.push(path);
  app.on('open-file', (event, path) => (event.preventDefault(), open(path)));
  lockDown();
  Menu.setApplicationMenu(null);
  await app.whenReady();

  serveRenderer();
  saveInLastFolder(session.defaultSession);
  function connect(): void {
    if (window.isDestroyed()) return;
    if (engine.halted) window.webContents.send('halt', crashLog());
    else window.webContents.postMessage('engine', null, [engine.portForWindow()]);
  }
  const picks = new Picks();
  const engine = new Engine(
    desktopOf(() => window, picks),
    connect,
  );
  const window = openWindow();
  ipcMain.on('connect', (event) => isOurPage(event) && connect());
  ipcMain.on('revive', (event) => isOurPage(event) && engine.revive());
  ipcMain.on('menu', (event, menus: unknown) => isOurPage(event) && setMenu(event.sender, menus));
  ipcMain.on('prompts', (event, prompts: unknown) => isOurPage(event) && setPrompts(prompts));
  ipcMain.handle('pick', (event, what: unknown) => isOurPage(event) && picks.pick(window, what));
  ipcMain.handle('read', (event, ticket: unknown) => isOurPage(event) && picks.read(ticket));

  open = (path) => engine.open(path);
  waiting.forEach(open);
  app.on('second-instance', (_, __, ___, sent) => {
    const books = Array.isArray(sent) ? sent.map(String) : [];
    // This one is making its last backup, and starts again when it has.
    if (window.isDestroyed())
      return app.relaunch({ args: [...(app.isPackaged ? [] : [app.getAppPath()]), ...books] });
    if (window.isMinimized()) window.restore();
    window.focus();
    books.forEach(open);
  });
  app.on('window-all-closed', () => undefined);
  window.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.quit().then(() => setImmediate(() => app.quit()));
  });
}

// The lock is on this folder, so there is one app for each library.
app.setPath('userData', join(homeFolder(), 'window'));
if (app.requestSingleInstanceLock(booksAmong(process.argv) as unknown as Record<string, string>))
  void run();
else app.quit();
