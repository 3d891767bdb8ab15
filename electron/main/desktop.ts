import { BrowserWindow, session } from 'electron';
import type { Desktop } from '../../engine/services';
import { choosePaths } from './dialogs';
import type { Picks } from './picks';

let printed = 0;

async function printToPdf(html: Uint8Array): Promise<Uint8Array> {
  const own = session.fromPartition(`print-${printed++}`);
  const headers = {
    'Content-Type': 'text/html',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'",
  };
  own.protocol.handle('judou', () => new Response(Buffer.from(html), { headers }));
  const page = new BrowserWindow({
    show: false,
    webPreferences: { session: own, sandbox: true, javascript: false },
  });
  try {
    await page.loadURL('judou://print/');
    return await page.webContents.printToPDF({
      pageSize: 'A4',
      margins: { top: 1, bottom: 1, left: 1, right: 1 },
    });
  } finally {
    page.destroy();
  }
}

export const desktopOf = (window: () => BrowserWindow, picks: Picks): Desktop => ({
  choose: async (what) => (await choosePaths(window(), what))[0] ?? null,
  pathOf: async (ticket) => picks.pathOf(ticket),
  printToPdf,
});
