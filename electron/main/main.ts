import { join, resolve } from 'node:path';
import { app, BrowserWindow, dialog, ipcMain, Menu } from 'electron';
import { homeFolder, PACKAGE_ROOT } from '../../engine/paths';
import { desktopOf } from './desktop';
import { lockDown, isOurPage, ORIGIN, serveRenderer } from './security';
import { Engine } from './engine';
import { setMenu } from './menu';

/** Unpackaged, the first argument that is no switch is the app itself. */
const booksAmong = (argv: readonly string[]): string[] =>
  argv
    .slice(1)
    .filter((argument, at, all) => !argument.startsWith('-') && all[at - 1] !== '-r')
    .slice(app.isPackaged ? 0 : 1)
    .map((path) => resolve(path));

function openWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1280,
    height: 860,
    minWidth: 760,
    minHeight: 480,
    backgroundColor: '#f8f4ea',
    icon: join(PACKAGE_ROOT, 'resources', 'icon.png'),
    webPreferences: {
      preload: join(__dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  // The address names the open book, and the library has the cursor, so the page comes back as it was.
  window.webContents.on(
    'render-process-gone',
    (_, { reason }) =>
      reason === 'clean-exit' || window.isDestroyed() || window.webContents.reload(),
  );
  window.webContents.on('will-prevent-unload', (event) => {
    const buttons = ['Stay 留下', 'Quit 結束'];
    if (
      dialog.showMessageBoxSync(window, {
        type: 'warning',
        message: 'Some edits are not saved.\n尚有修改未儲存。',
        buttons,
        cancelId: 0,
      }) === 1
    )
      event.preventDefault();
  });
  void window.loadURL(`${ORIGIN}/`);
  return window;
}

async function run(): Promise<void> {
  const waiting = booksAmong(process.argv);
  let open = (path: string): void => void waiting.push(path);
  app.on('open-file', (event, path) => (event.preventDefault(), open(path)));
  lockDown();
  Menu.setApplicationMenu(null);
  await app.whenReady();

  serveRenderer();
  const connect = (): void =>
    void (
      window.isDestroyed() ||
      window.webContents.postMessage('engine', null, [engine.portForWindow()])
    );
  const engine = new Engine(
    desktopOf(() => window),
    connect,
  );
  const window = openWindow();
  ipcMain.on('connect', (event) => isOurPage(event) && connect());
  ipcMain.on('menu', (event, menus: unknown) => isOurPage(event) && setMenu(event.sender, menus));

  open = (path) => engine.open(path);
  waiting.forEach(open);
  app.on('second-instance', (_, __, ___, books) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (Array.isArray(books)) books.map(String).forEach(open);
  });
  window.on('closed', () => void engine.quit().then(() => app.quit()));
  app.on('window-all-closed', () => undefined);
}

// The lock is on this folder, so there is one app for each library.
app.setPath('userData', join(homeFolder(), 'window'));
if (app.requestSingleInstanceLock(booksAmong(process.argv) as unknown as Record<string, string>))
  void run();
else app.quit();
