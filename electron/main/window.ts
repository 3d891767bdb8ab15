import { join } from 'node:path';
import { BrowserWindow, dialog, screen } from 'electron';
import { z } from 'zod';
import { PACKAGE_ROOT } from '../../engine/paths';
import { PROMPTS, type Prompt } from '../../rpc/bridge';
import { Crashes } from './crashes';
import { ORIGIN } from './security';

let translated: Partial<Record<Prompt, string>> = {};

/** The page words the system's prompts beforehand, since it may be gone when one is needed. */
export function setPrompts(prompts: unknown): void {
  translated = z.record(z.enum(PROMPTS), z.string()).safeParse(prompts).data ?? translated;
}

/** Whether the scholar chooses to quit. */
function quits(window: BrowserWindow, message: Prompt, otherwise: Prompt): boolean {
  const worded = (prompt: Prompt): string => translated[prompt] ?? prompt;
  const buttons = [worded(otherwise), worded('Quit')];
  const options = { type: 'warning', message: worded(message), buttons, cancelId: 0 } as const;
  return dialog.showMessageBoxSync(window, options) === 1;
}

function recoverFromCrashes(window: BrowserWindow): void {
  const crashes = new Crashes('window');
  window.webContents.on('render-process-gone', (_, { reason, exitCode }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    crashes.note(`${reason}, status ${exitCode}`);
    // The address names the open book, and the library has the cursor, so the page comes back as it was.
    if (!crashes.tooMany) return window.webContents.reload();
    crashes.forget();
    if (quits(window, 'The window keeps failing. Your edits are saved.', 'Go to the library'))
      window.destroy();
    else void window.loadURL(`${ORIGIN}/`);
  });
}

export function openWindow(): BrowserWindow {
  // At 150% a laptop's screen is 1280 by 720, less its task bar.
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(1280, room.width),
    height: Math.min(860, room.height),
    minWidth: Math.min(760, room.width),
    minHeight: Math.min(480, room.height),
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
  recoverFromCrashes(window);
  window.webContents.on('will-prevent-unload', (event) => {
    if (quits(window, 'Some edits are not saved.', 'Stay')) event.preventDefault();
  });
  void window.loadURL(`${ORIGIN}/`);
  return window;
}
